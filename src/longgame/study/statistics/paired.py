"""Compares two arms by their difference in each seed block.

The test swaps the arms' labels within blocks, which turns the signs of a subset of the differences. That leaves the
total as high as it was exactly when the subset's mean is not above zero. So the means of the subsets give the p-value,
and their quantiles the effects that the test would not reject (Hartigan's typical values): the two always agree.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.special import stdtrit

Floats = NDArray[np.float64]

RELABELLINGS = 2**14
"""Every relabelling is tried where there are no more than this, and otherwise this many are drawn."""

_BATCH = 2048


class Effect(Struct, frozen=True):
    """The mean of the blocks' differences, with its interval and two-sided p-value.

    There is no interval from one block, or from blocks that all differ by the same amount. `testable` is false where
    the blocks are too few for any result to reach the level, and the interval is then Student's. `spread` is the
    standard deviation of the differences.
    """

    blocks: int
    mean: float
    low: float | None
    high: float | None
    p: float
    spread: float | None
    testable: bool


def paired_effect(differences: Sequence[float] | Floats, alpha: float = 0.05) -> Effect:
    """`differences` has one number for each block, in any order."""
    values = np.sort(np.asarray(differences, dtype=float))
    blocks, mean = len(values), float(values.mean())
    means = subset_means(values)
    # Sums that cancel on paper leave rounding dust, which must not count as a sign.
    dust = 1e-9 * np.abs(values).max()
    means[np.abs(means) <= dust] = 0.0
    p = min(1.0, 2 * (1 + int(min(np.sum(means <= 0), np.sum(means >= 0)))) / (len(means) + 1))

    tail = tail_size(blocks, alpha)
    if values[-1] - values[0] <= dust:
        return Effect(blocks, mean, None, None, p, 0.0 if blocks > 1 else None, tail > 0)
    spread = float(values.std(ddof=1))
    if tail == 0:
        reach = float(stdtrit(blocks - 1, 1 - alpha / 2)) * spread / math.sqrt(blocks)
        return Effect(blocks, mean, mean - reach, mean + reach, p, spread, False)
    means.sort()
    return Effect(blocks, mean, float(means[tail - 1]), float(means[-tail]), p, spread, True)


def subset_means(values: Floats) -> Floats:
    """The means over subsets of the last axis, one for each relabelling but the one that changes nothing."""
    members, sizes = _subsets(values.shape[-1])
    sums = [values @ members[start : start + _BATCH].T for start in range(0, len(members), _BATCH)]
    means: Floats = np.concatenate(sums, axis=-1) / sizes
    return means


def tail_size(blocks: int, alpha: float) -> int:
    """How many relabellings, the true one among them, may lie on the far side of zero in a result that is called."""
    return int(alpha / 2 * min(2**blocks, RELABELLINGS))


def fewest_blocks(alpha: float = 0.05) -> int:
    """With fewer than this, the test cannot reach the level whatever the arms do."""
    return math.ceil(math.log2(2 / alpha))


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values adjusted so that the chance of any false call among them is within the level."""
    adjusted, floor = [1.0] * len(p_values), 0.0
    for place, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = adjusted[index] = max(floor, min(1.0, (len(p_values) - place) * p_values[index]))
    return adjusted


@lru_cache(maxsize=1)
def _subsets(size: int) -> tuple[NDArray[np.bool_], Floats]:
    """Each subset's members and their number. They are the same every time, so that a report can be reproduced."""
    if 2**size <= RELABELLINGS:
        members = (np.arange(1, 2**size)[:, None] >> np.arange(size) & 1).astype(bool)
    else:
        members = np.random.default_rng(size).integers(2, size=(RELABELLINGS - 1, size), dtype=bool)
        members[~members.any(axis=1)] = True
    return members, members.sum(axis=1, dtype=float)
