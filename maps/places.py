"""Finds room in a province for its unit and its name."""

import numpy as np
import shapely
from shapely import Geometry, Point, Polygon

from maps.plan import Points

UNIT_RADIUS = 15
CENTER_RADIUS = 6

_RING = 7
"""The width of the marks that the stage draws around a piece."""
_STEP = 1.5
_REACH = 75
_HALF_HEIGHT = 5.5
_HALF_WIDTHS = (62, 52, 44, 37, 31, 26, 22, 18, 15, 12, 9, 6, 3)


def unit_place(province: Polygon, seed: Point, center: Point | None) -> Point:
    """The point nearest to the seed at which a piece is clear of the borders and the centre, or most nearly so."""
    spots = shapely.points(_spots(province, seed))
    room = np.minimum(shapely.distance(spots, province.boundary), UNIT_RADIUS + 2)
    if center:
        room = np.minimum(room, shapely.distance(spots, center) - CENTER_RADIUS)
    return Point(spots[np.argmax(room - 0.15 * shapely.distance(spots, seed))])


def label_place(province: Polygon, unit: Point, taken: Geometry, letters: int) -> tuple[Point, int]:
    """The middle of the place for a name, and the width that is free there.

    In a province too narrow for both, the name hangs over the border sooner than under a piece.
    """
    spots = _spots(province, unit)
    below_the_unit = Point(unit.x, unit.y + UNIT_RADIUS + _RING + _HALF_HEIGHT)
    spots = spots[np.argsort(shapely.distance(shapely.points(spots), below_the_unit), kind="stable")]
    x, y = spots.T
    shapely.prepare([province, taken])
    for half in (half for half in _HALF_WIDTHS if half <= 4.5 * letters + 8):
        inside = shapely.contains(province, shapely.box(x - half, y - _HALF_HEIGHT, x + half, y + _HALF_HEIGHT))
        least = max(half, 12)
        clear = shapely.disjoint(taken, shapely.box(x - least, y - _HALF_HEIGHT, x + least, y + _HALF_HEIGHT))
        if (inside & clear).any():
            return Point(spots[np.argmax(inside & clear)]), 2 * half
    return below_the_unit, 0


def _spots(province: Polygon, near: Point) -> Points:
    steps = np.arange(-_REACH, _REACH, _STEP)
    x, y = (axis.ravel() for axis in np.meshgrid(near.x + steps, near.y + steps))
    return np.compress(shapely.contains_xy(province, x, y), np.column_stack([x, y]), axis=0)
