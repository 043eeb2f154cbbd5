"""Reads the land from a Natural Earth GeoJSON file."""

from pathlib import Path

import numpy as np
import shapely
from shapely import Geometry, Polygon


def read_land(path: Path) -> Geometry:
    """All land, in degrees of longitude and latitude."""
    features = shapely.from_geojson(path.read_text(encoding="utf-8-sig"))
    return shapely.union_all([piece for polygon in polygons(features) for piece in _within_the_date_line(polygon)])


def polygons(geometry: Geometry) -> list[Polygon]:
    """The polygons in a geometry however they are nested, largest first."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    found = [part for part in parts if isinstance(part, Polygon) and not part.is_empty]
    return sorted(found, key=lambda polygon: -polygon.area)


def _within_the_date_line(polygon: Polygon) -> list[Polygon]:
    """Copies made for globes join land across the 180th meridian, which on a plane is a stroke around the world."""
    outline = shapely.get_coordinates(polygon.exterior)
    if outline[:, 1].min() < -60:
        return []  # Neither map shows Antarctica.
    outline[:, 0] = np.unwrap(outline[:, 0], period=360)
    outline[:, 0] -= 360 * round(outline[:, 0].mean() / 360)
    return polygons(shapely.make_valid(Polygon(outline, polygon.interiors)))
