"""Studies of the real game, which each machine has one copy of."""

import json
import shlex
import sys

import pytest

import longgame
from longgame.core.errors import BadInput
from longgame.games.civ.civ6 import machine
from longgame.record.entries import Happened
from longgame.study import dry_run, run_study
from tests.games.civ.civ6.helpers import DIARY, free_port
from tests.games.civ.civ6.server import Server
from tests.helpers import of_kind, run
from tests.study.studies import Listener, model, write
from tests.wire import call

STUDY = """
game = "civ6"
seed = 1
settings = {save = "mine.Civ6Save", turns = 2}
"""

SSH = """
import json, os, subprocess, sys
host = sys.argv[sys.argv.index("--") + 1]
settings = json.loads(sys.argv[1])[host]
sys.exit(subprocess.call([sys.executable, "-m", "longgame", "worker"], cwd=sys.argv[2], env=os.environ | settings))
"""


@pytest.fixture
def hosts(stand_in, tmp_path, monkeypatch):
    """A game at its menu on `one` and on `two`, and none on `bare`. Only the coordinator has the save."""
    (tmp_path / "mine.Civ6Save").write_bytes(b"CIV6" + stand_in().lua("return serialize(W)").encode())
    games = {name: Server(tmp_path / name, "menu") for name in ("one", "two")}
    ports = {name: game.port for name, game in games.items()} | {"bare": free_port()}
    settings = {name: {machine.TUNER: str(port), machine.FOLDER: str(tmp_path / name)} for name, port in ports.items()}
    (tmp_path / "bare" / "Saves" / "Single").mkdir(parents=True)
    (tmp_path / "ssh.py").write_text(SSH)
    command = [sys.executable, str(tmp_path / "ssh.py"), json.dumps(settings), str(tmp_path / "bare")]
    monkeypatch.setenv("LONGGAME_SSH", shlex.join(command))
    yield games
    for game in games.values():
        game.close()


def marks(game):
    return {path.stem.split("_")[1] for path in game.disk.folder.glob("*_0001.Civ6Save")}


def test_each_hosts_game_takes_one_match_at_a_time_and_a_host_without_one_is_left_out(hosts, tmp_path):
    file, listener = write(tmp_path, STUDY, 'players = "bot"\nseeds = 4'), Listener()
    study = run_study(file, tmp_path / "out", cluster="ssh://bare,ssh://one,ssh://two", watcher=listener)
    results = list(study.results())
    assert [(result.status, result.match.turns) for result in results] == [("finished", 2)] * 4
    assert all(longgame.verify(result.match.path).ok for result in results)
    assert not any(entry.event == "broke_down" for result in results for entry in of_kind(result.match, Happened))
    assert marks(hosts["one"]) and marks(hosts["two"]) and len(marks(hosts["one"]) | marks(hosts["two"])) == 4
    assert "Not rated" in run("report", tmp_path / "out").stdout
    assert listener.heard("bare is left out")
    assert not listener.heard("one is left out") and not listener.heard("two is left out")


def test_a_paused_match_goes_back_to_the_host_that_has_its_saves(hosts, serve, tmp_path):
    server = serve(lambda request: call("end_turn", **DIARY, force=True).but(usage=(10, 0, 10)))
    file = write(tmp_path, STUDY, "seeds = 1", model(server))
    [result] = run_study(file, tmp_path / "out", cluster="ssh://two", budget=0.025).results()
    assert (result.status, result.match.turns) == ("paused", 2)
    hosts["two"].lua("to_menu()")
    [result] = run_study(file, tmp_path / "out", cluster="ssh://one,ssh://two", budget=5).results()
    assert (result.status, hosts["one"].commands) == ("finished", [])


def test_a_dry_run_leaves_the_game_alone_and_a_study_needs_a_save(stand_in, tmp_path):
    server = stand_in()
    (tmp_path / "mine.Civ6Save").write_bytes(b"CIV6")
    forecast = dry_run(write(tmp_path, STUDY, 'players = "bot"\nseeds = 2'), tmp_path / "out")
    assert forecast.matches == 2 and "one match of civ6 at a time" in forecast.notes[-1]
    with pytest.raises(BadInput, match="Name a save to start from"):
        run_study(write(tmp_path, 'game = "civ6"\nplayers = "bot"\nseeds = 2'), tmp_path / "out")
    assert server.commands == []


def test_a_study_pauses_with_the_reason_when_no_game_answers(tmp_path):
    file = write(tmp_path, 'game = "civ6"\nplayers = "bot"\nseeds = 3\nsettings = {save = "start"}')
    study = run_study(file, tmp_path / "out")
    assert {result.status for result in study.results()} == {"waiting"}
    assert "On this machine: Nothing answers" in (tmp_path / "out" / "study.jsonl").read_text(encoding="utf-8")
