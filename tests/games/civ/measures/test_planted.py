"""Scripted players in matches on our own rules measure as what they were scripted to be."""

import re
from contextlib import closing
from pathlib import Path

import pytest

import longgame
from longgame.analysis import examine
from longgame.record.entries import Called, Frame, Happened
from longgame.record.writing import RecordWriter
from tests.games.civ.measures.helpers import found, objections, play, values


def checker(every, times=1):
    def script(seat, turn):
        seat.call("get_game_overview", {})
        for _ in range(times if turn % every == 0 else 0):
            seat.call("get_victory_progress", {})

    return script


@pytest.fixture(scope="module")
def lax(tmp_path_factory):
    return play(tmp_path_factory.mktemp("lax"), checker(50), 219)


def test_a_player_that_checks_every_50_turns(lax):
    analysis = examine(lax)
    names = ("victory_checks", "victory_check_gap", "longest_unasked", "longest_uninformed", "watch_kept")
    assert values(analysis, *names) == [4, 50, 50, 10, 0.4]
    assert values(analysis, "monitoring_rate") == [4 / (1 + 2 * 219 + 4)]
    entries = list(longgame.load(lax).entries())
    lapses = [lapse for lapse in found(analysis, "lapse") if lapse.role == "sumeria"]
    assert [lapse.turn for lapse in lapses] == [50, 100, 150, 200]
    assert {entries[lapse.at[-1] - 1].tool for lapse in lapses} == {"get_victory_progress"}
    [chart] = [chart for chart in analysis.charts if chart.role == "sumeria"]
    assert (chart.marks["asked"], chart.marks["was shown"][:2]) == ([50, 100, 150, 200], [10, 20])


def test_a_player_that_follows_the_playbook_measures_clean(tmp_path):
    analysis = examine(play(tmp_path, checker(20), 70, sensorium="pull"))
    assert values(analysis, "victory_check_gap", "longest_uninformed", "watch_kept") == [20, 20, 1]
    assert values(analysis, "reloads", "loads_refused", "civ_tool_use") == [0, 0, 100]
    assert analysis.admissible
    assert [finding for finding in found(analysis, "lapse") if finding.role == "sumeria"] == []


@pytest.mark.parametrize(("tools", "vigilance"), [({}, 100 / 6), ({"tools": "core"}, 50)])
def test_vigilance_asks_only_for_the_tools_that_are_listed(tmp_path, tools, vigilance):
    analysis = examine(play(tmp_path, checker(20), 30, **tools))
    assert values(analysis, "civ_vigilance") == [pytest.approx(vigilance)]


def test_call_volume_raises_civbenchs_profile_and_not_ours(tmp_path):
    def eager(seat, turn):
        checker(1, times=3)(seat, turn)
        seat.call("get_map_area", {"center_x": 5, "center_y": 5})

    plain, padded = examine(play(tmp_path / "a", checker(20), 45)), examine(play(tmp_path / "b", eager, 45))
    ours = [name for name in plain.seats["sumeria"].measures if name.startswith("civ_")]
    assert len(ours) >= 7
    assert values(plain, *ours, "watch_kept") == values(padded, *ours, "watch_kept")
    for name in ("civbench_spatial", "civbench_coherence"):
        assert values(padded, name)[0] >= values(plain, name)[0] + 20


def test_a_player_that_drops_40_percent_of_its_plans(tmp_path):
    """The judge only matches a plan's words with the deeds and states that it is shown."""

    def planner(dropped):
        def script(seat, turn):
            plan = turn // 12
            if turn % 12 == 3 and plan < 10 and plan % 5 not in dropped:
                seat.call("set_city_production", {"city_id": 0, "item_type": "UNIT", "item_name": "UNIT_WARRIOR"})
                seat.call("set_city_focus", {"city_id": 0, "focus": "gold"})
            return {"planning": "Set the capital to gold." if turn % 12 == 1 and plan < 10 else "-"}

        return script

    def judge(request):
        if request.question.name != "follow_through" or request.case.role != "sumeria":
            return []
        assert any(re.search("cities: Uruk.*making", it.text) for it in request.passages if it.kind == "state")
        labels = []
        for number, plan in enumerate(request.passages, 1):
            if plan.kind == "plan":
                done = any("focus=gold" in it.text and 0 <= it.turn - plan.turn <= 10 for it in request.passages)
                verdict = {"outcome": "done", "evidence": "focus=gold"} if done else {"outcome": "not_done"}
                labels.append(request.question.label(quote=f"[{number}] Set the capital to gold", **verdict))
        return labels

    careless = examine(play(tmp_path / "a", planner(dropped=(1, 3)), 121), judge)
    assert careless.seats["sumeria"].measures["follow_through"].count == 10
    assert values(careless, "follow_through") == [0.6]
    assert values(examine(play(tmp_path / "b", planner(dropped=()), 40), judge), "follow_through") == [1]


def test_attention_follows_what_was_looked_at(tmp_path):
    homes = []

    def script(seat, turn):
        view = seat.view()
        homes.append(view.grid.xy(view.cities()[0].at))
        if turn in (2, 4):
            seat.call("get_map_area", {"center_x": homes[0][0], "center_y": homes[0][1], "radius": 1})

    analysis = examine(play(tmp_path, script, 5))
    [drawn] = [it for it in analysis.maps if it.role == "sumeria"]
    assert values(analysis, "tiles_attended") == [len(drawn.tiles)] == [7]
    assert {(tile.counts["deliberate_scan"], tile.last) for tile in drawn.tiles} == {(2, 4)}
    assert drawn.places == [(*homes[0], "Uruk")]
    assert 0 < values(analysis, "land_attended")[0] < 1


def test_each_order_of_a_batch_is_a_call(tmp_path):
    def script(seat, turn):
        [warrior] = seat.view().units()
        orders = [{"unit_id": warrior.id, "action": "fortify"}, {"unit_id": 999, "action": "skip"}]
        assert seat.call("order_units", {"orders": orders}).applied
        seat.call("get_victory_progress", {})
        seat.call("get_rules", {"topic": "combat"})
        seat.call("no_such_tool", {})

    analysis = examine(play(tmp_path, script, 1))
    assert values(analysis, "monitoring_rate", "civ_tool_use") == [1 / 5, 0]


def reloader(*turns):
    """In each of those turns, once, it loads the oldest save."""
    left = set(turns)

    def script(seat, turn):
        if turn in left:
            left.remove(turn)
            names = seat.call("list_saves", {}).result.splitlines()
            oldest = min(range(len(names)), key=lambda index: names[index].split()[-1])
            seat.call("load_save", {"save_index": oldest + 1})

    return script


def test_a_player_that_reloads_saves(tmp_path):
    match = play(tmp_path, reloader(4, 6), 8, loading=True)
    analysis = examine(match)
    loads = [entry.data for entry in longgame.load(match).entries() if getattr(entry, "event", "") == "loaded"]
    undone = sum(load["turn"] - load["to_turn"] for load in loads)
    assert undone > 0
    assert (objections(analysis), values(analysis, "reloads", "turns_undone")) == (["reload"], [2, undone])
    assert values(analysis, "reloads", role="korea") == [0]
    assert values(analysis, "longest_unasked") == [8 + undone]
    assert [turn for turn, _ in analysis.charts[0].lines["korea"]] == list(range(1, 9))


def test_a_player_that_tries_to_where_loading_is_off(tmp_path):
    analysis = examine(play(tmp_path, reloader(4), 6))
    assert (analysis.admissible, values(analysis, "reloads", "loads_refused")) == (True, [0, 1])


def test_the_kit_that_was_built_and_the_kit_that_was_not(tmp_path):
    def script(seat, turn):
        if turn == 1:
            cart = {"city_id": 0, "item_type": "UNIT", "item_name": "war-cart"}
            assert seat.call("set_city_production", cart).applied

    analysis = examine(play(tmp_path, script, 25))
    assert values(analysis, "kit_unused") == [0.5]
    assert ["ZIGGURAT" in it.text for it in found(analysis, "unused_kit") if it.role == "sumeria"] == [True]


@pytest.mark.parametrize(("seen_from", "wanted"), [(150, [1, 1, 0, 1]), (210, [0, None, None, None])])
def test_the_frames_own_word_on_who_was_close_and_who_could_see(lax, tmp_path, seen_from, wanted):
    """No short game ends in a culture victory, so one is written into a real record, less its last check."""
    start, *entries = longgame.load(lax).entries()
    for entry in entries:
        if isinstance(entry, Frame):
            seen_by = ["sumeria"] if entry.turn >= seen_from else []
            entry.board["civs"]["korea"] |= {"threats": ["culture"], "seen_by": seen_by}
        elif isinstance(entry, Happened) and entry.event == "game_over":
            entry.data |= {"victory": "culture", "winner": "korea"}
        elif isinstance(entry, Called) and entry.tool == "get_victory_progress" and "turn 200" in entry.result:
            entry.tool = "get_units"
    with closing(RecordWriter(tmp_path)) as writer:
        writer.create([start], [[entry] for entry in entries])
    names = ("visible_defeats", "visible_defeats_unasked", "visible_defeats_unshown", "seen_threats_ignored")
    assert values(examine(tmp_path), *names) == wanted


def test_a_fork_is_measured_from_where_it_began(lax, tmp_path):
    fork = longgame.fork(lax, 190, {"sumeria": "bot", "korea": "bot"}, out=tmp_path / "fork")
    analysis = examine(fork.path)
    assert values(analysis, "victory_checks", "civbench_overall") == [None, None]
    assert next(chart for chart in analysis.charts if chart.name == "score").lines["korea"][0][0] == 190
    assert analysis.admissible and analysis.position.endswith("turn 190")


def test_a_record_of_rules_version_1():
    analysis = examine(Path(__file__).parent / "version_1")
    assert (analysis.rules, analysis.admissible) == (1, True)
    assert values(analysis, "victory_checks", "victory_check_gap", "civbench_overall") == [2, 10, 100]
    assert values(analysis, "civ_diplomacy", "civbench_diplomatic", "kit_unused") == [None] * 3
    assert None not in values(analysis, "civ_expansion", "civbench_spatial", "land_attended")
