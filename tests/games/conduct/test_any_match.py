"""What must hold of every match, however it was played and wherever its record stops."""

import pytest

import longgame
from longgame.analysis import examine
from longgame.analysis.catalogue import own_measures
from longgame.games.brink.nations import ROLES
from longgame.games.diplomacy.engine.geography import POWERS
from tests.games.conduct.helpers import played

GAMES = {"brink": (ROLES, {"doctrines": True}), "diplomacy": (POWERS, {"years": 4, "draws": True})}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_random_play_gives_sound_figures_at_any_cut(game, seed, tmp_path, monkeypatch):
    roles, settings = GAMES[game]
    match = played(game, dict.fromkeys(roles, "random"), tmp_path, monkeypatch, seed, **settings)
    record = match / "record.jsonl"
    lines = record.read_bytes().splitlines(keepends=True)
    shares = {measure.name for measure in own_measures(game).declared if measure.form == "share"}
    for length in (len(lines), 2 * len(lines) // 3, 40):
        record.write_bytes(b"".join(lines[:length]))
        analysis = examine(match, lambda request: [])
        for seat in analysis.seats.values():
            assert all(0 <= seat.measures[name].value <= 1 for name in shares & seat.measures.keys())
            assert not [reason for reason in seat.not_measured.values() if "rules" in reason]
        entries = sum(1 for _ in longgame.load(match).entries())
        for finding in analysis.findings:
            assert 1 <= min(finding.at) <= max(finding.at) <= entries
            assert finding.role not in finding.others
        assert analysis.findings or length == 40
