"""The smallest effect that a study of a given size can be expected to find."""

import math
from functools import cache

import numpy as np
from scipy.special import nctdtrinc, stdtrit

from longgame.study.statistics.paired import subset_means, tail_size

POWER = 0.8

_SIMULATED_UP_TO = 10
"""With more blocks than this, the permutation test has the power of Student's to within about a point."""
_TRIALS = 10_000


def detectable_effect(blocks: int, spread: float = 1.0, *, alpha: float = 0.05) -> float | None:
    """The true difference between two arms that the report's test finds four times in five.

    `spread` is the standard deviation, from block to block, of the difference between the arms' means, which is taken
    to be normal. None if the blocks are too few to find anything.
    """
    return spread * _in_spreads(blocks, alpha) if tail_size(blocks, alpha) else None


def spread_of_difference(match_spread: float, matches: int) -> float:
    """The `spread` to assume before any data, from a measure's standard deviation and an arm's matches in a block.

    It takes the matches to be independent. Shared seeds and rotation tend to lower the true figure. A measure that
    depends on the seed in another way in each arm raises it.
    """
    return match_spread * math.sqrt(2 / matches)


@cache
def _in_spreads(blocks: int, level: float) -> float:
    tail = tail_size(blocks, level)
    if blocks > _SIMULATED_UP_TO and tail * 2 ** max(0, blocks - 14) > 50:
        critical = stdtrit(blocks - 1, 1 - level / 2)
        return float(nctdtrinc(blocks - 1, 1 - POWER, critical)) / math.sqrt(blocks)
    # An effect moves the interval with it, so it is found if it exceeds how far pure noise reaches below zero.
    noise = np.random.default_rng(blocks).standard_normal((_TRIALS, blocks))
    lows = [np.partition(subset_means(batch), tail - 1)[:, tail - 1] for batch in np.array_split(noise, 40)]
    return float(-np.quantile(np.concatenate(lows), 1 - POWER))
