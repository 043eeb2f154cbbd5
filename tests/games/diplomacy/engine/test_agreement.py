"""A short run of the sweep against the `diplomacy` package."""

from benchmarks import diplomacy_agreement
from longgame.games.diplomacy.engine.movement import Battle


def test_random_games_agree_but_where_the_datc_says_otherwise():
    findings = diplomacy_agreement.sweep(games=2, skirmishes=300, seed=0)
    assert findings.phases > 400
    assert findings.unexplained == []


def test_a_wrong_rule_is_not_explained_away(monkeypatch):
    monkeypatch.setattr(Battle, "_cutters", lambda *_: [])
    assert diplomacy_agreement.sweep(games=0, skirmishes=30, seed=0).unexplained
