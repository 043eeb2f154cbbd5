import dataclasses
import json
import os

import pytest
from diplomacy import Game, Message
from diplomacy.utils.export import from_saved_game_format, to_saved_game_format

import longgame
from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.geography import POWERS
from longgame.games.diplomacy.rulebook import RULEBOOK
from longgame.games.diplomacy.tools import SubmitOrders
from tests.games.diplomacy.exchange.helpers import exported, game_at, imported, timeless
from tests.games.diplomacy.helpers import happenings, scripted


def play(bot, folder, **settings):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("longgame.match.start.find_game", lambda _: dataclasses.replace(RULEBOOK, bots={"": bot}))
        return longgame.play("diplomacy", seed=3, settings=settings, out=folder / "played")


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    return play(scripted, tmp_path_factory.mktemp("export"), years=4, rounds=2, draws=True)


def story(match):
    """A saved game does not say in which round a diary entry was written, or who decided first."""
    return sorted((event.data["phase"], event.text) for event in happenings(match) if event.event != "game_ended")


def test_a_played_game_comes_back_whole(match, tmp_path):
    saved = exported(match)
    again = imported(saved, tmp_path)
    assert timeless(exported(again)) == timeless(saved)
    assert (again.reason, again.standings, again.start.settings) == (
        match.reason,
        match.standings,
        match.start.settings,
    )
    last = saved["phases"][-1]["name"]
    assert [line for line in story(again) if line[0] != last] == story(match)
    for power in POWERS:
        assert game_at(again, "F1904M").brief(power, True) == game_at(match, "F1904M").brief(power, True)


def test_a_game_that_was_cut_in_its_talks_comes_back(match, tmp_path):
    record = tmp_path / "cut" / "record.jsonl"
    record.parent.mkdir()
    content = (match.path / "record.jsonl").read_bytes()
    record.write_bytes(content)
    os.truncate(record, content.index(b'"tool":"submit_orders"', content.index(b'"name":"F1902M"')))
    saved = exported(longgame.load(record))
    assert (saved["phases"][-1]["name"], bool(saved["phases"][-1]["messages"])) == ("F1902M", True)
    assert timeless(exported(imported(saved, tmp_path))) == timeless(saved)


def test_a_draw_comes_back_as_a_draw(tmp_path):
    def peaceable(view, random):
        yield SubmitOrders(["A PAR - BUR"] * (view.role == "france" and view.previous is None), draw=True)

    match = play(peaceable, tmp_path, rounds=0, draws=True)
    saved = exported(match)
    assert [phase["name"] for phase in saved["phases"]] == ["S1901M", "COMPLETED"]
    assert from_saved_game_format(saved).is_game_done
    again = imported(saved, tmp_path)
    assert (again.reason, story(again)) == ("draw", story(match))


def test_the_diplomacy_package_loads_every_phase_and_plays_on(match):
    saved = exported(match)
    game = from_saved_game_format(saved)
    history = game.get_phase_history()
    assert [(phase.name, len(phase.messages)) for phase in history] == [
        (phase["name"], len(phase["messages"])) for phase in saved["phases"][:-1]
    ]
    board = Board.from_dict(saved["phases"][-1]["state"])
    assert Board.from_dict(game.get_state()) == board
    assert {power: len(places) > 0 for power, places in game.get_orderable_locations().items()} == {
        power.upper(): power in board.to_order for power in POWERS
    }
    game.process()
    assert game.get_current_phase() == board.resolve({}).name


def test_it_has_what_ai_diplomacys_viewer_and_resume_read(match):
    saved = exported(match)
    assert {"id", "map", "phases", "final_agent_states"} <= set(saved)
    for phase in saved["phases"]:
        assert {"units", "centers", "homes", "influence"} <= set(phase["state"])
        assert all(len(order.split()) > 2 for orders in phase["orders"].values() for order in orders or ())
        assert all({"sender", "recipient", "time_sent", "phase", "message"} == set(one) for one in phase["messages"])
    assert any(phase["longgame"].get("waived") for phase in saved["phases"])
    assert {word for phase in saved["phases"] for words in phase["results"].values() for word in words} >= {
        "bounce",
        "",
    }
    agent = saved["phases"][-2]["state_agents"]["FRANCE"]
    assert (agent["power_name"], agent["model_id"], len(agent["relationships"])) == ("FRANCE", "bot", 6)
    assert agent["private_diary"][0].startswith("[CONSOLIDATED HISTORY] All before")
    assert agent["full_private_diary"][0].startswith("[S1901M] ")


def test_a_file_that_the_diplomacy_package_wrote_is_read(tmp_path):
    game = Game()
    game.add_message(Message(sender="FRANCE", recipient="GLOBAL", phase="S1901M", message="Hello."))
    game.set_orders("FRANCE", ["A MAR - SPA"])
    for _ in range(3):
        game.process()
    game.draw()
    match = imported(to_saved_game_format(game), tmp_path)
    assert (match.reason, match.turns, happenings(match, "archive_noted")) == ("draw", 4, [])
    assert [event.text for event in happenings(match, "message_sent")] == ['France to all: "Hello."']


@pytest.mark.parametrize("number", range(20))
def test_a_real_game_is_imported_verified_forked_and_exported(shared_data, tmp_path, number):
    file = sorted((shared_data / "diplomacy-games").glob("*.json"))[number]
    phases = json.loads(file.read_bytes())["phases"]
    match = longgame.import_match(file, tmp_path / "match")
    saved = exported(match)
    for ours, theirs in zip(saved["phases"], phases, strict=True):
        assert Board.from_dict(ours["state"]) == Board.from_dict(theirs["state"])
        assert sorted(one["message"] for one in ours["messages"]) == sorted(
            one["message"] for one in theirs["messages"]
        )
    assert len(from_saved_game_format(saved).get_phase_history()) == len(phases) - 1

    at = phases[10 + number]["name"]
    settings = {"years": int(at[1:5]) - 1900, "rounds": 1}
    fork = longgame.fork(match.path, at, ["bot:random"] * 7, settings=settings, out=tmp_path / "fork")
    for verdict in map(longgame.verify, (match.path, fork.path)):
        assert (verdict.ok, verdict.rules_checked) == (True, True)
    assert fork.status == "finished"
