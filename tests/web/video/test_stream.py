import asyncio
import os
import shutil
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

import longgame
from longgame.core.errors import BadInput
from longgame.players.seat import Player
from longgame.web.video import streaming, transmitter
from longgame.web.video.destination import Destination
from tests.helpers import run
from tests.web.helpers import until
from tests.web.video.helpers import SMALL, pictures, sound

KEY = "live_123456_sEcReTkEy"


@pytest.fixture
def address(monkeypatch):
    """Of a port on loopback that is free."""
    monkeypatch.setattr(transmitter, "FIRST_WAIT", 0.2)
    monkeypatch.setattr(transmitter, "LONGEST_WAIT", 0.5)
    monkeypatch.delenv("LONGGAME_STREAM_KEY", raising=False)
    with socket.create_server(("127.0.0.1", 0)) as free:
        return f"rtmp://127.0.0.1:{free.getsockname()[1]}/app"


@contextmanager
def listening(address, out, *options):
    """An RTMP server for one connection. It logs the stream's name, since it expects another."""
    command = [
        "ffmpeg",
        "-v",
        "warning",
        "-analyzeduration",
        "1",
        "-listen",
        "1",
        "-i",
        f"{address}/other",
        *options,
        "-c",
        "copy",
        out,
    ]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as server:
        try:
            until(lambda: psutil.Process(server.pid).net_connections())
            yield server
        finally:
            server.kill()


def test_a_listener_receives_the_playlist_across_a_dropped_connection(programs, short, tmp_path, address):
    for name in ("one", "two"):
        shutil.copytree(short, tmp_path / "list" / name)
    (tmp_path / "list" / "broken").mkdir()
    (tmp_path / "list" / "broken" / "record.jsonl").write_text("nothing")
    told, first, second = [], tmp_path / "1.flv", tmp_path / "2.flv"

    with ThreadPoolExecutor() as thread:
        with listening(address, first, "-t", "1") as server:
            playlist, options = tmp_path / "list", {"silent": True, "speed": 5, "tell": told.append}
            sending = thread.submit(longgame.stream, playlist, f"{address}/{KEY}", **options, **SMALL)
            until(lambda: sending.done() or any("Streaming" in line for line in told))
            commands = str([child.as_dict(["cmdline"]) for child in psutil.Process().children()])
            assert "ffmpeg" in commands
            assert KEY not in commands
            assert KEY in server.communicate()[1]
        with listening(address, second) as server:
            sending.result()
            server.wait()

    said = "\n".join(told)
    assert said.count("Streaming to") == 2 and "Next: one" in said and "Next: two" in said and KEY not in said
    assert "broken is left out" in said
    assert pictures(first)[0].std() > 5 and len(sound(second)) > 8000
    assert pictures(second).std(axis=0).mean() > 1


def test_a_live_match_waits_until_it_is_far_enough_ahead(programs, tmp_path, address, monkeypatch):
    class Thinker(Player):
        async def decide(self):
            await asyncio.to_thread(thought.wait, 120)
            self.seat.fall_back()

    monkeypatch.setattr(streaming, "INTERVAL_SECONDS", 0.2)
    thought, told, match = threading.Event(), [], tmp_path / "live"
    with ThreadPoolExecutor() as threads, listening(address, tmp_path / "out.flv") as server:
        try:
            seats = {"settings": {"incidents": 1, "nations": 2}, "guests": {"north_america": Thinker}}
            threads.submit(longgame.play, "brink", seed=3, out=match, **seats)
            until((match / "record.jsonl").exists)
            sending = threads.submit(
                longgame.stream, match, f"{address}/k", silent=True, speed=16, tell=told.append, **SMALL
            )
            until(lambda: sending.done() or any("Streaming" in line for line in told))
            assert told[0] == "Waiting for live to get 120 s ahead." and not any("Next" in line for line in told)
        finally:
            thought.set()
        sending.result()
        server.wait()
    assert told[-1] == "Next: live, from turn 1."
    seen = pictures(tmp_path / "out.flv")
    assert abs(seen[0] - seen[-1]).mean() > 3


def test_a_server_that_never_accepts_is_an_error(programs, short, address):
    with pytest.raises(BadInput, match="does not take the stream") as refusal:
        longgame.stream(short, f"{address}/{KEY}", silent=True, speed=64, tell=print, **SMALL)
    assert KEY not in str(refusal.value)


@pytest.mark.parametrize("arguments", [["ADDRESS", "--to", "x"], [".", "--to", f"http://127.0.0.1/app/{KEY}"]])
def test_a_mistake_does_not_show_the_key(address, arguments):
    done = run("stream", *(word.replace("ADDRESS", f"{address}/{KEY}") for word in arguments))
    assert done.returncode == 2 and "RTMP" in done.stderr and KEY not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("ending", "variable", "app", "key"),
    [
        (f"/{KEY}", "", "app", KEY),
        (f"/{KEY}?bandwidthtest=true ", "", "app", f"{KEY}?bandwidthtest=true"),
        ("/", f' "{KEY}"\r\n', "app", KEY),
        (f"/{KEY}", KEY, "app", KEY),
        ("/more?backup=1", KEY, "app/more?backup=1", KEY),
    ],
)
def test_the_key_is_in_the_address_or_the_environment(address, monkeypatch, ending, variable, app, key):
    monkeypatch.setitem(os.environ, "LONGGAME_STREAM_KEY", variable)
    destination = Destination(address + ending)
    with destination.arguments() as (arguments, preset):
        assert preset.read_text().split() == [f"rtmp_app={app}", f"rtmp_playpath={key}"]
    assert not preset.exists() and KEY not in f"{arguments} {destination.blot(f'No such stream as {KEY}.')}"


def test_an_empty_name_does_not_stream_the_working_folder(address, tmp_path):
    done = run("stream", "", "--to", f"{address}/{KEY}", cwd=tmp_path)
    assert done.returncode == 2 and "is empty" in done.stderr
