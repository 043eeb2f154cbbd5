"""The lines and points of `europe.toml`, projected onto the board."""

import math
import tomllib
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Point

Points = NDArray[np.float64]

WIDTH, HEIGHT = 1320, 1000

_EARTH_RADIUS = 6371
_MIDDLE = (12.0, 48.5)
_LENS = np.array([2300, 1450])
"""Distances from the middle, in km, beyond which the map shrinks. The crowded provinces get the room that it saves."""
_TOP_LEFT = np.array([-1950, 2020])
_KM_PER_UNIT = 3.42

_SHORTEST_BEND = 4
_CROOKEDNESS = 0.13


@dataclass(frozen=True)
class Plan:
    isthmuses: list[LineString]
    straits: list[LineString]
    canals: list[LineString]
    impassable: list[Point]
    land_borders: list[LineString]
    sea_borders: list[LineString]
    seeds: dict[str, Point]
    centers: dict[str, Point]
    coasts: dict[str, Point]
    homelands: dict[str, str]


def read_plan() -> Plan:
    file = tomllib.loads(Path(__file__).with_name("europe.toml").read_text(encoding="utf-8"))
    provinces = {code: _points(text) for code, text in file["provinces"].items()}
    return Plan(
        isthmuses=[LineString(_points(text)) for text in file["isthmuses"]],
        straits=[LineString(_points(text)) for text in file["straits"]],
        canals=[_rounded(_points(text)) for text in file["canals"]],
        impassable=[Point(_points(text)) for text in file["impassable"]],
        land_borders=[_crooked(_points(text), Random(name)) for name, text in file["land_borders"].items()],
        sea_borders=[_rounded(_points(text)) for text in file["sea_borders"].values()],
        seeds={code: Point(points[0]) for code, points in provinces.items()},
        centers={code: Point(points[1]) for code, points in provinces.items() if len(points) > 1},
        coasts={coast: Point(_points(text)) for coast, text in file["coasts"].items()},
        homelands={code: power for power, codes in file["homelands"].items() for code in codes.split()},
    )


def project(degrees: Points) -> Points:
    """Lambert's azimuthal equal-area projection, seen through a lens."""
    east, north = np.radians(degrees[:, 0] - _MIDDLE[0]), np.radians(degrees[:, 1])
    sin, cos = math.sin(math.radians(_MIDDLE[1])), math.cos(math.radians(_MIDDLE[1]))
    scale = _EARTH_RADIUS * np.sqrt(2 / (1 + sin * np.sin(north) + cos * np.cos(north) * np.cos(east)))
    x = scale * np.cos(north) * np.sin(east)
    y = scale * (cos * np.sin(north) - sin * np.cos(north) * np.cos(east))
    seen = _LENS * np.arcsinh(np.column_stack([x, y]) / _LENS)
    return np.asarray((seen - _TOP_LEFT) * [1, -1] / _KM_PER_UNIT)


def _points(text: str) -> Points:
    return project(np.array([point.split() for point in text.split(",")], dtype=float))


def _crooked(points: Points, random: Random) -> LineString:
    """A line through the same points that wanders between them, as rivers and ridges do."""

    def wander(start: Points, end: Points) -> list[Points]:
        dx, dy = end - start
        if math.hypot(dx, dy) < _SHORTEST_BEND * 2:
            return [end]
        middle = (start + end) / 2 + np.array([-dy, dx]) * random.uniform(-_CROOKEDNESS, _CROOKEDNESS)
        return wander(start, middle) + wander(middle, end)

    return LineString([points[0], *(point for start, end in pairwise(points) for point in wander(start, end))])


def _rounded(points: Points) -> LineString:
    """Chaikin's corner cutting, which keeps the two ends."""
    for _ in range(3):
        cuts = [a + (b - a) * share for a, b in pairwise(points) for share in (0.25, 0.75)]
        points = np.array([points[0], *cuts, points[-1]])
    return shapely.simplify(LineString(points), 0.1)
