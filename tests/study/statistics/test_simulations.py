"""Small seeded runs of benchmarks/study_statistics.py."""

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks import study_statistics as simulations
from benchmarks.study_statistics import DESIGNS, MEASURES, Design
from longgame.study.statistics.ladder import ladders


@pytest.fixture
def random():
    return np.random.default_rng(1)


@pytest.mark.parametrize("blocks", [3, 8])
@pytest.mark.parametrize("design", ["Ten copies of one match a seed", "Five rotated, seeds that suit a player"])
def test_rating_intervals_cover_the_truth(design, blocks, random):
    coverage, _ = simulations.rating_coverage(DESIGNS[design], blocks, 200, random, resamples=200)
    assert coverage >= 0.9


def test_rating_intervals_are_not_wider_than_they_need_be(random):
    coverage, width = simulations.rating_coverage(DESIGNS["Five rotated, lucky seats"], 30, 100, random, resamples=200)
    assert 0.9 <= coverage < 0.99 and width < 110


@pytest.mark.parametrize("blocks", [3, 10])
@pytest.mark.parametrize("measure", MEASURES)
def test_arm_intervals_cover_and_identical_arms_are_seldom_called(measure, blocks, random):
    assert simulations.arm_coverage(MEASURES[measure], blocks, 500, random) >= 0.9
    assert simulations.false_calls(MEASURES[measure], blocks, 2000, random) <= 0.06


@pytest.mark.parametrize("blocks", [6, 9, 12, 20])
def test_the_detectable_effect_is_found_four_times_in_five(blocks, random):
    assert 0.75 <= simulations.power(blocks, 600, random) <= 0.85


def test_intervals_cover_where_each_seed_has_other_players_and_each_player_few_seeds(random):
    elo, covered = np.linspace(0, 500, 10), []
    for _ in range(60):
        tables = [random.choice(10, 4, replace=False) for _ in range(15)]
        contests = [
            replace(next(simulations.play(Design(elo, [table]), 1, random)), block=str(block))
            for block, table in enumerate(tables)
        ]
        ladder = ladders(contests, resamples=200)[0]
        first, *others = ladder.players
        for player in others:
            gap, truth = ladder.gap(player, first), elo[int(player)] - elo[int(first)]
            covered.append((gap.low is None or gap.low <= truth) and (gap.high is None or truth <= gap.high))
    assert 0.9 <= np.mean(covered) < 1
