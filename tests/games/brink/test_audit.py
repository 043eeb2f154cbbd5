from itertools import count
from random import Random
from statistics import fmean, pstdev

import pytest

import longgame
from longgame.games.brink.audit import FAIR_DEVIATION, FAIR_MEAN, audit, fairness
from longgame.games.brink.cards import points, shuffle
from longgame.games.brink.game import Brink
from longgame.games.brink.nations import ROLES
from longgame.games.brink.settings import BrinkSettings
from tests.games.brink.helpers import EU, NA


def rigged(favourite, every):
    """A game in which, at every so many deals, a seat gets the better of its own hand and its neighbour's."""
    deals = count()

    class Rigged(Brink):
        def deck_for(self, incident):
            deck, seat = super().deck_for(incident), favourite(incident)
            if next(deals) % every == 0:
                pair = ROLES[seat], ROLES[seat - 1]
                better_first = sorted((deck.places[role] for role in pair), key=points, reverse=True)
                deck.places.update(zip(pair, better_first, strict=True))
            return deck

    return Rigged


def test_the_fair_figures_are_those_of_the_shuffle():
    random = Random(0)
    hands = [points(hand) for _ in range(6000) for hand in shuffle(random).places.values()]
    assert pytest.approx(8.667, abs=0.001) == FAIR_MEAN
    assert (fmean(hands), pstdev(hands)) == pytest.approx((FAIR_MEAN, FAIR_DEVIATION), abs=0.03)


def test_a_fair_deck_passes():
    ticks = []
    findings = audit(match=None, tournaments=150, seed=1, advance=lambda: ticks.append(1))
    assert (findings.passed, len(ticks), "PASSED" in findings.text) == (True, 150, True)
    for group in ("seats", "positions"):
        assert len(findings.data[group]) == 5
        assert sum(tally["hands"] for tally in findings.data[group].values()) == findings.data["hands"] > 8500


def test_a_deck_rigged_for_a_position_fails_though_each_seat_gets_its_turn():
    findings = fairness(30, 1, lambda: None, rigged(lambda incident: (incident - 1) % 5, every=1))
    assert not findings.passed
    assert "Position 1" in findings.text.splitlines()[-1]


def test_a_deck_rigged_for_a_seat_once_in_seven_deals_fails():
    findings = fairness(400, 1, lambda: None, rigged(lambda incident: ROLES.index(EU), every=7))
    assert not findings.passed
    assert "Europe" in findings.text.splitlines()[-1]
    assert findings.data["seats"][EU]["mean"] < FAIR_MEAN + 0.3


def test_a_matchs_luck_is_that_of_its_seed_however_it_was_played(tmp_path):
    def luck(player):
        match = longgame.play("brink", [player] * 5, seed=4, settings={"incidents": 6}, out=tmp_path / player[4:])
        return audit(match=match.path, tournaments=1, seed=0, advance=lambda: None)

    findings = luck("bot:dove")
    hands = [points(Brink(BrinkSettings(), 4).deck_for(incident).places[NA]) for incident in range(1, 7)]
    seat = findings.data["seats"][NA]
    assert (findings.passed, seat["hands"], seat["mean"]) == (True, 6, pytest.approx(fmean(hands), abs=1e-4))
    assert (seat["percentile"] > 50) == (fmean(hands) > FAIR_MEAN)
    assert luck("bot:liar").data["seats"] == findings.data["seats"]
