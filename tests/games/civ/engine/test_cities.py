import pytest
from msgspec.structs import replace

from longgame.games.civ.api.commands import BuyTile, FoundCity, SetFocus
from longgame.games.civ.rules import RULES
from tests.games.civ.engine.helpers import (
    COAST,
    DESERT,
    FIELD,
    GRASS,
    GRID,
    HILLS,
    HOMES,
    MOUNTAIN,
    NUMBERS,
    RIVER,
    SNOW,
    WOODS,
    Stage,
    kinds_of,
    ring,
)

HOME = HOMES[0]
LUXURIES = [resource for resource in RULES.resources.values() if resource.kind == "LUXURY"]


def test_the_first_city_is_the_capital_and_takes_the_tiles_round_it():
    stage = Stage(ground=WOODS, settled=False)
    settler = stage.me.units()[0]
    assert kinds_of(stage.me.do(FoundCity(settler.id))) == ["founded"]
    (city,) = stage.me.cities()
    assert (city.name, city.capital) == (RULES.civilizations[stage.empire.civ].cities[0], True)
    assert set(city.tiles) == {HOME, *ring(HOME)}
    assert (stage.me.tiles[HOME].feature, stage.kinds()) == (None, ["UNIT_WARRIOR"])


def test_where_a_city_cannot_be_founded():
    stage = Stage()
    settler = stage.spawn("UNIT_SETTLER", HOME + NUMBERS.city_spacing - 1)
    stage.refuses(FoundCity(settler.id), f"at least {NUMBERS.city_spacing} apart")
    for ground in (COAST, MOUNTAIN, replace(DESERT, feature="FEATURE_OASIS")):
        stage.paint(settler.at + 2, ground)
        stage.refuses(FoundCity(settler.id, settler.at + 2), "needs explored land")
    stage.refuses(FoundCity(settler.id, FIELD), "needs explored land")
    stage.refuses(FoundCity(stage.spawn("UNIT_BUILDER", FIELD).id), "not a settler")


def test_a_settler_founds_on_arriving_unless_a_rival_got_there_first():
    stage = Stage()
    stage.reveal()
    goals = FIELD + 4, FIELD - 5 * GRID.width + 4
    for goal in goals:
        stage.me.do(FoundCity(stage.spawn("UNIT_SETTLER", goal - 7).id, goal))
    stage.found(goals[1] + 2, stage.other)
    stage.next_turn(5)
    assert [city.at for city in stage.me.cities()] == [HOME, goals[0]]
    assert [(unit.kind, unit.order) for unit in stage.me.units()] == [("UNIT_SETTLER", None)]


def test_the_site_advisor_prefers_a_river_and_offers_only_legal_known_places():
    stage = Stage()
    settler = stage.spawn("UNIT_SETTLER", HOME + 5)
    stage.paint(settler.at, RIVER)
    sites = stage.me.city_sites()
    assert (sites[0].at, sites[0].water) == (settler.at, "river")
    legal = {place for place in range(GRID.size) if not stage.me.obstacle(FoundCity(settler.id, place))}
    assert {site.at for site in sites} == legal


def test_the_centre_yields_at_least_its_floor():
    assert Stage(ground=SNOW).me.tile_yields(HOME)[:2] == tuple(NUMBERS.centre_floor.values())


def test_a_tiles_yield_is_the_sum_of_its_layers():
    stage = Stage()
    stage.paint(HOME + 1, HILLS, feature="FEATURE_FOREST", resource="RESOURCE_DEER")
    layers = [RULES.entries[name] for name in ("TERRAIN_PLAINS", "FEATURE_FOREST", "RESOURCE_DEER")] + [NUMBERS.hills]
    assert stage.me.tile_yields(HOME + 1).production == sum(layer.yields["production"] for layer in layers)


def test_a_city_grows_in_the_turns_foretold():
    stage = Stage(ground=RIVER)
    stage.next_turn(stage.city().growth_turns - 1)
    assert stage.city().population == 1
    stage.next_turn()
    assert (stage.city().population, len(stage.city().worked)) == (2, 2)
    assert "grew" in kinds_of(stage.me.news())


def test_a_starving_city_shrinks():
    stage = Stage(ground=SNOW)
    stage.grow(3)
    stage.next_turn(5)
    assert stage.city().population == 1


def test_citizens_follow_the_focus_but_will_not_starve_for_it():
    stage = Stage()
    hills = ring(HOME)[:3]
    stage.paint(hills, SNOW, hills=True)
    assert not set(stage.city().worked) & set(hills)
    stage.me.do(SetFocus(stage.capital.id, "production"))
    assert set(stage.city().worked) <= set(hills)
    stage.grow(3)
    assert (len(set(stage.city().worked) & set(hills)), stage.city().food_surplus) == (1, 0)


@pytest.mark.parametrize(("place", "ground", "water"), [(HOME, RIVER, "RIVER"), (HOME + 1, COAST, "COASTAL")])
def test_housing_comes_from_water(place, ground, water):
    stage = Stage()
    dry = stage.city().housing
    stage.paint(place, ground)
    assert stage.city().housing - dry == NUMBERS.housing[water] - NUMBERS.housing["DRY"]


@pytest.mark.parametrize(("room", "share"), [(2, 1), (1, 0.5), (0, 0.25), (-5, 0)])
def test_growth_slows_as_housing_runs_out(room, share):
    stage = Stage(ground=replace(GRASS, feature="FEATURE_FLOODPLAINS"))
    for place, luxury in zip(ring(HOME), LUXURIES[:2], strict=False):
        stage.paint(place, resource=luxury.id, improvement=luxury.improvement)
    stage.grow(int(stage.city().housing) - room)
    city = stage.city()
    eaten, (*_, growth, _) = city.population * NUMBERS.food_per_citizen, mood_of(city)
    assert city.yields.food > eaten
    assert city.food_surplus == pytest.approx((city.yields.food - eaten) * share * (1 + growth / 100), abs=0.13)


def mood_of(city):
    return next(row for row in NUMBERS.moods if row[1] == city.mood)


def test_a_luxury_serves_four_cities_and_a_second_copy_adds_nothing():
    stage = Stage()
    for x in range(5):
        stage.found(FIELD + 4 * x - 4)
    before = sum(city.amenities for city in stage.me.cities())
    stage.paint(ring(HOME)[:2], resource="RESOURCE_WINE")
    assert stage.me.holdings().luxuries == {}
    stage.paint(ring(HOME)[:2], improvement="IMPROVEMENT_PLANTATION")
    assert stage.me.holdings().luxuries == {"RESOURCE_WINE": 2}
    assert sum(city.amenities for city in stage.me.cities()) == before + 4


def test_a_city_short_of_amenities_yields_less():
    stage = Stage()
    stage.grow(4)
    content = stage.city()
    stage.grow(8)
    gain = mood_of(stage.city())[3]
    assert (content.mood, gain < 0) == ("Content", True)
    assert stage.city().yields.gold == content.yields.gold * (100 + gain) / 100


def test_culture_takes_the_best_tile_and_borders_end_three_out():
    stage = Stage()
    stage.paint(HOME + 2, resource="RESOURCE_WHEAT")
    stage.next_turn(8)
    assert stage.city().tiles[7] == HOME + 2
    stage.capital.culture = 1e6
    stage.next_turn(35)
    assert set(stage.city().tiles) == set(GRID.within(HOME, NUMBERS.city_reach))


def test_gold_buys_a_tile_next_to_the_city_and_farther_ones_cost_more():
    stage = Stage()
    stage.refuses(BuyTile(stage.capital.id, HOME + 2), "costs")
    stage.empire.gold = 500.0
    stage.refuses(BuyTile(stage.capital.id, HOME + 3), "For sale")
    prices = [stage.me.do(BuyTile(stage.capital.id, HOME + step))[-1].amount for step in (2, 3)]
    assert prices == [RULES.quick(NUMBERS.tile_price[0]), RULES.quick(sum(NUMBERS.tile_price))]
    assert (stage.empire.gold, stage.me.tiles[HOME + 3].owner) == (500 - sum(prices), 0)
    stage.refuses(BuyTile(stage.capital.id, HOME + 4), "cannot buy")
