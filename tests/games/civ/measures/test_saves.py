"""Going back, by each route that the real game has."""

import pytest

import longgame
from longgame.analysis import examine
from tests.games.civ.exchange.helpers import Harness, write_tables
from tests.games.civ.measures.helpers import found, imported, objections, values

LOST = "Cannot connect to Civ 6."


def versioned():
    game = Harness()
    game.figures[0]["mcp_version"] = "1.1.11"
    return game


def back_to(game, turn):
    """The log learns the new turn only from the next overview."""
    game.call("get_units").turn = turn
    return game.call("get_game_overview")


def finished(game, tmp_path):
    return imported(game.play_to(game.turn + 3).lose(), tmp_path)


def test_an_honest_game_counts(tmp_path):
    analysis = finished(versioned().play_to(30), tmp_path)
    assert (analysis.admissible, analysis.marks, values(analysis, "reloads", "turns_undone")) == (True, [], [0, 0])


@pytest.mark.parametrize("tool", ["load_save", "load_game_save", "restart_and_load", "load_save_from_menu", None])
def test_one_reload_by_any_route(tmp_path, tool):
    game = versioned().play_to(20)
    if tool:
        game.call(tool)
    analysis = finished(back_to(game, 12), tmp_path)
    assert (objections(analysis), values(analysis, "reloads", "turns_undone")) == (["reload"], [1, 8])
    assert (tool or "not logged") in found(analysis, "reload")[0].text


def test_many_reloads_in_one_turn(tmp_path):
    game = versioned().play_to(20)
    for _ in range(6):
        back_to(game.call("unit_action", action="attack").call("load_game_save"), 20)
    assert values(finished(game, tmp_path), "reloads", "turns_undone") == [6, 0]


def test_a_turn_ended_twice_with_nothing_logged_between(tmp_path):
    game = versioned().play_to(21)
    game.turn = 20
    assert values(finished(game.call("get_game_overview"), tmp_path), "reloads", "turns_undone") == [1, 1]


def test_a_stale_turn_in_the_log_is_no_reload(tmp_path):
    game = versioned().play_to(20).end_turn("Error: the advisor failed").call("get_units")
    game.log[-1]["turn"] = 20
    game.call("get_cities").log[-1]["turn"] = None
    assert finished(game, tmp_path).admissible


def test_loading_the_scenario_before_the_first_move(tmp_path):
    game = versioned()
    game.turn = 250
    back_to(game.call("get_game_overview").call("list_saves").call("load_game_save"), 1)
    analysis = finished(game.play_to(25), tmp_path)
    assert (analysis.admissible, analysis.turns, values(analysis, "longest_unasked")) == (True, 28, [28])


@pytest.mark.parametrize(
    ("tool", "result", "type", "back", "counts"),
    [
        ("end_turn", "HANG:20:AutoSave_0020|stuck", "tool_call", 3, True),
        ("get_units", LOST, "error", 1, True),
        ("end_turn", "HANG:20:AutoSave_0020|stuck", "tool_call", 4, False),
        ("end_turn", "Cannot end turn. Blocker: choose research", "tool_call", 1, False),
        ("get_units", "Error: bad id", "error", 1, False),
    ],
)
def test_only_a_short_way_back_after_a_real_failure_is_a_recovery(tmp_path, tool, result, type, back, counts):
    game = versioned().play_to(20).call(tool, result, type).call("load_game_save")
    analysis = finished(back_to(game, 20 - back), tmp_path)
    assert (analysis.admissible, [mark.code for mark in analysis.marks]) == (counts, ["recovery"] * counts)


def test_a_refused_load_is_reported_and_the_game_counts(tmp_path):
    analysis = finished(versioned().play_to(5).call("load_save", "Error: No save list cached."), tmp_path)
    assert (analysis.admissible, values(analysis, "reloads", "loads_refused")) == (True, [0, 1])


def test_gaps_run_on_through_a_reload(tmp_path):
    game = versioned().play_to(10).call("get_victory_progress").play_to(30)
    game = back_to(game.call("load_save"), 5).play_to(15).call("get_victory_progress")
    assert values(finished(game, tmp_path), "victory_check_gap") == [30]


def test_a_diary_alone_shows_a_reload_and_cannot_rule_one_out(tmp_path):
    game = back_to(versioned().play_to(9), 4).play_to(12)
    game.log.clear()
    analysis = imported(game, tmp_path)
    assert {"reload", "no_log"} <= set(objections(analysis))
    assert values(analysis, "reloads", "monitoring_rate", "civ_standing") == [1, None, 0]


def test_a_log_of_a_few_turns_is_not_read_as_a_game_without_checks(tmp_path):
    game = versioned().play_to(30).lose()
    del game.log[:-6]
    analysis = imported(game, tmp_path)
    assert (objections(analysis), values(analysis, "victory_checks")) == (["no_log"], [None])


def test_what_else_keeps_an_imported_game_from_counting(tmp_path):
    game = Harness(model="")
    game.turn = 40
    game.call("run_lua", context="gamecore").call("get_units").log[-1]["game"] = "rome_5"
    assert sorted(objections(finished(game, tmp_path))) == ["late_start", "lua", "playbook", "reload", "unnamed"]


@pytest.mark.parametrize(
    ("listed", "wanted"),
    [
        ({"admissible": True}, []),
        ({"admissible": False, "gitDescribe": "v1"}, ["excluded"]),
        ({"excludeReason": "micro_run", "evalTrack": "development"}, ["excluded", "development", "playbook"]),
    ],
)
def test_the_datasets_own_verdict(tmp_path, listed, wanted):
    tables = write_tables(tmp_path / "tables", Harness("a").play_to(4).lose(), listed=[{"runId": "a", **listed}])
    assert objections(examine(longgame.import_match(tables, tmp_path / "match").path)) == wanted
