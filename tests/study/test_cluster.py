"""Studies on workers that share no disk with the coordinator. Every address here is loopback."""

import json
import os
import shlex
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest
from distributed import Client

import longgame
from longgame.core.errors import BadInput
from longgame.study import load_study, run_study
from tests.helpers import LONGGAME
from tests.match.hosting.test_takes import AGENT
from tests.study.studies import (
    SMALL,
    Listener,
    after_some_replies,
    check_nothing_lost_or_doubled,
    digests,
    model,
    paid,
    until,
    write,
)

KEY = "sk-only-the-workers-have-this"
QUIET = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def kill_with_children(process):
    if process.poll() is None:
        parent = psutil.Process(process.pid)
        for member in [parent, *parent.children(recursive=True)]:
            member.kill()
        process.wait()


@pytest.fixture
def dask(tmp_path):
    """A scheduler's address, and two workers, each with a folder of its own and the key."""
    with ExitStack() as running:

        def start(name, *arguments, **variables):
            folder = tmp_path / name
            folder.mkdir()
            command = [sys.executable, "-m", "dask", *arguments, *QUIET]
            environment = os.environ | {"TMPDIR": str(folder)} | variables
            process = subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
            running.callback(kill_with_children, process)
            return process

        card = tmp_path / "scheduler.json"
        start("scheduler", "scheduler", "--port", "0", "--scheduler-file", str(card))
        options = ["worker", "--scheduler-file", str(card), "--no-nanny", "--nthreads", "1"]
        workers = [start(name, *options, LONGGAME_KEY_MOCK=KEY) for name in ("one", "two")]
        until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=90)
        yield address, workers


def test_on_dask_a_killed_worker_and_then_a_killed_coordinator_change_no_result(serve, dask, tmp_path):
    address, workers = dask
    server = serve(lambda request: paid(request).but(delay=0.05), key=KEY)
    player = model(server, 'key = "mock"')
    file = write(tmp_path, SMALL.replace("incidents = 1", "incidents = 6"), "seeds = 3\nconcurrency = 2", player)
    out = tmp_path / "out"

    with subprocess.Popen([*LONGGAME, "study", str(file), "--out", str(out), "--cluster", address]) as coordinator:
        try:
            until(lambda: any(path.stat().st_size > 20_000 for path in (tmp_path / "one").glob("*/record.jsonl")))
            kill_with_children(workers[0])
            until(lambda: any("worker was lost" in entry.reason for entry in load_study(out).settled.values()))
            after_some_replies(server)
        finally:
            coordinator.kill()
    assert load_study(out).status == "paused"
    study = run_study(file, out, cluster=address, watcher=Listener())

    assert sorted(path.name for path in (out / "matches").iterdir()) == sorted(digests(out))
    server.keys["server"] = None
    check_nothing_lost_or_doubled(study, server, tmp_path, in_flight=4)


@pytest.fixture
def ssh(tmp_path, monkeypatch):
    """Stands in for ssh: it runs the command here, in a folder for each host. The host `down` does not answer."""
    script = tmp_path / "ssh.py"
    script.write_text(
        "import os, subprocess, sys\n"
        "host, command = sys.argv[sys.argv.index('--') + 1 :]\n"
        "if host == 'down': sys.exit('ssh: connect to host down: No route to host')\n"
        f"home = os.path.join({str(tmp_path)!r}, host); os.makedirs(home, exist_ok=True)\n"
        "print('Welcome!', flush=True)\n"
        "assert command == 'longgame worker'\n"
        "sys.exit(subprocess.call([sys.executable, '-m', 'longgame', 'worker'], cwd=home))\n"
    )
    monkeypatch.setenv("LONGGAME_SSH", shlex.join([sys.executable, str(script)]))


def test_over_ssh_a_fork_and_a_programs_logs_come_home_and_a_dead_host_is_left_out(ssh, tmp_path):
    longgame.play("brink", seed=5, settings={"nations": 2, "incidents": 2}, out=tmp_path / "first")
    file = write(
        tmp_path, f'players = "{AGENT}"\nseeds = 1\nschedule = "fixed"\n[games.crisis]\nfork = "first"\nat = 2'
    )
    listener = Listener()
    study = run_study(file, tmp_path / "out", cluster="ssh://down,ssh://me@up:2222", watcher=listener)
    [result] = study.results()
    assert (result.status, longgame.verify(result.match.path).ok) == ("finished", True)
    assert "Goodbye" in (result.match.path / "takes" / "north_america-1.log").read_text()
    assert listener.heard("down is left out")


@pytest.mark.parametrize(
    ("player", "cluster", "message"),
    [
        ("bot", "ssh://down", "On down: .*No route to host"),
        ("bot", "ssh://me:secret@up", "no password in it"),
        ("bot", "tls://127.0.0.1:1", "names no certificate"),
        ("bot", "somewhere", "A cluster is a Dask scheduler"),
        ("mock@http://127.0.0.1:1/v1#sk-secret", "ssh://up", "no key is sent to a cluster"),
    ],
)
def test_a_cluster_that_cannot_be_used_leaves_no_folder(ssh, tmp_path, player, cluster, message):
    with pytest.raises(BadInput, match=message):
        run_study(write(tmp_path, SMALL, f'players = "{player}"'), tmp_path / "out", cluster=cluster)
    assert not (tmp_path / "out").exists()
