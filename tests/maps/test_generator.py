import json
import subprocess
import sys
from pathlib import Path

import pytest
from shapely import Point

from maps.natural_earth import read_land
from maps.plan import read_plan
from tests.maps.test_europe import MAP


def geojson(folder, *rings):
    features = [
        {
            "type": "Feature",
            "properties": {"featurecla": "Land"},
            "geometry": {"type": "Polygon", "coordinates": [ring]},
        }
        for ring in rings
    ]
    crs = {"type": "name", "properties": {"name": "urn:ogc:def:crs:OGC:1.3:CRS84"}}
    path = folder / "land.geojson"
    path.write_text(json.dumps({"type": "FeatureCollection", "crs": crs, "features": features}), encoding="utf-8-sig")
    return path


def test_land_across_the_date_line_stays_in_one_piece(tmp_path):
    land = read_land(geojson(tmp_path, [[170, 60], [-175, 60], [-175, 70], [170, 70], [170, 60]]))
    assert land.bounds == (170, 60, 185, 70)


def test_the_committed_map_was_drawn_from_this_plan():
    plan = read_plan()
    drawn = {code: province["center"] for code, province in MAP["provinces"].items()} | MAP["coasts"]
    assert all(place.distance(Point(drawn[code])) < 0.1 for code, place in (plan.centers | plan.coasts).items())


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("PK not JSON", "cannot be read as GeoJSON"), (None, "do not make a board. No border parts")],
)
def test_a_file_without_europe_is_refused_and_nothing_is_written(tmp_path, text, complaint):
    path = geojson(tmp_path, [[0, 40], [5, 40], [5, 45], [0, 40]])
    if text:
        path.write_text(text)
    command = [sys.executable, "-m", "maps", path, "--out", tmp_path / "out"]
    result = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert result.returncode == 2
    assert complaint in result.stderr
    assert not (tmp_path / "out").exists()
