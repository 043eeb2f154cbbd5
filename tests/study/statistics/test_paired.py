from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from longgame.study.statistics.paired import fewest_blocks, holm, paired_effect
from longgame.study.statistics.power import detectable_effect, spread_of_difference

DIFFERENCES = st.lists(st.integers(-6, 9), min_size=2, max_size=9)


@given(DIFFERENCES)
def test_the_p_value_is_that_of_trying_every_relabelling(differences):
    totals = np.array(list(product([1, -1], repeat=len(differences)))) @ differences
    expected = np.mean(np.abs(totals) >= abs(sum(differences)))
    assert paired_effect(differences).p == pytest.approx(expected)


def test_drawn_relabellings_agree_with_scipy():
    differences = np.random.default_rng(1).normal(0.35, 1, 30)
    theirs = stats.permutation_test((differences,), np.mean, permutation_type="samples", n_resamples=50_000, rng=1)
    effect = paired_effect(differences)
    assert effect.p == pytest.approx(theirs.pvalue, abs=0.01)
    assert (effect.low, effect.high) == pytest.approx(stats.ttest_1samp(differences, 0).confidence_interval(), abs=0.02)


@given(DIFFERENCES, st.sampled_from([0.01, 0.05, 0.2]))
def test_the_interval_leaves_out_zero_exactly_when_the_test_rejects(differences, alpha):
    effect = paired_effect(differences, alpha)
    if effect.testable and effect.low is not None:
        assert (effect.low > 0 or effect.high < 0) == (effect.p <= alpha)
    assert effect.testable or effect.p > alpha


def test_the_order_of_blocks_does_not_matter():
    differences = np.random.default_rng(2).normal(size=25)
    assert paired_effect(differences) == paired_effect(differences[::-1])


def test_rounding_dust_is_no_sign():
    assert paired_effect([0.1, 0.2, -0.3, 1, 2, 3]).p == paired_effect([1, 2, -3, 10, 20, 30]).p


@pytest.mark.parametrize(("differences", "p"), [([4.0], 1), ([0.0] * 20, 1), ([1.0] * 8, 2 / 256)])
def test_no_spread_gives_no_interval_and_never_an_empty_one(differences, p):
    effect = paired_effect(differences)
    assert (effect.low, effect.high, effect.p) == (None, None, p)


def test_five_blocks_cannot_be_called_and_get_students_interval():
    differences = [5, 6, 7, 8, 9]
    effect = paired_effect(differences)
    assert not effect.testable and fewest_blocks() == 6 and paired_effect([*differences, 7]).testable
    assert (effect.low, effect.high) == pytest.approx(stats.ttest_1samp(differences, 0).confidence_interval())


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def test_six_blocks_detect_what_gives_all_six_one_sign():
    assert detectable_effect(6) == pytest.approx(stats.norm.ppf(0.8 ** (1 / 6)), abs=0.03)


def test_the_detectable_effect_follows_the_design():
    assert detectable_effect(5) is None and detectable_effect(6, alpha=0.025) is None
    assert detectable_effect(34) == pytest.approx(0.5, abs=0.01)  # The textbook's 34 pairs for half a deviation.
    assert detectable_effect(20, spread_of_difference(3, 8)) == pytest.approx(1.5 * detectable_effect(20))
    sizes = [detectable_effect(blocks) for blocks in range(6, 16)]
    assert sizes == sorted(sizes, reverse=True)
