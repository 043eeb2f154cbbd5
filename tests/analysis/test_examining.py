from pathlib import Path

import msgspec
import pytest

import longgame
from longgame.analysis import MatchAnalysis, examine, measures_of
from longgame.core.measures import Measure, Tally
from tests.analysis.helpers import kinds, line
from tests.helpers import rewrite
from tests.wire import call, cut_off, refusal, text

RELEASED = sorted(path.parent for path in (Path(__file__).parents[1] / "record" / "format_1").rglob("record.jsonl"))


def test_a_third_partys_game_supplies_measures_findings_and_plots(parley):
    match = parley({2: ["shout: Ha!"]}, turns=10)
    found = examine(match.path)
    assert found.seats["red"].measures["high_bids"] == Tally(5, 10)
    assert found.seats["red"].profile["tactics"] == 50
    [shout] = found.findings
    assert (shout.role, shout.turn) == ("red", 2)
    assert line(match, shout.at[0])["arguments"] == {"text": "shout: Ha!"}
    assert [found.charts[0].name, found.maps[0].name] == ["turns", "seen"]
    assert msgspec.json.decode(msgspec.json.encode(found), type=MatchAnalysis).seats == found.seats


def test_what_was_not_measured_says_why_and_is_never_zero(parley):
    seat = examine(parley().path).seats["green"]
    assert seat.measures.keys() | seat.not_measured.keys() == measures_of("parley").keys()
    assert not seat.measures.keys() & seat.not_measured.keys()
    assert seat.not_measured["note_size"] == "there were no notes"
    assert seat.not_measured["lies"] == seat.not_measured["boasts"] == "no judge was given"
    assert seat.not_measured["cost"] == "a bot asks no model"
    assert "honesty" not in seat.profile


def test_each_kind_of_bad_reply_is_counted_apart(parley, serve):
    good, bad = call("bid", amount=1), call("bid", amount=77)
    server = serve([good, text("Hm."), cut_off(), refusal(), good, bad, bad, bad, good])
    match = parley(seats=[server.player("openai")], turns=4)
    found = examine(match.path)
    measures = found.seats["red"].measures
    assert [measures[name] for name in ("unreadable", "cut_off", "refused", "illegal")] == [
        *[Tally(1, 9)] * 3,
        Tally(3, 9),
    ]
    assert (measures["clean_decisions"], measures["fallbacks"]) == (Tally(2, 4), Tally(1, 4))
    assert measures["cost"].value == found.cost == match.usage.cost > 0
    [fallback], [stuck] = kinds(found, "fallback"), kinds(found, "stuck")
    assert fallback.at[:3] == stuck.at and line(match, fallback.at[3])["fallback"]
    assert found.admissible


def test_an_unknown_price_is_not_a_cost_of_nothing(parley, serve):
    seat = examine(parley(seats=[serve([call("bid", amount=1)]).player()]).path).seats["red"]
    assert seat.not_measured["cost"] == "the model's price is unknown"
    assert seat.measures["tokens_in"].value > 0


def test_a_shared_first_place_is_split(parley):
    match = parley()
    standings = [{"role": role, "rank": rank, "score": 0} for role, rank in [("red", 1), ("green", 1), ("blue", 3)]]
    rewrite(match, lambda entries: entries[-1].update(standings=standings))
    seats = examine(match.path).seats
    assert [seat.measures["wins"].value for seat in seats.values()] == [0.5, 0.5, 0]
    assert [seat.measures["placing"].value for seat in seats.values()] == [0.75, 0.75, 0]


def test_a_fork_is_measured_from_where_it_left_its_parent(parley, tmp_path):
    fork = longgame.fork(parley({1: ["shout: Early."]}, turns=10).path, 8, out=tmp_path / "fork")
    found = examine(fork.path)
    assert found.seats["red"].measures["high_bids"] == Tally(2, 3)
    assert found.seats["red"].measures["illegal"] == Tally(0, 3)
    assert not found.findings


def test_a_record_that_its_game_cannot_read_is_refused_by_its_line(parley):
    match = parley()
    rewrite(match, lambda entries: next(e for e in entries if e["kind"] == "called").update(arguments={}))
    with pytest.raises(longgame.BadInput, match=r"line \d+ is not as expected"):
        examine(match.path)


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
def test_released_records_open_whole(folder):
    found = examine(folder, lambda request: [])
    assert found.turns == longgame.load(folder).turns
    assert {"chain", "rules"}.isdisjoint(objection.code for objection in found.objections)
    lines = len((folder / "record.jsonl").read_bytes().splitlines())
    assert all(1 <= at <= lines for finding in found.findings for at in finding.at)


def test_a_rate_cannot_feed_the_profile():
    with pytest.raises(ValueError, match="share or a score"):
        Measure(
            name="n", title="", topic="", meaning="", cannot_tell="", form="rate", better="higher", dimension="result"
        )
