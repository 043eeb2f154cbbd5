"""The Bradley-Terry model: a player with strength `a` finishes above one with strength `b` at odds of exp(a - b).

`wins[i, j]` is how often player i finished above player j, with half to each for a tie.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import shortest_path
from scipy.special import expit

from longgame.study.statistics.paired import Floats

ELO = 400 / math.log(10)
"""Elo points for one unit of strength: 400 points are odds of ten to one."""

_TOLERANCE = 1e-7
_MOST_STEPS = 500


def strengths(wins: Floats, start: Floats | None = None) -> Floats:
    """The likeliest strengths for a table of wins, or for each of a stack. Every player must reach every other."""
    meetings = wins + wins.swapaxes(-1, -2)
    found = np.zeros(wins.shape[:-1]) + (0.0 if start is None else start)
    for _ in range(_MOST_STEPS):
        chances = expit(gaps(found))
        surplus = (wins - meetings * chances).sum(axis=-1)
        step = np.linalg.solve(information(meetings, chances), surplus[..., None])[..., 0]
        size = np.ptp(step, axis=-1, keepdims=True) + 1e-300
        # Newton's step, shortened by the factor under which a logistic likelihood is sure to rise.
        found += step * np.log1p(size) / size
        if size.max() < _TOLERANCE:
            break
    return found


def gaps(values: Floats) -> Floats:
    """Each player's value less each other's."""
    return values[..., :, None] - values[..., None, :]


def information(meetings: Floats, chances: Floats) -> Floats:
    """The curvature of the likelihood. Only gaps are known, so a constant is added that holds the mean still."""
    weights = meetings * chances * chances.swapaxes(-1, -2)
    curvature: Floats = np.eye(weights.shape[-1]) * weights.sum(axis=-1, keepdims=True) - weights + 1.0
    return curvature


def reaches(wins: Floats) -> NDArray[np.bool_]:
    """Whether a chain of wins and ties leads from i to j. If none does, nothing limits how far j is above i."""
    reached: NDArray[np.bool_] = np.isfinite(shortest_path(wins > 0, unweighted=True))
    return reached


def courtesy_tie(wins: Floats) -> Floats:
    """What to add so that the likeliest strengths are finite, which is nothing if they already are.

    A player, or a group, that never lost or never won is given one tie, shared among those whom it met.
    """
    reached = reaches(wins)
    one_sided = np.where(reached & reached.T, 0.0, wins + wins.T)
    totals = one_sided.sum(axis=1)
    tie: Floats = 0.5 * one_sided / np.maximum(1.0, np.minimum.outer(totals, totals))
    return tie
