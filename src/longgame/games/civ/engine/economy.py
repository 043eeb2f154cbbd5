"""What cities and empires yield each turn."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from longgame.games.civ.api.commands import Focus
from longgame.games.civ.api.tiles import CITY_CENTER
from longgame.games.civ.engine.books import Harvest, Output
from longgame.games.civ.engine.land import adjacency, improvement_stat, land_of, yields_from
from longgame.games.civ.engine.state import City, Empire, Link
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import NO_TAGS, Tags, shared_tags
from longgame.games.civ.rules.kinds import Yields

PALACE = "BUILDING_PALACE"

_USUAL_WEIGHTS = Yields(food=8, production=8, gold=3, science=6, culture=6, faith=3)
_FOCUS_WEIGHT = 20
_WATERS = frozenset(terrain.id for terrain in RULES.terrains.values() if terrain.kind == "WATER")
_PERCENTS = [f"city_{name}_percent" for name in Yields._fields]


class Income(NamedTuple):
    """`yields` has gold after both kinds of upkeep and after deals."""

    yields: Yields
    upkeep: int
    unit_upkeep: int


@lru_cache(maxsize=1 << 14)
def worth(yields: Yields, focus: Focus = "default") -> float:
    """How much citizens want these yields."""
    total = 0.0
    for name, amount, weight in zip(Yields._fields, yields, _USUAL_WEIGHTS, strict=True):
        total += amount * (weight + _FOCUS_WEIGHT * (name == focus))
    return total


def specialties(city: City) -> int:
    return sum([RULES.districts[district].specialty for district in city.districts])


def is_coastal(world: World, place: int) -> bool:
    return not _WATERS.isdisjoint([world.tiles[near].terrain for near in world.grid.neighbours[place]])


def city_tags(world: World, city: City) -> Tags:
    built = (CITY_CENTER, *city.districts, *city.buildings)
    facts = {
        "CAPITAL": PALACE in city.buildings,
        "COASTAL": is_coastal(world, city.at),
        "RIVER": world.tiles[city.at].river,
        "DESERT": "TERRAIN_DESERT" in [world.tiles[near].terrain for near in world.grid.within(city.at, 1)],
        "GARRISONED": city.garrisoned,
        "POPULATION_7": city.population >= 7,
        "POPULATION_10": city.population >= 10,
        "DEVOUT": city.religion is not None,
        "HOLY_CITY": city.holy is not None,
    }
    return _tags_from(built, tuple(filter(facts.get, facts)), specialties(city))


@lru_cache(maxsize=1 << 10)
def _tags_from(built: tuple[str, ...], facts: tuple[str, ...], districts: int) -> Tags:
    counts = (f"SPECIALTY_{count + 1}" for count in range(min(3, districts)))
    return shared_tags(frozenset((*built, *map(RULES.base.__getitem__, built), *counts, *facts)))


def present_tags(world: World, city: City) -> Tags:
    """The same, for a city that may change again before anyone wants its harvest."""
    gathered = world.books[city.owner].harvests.get(city.at)
    return gathered.tags if gathered else city_tags(world, city)


def slots_for(world: World, city: City, kind: str) -> int:
    """A slot in a pillaged district does not count."""
    return int(world.books[city.owner].of_city(city)(f"{kind.lower()}_slots", city_tags(world, city)))


def from_works(world: World, city: City, stat: str) -> float:
    """The culture or tourism of the city's great works that have a slot."""
    bonuses, total = world.books[city.owner].of_city(city), 0.0
    for kind, held in city.works.items():
        total += min(held, slots_for(world, city, kind)) * bonuses(stat, frozenset([kind]))
    return total


def harvest(world: World, city: City) -> Harvest:
    kept = world.books[city.owner].harvests
    if city.at not in kept:
        kept[city.at] = _work_out_harvest(world, city)
    return kept[city.at]


def _work_out_harvest(world: World, city: City) -> Harvest:
    bonuses, tags = world.books[city.owner].of_city(city), city_tags(world, city)
    land, known = land_of(bonuses), world.known_tiles(city.owner)
    tiles = {place: tile for place in city.tiles if (tile := known[place])}

    fixed = land[tiles[city.at]].plus(yields_from(bonuses, "city_", tags))
    fixed = fixed.plus(yields_from(bonuses, "citizen_", tags).times(city.population))
    if city.works:
        fixed = fixed.plus(Yields(culture=from_works(world, city, "work_culture")))
    for district, place in city.districts.items():
        if not tiles[place].pillaged:
            fixed = fixed.plus(adjacency(world, city, district, place))
    for unit in world.empires[city.owner].units.values():
        if unit.link and unit.at == city.at:
            fixed = fixed.plus(route_yields(world, city, unit.link))

    fields = [(place, given) for place, tile in tiles.items() if not tile.district and any(given := land[tile])]
    worked, total = _set_to_work(city, fields, fixed)

    water = "RIVER" if "RIVER" in tags else "COASTAL" if "COASTAL" in tags else "DRY"
    housing = RULES.numbers.housing[water] + bonuses("housing", tags)
    deposits = []
    for tile in tiles.values():
        if tile.improvement:
            housing += improvement_stat(tile, "tile_housing")
        if tile.resource:
            improved = tile.improvement == RULES.resources[tile.resource].improvement and not tile.pillaged
            if improved or tile.district or tile.wonder:
                deposits.append(tile.resource)
    upkeep = sum([RULES.items[name].upkeep for name in (*city.districts, *city.buildings)])
    return Harvest(tags, worked, total, housing, int(bonuses("amenities", tags)), upkeep, tuple(deposits))


def _set_to_work(city: City, fields: list[tuple[int, Yields]], fixed: Yields) -> tuple[tuple[int, ...], Yields]:
    """Citizens take the tiles that the focus likes best, but go over to food, one by one, rather than starve."""
    focus = city.focus
    fields.sort(key=lambda field: -worth(field[1], focus))
    worked, idle = fields[: city.population], fields[city.population :]
    hunger = city.population * RULES.numbers.food_per_citizen - fixed.food - sum([each.food for _, each in worked])
    while hunger > 0 and idle:
        leaving = min(reversed(worked), key=lambda field: field[1].food)
        joining = max(idle, key=lambda field: field[1].food)
        if joining[1].food <= leaving[1].food:
            break
        worked[worked.index(leaving)] = joining
        idle.remove(joining)
        hunger -= joining[1].food - leaving[1].food
    return tuple([place for place, _ in worked]), fixed.plus(total_of([each for _, each in worked]))


def total_of(amounts: list[Yields]) -> Yields:
    return Yields(*map(sum, zip(*amounts, strict=True)))


def route_yields(world: World, origin: City, link: Link) -> Yields:
    kind = "DOMESTIC" if link.owner == origin.owner else "INTERNATIONAL"
    bonuses, tags = world.books[origin.owner].of_city(origin), frozenset([kind])
    total = _bare_route(kind, link.districts).plus(yields_from(bonuses, "route_", tags))
    return total.times(bonuses.factor("route_percent", tags))


@lru_cache(maxsize=1 << 10)
def _bare_route(kind: str, districts: tuple[str, ...]) -> Yields:
    total = Yields(**RULES.numbers.route_base[kind])
    for district in map(RULES.districts.__getitem__, districts):
        total = total.plus(Yields(**(district.domestic if kind == "DOMESTIC" else district.foreign)))
    return total


def deposits(world: World, empire: Empire, kind: str) -> Counter[str]:
    """The resources of a kind that the empire draws from its own land."""
    found = [resource for city in empire.cities.values() for resource in harvest(world, city).deposits]
    return Counter([resource for resource in found if RULES.resources[resource].kind == kind])


def luxuries(world: World, empire: Empire) -> Counter[str]:
    copies = deposits(world, empire, "LUXURY")
    for deal in world.state.deals:
        for resource in deal.terms.resources:
            copies[resource] += (deal.taker == empire.id) - (deal.giver == empire.id)
    return +copies


def extraction(world: World, empire: Empire) -> dict[str, int]:
    bonuses = world.books[empire.id].bonuses
    sources = deposits(world, empire, "STRATEGIC")
    return {name: count * int(bonuses("extraction", frozenset([name]))) for name, count in sources.items()}


def output(world: World, city: City) -> Output:
    kept = world.books[city.owner].outputs
    if not kept:
        empire = world.empires[city.owner]
        world.books[city.owner].totals = None
        for each, amenities in _share_luxuries(world, empire).items():
            kept[each.at] = _work_out_output(world, each, amenities)
    return kept[city.at]


def amenities_needed(city: City) -> int:
    return city.population // 2


def _share_luxuries(world: World, empire: Empire) -> dict[City, int]:
    """Each kind of luxury gives one amenity to each of the few cities that need it most."""
    amenities = {city: harvest(world, city).amenities for city in empire.cities.values()}
    reach = int(world.books[empire.id].bonuses("luxury_reach"))
    spare = {city: held - amenities_needed(city) for city, held in amenities.items()}
    for _ in luxuries(world, empire):
        for city in sorted(spare, key=spare.__getitem__)[:reach]:
            amenities[city] += 1
            spare[city] += 1
    return amenities


def disloyalty(city: City) -> int:
    """What the city's loyalty does to its yields other than food, in percent."""
    return next(penalty for least, penalty in RULES.numbers.loyalty.penalties if city.loyalty >= least)


def _mood(spare: int) -> tuple[int, str, int, int]:
    return next(row for row in RULES.numbers.moods if spare >= row[0])


def _work_out_output(world: World, city: City, amenities: int) -> Output:
    numbers, gathered, needed = RULES.numbers, harvest(world, city), amenities_needed(city)
    _, mood, growth, gain = _mood(amenities - needed)
    bonuses = world.books[city.owner].of_city(city)
    tags = shared_tags(gathered.tags | {"HAPPY"}) if gain > 0 else gathered.tags
    gain += disloyalty(city)
    percents = [100 + bonuses.total(stat, tags) + (gain if index else 0) for index, stat in enumerate(_PERCENTS)]
    pairs = zip(gathered.yields, percents, strict=True)
    # In quarters, which add up exactly, in any order and on any version of Python.
    yields = Yields(*[round(amount * max(0, percent) / 25) / 4 for amount, percent in pairs])

    surplus = yields.food - city.population * numbers.food_per_citizen
    if surplus > 0:
        room = int(gathered.housing) - city.population
        by_room = numbers.growth_by_room[max(0, min(room, len(numbers.growth_by_room) - 1))] if room > -5 else 0
        surplus = round(surplus * by_room * max(0, 100 + growth + bonuses("growth_percent", tags)) / 25) / 4
    return Output(yields, amenities, needed, mood, surplus)


def _from_cities(world: World, empire: Empire) -> tuple[Yields, int]:
    """Their yields and their upkeep."""
    books, cities = world.books[empire.id], empire.cities.values()
    if not books.outputs or books.totals is None:
        total = total_of([output(world, city).yields for city in cities])
        books.totals = total, sum([harvest(world, city).upkeep for city in cities])
    return books.totals


def income(world: World, empire: Empire) -> Income:
    books = world.books[empire.id]
    total, upkeep = _from_cities(world, empire)
    if empire.religion:
        converts = sum([flock[empire.religion] for flock in world.flocks().values()])
        total = total.plus(yields_from(books.bonuses, "convert_", NO_TAGS).times(converts))
    unit_upkeep = sum([RULES.weapons[weapon].upkeep * held for weapon, held in empire.arsenal.items()])
    kinds = RULES.units
    for unit in empire.units.values():
        if base := kinds[unit.kind].upkeep:
            unit_upkeep += max(0, base + int(books.unit_stat(unit, "upkeep")))
    paid = 0
    for deal in world.state.deals:
        paid += deal.terms.gold_per_turn * ((deal.giver == empire.id) - (deal.taker == empire.id))
    food, production, gold, *others = total
    return Income(Yields(food, production, gold - upkeep - unit_upkeep - paid, *others), upkeep, unit_upkeep)


def turns_for(amount: float, rate: float) -> int | None:
    """The turns that it takes to gather an amount, or None for never."""
    return 1 if amount <= 0 else int(-(-amount // rate)) if rate > 0 else None


def advancement(empire: Empire) -> float:
    """How far the empire is through the tree that it has gone further in, from 0 to 1."""
    return max(len(empire.techs.known) / len(RULES.techs), len(empire.civics.known) / len(RULES.civics))


def inflated(empire: Empire, amount: float) -> float:
    """An early cost or reward, grown with the empire's research."""
    return amount * (1 + RULES.numbers.cost_growth * advancement(empire))
