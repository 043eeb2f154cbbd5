"""Lays a leaderboard out for the page: where each interval lies on its scale, and each profile as a star."""

import math
from typing import NamedTuple

from longgame.analysis.profile import DIMENSIONS
from longgame.core.measures import Dimension
from longgame.study.report.leaderboard import Leaderboard, Rating
from longgame.study.report.telling.ratings import interval
from longgame.web.names import shown_name

Point = tuple[float, float]

_STEPS = (25, 50, 100, 200, 500, 1000)
_MOST_TICKS = 8
_HOLLOW = 0.12
"""The share of a star's radius at which a score of 0 lies, so that low scores stay apart."""


class Spoke(NamedTuple):
    """One axis of a star of radius 100. `value` and `span` are None where it was not measured or has no interval."""

    dimension: Dimension
    label: Point
    score: float | None
    value: Point | None
    span: tuple[Point, Point] | None


class Line(NamedTuple):
    """`low`, `at` and `high` are shares of the scale. An interval with no limit runs to the scale's end."""

    rating: Rating
    name: str
    place: int
    low: float
    at: float
    high: float
    spokes: list[Spoke]

    @property
    def interval(self) -> str:
        return interval(self.rating)


class Board(NamedTuple):
    leaderboard: Leaderboard
    ticks: dict[int, float]
    groups: list[list[Line]]
    rings: list[list[Point]]


def board_of(leaderboard: Leaderboard) -> Board:
    ratings = leaderboard.ratings
    known = [value for each in ratings for value in (each.low, each.rating, each.high) if value is not None] or [0]
    margin = max(40, (max(known) - min(known)) / 12)
    least, most = min(known) - margin, max(known) + margin
    step = next((step for step in _STEPS if (most - least) / step <= _MOST_TICKS), _STEPS[-1])

    def share(value: float | None, otherwise: float = 0) -> float:
        return otherwise if value is None else round((value - least) / (most - least), 4)

    groups: dict[int, list[Line]] = {}
    for rating in ratings:
        lines = groups.setdefault(rating.group, [])
        places = share(rating.low), share(rating.rating), share(rating.high, 1)
        lines.append(Line(rating, shown_name(rating.name), len(lines) + 1, *places, _spokes(rating)))
    ticks = {tick: share(tick) for tick in range(math.ceil(least / step) * step, math.ceil(most), step)}
    rings = [[_point(axis, score) for axis in DIMENSIONS] for score in (0, 50, 100)]
    return Board(leaderboard, ticks, list(groups.values()), rings)


def _spokes(rating: Rating) -> list[Spoke]:
    spokes = []
    for axis in DIMENSIONS:
        score = value = span = None
        if estimate := rating.profile.get(axis):
            score, value = estimate.value, _point(axis, estimate.value)
            if estimate.low is not None and estimate.high is not None:
                span = _point(axis, estimate.low), _point(axis, estimate.high)
        spokes.append(Spoke(axis, _point(axis, 116), score, value, span))
    return spokes


def _point(axis: Dimension, score: float) -> Point:
    angle = math.tau * DIMENSIONS.index(axis) / len(DIMENSIONS)
    radius = 100 * _HOLLOW + (1 - _HOLLOW) * score
    return round(radius * math.sin(angle), 1), round(-radius * math.cos(angle), 1)
