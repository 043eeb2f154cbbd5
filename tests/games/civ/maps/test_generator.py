import os
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from msgspec.structs import replace

from longgame.core.errors import BadInput
from longgame.games.civ import maps
from longgame.games.civ.api.grid import grid_of
from longgame.games.civ.api.tiles import grounds_of, is_land, is_water, tags_of
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import meets

USUAL_PLAYERS = {"duel": 2, "tiny": 4, "small": 6, "standard": 8}
HUB_ONLY = {"RESOURCE_NITER", "RESOURCE_COAL", "RESOURCE_URANIUM"}
STRATEGIC = {resource.id for resource in RULES.resources.values() if resource.kind == "STRATEGIC"}


class Survey:
    """A map, measured with none of the generator's own code."""

    def __init__(self, kind, size, players, seed):
        self.kind, self.size = kind, size
        atlas = maps.generate(kind, size, players, seed)
        self.tiles, self.starts, self.grid = atlas.tiles, atlas.starts, grid_of(atlas.width, atlas.height)
        self.walks = [self.walk(start) for start in self.starts]
        self.nearest = {place: min(walk.get(place, 999) for walk in self.walks) for place in range(self.grid.size)}
        self.centre = self.grid.at(atlas.width // 2, atlas.height // 2)

    def walk(self, start, passable=is_land, closed=()):
        steps, queue = {start: 0}, [start]
        for place in queue:
            for near in self.grid.neighbours[place]:
                if near not in steps and near not in closed and passable(self.tiles[near]):
                    steps[near] = steps[place] + 1
                    queue.append(near)
        return steps

    def near(self, place, radius):
        return [self.tiles[other] for other in self.grid.within(place, radius)[1:]]

    def region(self, seat):
        return [place for place, steps in self.walks[seat].items() if steps == self.nearest[place]]

    def cities_in(self, places):
        """How many fit, taken in order, on sites with a fair amount of land round them."""
        cities = []
        for place in places:
            spaced = all(self.grid.distance(place, city) >= RULES.numbers.city_spacing for city in cities)
            if spaced and sum(map(is_land, self.near(place, 2))) >= 10:
                cities.append(place)
        return len(cities)

    def opening_yield(self, start):
        """Food and production on the best eight tiles within two."""
        totals = []
        for tile in self.near(start, 2):
            layers = grounds_of(tile) + [RULES.resources[r] for r in [tile.resource] if r and r not in STRATEGIC]
            totals.append(sum(layer.yields.get("food", 0) + layer.yields.get("production", 0) for layer in layers))
        return sum(sorted(totals)[-8:])


survey_of = cache(Survey)


def cases(*kinds, crowded=False):
    sizes = [(kind, size) for kind in kinds for size in maps.SIZES]
    usual = [(kind, size, min(USUAL_PLAYERS[size], maps.capacity(kind, size)), 1) for kind, size in sizes]
    full = [(kind, size, maps.capacity(kind, size), 2) for kind, size in sizes]
    return pytest.mark.parametrize("survey", usual + full * crowded, indirect=True, ids=str)


every_map = cases(*maps.KINDS, crowded=True)


@pytest.fixture
def survey(request):
    return survey_of(*request.param)


@every_map
def test_the_edges_are_ocean_and_all_land_has_a_coast(survey):
    assert (survey.grid.width, survey.grid.height) == maps.SIZES[survey.size][:2]
    for place, tile in enumerate(survey.tiles):
        if len(survey.grid.neighbours[place]) < 6:
            assert tile.terrain == "TERRAIN_OCEAN"
        if tile.terrain == "TERRAIN_OCEAN":
            assert all(map(is_water, survey.near(place, 1)))


@every_map
def test_everything_lies_on_ground_that_suits_it(survey):
    for tile in set(survey.tiles):
        if tile.resource:
            assert meets(tags_of(replace(tile, resource=None)), RULES.resources[tile.resource].site), tile
        if tile.hills or tile.river or tile.landmark or tile.feature not in (None, "FEATURE_REEF"):
            assert is_land(tile), tile
        if tile.feature in ("FEATURE_MARSH", "FEATURE_FLOODPLAINS", "FEATURE_OASIS"):
            assert not tile.hills
        if tile.feature == "FEATURE_FLOODPLAINS":
            assert tile.river


@every_map
def test_rivers_reach_open_water(survey):
    for place in (place for place, tile in enumerate(survey.tiles) if tile.river):
        river = survey.walk(place, lambda tile: tile.river)
        assert any(is_water(tile) for bend in river for tile in survey.near(bend, 1))


@every_map
def test_mountains_seal_off_no_land(survey):
    for start, walk in zip(survey.starts, survey.walks, strict=True):
        landmass = survey.walk(start, lambda tile: not is_water(tile))
        assert set(walk) == {place for place in landmass if is_land(survey.tiles[place])}


@every_map
def test_every_start_has_water_a_luxury_horses_iron_and_a_village(survey):
    for start, walk in zip(survey.starts, survey.walks, strict=True):
        home = survey.tiles[start]
        assert (is_land(home), home.river, home.resource, home.landmark) == (True, True, None, None)
        assert any("LUXURY" in tags_of(tile) for tile in survey.near(start, 2))
        assert {"RESOURCE_HORSES", "RESOURCE_IRON"} <= {tile.resource for tile in survey.near(start, 3)}
        assert 4 <= min(steps for place, steps in walk.items() if survey.tiles[place].landmark) <= 7


@every_map
def test_starts_yield_alike_and_lie_apart(survey):
    yields = [survey.opening_yield(start) for start in survey.starts]
    assert min(yields) >= 0.85 * max(yields)
    assert min(survey.grid.distance(*pair) for pair in combinations(survey.starts, 2)) >= 7


@cases("pangaea", "continents", crowded=True)
def test_each_region_has_room_for_six_cities_and_every_strategic_resource(survey):
    for seat in range(len(survey.starts)):
        region = survey.region(seat)
        assert survey.cities_in(region) >= 6
        assert {survey.tiles[place].resource for place in region} >= STRATEGIC
        assert all(len(region) >= 0.55 * len(survey.region(other)) for other in range(len(survey.starts)))


@cases("pangaea")
def test_all_can_walk_to_each_other_on_pangaea_with_room_for_eight_cities(survey):
    assert set(survey.starts) <= set(survey.walks[0])
    assert min(survey.cities_in(survey.region(seat)) for seat in range(len(survey.starts))) >= 8


@cases("continents", crowded=True)
def test_ocean_parts_two_continents_with_half_the_players_each(survey):
    coasting = survey.walk(survey.starts[0], lambda tile: tile.terrain != "TERRAIN_OCEAN")
    assert abs(2 * sum(start in coasting for start in survey.starts) - len(survey.starts)) <= 1


@every_map
def test_each_start_has_a_luxury_that_another_lacks(survey):
    def luxuries(seat):
        tiles = survey.near(survey.starts[seat], 4)
        return frozenset(tile.resource for tile in tiles if "LUXURY" in tags_of(tile))

    held = [luxuries(seat) for seat in range(len(survey.starts))]
    assert all(any(own - other for other in held) for own in held)


def test_a_large_map_has_every_kind_of_ground_in_believable_shares():
    survey = survey_of("pangaea", "standard", 8, 1)
    dry = [tile for tile in survey.tiles if not is_water(tile)]
    counts = Counter(tag for tile in dry for tag in tags_of(tile))
    assert {*RULES.terrains, *RULES.features} <= {tag for tile in survey.tiles for tag in tags_of(tile)}
    shares = {"TERRAIN_MOUNTAIN": 0.07, "HILLS": 0.23, "RIVER": 0.15, "FEATURE_FOREST": 0.16, "TERRAIN_DESERT": 0.1}
    assert {tag: counts[tag] / len(dry) for tag in shares} == pytest.approx(shares, rel=0.3)
    for place, tile in enumerate(survey.tiles):
        latitude = abs(2 * survey.grid.rows[place] / (survey.grid.height - 1) - 1)
        assert latitude > 0.55 or tile.terrain not in ("TERRAIN_TUNDRA", "TERRAIN_SNOW")
        assert latitude < 0.4 or tile.feature != "FEATURE_JUNGLE"


def hub_and_arm(survey):
    """The hub is the widest disc round the centre whose rim is land. The arm is the first seat's."""
    rims = (
        set(survey.grid.within(survey.centre, r)) - set(survey.grid.within(survey.centre, r - 1)) for r in range(3, 30)
    )
    radius = next(
        r for r, rim in enumerate(rims, 2) if any(is_water(survey.tiles[p]) and p in sea(survey) for p in rim)
    )
    hub = set(survey.grid.within(survey.centre, radius))
    return hub, survey.walk(survey.starts[0], closed=hub)


@cache
def sea(survey):
    return survey.walk(0, is_water)


@cases("snowflake", crowded=True)
def test_a_snowflake_arm_is_ones_own_and_only_the_hub_has_niter_coal_and_uranium(survey):
    hub, arm = hub_and_arm(survey)
    assert not set(survey.starts[1:]) & set(arm)
    assert set(survey.starts) <= set(survey.walks[0])
    assert 2 <= survey.cities_in(arm) <= 3
    assert {survey.tiles[place].resource for place in hub} >= HUB_ONLY
    assert not HUB_ONLY & {tile.resource for place, tile in enumerate(survey.tiles) if place not in hub}
    assert {survey.tiles[place].resource for place in survey.region(0)} >= STRATEGIC - HUB_ONLY


@cases("snowflake", crowded=True)
def test_three_units_can_march_abreast_down_an_arm(survey):
    _, arm = hub_and_arm(survey)
    widths = Counter(survey.grid.distance(survey.centre, place) for place in arm)
    assert all(
        width >= 3 for far, width in widths.items() if far <= survey.grid.distance(survey.centre, survey.starts[0])
    )


def test_the_first_seat_has_no_advantage():
    surveys = [Survey("pangaea", "duel", 2, seed) for seed in range(30)]
    assert 8 <= sum(len(survey.region(0)) > len(survey.region(1)) for survey in surveys) <= 22
    assert 8 <= sum(survey.starts[0] % 44 > survey.starts[1] % 44 for survey in surveys) <= 22


def test_a_seed_gives_one_map_under_any_hash_seed():
    code = "from longgame.games.civ import maps; print([maps.generate(kind, 'duel', 3, 7) for kind in maps.KINDS])"
    run = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"PYTHONHASHSEED": "4"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert run.stdout.strip() == str([maps.generate(kind, "duel", 3, 7) for kind in maps.KINDS])
    assert maps.generate("pangaea", "duel", 2, 7) != maps.generate("pangaea", "duel", 2, 8)


@pytest.mark.parametrize(
    ("kind", "size", "players", "message"),
    [
        ("pangea", "duel", 2, "Did you mean pangaea"),
        ("pangaea", "huge", 2, "Choose from: duel, tiny, small, standard"),
        ("pangaea", "duel", 8, "holds 2 to 3 civilizations, not 8. Choose the size small or standard"),
        ("snowflake", "standard", 7, r"holds 2 to 6 civilizations, not 7\.$"),
        ("continents", "small", 1, r"not 1\.$"),
    ],
)
def test_what_cannot_be_made_is_refused(kind, size, players, message):
    with pytest.raises(BadInput, match=message):
        maps.generate(kind, size, players, 1)
