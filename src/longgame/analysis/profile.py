"""A player's profile: the same few axes in every game, each from 0 to 100 with more the better."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import get_args

from longgame.analysis.results import Estimate
from longgame.core.measures import Dimension, Measure, Tally

DIMENSIONS: tuple[Dimension, ...] = get_args(Dimension)


def _points(measure: Measure, value: float) -> float:
    points = 100 * value if measure.form == "share" else value
    return points if measure.better == "higher" else 100 - points


def feeding(dimension: Dimension, declared: Mapping[str, Measure], measured: Iterable[str]) -> list[Measure]:
    return [declared[name] for name in measured if name in declared and declared[name].dimension == dimension]


def seat_profile(declared: Mapping[str, Measure], tallies: Mapping[str, Tally]) -> dict[Dimension, float]:
    """An axis with nothing measured is left out."""
    points: dict[Dimension, list[float]] = {dimension: [] for dimension in DIMENSIONS}
    for name, tally in tallies.items():
        if dimension := declared[name].dimension:
            points[dimension].append(_points(declared[name], tally.value))
    return {dimension: fmean(values) for dimension, values in points.items() if values}


def pooled_axis(games: Sequence[Sequence[tuple[Measure, Estimate]]]) -> Estimate:
    """The mean over games of the mean of each one's measures, so that a game counts once however often it was played.

    The interval is the mean of theirs, which holds however the measures are correlated. `count` is the games.
    """
    parts = [[_in_points(measure, estimate) for measure, estimate in game] for game in games]
    value, low, high = (_mean([_mean([part[index] for part in game]) for game in parts]) for index in range(3))
    assert value is not None
    matches = sum(max(estimate.matches for _, estimate in game) for game in games)
    return Estimate(value, low, high, value * len(games), len(games), matches)


def _in_points(measure: Measure, estimate: Estimate) -> Sequence[float | None]:
    if estimate.low is None or estimate.high is None:
        return _points(measure, estimate.value), None, None
    return _points(measure, estimate.value), *sorted([_points(measure, estimate.low), _points(measure, estimate.high)])


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if len(known) == len(values) else None
