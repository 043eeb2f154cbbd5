"""The two drawings, as plain data. A line or a ring is a flat list: x, y, x, y..."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely
from shapely import Geometry, LineString, Point, Polygon

from longgame.games.diplomacy.engine.geography import BORDERS, FLEET, PROVINCES, SEAS
from maps.natural_earth import polygons
from maps.places import CENTER_RADIUS, UNIT_RADIUS, label_place, unit_place
from maps.plan import HEIGHT, WIDTH, Plan, project, read_plan
from maps.provinces import FRAME, Partition, partition

_SHOALS = (13, 5)
"""How far from the coast each band of paler water reaches."""


def europe(world: Geometry) -> dict[str, Any]:
    plan = read_plan()
    parts = partition(world, plan)
    seas = [parts.provinces[code][0] for code in sorted(SEAS)]
    return {
        "width": WIDTH,
        "height": HEIGHT,
        "provinces": {code: _province(code, parts, plan) for code in PROVINCES},
        "coasts": {coast: _flat(place) for coast, place in plan.coasts.items()},
        "seaways": {sea: BORDERS[FLEET][sea] for sea in sorted(SEAS)},
        "impassable": _rings(parts.impassable),
        "lakes": _rings(parts.lakes),
        "land": _rings(polygons(parts.land)),
        "shoals": [_rings(polygons(_shoal(parts.land, reach))) for reach in _SHOALS],
        "seaBorders": _lines(_borders_among(seas)),
        "canals": _lines(plan.canals),
        "graticule": _lines(line.simplify(0.2) & FRAME for line in _graticule()),
    }


def world_outline(world: Geometry) -> dict[str, Any]:
    """Coasts in degrees of longitude and latitude."""
    land = world.simplify(0.1).buffer(0.15).buffer(-0.3).buffer(0.15).simplify(0.3)
    return {"land": _rings(island for island in polygons(land) if island.area > 1.5)}


def _province(code: str, parts: Partition, plan: Plan) -> dict[str, Any]:
    rules, main, center = PROVINCES[code], parts.provinces[code][0], plan.centers.get(code)
    unit = unit_place(main, plan.seeds[code], center)
    pieces = [place.buffer(UNIT_RADIUS) for place in (unit, *(plan.coasts[coast] for coast in rules.coasts))]
    taken = shapely.union_all([*pieces, center and center.buffer(CENTER_RADIUS + 1)])
    label, room = label_place(main, unit, taken, len(rules.name))
    return {
        "name": rules.name,
        "sea": code in SEAS,
        "home": rules.home or plan.homelands.get(code),
        "unit": _flat(unit),
        "center": center and _flat(center),
        "label": _flat(label),
        "room": room,
        "rings": _rings(parts.provinces[code]),
    }


def _shoal(land: Geometry, reach: float) -> Geometry:
    return land.buffer(reach * 1.5).buffer(-reach * 0.5).simplify(0.5) & FRAME


def _borders_among(faces: list[Polygon]) -> list[Geometry]:
    return [shapely.line_merge(a.boundary & b.boundary) for i, a in enumerate(faces) for b in faces[:i]]


def _graticule() -> list[LineString]:
    meridians = [[(east, north) for north in range(20, 84)] for east in range(-40, 80, 10)]
    parallels = [[(east, north) for east in range(-60, 100)] for north in range(35, 75, 5)]
    return [LineString(project(np.array(line, dtype=float))) for line in meridians + parallels]


def _rings(faces: Iterable[Polygon]) -> list[list[float]]:
    """Outlines and holes alike, without the point that closes each: they are filled by the even-odd rule."""
    return [_flat(ring)[:-2] for face in faces for ring in (face.exterior, *face.interiors)]


def _lines(lines: Iterable[Geometry]) -> list[list[float]]:
    return [_flat(part) for line in lines for part in shapely.get_parts(line) if part.length]


def _flat(geometry: Point | LineString) -> list[float]:
    numbers = shapely.get_coordinates(geometry).round(1).ravel().tolist()
    return [int(number) if number.is_integer() else number for number in numbers]
