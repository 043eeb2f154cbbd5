"""Whole matches: their records, and what they survive."""

import asyncio
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

import longgame
from longgame.core.errors import BadInput, Paused
from longgame.games.civ.civ6 import keeper, machine
from longgame.match.watcher import Watcher
from longgame.record.entries import Called, Frame, Happened
from tests.games.civ.civ6.helpers import DIARY, Player, free_port
from tests.games.civ.civ6.server import Server
from tests.helpers import LONGGAME, of_kind, run
from tests.wire import call

ROOT = Path(__file__).parents[4]


def story(match, *events):
    return [(entry.event, entry.data.get("to_turn")) for entry in of_kind(match, Happened) if entry.event in events]


class AtTurn(Watcher):
    """Does something, once, as a turn's frame is recorded."""

    def __init__(self, turn, deed):
        self.turn, self.deed, self.notices = turn, deed, []

    def see(self, entry):
        if isinstance(entry, Frame) and entry.turn == self.turn:
            self.turn = None
            self.deed()

    def notice(self, text):
        self.notices.append(text)


@pytest.fixture
def play(tmp_path):
    def play(*seats, watcher=None, warden=None, **settings):
        return longgame.play("civ6", seats, settings=settings, out=tmp_path / "match", watcher=watcher, warden=warden)

    return play


def test_a_20_turn_match_has_the_record_warden_and_analysis_of_any_other(stand_in, play, tmp_path):
    server = stand_in()
    match = play(turns=20, civ="sumeria", warden="playbook")
    assert (match.status, match.reason, match.turns, match.usage.fallbacks) == ("finished", "score", 20, 0)
    assert [(standing.role, standing.rank) for standing in match.standings] == [
        ("sumeria", 1),
        ("greece", 2),
        ("egypt", 3),
    ]
    assert server.received().count("ACTION_ENDTURN") == 20
    assert sorted(path.stem[-4:] for path in server.disk.folder.iterdir()) == [f"00{n}" for n in range(16, 21)]
    calls = of_kind(match, Called)
    assert any(call.warden == "blocked" for call in calls)
    assert not any(call.fault or "UNCONFIRMED" in call.result for call in calls)

    frames = of_kind(match, Frame)
    ours = longgame.play("civ", settings={"size": "duel", "civs": 2, "turns": 1}, out=tmp_path / "ours")
    model = of_kind(ours, Frame)[0].board
    assert [frame.turn for frame in frames] == [*range(1, 21), 20]
    assert frames[0].board.keys() == model.keys()
    assert model["civs"]["babylon"].keys() ^ frames[0].board["civs"]["egypt"].keys() == {
        "great_works",
        "tourists_per_turn",
    }
    assert sum(len(places) for _, places in frames[0].board["tiles"]) == 200
    assert not frames[5].board["tiles"]

    verdict = longgame.verify(match.path)
    assert verdict.ok and not verdict.rules_checked
    with pytest.raises(BadInput, match="cannot be replayed or forked"):
        longgame.fork(match.path, 3, out=tmp_path / "fork")
    report = json.loads(run("analyze", match.path, "--json").stdout)
    assert "reloads" in json.dumps(report)
    assert [each["player"] for each in match.to_dict()["standings"]] == ["bot", None, None]
    assert "greece" in run("show", match.path).stdout.lower()


def test_a_paused_match_goes_on_in_the_running_game_with_its_diary_and_no_load(stand_in, serve, tmp_path):
    stand_in()
    model = serve(
        lambda request: call("end_turn", **DIARY | {"planning": "Build a tower."}, force=True).but(usage=(10, 0, 10))
    )
    costly = {"price": "0/1000", "max_output": 20, "turns": 6}
    match = longgame.play("civ6", [model.player()], settings=costly, budget=0.045, out=tmp_path / "m")
    assert (match.status, match.turns) == ("paused", 4)
    match = longgame.resume(match.path, budget=5)
    assert (match.status, match.turns, story(match, "loaded", "broke_down")) == ("finished", 6, [])
    assert "Turn 2 (score" in model.requests[-1].text
    assert longgame.verify(match.path).ok


def test_a_game_that_someone_else_reloads_is_put_back(stand_in, play):
    server = stand_in()
    match = play(turns=4, watcher=AtTurn(3, lambda: server.lua("boot(IN_GAME) opening(20, 10)")))
    assert (match.status, story(match, "broke_down", "loaded")) == ("finished", [("broke_down", None), ("loaded", 3)])
    assert any(call.result.startswith("HANG:3:LongGame_") for call in of_kind(match, Called))
    assert server.lua("return #owned(W.cities, 0)") == 1


def test_a_hang_is_noticed_and_counts_as_a_recovery(stand_in, play):
    server = stand_in()
    server.lua("PLOTS[2] = function() S.hung = true end")
    match = play(turns=3, patience=1)
    assert (match.status, story(match, "broke_down", "loaded")) == ("finished", [("broke_down", None), ("loaded", 2)])
    assert "The real game failed and was loaded again 1 time" in run("analyze", match.path, "--json").stdout


def test_a_crash_that_no_one_mends_pauses_and_says_what_to_click(stand_in, play):
    server = stand_in()
    match = play(turns=4, patience=1, watcher=AtTurn(3, server.close))
    assert match.status == "paused" and "click Single Player, Load Game, LongGame_" in match.reason
    stand_in("menu")
    match = longgame.resume(match.path)
    assert (match.status, story(match, "loaded")) == ("finished", [("loaded", 3)])
    assert longgame.verify(match.path).ok


@pytest.fixture
def installed(monkeypatch, tmp_path):
    """A game that a command starts at its menu, and the name of a save that it has."""
    maker = Server(tmp_path / "game")
    maker.lua("DISK.write('start', serialize(W))")
    maker.close()
    port = free_port()
    command = [sys.executable, "-m", "tests.games.civ.civ6.server", str(port), str(tmp_path / "game"), "menu"]
    monkeypatch.setenv(machine.TUNER, str(port))
    monkeypatch.setenv(machine.COMMAND, shlex.join(command))
    monkeypatch.chdir(ROOT)
    yield command
    monkeypatch.delenv(machine.PID, raising=False)
    machine.end(machine.address())


def test_a_game_that_crashes_is_started_again_and_its_save_loaded(installed, play):
    watcher = AtTurn(2, lambda: machine._started[machine.address()].kill())
    match = play(turns=3, save="start", watcher=watcher)
    assert (match.status, story(match, "loaded")) == ("finished", [("loaded", 2)])


def test_only_a_process_that_we_started_or_that_is_named_is_ended(installed, monkeypatch):
    with subprocess.Popen(installed, stdout=subprocess.PIPE) as theirs:
        try:
            theirs.stdout.readline()
            player = Player(None, save="start", loading=True)
            assert player("kill_game").startswith("Error: No game is running that")
            assert (player("launch_game"), theirs.poll()) == ("The game is running already.", None)
            monkeypatch.setenv(machine.PID, str(theirs.pid))
            assert player("kill_game") == "KILLED"
            theirs.wait(60)
        finally:
            theirs.kill()
    assert player("launch_game").startswith("LAUNCHING")
    for tool in ("load_save_from_menu", "restart_and_load"):
        before = machine._started[machine.address()]
        assert player(tool).startswith("LOADING|LongGame_")
        player.game.run_on()
        assert (before.poll() is None) == (tool == "load_save_from_menu")
    assert player("get_game_overview").startswith("Turn 1/")
    player.game.close()


def test_a_named_process_that_is_not_the_game_is_never_ended(sit, monkeypatch):
    waiting = "import socket; own = socket.create_server(('127.0.0.1', 0)); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", waiting], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bystander:
        bystander.stdout.readline()
        monkeypatch.setenv(machine.PID, str(bystander.pid))
        player = sit("opening", loading=True)
        player("restart_and_load")
        player.game.run_on()
        bystander.communicate(b"\n")
    assert bystander.returncode == 0
    assert f"{machine.PID} is {bystander.pid}" in player.notices[0]


def test_a_seat_that_may_load_goes_back_with_its_diary(sit):
    player = sit("opening", loading=True)
    for _ in range(3):
        player.end_turn()
    first = player("list_saves").split()[-1]
    for tool, arguments, turn in (("load_save", {"save_index": 2}, 3), ("load_game_save", {"save_name": first}, 1)):
        player(tool, **arguments)
        player.game.run_on()
        assert (player.game.turn, player.server.lua("return W.turn")) == (turn, turn)
        assert player("get_diary").count("planning") == turn - 1
    assert [(event.turn, event.to_turn) for event in player.events("Loaded")] == [(4, 3), (3, 1)]


def test_an_errand_outlasts_a_resume_and_goes_back_with_a_load(sit):
    player = sit(loading=True)
    player.order("settler", "found_city", 13, 1)
    assert "FOUNDED" not in player.end_turn()
    player.game.close()
    player = Player(player.server, record=player.game.take_events(), loading=True)
    assert "FOUNDED" not in player.end_turn()
    assert "FOUNDED|13,1" in player.end_turn()
    player("load_save", save_index=2)
    player.game.run_on()
    assert "FOUNDED|13,1" in player.end_turn()


def test_a_save_or_load_that_silently_does_nothing_is_not_believed(sit, hasty, monkeypatch):
    player = sit("opening", loading=True, patience=1)
    player.server.lua("W.cannot_save, CANNOT_LOAD = true, true")
    player.end_turn()
    assert "did not confirm the save" in player.notices[0]
    assert player("list_saves").endswith("_0001")
    player("load_save", save_index=1)
    with pytest.raises(Paused, match="click Single Player"):
        player.game.run_on()


def test_neither_an_autosave_nor_a_save_from_before_a_load_confirms_ours(sit, hasty, monkeypatch):
    monkeypatch.setattr(machine, "drop_save", lambda name: None)  # As when the game is on another machine.
    with monkeypatch.context() as patient:
        patient.setattr(keeper, "SAVE_SECONDS", 30)
        player = sit("opening", loading=True)
        player.end_turn()
    player("load_save", save_index=2)
    player.game.run_on()
    player.server.lua("W.cannot_save = true function autosave() fire('SaveComplete') later(autosave, 1) end autosave()")
    player.end_turn()
    assert [(began.turn, bool(began.save)) for began in player.events("Began")][-2:] == [(1, True), (2, False)]
    assert "did not confirm the save" in player.notices[0]


def test_a_scenario_takes_the_users_own_save(stand_in, play, tmp_path):
    (tmp_path / "mine.Civ6Save").write_bytes(b"CIV6" + stand_in("late").lua("return serialize(W)").encode())
    (tmp_path / "tower.toml").write_text('save = "mine.Civ6Save"\nturns = 100\nciv = "Sumeria"\nbriefing = "Win."\n')
    stand_in("menu")
    match = play(scenario=str(tmp_path / "tower.toml"))
    assert (match.status, match.turns, list(match.setup.seats)) == ("finished", 100, ["sumeria"])


@pytest.mark.parametrize(
    ("scene", "before", "settings", "words"),
    [
        (None, "", {}, "EnableTuner 1"),
        ("menu", "", {}, "no game is loaded"),
        ("menu", "", {"save": "nothing"}, "nothing is not among"),
        ("menu", "", {"save": "no/such.Civ6Save"}, "There is no save file"),
        ("menu", "", {"save": __file__}, "is not a save"),
        ("menu", "", {"scenario": "snowflake"}, "name it in save"),
        ("opening", "", {"civ": "rome"}, "played as sumeria"),
        ("late", "", {"turns": 50}, "in turn 100"),
        ("opening", "W.auto_end = true", {}, "Auto End Turn"),
        ("opening", "W.advisor = 0", {}, "Turn off Advisor"),
        ("opening", "W.multiplayer = true", {}, "multiplayer"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_with_nothing_written(
    stand_in, play, tmp_path, scene, before, settings, words
):
    if scene:
        stand_in(scene).lua(before)
    with pytest.raises(BadInput, match=words):
        play(**settings)
    assert not (tmp_path / "match").exists()


def test_a_game_takes_one_match_at_a_time_and_a_refused_reconnection_is_tried_again(sit, play, monkeypatch):
    player = sit()
    with pytest.raises(BadInput, match="Another match"):
        play()
    monkeypatch.setattr(keeper.limits, "RECONNECT_SECONDS", 60)
    player.server.refusals = 2
    player.server.drop()
    assert player("get_game_overview").startswith("Turn 100/")


def test_a_seat_is_played_from_a_shell(stand_in, tmp_path):
    stand_in()
    command = [*LONGGAME, "play", "civ6", "--seat", "mcp", "--set", "turns=1", "--out", tmp_path / "m"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as host:
        try:
            address = next(word for line in host.stdout for word in line.split() if word.startswith("http"))
            assert "It is turn 1 of 1" in run("call", address, "wait_for_turn").stdout
            assert "FOUNDED|4,4" in run("call", address, "unit_action", "unit_id=1", "action=found_city").stdout
            ended = run("call", address, "end_turn", "force=true", *(f"{field}=x" for field in DIARY))
            assert "GAME OVER" in ended.stdout
            assert "egypt" in host.stdout.read() and host.wait(60) == 0
        finally:
            host.kill()


def test_an_mcp_client_plays_and_goes_on_after_its_server_is_restarted(stand_in, tmp_path):
    server = stand_in()
    command = [*LONGGAME, "mcp", "civ6", "--set", "turns=2", "--out", str(tmp_path / "m")]

    async def session(*calls):
        async with Client(StdioServerParameters(command=command[0], args=command[1:], env=dict(os.environ))) as client:
            assert "run_lua" not in {tool.name for tool in (await client.list_tools()).tools}
            return [(await client.call_tool(*call)).content[0].text for call in calls]

    wait, end = ("wait_for_turn", {}), ("end_turn", DIARY | {"force": True})
    replies = asyncio.run(session(wait, ("unit_action", {"unit_id": 1, "action": "found_city"}), end))
    assert "FOUNDED|4,4" in replies[1] and "It is turn 2" in replies[2]
    replies = asyncio.run(session(wait, ("get_diary", {}), end))
    assert "It is turn 2" in replies[0] and "Noted." in replies[1] and "GAME OVER" in replies[2]
    assert server.received().count("ACTION_ENDTURN") == 2
    assert story(longgame.load(tmp_path / "m"), "loaded") == []
