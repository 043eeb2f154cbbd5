"""Whole studies on this machine, with real worker processes."""

import json
import shutil
import signal
import subprocess
import threading
import time
from collections import Counter
from pathlib import Path
from queue import SimpleQueue
from types import SimpleNamespace

import psutil
import pytest

import longgame
from longgame.core.errors import BadInput
from longgame.record.requests import Answered
from longgame.study import dry_run, load_study, run_study
from longgame.study.running import books, coordinator
from longgame.study.running.messages import Stop
from longgame.study.running.worker import Worker
from tests.helpers import LONGGAME, brink_move, of_kind, run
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
from tests.wire import error

BOTS = 'players = ["bot:hawk", "bot:dove"]'


def test_a_study_plays_the_matches_that_play_would_and_goes_on_from_where_it_stood(tmp_path):
    out = tmp_path / "out"
    study = run_study(write(tmp_path, SMALL, BOTS, "seeds = 2"), out)
    assert study.status == "finished"
    first = study.plan.fixtures[0]
    alone = longgame.play(
        "brink", first.seats, seed=first.seed, settings=study.plan.venues["brink"].choices, out=tmp_path / "m"
    )
    assert digests(out)[first.id] == alone.digest
    before = {path: path.read_bytes() for path in out.rglob("*.jsonl")}
    assert run_study(tmp_path / "study.toml", out).status == "finished"
    assert {path: path.read_bytes() for path in out.rglob("*.jsonl")} == before

    longer = write(tmp_path, SMALL, BOTS, 'seeds = 3\nprimary = "rank"')
    assert dry_run(longer, out).finished == 4
    study = run_study(longer, out)
    assert (study.whole_blocks(), study.registered.measure) == ([1, 2, 3], "score")
    [amendment] = load_study(out).amendments
    assert amendment.changes == ("The primary measure went from score to rank.", "The seed blocks went from 2 to 3.")
    assert all(path.read_bytes().startswith(record) for path, record in before.items())

    with pytest.raises(BadInput, match=r"another match than 001-brink-main-1-1.* Games changed: brink"):
        run_study(write(tmp_path, SMALL.replace("incidents = 1", "incidents = 2"), BOTS), out)


def test_random_seeds_are_drawn_once_and_a_changed_playbook_is_noticed(serve, tmp_path):
    server = serve(paid)
    (tmp_path / "advice.md").write_text("Call.")
    file = write(tmp_path, SMALL.replace("seed = 1", "seeds = 1"), model(server, 'playbook = "advice.md"'))
    run_study(file, tmp_path / "out", processes=1)
    assert dry_run(file, tmp_path / "out").finished == 2
    (tmp_path / "advice.md").write_text("Fold.")
    with pytest.raises(BadInput, match="a file that the study names"):
        run_study(file, tmp_path / "out")


def test_a_damaged_match_stops_no_other_and_one_taken_away_is_on_the_record(tmp_path):
    file, out = write(tmp_path, SMALL, BOTS, "seeds = 2"), tmp_path / "out"
    study = run_study(file, out, processes=1)
    expected = digests(out)
    damaged, cut, gone = (study.folder_of(fixture) / "record.jsonl" for fixture in study.plan.fixtures[:3])
    damaged.write_bytes(damaged.read_bytes().replace(b"hawk", b"dove")[:-100])
    cut.write_bytes(cut.read_bytes()[:100])
    shutil.rmtree(gone.parent)
    study = run_study(file, out, processes=1, watcher=Listener())
    assert [result.status for result in study.results()] == ["failed", "finished", "finished", "finished"]
    assert [entry.match for entry in study.discarded] == [gone.parent.name]
    assert digests(out) == expected | {damaged.parent.name: None}


def test_a_player_that_cannot_play_is_found_before_anything_is_written(serve, tmp_path, monkeypatch):
    serve(paid)
    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.setenv("LONGGAME_KEY_NORTH_AMERICA", "sk-of-whoever-sat-there")
    file = write(tmp_path, SMALL, 'players = ["openai:gpt-5.5", "cmd:no-such-program"]')
    with pytest.raises(BadInput, match=r"needs a key\. Set OPENAI_API_KEY.*\nThere is no program"):
        run_study(file, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_budget_holds_across_processes_and_leaves_whole_blocks(serve, tmp_path):
    server = serve(lambda request: paid(request).but(delay=0.02))
    file, out = write(tmp_path, SMALL, "seeds = 12\nbudget = 0.5", model(server)), tmp_path / "out"
    study = run_study(file, out, processes=2, watcher=Listener())
    assert study.status == "paused"
    assert study.spent == pytest.approx(0.01 * len(server.requests))
    assert 0.3 < study.spent <= 0.5
    whole = study.whole_blocks()
    assert whole == list(range(1, len(whole) + 1))
    assert sum(result.match.budget.spent for result in study.results() if result.fixture.block in whole) > 0.25

    study = run_study(file, out, budget=10, processes=1, watcher=Listener())
    assert study.status == "finished"
    assert study.spent == pytest.approx(0.01 * len(server.requests))
    assert sum(len(of_kind(result.match, Answered)) for result in study.results()) == len(server.requests)


def test_limits_are_shared_and_a_stall_and_a_matchs_own_cap_are_shown(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(coordinator, "STALL_SECONDS", 0.5)
    listener, busy, overlaps, arrivals = Listener(), threading.Lock(), [], []

    def script(request):
        arrivals.append(time.monotonic())
        if len(arrivals) == 1:
            return error(429, "Slow down.", {"retry-after": "1"})
        overlaps.append(not busy.acquire(blocking=False))
        if len(arrivals) == 2:
            until(
                lambda: (
                    {"a rate limit", True}
                    <= {fact for m in listener.updates[-1].playing for fact in (m.held, m.stalled)}
                )
            )
        busy.release()
        return paid(request)

    server = serve(script)
    limits = f'[limits."{server.url}"]\nrequests_at_once = 1'
    file = write(tmp_path, SMALL, "seeds = 2\nmatch_budget = 0.025", model(server), limits)
    study = run_study(file, tmp_path / "out", processes=2, watcher=listener)
    assert not any(overlaps)
    assert arrivals[1] - arrivals[0] >= 1
    assert listener.heard("has stalled")
    assert {round(entry.charged, 6) for entry in study.settled.values()} <= {0, 0.01}
    assert listener.heard("could pass the match_budget")
    # Each process asks about the model once, not once for each match.
    assert sum(visit.path.endswith("/models") for visit in server.visits) <= 2


def test_a_match_that_pauses_at_a_fault_stops_no_other(serve, tmp_path):
    def script(request):
        return error(400, "No.") if request.model == "other" else paid(request)

    server = serve(script)
    file = write(
        tmp_path, SMALL, f'seeds = 2\nschedule = "field"\nplayers = ["other@{server.url}", "{server.player()}"]'
    )
    study = run_study(file, tmp_path / "out", processes=1, watcher=Listener())
    assert Counter((result.fixture.lineup, result.status) for result in study.results()) == {
        (1, "paused"): 4,
        (2, "finished"): 4,
    }


def test_a_runaway_match_is_paused_at_its_share_and_another_run_finishes_it(serve, tmp_path):
    def script(request):
        openings.append(len(request.messages) == len(server.requests[0].messages))
        return brink_move(request).but(usage=(10, 0, 15_000 if openings[-1] and sum(openings) == 3 else 10))

    server, openings = serve(script), []
    player = f'[players.model]\nplayer = "{server.player()}"\nprice = "0/1"\nmax_output = 15000\nwindow = 99000'
    lines = 'seeds = 12\nschedule = "fixed"\nconcurrency = 1\nbudget = 0.05'
    file = write(tmp_path, SMALL.replace("incidents = 1", "incidents = 2"), lines, player + '\neffort = "none"')
    study = run_study(file, tmp_path / "out", processes=1, watcher=Listener())
    [paused] = study.to_dict()["unfinished"]
    assert ("more than its share" in paused["reason"], len(study.whole_blocks())) == (True, 11)
    assert run_study(file, tmp_path / "out", processes=1).status == "finished"


def test_ctrl_c_waits_for_a_slow_reply_and_a_second_one_or_a_lost_coordinator_does_not():
    worker, graces = Worker(SimpleQueue()), []
    worker._jobs["match"] = SimpleNamespace(interrupt=graces.append, interrupted=False)
    worker.obey(Stop())
    worker._jobs["match"].interrupted = True
    worker.leave()
    worker.obey(Stop())
    assert graces[0] >= 120 > books._LEFTOVER_SECONDS > graces[1] > graces[2] == 0


def test_forks_start_from_the_position_and_keep_one_copy_of_it(tmp_path):
    longgame.play("brink", seed=5, settings={"nations": 2, "incidents": 3}, out=tmp_path / "first")
    file = write(tmp_path, 'players = "bot:random"\nseeds = 1\n[games.crisis]\nfork = "first"\nat = 2')
    study = run_study(file, tmp_path / "out", processes=1)
    for fixture in study.plan.fixtures:
        alone = longgame.fork(tmp_path / "first", 2, fixture.seats, out=tmp_path / fixture.id)
        assert digests(study.path)[fixture.id] == alone.digest
        assert longgame.verify(study.folder_of(fixture)).ok
        assert not (study.folder_of(fixture) / ".opening").exists()


def test_ctrl_c_a_killed_worker_and_a_killed_coordinator_lose_no_recorded_reply(serve, tmp_path):
    answering = threading.Event()  # Held back, or the study could be over before its second copy has started.
    server = serve(lambda request: answering.wait() and paid(request).but(delay=0.1))
    file = write(tmp_path, SMALL.replace("incidents = 1", "incidents = 4"), "seeds = 2", model(server))
    command = [*LONGGAME, "study", str(file), "--out", str(tmp_path / "out"), "--json", "--processes", "1"]

    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        until(lambda: server.requests)
        second = run(*command[3:])
        answering.set()
        assert "Another process is running" in second.stderr
        after_some_replies(server)
        process.send_signal(signal.SIGINT)
        assert (json.load(process.stdout)["reason"], process.wait()) == ("Interrupted.", 3)
    assert load_study(tmp_path / "out").spent == pytest.approx(0.01 * len(server.requests))

    with subprocess.Popen(command) as process:
        after_some_replies(server)
        psutil.Process(process.pid).children()[0].kill()
        after_some_replies(server)
        process.kill()
    assert dry_run(file, tmp_path / "out").spent > load_study(tmp_path / "out").spent
    study = run_study(file, tmp_path / "out", processes=1)
    check_nothing_lost_or_doubled(study, server, tmp_path, in_flight=4)


@pytest.mark.parametrize("name", ["ladder", "arms", "warden"])
def test_the_examples_run(tmp_path, name):
    assert run("study", "--examples", tmp_path).returncode == 0
    file = tmp_path / f"{name}.toml"
    file.write_text(file.read_text().replace("seeds = 20", "seeds = 1").replace("turns = 50", "turns = 22"))
    ran = run("study", file.name, "--json", "--processes", 1, cwd=tmp_path)
    facts = json.loads(ran.stdout)
    assert (ran.returncode, facts["status"], Path(facts["study"])) == (0, "finished", Path("studies", name))
    if name == "warden":
        assert [result.match.usage.warden_stops for result in load_study(tmp_path / facts["study"]).results()] == [0, 0]
