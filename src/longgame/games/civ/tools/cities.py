"""The tools for cities."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from longgame.core.errors import Illegal
from longgame.core.text import counted
from longgame.games.civ.api import commands
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.views import Build, BuildOption, OwnCity
from longgame.games.civ.rules.conditions import describe_site
from longgame.games.civ.rules.kinds import Item, Placed
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.base import CURRENCIES, Action, Query, Queued, Weapon, YieldType
from longgame.games.civ.tools.land import describe_tile
from longgame.games.civ.tools.reading import read_item, read_optional_target, read_place, read_target, read_weapon
from longgame.games.civ.tools.words import (
    at_most,
    bare,
    joined,
    lines,
    listed,
    name_of,
    number,
    outcome,
    section,
    signed,
    turns,
    yields,
)

ItemType = Literal["UNIT", "BUILDING", "DISTRICT", "PROJECT"]

_MOST_SITES = 6
_MOST_TILES = 12


class GetCities(Query):
    """Your cities with their ids, yields, growth, queues and defences, and loyalty where it is not full."""

    def answer(self, realm: Realm) -> str:
        cities = realm.cities()
        if not cities:
            return "No cities. Found one with a settler: unit_action found_city."
        return section(f"{counted(len(cities), 'city', 'cities')}:", (_city(realm, city) for city in cities))


def _city(realm: Realm, city: OwnCity) -> str:
    label = realm.grid.label
    growth = f"grows in {turns(city.growth_turns)}" if city.growth_turns is not None else "not growing"
    specialties = sum(RULES.districts[district].specialty for district in city.districts)
    districts = [f"{bare(name)} {label(at)}" for name, at in city.districts.items() if at != city.at]
    strikes = realm.strike_targets(city.id) if city.can_strike else {}
    head = joined(
        f"{city.name}{' (capital)' * city.capital} pop {city.population} at {label(city.at)} [id:{city.id}]",
        yields(city.yields),
        f"food {signed(city.food_surplus)}, {'STARVING' if city.food_surplus < 0 else growth}",
        f"housing {number(city.housing)}",
        f"amenities {city.amenities}/{city.amenities_needed} {city.mood}",
        _loyalty(realm, city),
        city.religion and name_of(city.religion),
        city.focus != "default" and f"focus {city.focus}",
        joined(
            f"CS:{city.strength}",
            city.health < RULES.numbers.city_health and f"HP:{city.health}/{RULES.numbers.city_health}",
            city.full_walls and f"walls:{city.walls}/{city.full_walls}",
            by=" ",
        ),
    )
    details = joined(
        _queue(realm, city),
        joined(f"Districts {specialties}/{city.district_slots}", ", ".join(districts), by=": "),
        listed("Can strike", (f"{label(target)} {outcome(fight)}" for target, fight in strikes.items()), "; "),
        listed("CAPTURED, decide with city_action", city.fates),
    )
    return f"{head}\n  {details}"


def _loyalty(realm: Realm, city: OwnCity) -> str:
    reasons = realm.loyalty(city.id)
    rate = sum(amount for _, amount in reasons)
    if rate >= 0 and city.loyalty == RULES.numbers.loyalty.full:
        return ""
    return (
        f"LOYALTY {city.loyalty} ({joined(f'{rate:+}/turn', ', '.join(f'{why} {n:+}' for why, n in reasons), by=': ')})"
    )


def _queue(realm: Realm, city: OwnCity) -> str:
    def build(build: Build) -> str:
        return build.item if build.at is None else f"{build.item} {realm.grid.label(build.at)}"

    if not city.queue:
        return "Producing: NOTHING"
    first, *later = city.queue
    return joined(f"Producing: {build(first)} ({turns(first.turns)})", ", ".join(map(build, later)), by=", then ")


class GetCityProduction(Query):
    """What a city has and can build or buy, with costs."""

    city_id: int

    def answer(self, realm: Realm) -> str:
        city = realm.city(self.city_id)
        groups: dict[str, list[str]] = {}
        hindered: dict[str, list[str]] = {}
        for option in realm.build_options(city.id):
            if option.obstacle and _takes_a_tile(option.item) and not realm.sites(city.id, option.item):
                hindered.setdefault("The city has no tile that suits.", []).append(option.item)
            elif option.obstacle:
                hindered.setdefault(option.obstacle, []).append(option.item)
            else:
                groups.setdefault(_group(option.item), []).append(_option(option))
        return lines(
            joined(f"{city.name} [id:{city.id}]", f"{number(city.yields.production)} production", _queue(realm, city)),
            listed("Has", map(bare, city.buildings), " "),
            "Each is: item cost turns(t) price in gold(g) or faith(f)",
            *(listed(group, options, "; ") for group, options in groups.items()),
            section("Not now:", (f"{', '.join(items)}: {obstacle}" for obstacle, items in hindered.items())),
        )


def _items() -> dict[ItemType, Mapping[str, Item]]:
    return {"UNIT": RULES.units, "BUILDING": RULES.buildings, "DISTRICT": RULES.districts, "PROJECT": RULES.projects}


def item_type_of(item: str) -> ItemType:
    return next(kind for kind, table in _items().items() if item in table)


def _group(item: str) -> str:
    if RULES.is_wonder(item):
        return "Wonders (BUILDING, with a tile)"
    return "Districts (with a tile)" if item in RULES.districts else f"{item_type_of(item).title()}s"


def _option(option: BuildOption) -> str:
    cost = f"{option.progress}/{option.cost}" if option.progress else option.cost
    prices = (f"{price}{currency[0]}" for currency, price in option.prices.items())
    if not option.buildable:
        return joined(option.item, "only for", *prices, by=" ")
    return joined(option.item, cost, option.turns is not None and f"{option.turns}t", *prices, by=" ")


class SetCityProduction(Action):
    """Choose what a city builds. A district or wonder needs a target tile. Progress on a replaced item is kept."""

    city_id: int
    item_type: ItemType
    item_name: Annotated[str, Meta(description="Such as UNIT_SETTLER.")]
    target_x: int | None = None
    target_y: int | None = None
    queue: Queued = False
    clear_queue: bool = False

    def command(self, realm: Realm) -> commands.Command:
        item = read_item(realm, self.city_id, self.item_name, _items()[self.item_type])
        place = read_optional_target(realm, self.target_x, self.target_y) if _takes_a_tile(item) else None
        return commands.Produce(self.city_id, item, place, self.queue, self.clear_queue)

    def carry_out(self, realm: Realm) -> str:
        told = super().carry_out(realm)
        later = () if self.queue else realm.city(self.city_id).queue[1:]
        return joined(told, listed("then", (build.item for build in later)), by="|")


def _takes_a_tile(item: str) -> bool:
    entry = RULES.items[item]
    return isinstance(entry, Placed) and entry.site is not None


class PurchaseItem(Action):
    """Buy a unit or building at once."""

    city_id: int
    item_type: Literal["UNIT", "BUILDING"]
    item_name: str
    yield_type: YieldType = "YIELD_GOLD"

    def command(self, realm: Realm) -> commands.Command:
        item = read_item(realm, self.city_id, self.item_name, _items()[self.item_type])
        return commands.Purchase(self.city_id, item, CURRENCIES[self.yield_type])


class CityAction(Action):
    """Strike from a city's walls or missile silo, or decide the fate of one that you have gained."""

    city_id: int
    action: Literal["attack", "keep", "reject", "raze", "liberate_founder", "liberate_previous", "nuclear_strike"]
    target_x: int | None = None
    target_y: int | None = None
    weapon: Weapon = None

    def command(self, realm: Realm) -> commands.Command:
        if self.action == "attack":
            return commands.Strike(self.city_id, read_target(realm, self.target_x, self.target_y))
        if self.action == "nuclear_strike":
            target = read_target(realm, self.target_x, self.target_y)
            return commands.Launch(self.city_id, target, read_weapon(realm, self.weapon))
        # CivBench's players may give any id here, so the one city that waits is the one meant.
        waiting = [city.id for city in realm.cities() if city.fates]
        return commands.DecideFate(waiting[0] if len(waiting) == 1 else self.city_id, self.action)


class SetCityFocus(Action):
    """Have a city's citizens favour one yield."""

    city_id: int
    focus: commands.Focus

    def command(self, realm: Realm) -> commands.Command:
        return commands.SetFocus(self.city_id, self.focus)


class GetDistrictAdvisor(Query):
    """The best tiles for a district, by adjacency."""

    city_id: int
    district_type: Annotated[str, Meta(description="Such as DISTRICT_CAMPUS.")]

    def answer(self, realm: Realm) -> str:
        return _advise(realm, self.city_id, read_item(realm, self.city_id, self.district_type, RULES.districts))


class GetWonderAdvisor(Query):
    """The tiles for a wonder that would cost least in lost yields."""

    city_id: int
    wonder_name: Annotated[str, Meta(description="Such as BUILDING_PYRAMIDS.")]

    def answer(self, realm: Realm) -> str:
        return _advise(realm, self.city_id, read_item(realm, self.city_id, self.wonder_name, RULES.buildings))


def _advise(realm: Realm, city_id: int, item: str) -> str:
    city, entry = realm.city(city_id), RULES.items[item]
    if not isinstance(entry, Placed) or entry.site is None:
        raise Illegal(f"{item} takes no tile. Only districts and wonders do.")
    sites = realm.sites(city.id, item)
    if not sites:
        return f"{city.name} has no tile for {item}, which needs a free tile of the city: {describe_site(entry)}."
    rows = [
        joined(
            realm.grid.label(site.at),
            any(site.adjacency) and f"adjacency {yields(site.adjacency)}",
            f"replaces {describe_tile(tile)}, {yields(site.displaced)}",
        )
        for site in sites
        if (tile := realm.tiles[site.at])
    ]
    obstacle = realm.obstacle(commands.Produce(city.id, item, sites[0].at))
    return lines(f"{item} in {city.name}:", *at_most(_MOST_SITES, rows), obstacle and f"Not now: {obstacle}")


class GetPurchasableTiles(Query):
    """The tiles that a city can buy."""

    city_id: int

    def answer(self, realm: Realm) -> str:
        city = realm.city(self.city_id)
        offers = [(offer, tile) for offer in realm.tile_offers(city.id) if (tile := realm.tiles[offer.at])]
        offers.sort(key=lambda pair: (not pair[1].resource, -int(sum(map(round, pair[0].yields))), pair[0].price))
        rows = [
            f"{realm.grid.label(offer.at)} {offer.price} gold | {describe_tile(tile)}, {yields(offer.yields)}"
            for offer, tile in offers
        ]
        heading = f"For sale around {city.name}, best first. You have {realm.overview().gold} gold."
        return section(heading, at_most(_MOST_TILES, rows)) or f"No tile is for sale around {city.name}."


class PurchaseTile(Action):
    """Buy a tile for a city."""

    city_id: int
    x: int
    y: int

    def command(self, realm: Realm) -> commands.Command:
        return commands.BuyTile(self.city_id, read_place(realm, self.x, self.y))
