from itertools import count

import pytest

import longgame
from longgame.core.errors import BadInput
from longgame.record.entries import Called, Fork, Frame, Launched
from longgame.record.warding import Overdue, Verdict
from longgame.study.report import pilot as pilot_module
from longgame.study.report import traces
from longgame.study.statistics.queries import Query, Rate
from tests.toy.game import Bid, Look, Note


@pytest.fixture
def rules(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text('gate = "bid"\n[[obligation]]\nlook = "look"\nevery = 20\n')
    return path


def scripted(looks, notes=0, turns=50):
    """Looks in these turns, and spreads its notes over all but the last."""
    clock = count()

    def bot(view, random):
        turn = next(clock) % turns + 1
        yield from [Note("-")] * (len(range(turn - 1, notes, turns - 1)) if turn < turns else 0)
        yield from [Look()] * (turn in looks)
        yield Bid(1)

    return bot


@pytest.fixture
def forgetful(lay, bots, rules):
    """A player that looks in turn 5 alone, so that a warden makes it look in turns 25 and 45."""
    bots("forgetful", scripted({5}))
    arms = {
        "control": {"player": "bot:forgetful", "warden": f"{rules}:observe"},
        "warden": {"player": "bot:forgetful", "warden": rules},
    }
    return lambda names=("control", "warden"), blocks=1, **more: lay(
        {n: arms[n] for n in names}, blocks, turns=50, **more
    )


def test_games_with_the_pilots_counts_give_row_1_with_10_and_19(lay, bots, rules, told, monkeypatch):
    monkeypatch.setattr(pilot_module, "PILOT_QUERY", "look")
    bots("control", scripted({30, 100, 170, 240, 256}, notes=3469, turns=256))
    bots("gated", scripted(range(6, 73, 6), notes=3951, turns=256))
    arms = {"control": {"player": "bot:control"}, "warden": {"player": "bot:gated", "warden": rules}}
    report = longgame.report(lay(arms, blocks=1, turns=256))
    [pilot] = report.wardens
    assert (pilot.horizon, pilot.control.rate, pilot.treatment.rate) == (255, Rate(4, 3728), Rate(21, 4236))
    assert (pilot.row, pilot.g_r, pilot.g_e) == (1, 10, 19)
    assert (pilot.treatment.forced, pilot.treatment.refusals, pilot.sweep[-1].unforced) == (9, 9, Rate(12, 4236))
    for words in ["0.107%", "0.496%", "0.283%", "5/2,059 = 0.243%", "Row 1:", "g_R = 10", "g_E = 19"]:
        assert words in told(report)
    assert all(words in report.html() for words in ["Forced query", "After the horizon", "Query rate, %"])


def test_the_query_rate_can_be_the_primary_measure(forgetful):
    report = longgame.report(forgetful(blocks=6, measure="query_rate", expect="higher", reference="1/40"))
    result, [pilot] = report.experiment.primary, report.wardens
    assert result.outcome == "met" and result.comparison.effect.mean == pytest.approx(3 / 54 - 1 / 50)
    assert (pilot.row, pilot.reference_from, pilot.registered) == (1, "registered", True)
    assert pilot.games[-1].queries == [Query(5, "free"), Query(25, "forced"), Query(45, "forced")]
    assert (pilot.above_from, pilot.unforced_above_from) == (5, None)


def test_the_arm_with_the_warden_is_the_treatment_wherever_it_is_listed(forgetful, told):
    report = longgame.report(forgetful(["warden", "control"]))
    [pilot] = report.wardens
    assert (pilot.control.arm, pilot.treatment.arm, pilot.row) == ("control", "warden", None)
    assert "no verdict row without a reference" in told(report)


def test_a_short_horizon_is_row_4(forgetful, told):
    report = longgame.report(forgetful(reference="1/100", least_horizon=60))
    assert (report.wardens[0].row, report.wardens[0].row_by_rates) == (4, 2)
    assert "Row 4, invalid: the horizon, turn 49, is short of turn 60." in told(report)


def test_a_control_with_a_warden_is_row_4(lay, rules):
    report = longgame.report(lay({"a": {"warden": f"{rules}:remind"}, "b": {"warden": rules}}, 1, reference="1/9"))
    assert (report.wardens[0].row, report.wardens[0].invalid) == (4, ["a has a warden too"])


def test_a_second_look_is_marked_and_leaves_the_registered_result_alone(forgetful, bots, tmp_path, told):
    folder = forgetful(measure="query_rate")
    for name, looks in {"early": {1, 2}, "late": {40, 41, 42}}.items():
        bots(name, scripted(looks))
        longgame.play("toy", [f"bot:{name}"], settings={"turns": 50}, out=tmp_path / "reference" / name)
    report = longgame.report(folder, horizon=30, reference=tmp_path / "reference")
    [pilot] = report.wardens
    assert (pilot.registered, pilot.treatment.rate, pilot.reference) == (False, Rate(2, 33), Rate(2, 32))
    assert pilot.sweep[-1].reference == Rate(3, 52)
    assert report.experiment == longgame.report(folder).experiment
    assert "second look" in told(report) and "not above the reference either" in told(report)


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"reference": "5/0"}, "is no rate"),
        ({"reference": "0.243%"}, "neither a folder of matches nor a fraction"),
        ({"horizon": 0}, "counted from 1"),
        ({"query": "lok"}, "Did you mean look"),
    ],
)
def test_a_bad_second_look_is_refused(forgetful, asked, words):
    with pytest.raises(BadInput, match=words):
        longgame.report(forgetful(), **asked)


def test_arms_with_no_warden_have_queries_only_if_a_tool_is_named(lay):
    folder = lay({"a": {}, "b": {"player": "bot:high"}}, blocks=1)
    assert longgame.report(folder).wardens == []
    assert longgame.report(folder, query="note").wardens[0].control.rate == Rate(2, 4)
    with pytest.raises(BadInput, match="--query"):
        longgame.report(folder, horizon=2)


def trace_of(monkeypatch, *entries):
    monkeypatch.setattr(traces, "read_entries", lambda path: entries)
    return traces.read_traces(None, ["red"], "look")["red"]


def refusal(tool="look"):
    return Verdict("red", 1, "bid", "blocked", {}, [Overdue("due", [tool], "")])


LOOK, NOTE, START = Called("red", "look", {}, ""), Called("red", "note", {}, ""), Frame(1, "1", {})


@pytest.mark.parametrize(
    ("entries", "kinds"),
    [
        ([refusal(), NOTE, LOOK, LOOK], ["forced", "free"]),
        ([refusal("dispose"), LOOK], ["free"]),
        ([refusal(), Launched("red", 2), LOOK], ["start_up"]),
        ([Launched("red", 1), *[NOTE] * 29, LOOK, LOOK], ["start_up", "free"]),
        ([Called("blue", "look", {}, ""), Called("red", "look", {}, "", applied=False, fault="unreadable")], ["free"]),
        ([LOOK, Fork("0", {}, {}, True, 0, "parent", 1), refusal(), LOOK], ["forced"]),
    ],
)
def test_what_kind_of_query_it_is(monkeypatch, entries, kinds):
    assert [query.kind for query in trace_of(monkeypatch, START, *entries).queries] == kinds


def test_a_fallback_is_not_the_players_call(monkeypatch):
    fallback = Called("red", "bid", {}, "", fallback=True)
    assert trace_of(monkeypatch, START, NOTE, fallback, Frame(2, "2", {}), fallback).calls == [0, 1, 1]
