"""The committed drawing against the rules. Who borders whom is worked out from the outlines alone."""

import json
from collections import defaultdict
from importlib.resources import files
from itertools import combinations, groupby, pairwise

import pytest
import shapely
from shapely import LineString, Point, Polygon

from longgame.games.diplomacy.engine.geography import ARMY, BORDERS, FLEET, PROVINCES, SEAS


def drawing(stage, name):
    module = (files("longgame.web") / "stages" / stage / name).read_text(encoding="utf-8")
    return json.loads(module.partition("export default")[2].rstrip(";\n"))


MAP = drawing("diplomacy", "europe.js")


def corners(ring):
    return list(zip(ring[::2], ring[1::2], strict=True))


def sides(ring):
    points = corners(ring)
    return [frozenset(side) for side in pairwise([*points, points[0]])]


def shape(rings):
    return shapely.build_area(shapely.MultiLineString([Polygon(corners(ring)).exterior for ring in rings]))


SHAPES = {code: shape(province["rings"]) for code, province in MAP["provinces"].items()}
BESIDE = defaultdict(set)
for code, province in MAP["provinces"].items():
    for ring in province["rings"]:
        for side in sides(ring):
            BESIDE[side].add(code)


def shores():
    """For each place where a fleet can lie along the land, the sides of its outline that face a sea."""
    found = {}
    for code in PROVINCES.keys() - SEAS:
        rings = MAP["provinces"][code]["rings"]
        if not PROVINCES[code].coasts:
            found[code] = [side for ring in rings for side in sides(ring) if BESIDE[side] & SEAS]
            continue
        for wet, run in groupby(sides(rings[0]), key=lambda side: bool(BESIDE[side] & SEAS)):
            if wet:
                stretch = list(run)
                line = shapely.MultiLineString([list(side) for side in stretch])
                coast = min(PROVINCES[code].coasts, key=lambda coast: line.distance(Point(MAP["coasts"][coast])))
                found.setdefault(coast, []).extend(stretch)
    return found


def pairs(kind):
    return {frozenset((here, there)) for here, others in BORDERS[kind].items() for there in others}


def test_armies_can_cross_every_drawn_land_border_and_no_other():
    drawn = {frozenset(codes) for codes in BESIDE.values() if len(codes) == 2 and not codes & SEAS}
    assert drawn == pairs(ARMY)


def test_fleets_can_sail_wherever_waters_or_shores_meet_and_nowhere_else():
    drawn = {frozenset(codes) for codes in BESIDE.values() if len(codes) == 2 and codes <= SEAS}
    coasts = shores()
    drawn |= {frozenset((coast, sea)) for coast in coasts for side in coasts[coast] for sea in BESIDE[side] & SEAS}
    points = {coast: set().union(*shore) for coast, shore in coasts.items()}
    drawn |= {frozenset((a, b)) for a, b in combinations(points, 2) if points[a] & points[b]}
    assert drawn == pairs(FLEET)


def test_every_border_is_long_enough_to_see():
    lengths = defaultdict(float)
    for side, codes in BESIDE.items():
        if len(codes) == 2:
            lengths[" ".join(sorted(codes))] += LineString(list(side)).length
    assert {border: length for border, length in lengths.items() if length < 6} == {}


def test_the_parts_cover_the_board_once():
    parts = [*SHAPES.values(), shape(MAP["impassable"]), shape(MAP["lakes"])]
    whole = MAP["width"] * MAP["height"]
    assert sum(part.area for part in parts) == pytest.approx(whole, abs=1)
    assert shapely.union_all(parts).area == pytest.approx(whole, abs=1)


def test_each_province_has_its_name_and_its_places_within_it():
    assert MAP["provinces"].keys() == PROVINCES.keys()
    for code, rules in PROVINCES.items():
        drawn = MAP["provinces"][code]
        assert (drawn["name"], drawn["sea"], bool(drawn["center"])) == (rules.name, code in SEAS, rules.center)
        places = [drawn["unit"], drawn["label"], drawn["center"], *(MAP["coasts"][coast] for coast in rules.coasts)]
        assert all(SHAPES[code].contains(Point(place)) for place in places if place), code


def test_no_two_pieces_overlap():
    places = {code: province["unit"] for code, province in MAP["provinces"].items()} | MAP["coasts"]
    assert [(a, b) for a, b in combinations(places, 2) if Point(places[a]).distance(Point(places[b])) < 28] == []


def test_convoys_are_drawn_along_the_seaways_of_the_rules():
    assert MAP["seaways"] == {sea: list(BORDERS[FLEET][sea]) for sea in SEAS}


@pytest.mark.parametrize(
    ("place", "dry"),
    [((2, 47), True), ((-100, 40), True), ((135, -25), True), ((100, 67), True), ((-30, 37), False), ((0, 67), False)],
)
def test_the_world_outline_has_land_and_sea_in_their_places(place, dry):
    assert shape(drawing("brink", "world.js")["land"]).contains(Point(place)) == dry
