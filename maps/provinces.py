"""Cuts Europe into provinces. Neighbours share the very same points along their border."""

from dataclasses import dataclass

import shapely
from shapely import Geometry, LineString, Point, Polygon

from longgame.games.diplomacy.engine.geography import SEAS
from maps.natural_earth import polygons
from maps.plan import HEIGHT, WIDTH, Plan, project

FRAME = shapely.box(0, 0, WIDTH, HEIGHT)
GRID = 0.1

_SMALLEST_ISLAND = 14
_SMALLEST_LAKE = 60
_OFFSHORE = 9
"""An island this near to a province is part of it, unless two seas meet on its shore."""


@dataclass(frozen=True)
class Partition:
    """Each province's main part comes first. `lakes` are all water that is no province."""

    provinces: dict[str, list[Polygon]]
    impassable: list[Polygon]
    lakes: list[Polygon]
    land: Geometry


def partition(world: Geometry, plan: Plan) -> Partition:
    land = _coasts(world, plan)
    # A border overshoots the coast by a hair, so that the two surely cross.
    lines = [
        FRAME.boundary,
        land.boundary,
        shapely.union_all(plan.land_borders) & land.buffer(0.3),
        shapely.union_all(plan.sea_borders) - land.buffer(-0.3),
    ]
    faces = polygons(shapely.polygonize(shapely.get_parts(shapely.union_all(lines, grid_size=GRID))))
    faces = [face for face in faces if FRAME.contains(face.representative_point())]

    provinces = {code: [_face_at(seed, faces)] for code, seed in plan.seeds.items()}
    seeded: dict[Polygon, str] = {}
    for code, (face,) in provinces.items():
        if seeded.setdefault(face, code) != code:
            raise ValueError(f"No border parts {seeded[face]} from {code}.")

    impassable, lakes = [], []
    for face in (face for face in faces if face not in seeded):
        if not land.contains(face.representative_point()):
            lakes.append(face)
        elif not any(map(face.contains, plan.impassable)) and (mainland := _mainland_of(face, seeded)):
            provinces[mainland].append(face)
        else:
            impassable.append(face)
    return Partition(provinces, impassable, lakes, land & FRAME)


def _coasts(world: Geometry, plan: Plan) -> Geometry:
    """The land as the board shows it, without the fjords and islets that would be specks at this scale."""
    land = shapely.transform((world & shapely.box(-60, 20, 100, 84)).segmentize(1), project)
    land = shapely.make_valid(land) & FRAME.buffer(20)
    land = shapely.union_all([land, *(_widened(line, 3.2) for line in plan.isthmuses)])
    land = land.buffer(0.8).buffer(-1.3).buffer(0.5)
    land -= shapely.union_all([_widened(line, 2.9) for line in plan.straits])
    islands = [
        Polygon(island.exterior, [lake for lake in island.interiors if Polygon(lake).area > _SMALLEST_LAKE])
        for island in polygons(land)
        if island.area > _SMALLEST_ISLAND and island.intersects(FRAME.buffer(-25))
    ]
    return shapely.union_all(islands).simplify(0.5)


def _widened(line: LineString, radius: float) -> Polygon:
    return line.buffer(radius, quad_segs=3)


def _face_at(seed: Point, faces: list[Polygon]) -> Polygon:
    return next(face for face in faces if face.intersects(seed))


def _mainland_of(island: Polygon, seeded: dict[Polygon, str]) -> str | None:
    nearest = min((face for face, code in seeded.items() if code not in SEAS), key=island.distance)
    seas = [face for face, code in seeded.items() if code in SEAS and face.intersects(island)]
    offshore = 0 < island.distance(nearest) < _OFFSHORE and len(seas) == 1 and seas[0].intersects(nearest)
    return seeded[nearest] if offshore else None
