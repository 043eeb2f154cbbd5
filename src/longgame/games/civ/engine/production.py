"""What a city can build and buy, where, and at what cost."""

from collections.abc import Iterator
from functools import cache, lru_cache

from longgame.core.errors import Illegal
from longgame.games.civ.api.commands import Currency
from longgame.games.civ.api.tiles import Tile, tags_of
from longgame.games.civ.engine import units
from longgame.games.civ.engine.economy import harvest, inflated, output, present_tags, turns_for
from longgame.games.civ.engine.state import City, Empire
from longgame.games.civ.engine.world import SPY, TRADER, World
from longgame.games.civ.rules import RULES, kinds
from longgame.games.civ.rules.conditions import describe_condition, describe_site
from longgame.games.civ.rules.effects import Tags, meets

SETTLER = "UNIT_SETTLER"

_FOR_SALE = frozenset({*RULES.units, *RULES.buildings} - {*RULES.wonders, *RULES.walls, SPY})
"""Units and ordinary buildings are sold for gold, and some of them for faith. Walls and spies must be built."""


def cost_of(empire: Empire, item: kinds.Item) -> int:
    step = item.cost_step * empire.tallies.get(item.id, 0) if isinstance(item, kinds.UnitKind) else 0
    return RULES.quick(inflated(empire, item.cost) if item.grows else item.cost + step)


def rate_of(world: World, city: City, item: str, production: float | None = None) -> float:
    factor = world.books[city.owner].of_city(city).factor("production_percent", RULES.item_tags[item])
    return round((output(world, city).yields.production if production is None else production) * factor * 4) / 4


def turns_of(world: World, city: City, item: kinds.Item) -> int | None:
    return turns_to_pay(world, city, item.id, cost_of(world.empires[city.owner], item))


def turns_to_pay(world: World, city: City, item: str, cost: int) -> int | None:
    return turns_for(cost - city.progress.get(item, 0) - city.spare_production, rate_of(world, city, item))


def prices_of(world: World, city: City, item: kinds.Item, cost: int) -> dict[Currency, int]:
    if item.id not in _FOR_SALE:
        return {}
    bonuses, tags = world.books[city.owner].of_city(city), RULES.item_tags[item.id]
    price = cost * bonuses.factor("price_percent", tags)
    currencies: tuple[Currency, ...] = ("gold", "faith") if bonuses.total("faith_purchase", tags) else ("gold",)
    if is_faith_only(item):
        currencies = ("faith",)
    return {currency: round(price * RULES.numbers.price[currency]) for currency in currencies}


def is_faith_only(item: kinds.Item) -> bool:
    return isinstance(item, kinds.UnitKind) and item.faith_only


def district_slots(world: World, city: City) -> int:
    extra = world.books[city.owner].of_city(city).total("district_slots", harvest(world, city).tags)
    return 1 + (city.population - 1) // RULES.numbers.citizens_per_district + int(extra)


def route_capacity(world: World, empire: Empire) -> int:
    books = world.books[empire.id]
    ports = [books.of_city(city).total("city_routes", harvest(world, city).tags) for city in empire.cities.values()]
    return int(books.bonuses("route_capacity") + sum(ports))


def available(world: World, city: City, for_sale: bool = False) -> list[kinds.Item]:
    # Most of what an empire knows is built already or lacks its district, and that needs no closer look.
    tags = harvest(world, city).tags
    built = tags.union(world.state.wonders)
    known = _catalogue(world, world.empires[city.owner])
    items = [item for item in known if item.id not in built and (not item.district or item.district in built)]
    if for_sale:
        items = [item for item in items if item.id in _FOR_SALE]
    return [item for item in items if not _why_not_here(world, city, tags, item, ())]


def _catalogue(world: World, empire: Empire) -> list[kinds.Item]:
    """The civilization's own version of each item that it knows how to make, but for units that it has outgrown."""
    books = world.books[empire.id]
    if books.catalogue is None:
        items = [RULES.items[name] for name in RULES.versions[empire.civ].values()]
        known = [item for item in items if not _why_unknown(world, empire, item)]
        books.catalogue = [item for item in known if not units.is_outgrown(world, empire, item.id)]
    return books.catalogue


def why_unavailable(world: World, city: City, item: kinds.Item, earlier: tuple[str, ...]) -> str | None:
    """Why the item is not on the city's list at all, given that the `earlier` items will have been built."""
    unknown = _why_unknown(world, world.empires[city.owner], item)
    return unknown or _why_not_here(world, city, present_tags(world, city), item, earlier)


def _why_unknown(world: World, empire: Empire, item: kinds.Item) -> str | None:
    version = RULES.versions[empire.civ].get(RULES.base[item.id])
    if "GREAT_PERSON" in RULES.item_tags[item.id]:
        return "Great people are recruited."
    if version != item.id or not item.cost:
        return f"You build {version} in its place." if version and item.cost else "It is not open to your civilization."
    return None if world.books[empire.id].knows(item.needs) else f"It needs {item.needs}."


def _why_not_here(world: World, city: City, tags: Tags, item: kinds.Item, earlier: tuple[str, ...]) -> str | None:
    empire = world.empires[city.owner]
    has = tags.union(earlier, map(RULES.base.__getitem__, earlier), empire.projects) if earlier else tags
    if item.district and item.district not in has:
        return f"It needs {RULES.versions[empire.civ][item.district]} in this city."
    if item.city and not meets(tags, item.city):
        return _wrong_city(item.city)
    if isinstance(item, kinds.UnitKind):
        return _why_no_unit(world, city, item, has)
    if isinstance(item, kinds.Project):
        if item.after and item.after not in empire.projects and item.after not in earlier:
            return f"It follows {item.after}."
        return "It is done only once." if item.once and item.id in (*empire.projects, *earlier) else None
    if RULES.base[item.id] in has:
        return "The city has it already, or has it queued."
    if isinstance(item, kinds.Building):
        if item.id in world.state.wonders:
            return "It has been built, and there is only one in the world."
        if item.after and has.isdisjoint(item.after):
            return f"It follows {' or '.join(item.after)}."
        if item.excludes in has:
            return f"A city has either this or {item.excludes}."
    return None


@cache
def _wrong_city(condition: str) -> str:
    return f"It needs a city {describe_condition(condition, 'city')}."


def _why_no_unit(world: World, city: City, unit: kinds.UnitKind, has: frozenset[str]) -> str | None:
    empire = world.empires[city.owner]
    if "SEA" in RULES.item_tags[unit.id] and has.isdisjoint(("COASTAL", "DISTRICT_HARBOR")):
        return "A ship needs a coastal city or a harbor."
    newer = units.successor(world, empire, unit.id)
    return f"It is obsolete: build {newer}." if newer and not units.shortage(world, empire, newer) else None


def why_not_now(world: World, city: City, item: kinds.Item, earlier: tuple[str, ...] = ()) -> str | None:
    """What holds up an item that is on the city's list."""
    empire = world.empires[city.owner]
    if item.district and item.district in world.books[city.owner].ruins(city):
        return f"Its {RULES.versions[empire.civ][item.district]} is pillaged, and a builder must repair it first."
    if isinstance(item, kinds.UnitKind):
        if item.id == SETTLER and city.population < 2 and not earlier:
            return "A settler takes one citizen, so the city needs at least 2."
        if item.id == TRADER:
            traders, capacity = _count(empire, TRADER), route_capacity(world, empire)
            if traders >= capacity:
                return f"You have {traders} traders, and room for {capacity} routes."
        if item.id == SPY:
            spies, allowed = _count(empire, SPY), world.books[empire.id].bonuses("spies")
            if spies >= allowed:
                return f"You have as many spies as you are allowed: {allowed:g}."
        if units.birthplace(world, city.owner, item.id, city.at) is None:
            return "There is no room for it in or near the city."
        return units.shortage(world, empire, item.id)
    if isinstance(item, kinds.Project):
        return units.shortage(world, empire, item.id)
    if isinstance(item, kinds.District) and item.specialty:
        districts = RULES.districts
        taken = sum([districts[name].specialty for name in (*city.districts, *earlier) if name in districts])
        if taken >= district_slots(world, city):
            needed = city.population + 1 + -city.population % RULES.numbers.citizens_per_district
            return f"The city has no room for another specialty district until it has {needed} citizens."
    if isinstance(item, kinds.Placed) and item.site is not None and next(sites(world, city, item), None) is None:
        return _no_place(item.id)
    return None


def _count(empire: Empire, kind: str) -> int:
    return len([unit for unit in empire.units.values() if unit.kind == kind])


@cache
def _no_place(item: str) -> str:
    entry = RULES.districts.get(item) or RULES.buildings[item]
    return f"The city has no free place for it. It needs a tile: {describe_site(entry)}."


def sites(world: World, city: City, item: kinds.Placed) -> Iterator[int]:
    reserved = {place for name, place in city.queue if name != item.id}
    known = world.charts[city.owner].tiles
    for index in _plots(item.site, tuple([known[place] for place in city.tiles])):
        if city.tiles[index] not in reserved and suits(world, city, item, city.tiles[index]):
            yield city.tiles[index]


@lru_cache(maxsize=1 << 12)
def _plots(site: str | None, tiles: tuple[Tile | None, ...]) -> list[int]:
    """Which of the tiles are worth a closer look. For most wonders, in most cities, none is."""
    return [index for index, tile in enumerate(tiles) if tile and site is not None and _is_plot(site, tile)]


@lru_cache(maxsize=1 << 15)
def _is_plot(site: str, tile: Tile) -> bool:
    tags = tags_of(tile)
    return meets(tags, site) and tags.isdisjoint(("DISTRICT", "WONDER", "LUXURY", "STRATEGIC", "FEATURE_OASIS"))


def suits(world: World, city: City, item: kinds.Placed, place: int) -> bool:
    """Building clears a tile's improvement, bonus resource and any feature that the empire could remove."""
    known = world.charts[city.owner].tiles
    tile = known[place]
    if tile is None or world.claims.get(place) is not city or item.site is None or not _is_plot(item.site, tile):
        return False
    removal = tile.feature and tile.feature not in item.site and RULES.features[tile.feature].removal
    if removal and not world.books[city.owner].knows(removal):
        return False
    if not (item.beside or item.apart):
        return True
    around = [tags_of(near) for each in world.grid.neighbours[place] if (near := known[each])]
    if item.apart and any(meets(near, item.apart) for near in around):
        return False
    return not item.beside or any(meets(near, item.beside) for near in around)


def require_buildable(world: World, city: City, name: str, earlier: tuple[str, ...] = ()) -> kinds.Item:
    item = RULES.items.get(name)
    if item is None:
        raise Illegal(f"There is no such item as {name}.")
    if reason := why_unavailable(world, city, item, earlier):
        kind = next(
            tag for tag in ("UNIT", "DISTRICT", "WONDER", "BUILDING", "PROJECT") if tag in RULES.item_tags[name]
        )
        others = ", ".join(other.id for other in available(world, city) if kind in RULES.item_tags[other.id])
        raise Illegal(f"{city.name} cannot have {name}. {reason} Its list of that kind: {others or 'none'}.")
    if reason := why_not_now(world, city, item, earlier):
        raise Illegal(f"{city.name} cannot have {name} now. {reason}")
    return item
