import json
import shlex
from pathlib import Path

import psutil
import pytest

import longgame
from longgame.core.errors import BadInput
from longgame.record.entries import Exited, Launched
from tests.helpers import of_kind

AGENT = f"cmd:{{python}} {shlex.quote(str(Path(__file__).with_name('agent.py')))}"


def play(folder, player, **settings):
    return longgame.play("brink", [player], seed=3, settings={"incidents": 1, "nations": 2} | settings, out=folder)


def script(code):
    return f"cmd:{{python}} -c {shlex.quote(code)}"


def test_a_program_that_leaves_is_started_again_and_the_game_is_the_same(tmp_path, monkeypatch):
    monkeypatch.setenv("MY_API_KEY", "sk-0123456789abcdef")
    whole, broken = play(tmp_path / "whole", AGENT), play(tmp_path / "broken", f"{AGENT} 1")
    assert (whole.status, broken.status, broken.digest) == ("finished", "finished", whole.digest)
    takes = [entry.take for entry in of_kind(broken, Launched)]
    assert len(takes) > 1
    assert [(entry.take, entry.status) for entry in of_kind(broken, Exited)] == [(take, 7) for take in takes[:-1]]
    assert longgame.verify(broken.path).ok
    [log] = (whole.path / "takes").iterdir()
    assert log.read_text().strip().endswith("/seat/[hidden] [hidden]")


def test_takes_are_bounded_and_a_resume_runs_only_a_command_that_is_given_again(tmp_path):
    match = play(tmp_path, f"{AGENT} 1", takes=1)
    assert (match.status, len(of_kind(match, Launched))) == ("paused", 1)
    assert "has had its 1 take" in match.reason
    with pytest.raises(BadInput, match="never run on a record's word"):
        longgame.resume(tmp_path)
    with pytest.raises(BadInput, match="never run on a record's word"):
        longgame.fork(tmp_path, 1, out=tmp_path / "fork")
    with pytest.raises(BadInput, match="fork the match"):
        longgame.resume(tmp_path, seats=[AGENT])
    match = longgame.resume(tmp_path, seats=[f"{AGENT} 1"], settings={"takes": 20})
    assert match.status == "finished"
    assert [entry.take for entry in of_kind(match, Launched)][:2] == [1, 2]


def test_a_broken_program_is_given_up_early_with_its_last_words(tmp_path):
    match = play(tmp_path, script("import no_such_module"))
    assert len(of_kind(match, Launched)) == 3
    assert "No module named 'no_such_module'" in match.reason


def test_a_silent_program_is_stopped_with_its_children(tmp_path):
    sleeper = "[sys.executable, '-c', 'import time; time.sleep(99)']"
    code = f"import subprocess, sys; child = subprocess.Popen({sleeper}); print(child.pid, flush=True); child.wait()"
    match = play(tmp_path, script(code), takes=1, timeout=2)
    assert [entry.status for entry in of_kind(match, Exited)] == [None]
    for pid in map(int, next((tmp_path / "takes").iterdir()).read_text().split()):
        assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_the_address_reaches_the_program_in_three_ways(tmp_path):
    code = (
        f"import json, os, sys; json.dump([os.environ['LONGGAME_SEAT_URL'], sys.argv[1], json.load(open(sys.argv[2]))],"
        f" open({str(tmp_path / 'seen')!r}, 'w'))"
    )
    play(tmp_path, script(code) + " {url} {config}", takes=1)
    variable, word, config = json.loads((tmp_path / "seen").read_text())
    assert variable == word == config["mcpServers"]["longgame"]["url"]
    assert variable not in (tmp_path / "record.jsonl").read_text()


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("cmd:", "needs a command"),
        ("cmd:no-such-program-here", "no program named"),
        ("cmd:agent 'open", "no closing quotation"),
        ("cmd:agent > log", "No shell"),
        ("cmd:agent --key sk-0123456789abcdef", "value of MY_API_KEY"),
    ],
)
def test_a_bad_command_leaves_no_folder(tmp_path, monkeypatch, player, message):
    monkeypatch.setenv("MY_API_KEY", "sk-0123456789abcdef")
    with pytest.raises(BadInput, match=message):
        play(tmp_path / "match", player)
    assert not (tmp_path / "match").exists()
