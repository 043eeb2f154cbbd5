"""A few kills of benchmarks/faults, and proof that its audit can fail."""

from dataclasses import replace

import pytest

import longgame
from benchmarks.faults.audit import audit
from benchmarks.faults.players import GAMES
from benchmarks.faults.sittings import Sittings, Trial
from longgame.record.chain import Position

SHORT = {"brink": {"incidents": 1}, "diplomacy": {"years": 1, "rounds": 0}, "civ": {"turns": 3}}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    sittings, folder, outcomes = Sittings(["server"]), tmp_path_factory.mktemp("faults"), {}
    for game, short in SHORT.items():
        trial = Trial(game, 3, GAMES[game].settings | short, ["server"] * GAMES[game].seats, warded=False)
        calm = sittings.play(trial, folder / f"{game}-calm", fault_rate=0, fuses=[])
        outcomes[game] = calm, sittings.play(trial, folder / game, fault_rate=0.2, fuses=[(1, 0), (2, 0)])
    return outcomes


def test_each_game_comes_through_faults_and_kills_unharmed(played):
    for calm, storm in played.values():
        report = audit(calm, storm)
        assert report.problems == []
        assert report.counts["kills"] == 2
    assert any(visit.cost is None for _, storm in played.values() for visit in storm.visits)


def test_the_audit_finds_what_it_looks_for(played, tmp_path):
    calm, storm = played["brink"]
    last = storm.visits[-1]
    dearer = [visit._replace(cost=visit.cost and visit.cost + 1) for visit in storm.visits]
    for changes, complaint in [
        ({"stops": [Position(5, 900, b"0" * 64)]}, "was lost or changed"),
        ({"visits": [*storm.visits, last]}, "asked for again"),
        ({"visits": [*storm.visits, *[last._replace(request=b"")] * 5]}, "more requests than"),
        ({"visits": dearer}, "the record says"),
        ({"visits": dearer}, "counts against the cap"),
    ]:
        assert complaint in str(audit(calm, replace(storm, **changes)).problems)
    other = longgame.play("brink", seed=4, settings=SHORT["brink"], out=tmp_path / "other")
    assert "otherwise than in calm" in str(audit(replace(calm, folder=other.path), storm).problems)
