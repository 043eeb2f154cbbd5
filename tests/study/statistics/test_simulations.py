"""Small seeded runs of benchmarks/study_statistics.py."""

import numpy as np
import pytest

from benchmarks import study_statistics as simulations
from benchmarks.study_statistics import DESIGNS, MEASURES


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
