"""For each stat, a little play in which it should matter, and what a player then sees. No probe reads a stat."""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from longgame.games.civ.api.commands import (
    Attack,
    FoundCity,
    Improve,
    MakeGesture,
    Move,
    Pillage,
    Produce,
    Purchase,
    StartRoute,
    Strike,
    Upgrade,
)
from longgame.games.civ.api.tiles import Tile
from longgame.games.civ.engine.land import land_of
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import Bonuses
from longgame.games.civ.rules.kinds import Yields
from tests.games.civ.engine.helpers import COAST, FIELD, GRASS, GRID, HILLS, OCEAN, SNOW, ring
from tests.games.civ.rules.scenes import all_tiles, tile_that_is

PROBES = {}


class Subject(NamedTuple):
    """What an effect's condition is tested on. A city has been given its `tags` before the probe starts."""

    tags: frozenset = frozenset()
    item: str = ""
    tile: Tile = SNOW


def probe(*stats):
    def register(function):
        PROBES.update({stat.replace("YIELD", name): function for stat in stats for name in Yields._fields})
        return function

    return register


@cache
def richest_tiles():
    land = land_of(Bonuses(()))
    return [max(all_tiles(), key=lambda tile: land[tile][index]) for index in range(len(Yields._fields))]


def enrich(s):
    """Enough of every yield that a few percent of it shows."""
    for tile in richest_tiles() * 2:
        s.plot(tile)
    s.grow(max(12, s.capital.population))


# Tiles and districts


@probe("tile_YIELD", "tile_housing")
def _(s, it):
    s.plot(it.tile)
    s.grow(s.capital.population + 4)
    return s.city().yields, s.city().housing


@probe("tile_defence")
def _(s, it):
    s.paint(FIELD + 1, it.tile)
    return s.me.do(Attack(s.spawn("UNIT_WARRIOR", FIELD).id, s.foe("UNIT_WARRIOR", FIELD + 1).at))


@probe("farmland")
def _(s, it):
    return s.me.tiles[s.improve(it.tile, "IMPROVEMENT_FARM")]


def surround(s, district, tile, count=6):
    place = s.have(district)
    free = [near for near in ring(place) if not (s.world.tiles[near].district or s.world.tiles[near].wonder)]
    s.paint(free[:count], tile)
    s.learn(tile.resource and RULES.resources[tile.resource].needs)
    return place


@probe("adjacent_YIELD")
def _(s, it):
    surround(s, it.item, it.tile)
    return s.city().yields


@probe("district_YIELD", "adjacency_percent")
def _(s, it):
    place = surround(s, it.item, tile_that_is("DISTRICT_AQUEDUCT"), count=2)
    s.paint(place, river=it.tile.river, hills=it.tile.hills)
    return s.city().yields


# Cities


@probe("city_YIELD", "city_YIELD_percent", "citizen_YIELD")
def _(s, it):
    enrich(s)
    return s.city().yields


@probe("housing", "amenities", "district_slots")
def _(s, it):
    return s.city().housing, s.city().amenities, s.city().district_slots


@probe("growth_percent")
def _(s, it):
    s.plot(replace(GRASS, feature="FEATURE_FLOODPLAINS"))
    s.grow(1)
    return s.city().food_surplus


@probe("border_percent")
def _(s, it):
    return [s.next_turn() or len(s.city().tiles) for _ in range(8)]


@probe("tile_price_percent")
def _(s, it):
    return s.me.tile_offers(s.capital.id)


@probe("walls", "city_strength")
def _(s, it):
    s.next_turn()
    return s.rival.forecast(s.foe("UNIT_TANK", s.capital.at + 1).id, s.capital.at)


@probe("strike_strength")
def _(s, it):
    s.have("BUILDING_WALLS")
    return s.me.do(Strike(s.capital.id, s.foe("UNIT_MUSKETMAN", s.capital.at + 1).at))


@probe("air_slots")
def _(s, it):
    flights = [Move(s.unit("UNIT_FIGHTER", FIELD).id, s.capital.at) for _ in range(7)]
    return [s.me.obstacle(flight) or s.me.do(flight) for flight in flights]


@probe("luxury_reach")
def _(s, it):
    s.plot(tile_that_is("LUXURY IMPROVED"))
    return [s.me.city(city.id).amenities for city in s.towns(7)]


# Making things


@probe("production_percent")
def _(s, it):
    place = s.prepare(it.item)
    for _ in range(3):
        s.plot(tile_that_is("HILLS IMPROVEMENT_LUMBER_MILL"))
    s.grow(max(4, s.capital.population))
    s.me.do(Produce(s.capital.id, it.item, place))
    s.next_turn()
    return s.city().queue


def buy(s, item, currency=None):
    s.prepare(item)
    currency = currency or ("faith" if getattr(RULES.items[item], "faith_only", False) else "gold")
    s.empire.faith = 1e5
    return s.me.do(Purchase(s.capital.id, item, currency))


@probe("price_percent")
def _(s, it):
    return buy(s, it.item)


@probe("faith_purchase")
def _(s, it):
    return buy(s, it.item, "faith")


@probe("founded_with")
def _(s, it):
    s.me.do(FoundCity(s.spawn("UNIT_SETTLER", FIELD).id))
    return s.me.cities()[-1].buildings


@probe("free_copy", "starting_experience", "charges", "resource_cost_percent", "trained_science_percent")
def _(s, it):
    buy(s, it.item)
    return s.me.units(), s.me.holdings(), s.me.studies("tech")


@probe("upgrade_percent")
def _(s, it):
    unit = s.unit(it.item, s.capital.at + 1)
    s.prepare(RULES.versions[s.empire.civ][RULES.units[it.item].upgrade or it.item])
    return s.me.do(Upgrade(unit.id))


@probe("upkeep")
def _(s, it):
    s.unit(it.item, FIELD)
    s.next_turn()
    return s.me.overview().gold


# Getting about


def reach_over(s, kind, tile, radius=9):
    s.paint(GRID.within(FIELD, radius)[1:] if tile != SNOW else (), tile)
    unit = s.unit(kind, FIELD)
    for step in range(2, 10, 2):
        s.world.remove(s.spawn("UNIT_SCOUT", FIELD + step))
    return s.me.reach(unit.id)


@probe("moves")
def _(s, it):
    return reach_over(s, it.item, COAST if "SEA" in RULES.item_tags[it.item] else SNOW)


@probe("embark")
def _(s, it):
    return reach_over(s, it.item, COAST, 1)


@probe("ocean")
def _(s, it):
    return reach_over(s, it.item, OCEAN, 1)


@probe("pathfinder")
def _(s, it):
    return reach_over(s, it.item, HILLS, 1)


@probe("paved_roads")
def _(s, it):
    s.paint([FIELD, FIELD + 1], road=True)
    return reach_over(s, "UNIT_WARRIOR", SNOW)


@probe("ignore_control")
def _(s, it):
    s.foe(match_for(it.item), ring(FIELD + 1)[0])
    return reach_over(s, it.item, COAST if "SEA" in RULES.item_tags[it.item] else SNOW, 3)


@probe("sight")
def _(s, it):
    s.unit(it.item, FIELD)
    return [s.me.in_sight(FIELD + step) for step in range(9)]


@probe("road_builder")
def _(s, it):
    return s.me.do(Improve(s.unit(it.item, FIELD).id, "build_route"))


@probe("closed_borders")
def _(s, it):
    return s.rival.reach(s.spawn("UNIT_WARRIOR", s.capital.at + 2, s.other).id)


# Fighting


def match_for(kind, unit_class=None):
    """The common unit, of a class or else on foot, that is nearest in strength."""
    power = RULES.units[kind].ranged or RULES.units[kind].strength
    fighters = [unit for unit in RULES.units.values() if unit.strength and not unit.civ]
    if unit_class is None:
        unit_class = "NAVAL_MELEE" if "SEA" in RULES.item_tags[kind] else "MELEE"
    return min((u for u in fighters if unit_class in RULES.item_tags[u.id]), key=lambda u: abs(u.strength - power)).id


def face(s, kind, foe_class=None, health=100, foe_health=100):
    """A unit and an enemy that is its match: beside it or, for an aircraft, clear of its base."""
    foe, place = match_for(kind, foe_class), FIELD + (3 if "AIR" in RULES.item_tags[kind] else 1)
    if "SEA" in RULES.item_tags[foe]:
        s.paint(place, COAST)
    return s.unit(kind, FIELD, health=health), s.foe(foe, place, health=foe_health)


@probe("strength")
def _(s, it):
    tags, flies = it.tags, "AIR" in RULES.item_tags[it.item]
    foe_class = next((tag[3:] for tag in tags if tag[3:] in (*RULES.unit_classes, "LAND", "SEA")), None)
    if "AT_RANGE" in tags and "DEFENDING" in tags:
        foe_class = foe_class or "RANGED"
    unit, foe = face(s, it.item, foe_class, foe_health=90 if "VS_WOUNDED" in tags else 100)
    foe.fortified = int("VS_FORTIFIED" in tags)
    if "VS_BARBARIAN" in tags or "VS_CITY" in tags or "VS_STRONGER" in tags:
        s.world.remove(foe)
    if "VS_BARBARIAN" in tags:
        s.barbarian(foe.kind, foe.at)
    if "VS_STRONGER" in tags:
        foe = s.foe("UNIT_MODERN_ARMOR", foe.at)
    if "VS_CITY" in tags:
        s.found(foe.at, s.other)
    if "HOME" in tags:
        s.world.claim(FIELD, s.capital)
    if "SHORE" in tags:
        s.paint(FIELD - 1, COAST)
    if "ROUGH" in tags:
        s.paint(FIELD, hills=True)
    if "IN_DISTRICT" in tags:
        s.paint(FIELD, district="DISTRICT_CAMPUS")
    if flies:
        s.foe("UNIT_ANTIAIR_GUN", foe.at + 1)
    elif "DEFENDING" in tags:
        s.pass_to(s.other)
        return s.rival.do(Attack(foe.id, FIELD))
    return s.me.do(Attack(unit.id, foe.at))


@probe("range")
def _(s, it):
    unit = s.unit(it.item, FIELD)
    line = [s.foe("UNIT_WARRIOR", FIELD + step).at for step in range(1, 13)]
    for place in line[::2]:
        s.spawn("UNIT_BUILDER", place + GRID.width)
    return s.me.targets(unit.id)


@probe("attacks")
def _(s, it):
    unit, foe = face(s, it.item)
    return s.me.do(Attack(unit.id, foe.at)), s.me.obstacle(Attack(unit.id, foe.at))


@probe("hit_and_run", "experience_percent", "unshaken")
def _(s, it):
    unit, foe = face(s, it.item, health=70)
    s.me.do(Attack(unit.id, foe.at))
    return s.me.unit(unit.id), s.me.reach(unit.id)


@probe("heal_on_kill", "kill_YIELD_percent")
def _(s, it):
    unit, foe = face(s, it.item, health=70, foe_health=1)
    s.me.do(Attack(unit.id, foe.at))
    return s.me.units(), s.me.overview(), s.me.studies("tech"), s.me.studies("civic")


@probe("flanking_percent")
def _(s, it):
    unit, foe = face(s, it.item)
    for place in set(ring(foe.at)) - {unit.at}:
        s.spawn("UNIT_WARRIOR", place)
    return s.me.do(Attack(unit.id, foe.at))


@probe("healing", "healing_aura")
def _(s, it):
    s.unit(it.item, FIELD, health=10)
    s.spawn("UNIT_WARRIOR", FIELD + 1, health=10)
    s.next_turn()
    return [unit.health for unit in s.me.units()]


@probe("plunder_percent")
def _(s, it):
    s.declare_war()
    unit = s.unit(it.item, s.their_capital.at - 1)
    s.paint(unit.at, improvement="IMPROVEMENT_MINE")
    return s.me.do(Pillage(unit.id))


@probe("interception")
def _(s, it):
    s.unit(it.item, FIELD)
    s.spawn("UNIT_TANK", FIELD + 1)
    bomber = s.foe("UNIT_BOMBER", s.found(FIELD + 5, s.other).at)
    s.pass_to(s.other)
    return s.rival.do(Attack(bomber.id, FIELD + 1))


@probe("breach")
def _(s, it):
    s.declare_war()
    s.install("BUILDING_WALLS", city=s.their_capital)
    s.unit(it.item, s.their_capital.at + 1)
    return s.me.do(Attack(s.spawn("UNIT_SWORDSMAN", s.their_capital.at - 1).id, s.their_capital.at))


@probe("camp_gifts")
def _(s, it):
    s.camp(FIELD + 1)
    return s.me.do(Move(s.spawn("UNIT_WARRIOR", FIELD).id, FIELD + 1))


@probe("capture_boosts")
def _(s, it):
    s.declare_war()
    s.found(FIELD + 1, s.other).health = 1
    return s.me.do(Attack(s.spawn("UNIT_TANK", FIELD).id, FIELD + 1))


# The empire


@probe("route_YIELD", "route_percent")
def _(s, it):
    s.learn("CIVIC_FOREIGN_TRADE")
    s.found(FIELD, s.player if "DOMESTIC" in it.tags else s.other)
    s.spawn("UNIT_SCOUT", FIELD - 1)
    s.me.do(StartRoute(s.spawn("UNIT_TRADER", s.capital.at).id, FIELD))
    return s.city().yields


@probe("route_capacity", "city_routes")
def _(s, it):
    s.learn("CIVIC_FOREIGN_TRADE")
    purchase = Purchase(s.capital.id, "UNIT_TRADER")
    return [bool(s.me.obstacle(purchase)) or s.me.do(purchase) for _ in range(5)]


@probe("boost_percent")
def _(s, it):
    s.learn("TECH_POTTERY", "CIVIC_FOREIGN_TRADE")
    s.meet()
    s.grow(9)
    s.next_turn()
    return s.me.studies("civic" if "CIVIC" in it.tags else "tech")


@probe("slots")
def _(s, it):
    s.learn("CIVIC_CODE_OF_LAWS")
    return s.me.politics().slots


@probe("extraction", "stockpile_cap")
def _(s, it):
    resource = next(iter(it.tags), "RESOURCE_IRON")
    for _ in range(1 if it.tags else 9):
        s.plot(tile_that_is(f"{resource} IMPROVED"))
    s.next_turn(1 if it.tags else 6)
    return s.me.holdings().stockpiles


@probe("embassies", "no_surprise_war")
def _(s, it):
    s.meet()
    return [s.me.obstacle(MakeGesture(s.other, gesture)) for gesture in ("embassy", "surprise_war")]


@probe("light_years")
def _(s, it):
    s.next_turn()
    return s.me.standing().light_years
