"""What the bot's cities build and buy."""

from collections.abc import Iterator

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.views import BuildOption, OwnCity
from longgame.games.civ.bots.appraisal import worth_of_effects, worth_of_gifts, worth_of_yields
from longgame.games.civ.bots.legal import produce
from longgame.games.civ.bots.outlook import ARMY, ROLES, Outlook, Role, might
from longgame.games.civ.rules import RULES, kinds

# An item's priority is its worth a turn for each hundred of its cost. A library has about 5.
_PRESSING, _SETTLING, _USEFUL = 40.0, 14.0, 8.0
_WORTH_BUYING = 2.0
_PETTY_CASH, _RICH = 100, 1500
_MOST_CITIES = 7
_SCOUT_EVERY, _KNOWN_ENOUGH = 35, 45
_SPACEPORTS = 2
_LONGEST_WONDER = 22
_WONDER_TOURISM = 6
_WAY_TO_A_TEMPLE = ("DISTRICT_HOLY_SITE", "BUILDING_SHRINE", "BUILDING_TEMPLE")
_NUCLEAR = ("PROJECT_MANHATTAN_PROJECT", "PROJECT_BUILD_NUCLEAR_DEVICE", "BUILDING_MISSILE_SILO")
_FOLLOW_ON = 0.6
"""The share of the worth of its buildings that a district is credited with."""
_ARMY_MIX: dict[Role, tuple[float, float]] = {"line": (0.45, 0.4), "ranged": (0.55, 0.25), "siege": (0, 0.35)}
"""Each role's share of an army at home, and of one on campaign."""


def run_city(outlook: Outlook, city: OwnCity) -> Iterator[c.Command]:
    """Choose when the queue is empty or stuck, or when the enemy is at the gates and the city is not arming."""
    making = city.queue[0] if city.queue else None
    if making and making.progress < making.cost:
        arming = "MILITARY" in RULES.item_tags[making.item] or making.item in RULES.walls
        if arming or (making.turns or 99) <= 2 or not (outlook.is_beset(city) or city in outlook.menaced):
            return
    options = [option for option in outlook.realm.build_options(city.id) if option.buildable and not option.obstacle]
    champions = _champions(options)
    best = max(options, key=lambda option: priority(outlook, city, option, champions))
    if not making or best.item != making.item:
        _count(outlook, best.item)
        yield produce(outlook.realm, city.id, best.item)


def _count(outlook: Outlook, item: str) -> None:
    outlook.begun.append(item)
    if item in RULES.units:
        outlook.roles[ROLES[item]] += 1


def _champions(options: list[BuildOption]) -> list[str]:
    """The best soldier on offer in each role."""
    peers: dict[Role, list[str]] = {}
    for option in options:
        if (role := ROLES.get(option.item)) and role in ARMY:
            peers.setdefault(role, []).append(option.item)
    return [max(each, key=lambda kind: might(kind) + 3 * bool(RULES.units[kind].civ)) for each in peers.values()]


def priority(outlook: Outlook, city: OwnCity, option: BuildOption, champions: list[str]) -> float:
    item = RULES.items[option.item]
    if isinstance(item, kinds.UnitKind):
        return _unit_priority(outlook, city, option, champions)
    if item.id in _NUCLEAR:
        return _USEFUL * (item.id not in outlook.begun and _wants_weapons(outlook, item.id))
    if RULES.is_space_project(item.id) and isinstance(item, kinds.Project):
        racing = "science" in outlook.overview.victories and not (item.once and item.id in outlook.begun)
        return _PRESSING * racing
    if item.id == "DISTRICT_SPACEPORT":
        return _PRESSING * _suits_spaceport(outlook, city)
    if item.id in RULES.walls and (outlook.is_beset(city) or city in outlook.menaced) and not city.full_walls:
        return _PRESSING + 1
    if _answers_a_danger(outlook, item):
        return _SETTLING + 3 if isinstance(item, kinds.Placed) else _USEFUL
    if isinstance(item, kinds.Project):
        return 0.02 * worth_of_yields(outlook, kinds.Yields(**item.converts))
    worth = _worth(outlook, city, item, option)
    return 100 * worth / max(20, option.cost - option.progress)


def _answers_a_danger(outlook: Outlook, item: kinds.Item) -> bool:
    """Festivals keep its tourists at home, and one temple lets it buy inquisitors."""
    if item.id == "PROJECT_ENHANCE_DISTRICT_THEATER":
        return "culture" in outlook.dangers
    if item.id not in _WAY_TO_A_TEMPLE or "religious" not in outlook.dangers:
        return False
    built = (name for city in outlook.cities for name in (*city.districts, *city.buildings))
    return item.id not in (*built, *outlook.begun)


def _worth(outlook: Outlook, city: OwnCity, item: kinds.Item, option: BuildOption) -> float:
    worth = worth_of_effects(outlook, item.effects, [city]) - item.upkeep * outlook.weights["gold"]
    if isinstance(item, kinds.Building):
        if item.site and (item.id in outlook.begun or (option.turns or 99) > _LONGEST_WONDER):
            return 0
        worth += worth_of_effects(outlook, item.empire, outlook.cities) + worth_of_gifts(item.grants)
        return worth + bool(item.site) * (1 + _WONDER_TOURISM * outlook.weights["tourism"])
    site = outlook.realm.sites(city.id, item.id)[0]
    inside = [entry for entry in RULES.buildings.values() if entry.district == RULES.base[item.id] and not entry.civ]
    for building in inside[:2]:
        following = worth_of_effects(outlook, (*building.effects, *building.empire), [city])
        worth += _FOLLOW_ON * following
    return worth + worth_of_yields(outlook, site.adjacency) + bool(item.civ)


def _wants_weapons(outlook: Outlook, item: str) -> bool:
    """At war with one who is about to win, it builds one device at a time, and one silo to launch it from."""
    if not any(map(outlook.fears, outlook.enemies)) or not outlook.realm.holdings().stockpiles.get("RESOURCE_URANIUM"):
        return False
    arsenal = outlook.realm.arsenal()
    return bool(arsenal.weapons) and not arsenal.launchers if item in RULES.buildings else not arsenal.weapons


def _suits_spaceport(outlook: Outlook, city: OwnCity) -> bool:
    built = sum("DISTRICT_SPACEPORT" in other.districts for other in outlook.cities)
    busier = sum(other.yields.production > city.yields.production for other in outlook.cities)
    wanted = built + outlook.begun.count("DISTRICT_SPACEPORT") < _SPACEPORTS
    return wanted and busier < _SPACEPORTS and "science" in outlook.overview.victories


def _unit_priority(outlook: Outlook, city: OwnCity, option: BuildOption, champions: list[str]) -> float:
    role, have, cities = ROLES[option.item], outlook.roles, len(outlook.cities)
    if role in ARMY:
        return _soldier_priority(outlook, city, role) if option.item in champions else 0
    if role == "settler":
        room = cities + have[role] < _MOST_CITIES and have[role] < min(3, 1 + cities // 2)
        worthwhile = room and outlook.turn < outlook.overview.turns * 0.6 and (option.turns or 99) <= 22
        return _SETTLING * (worthwhile and not outlook.threats_to(city) and outlook.can_colonize(city))
    if role == "builder":
        work = sum(task.value >= 16 for task in outlook.tasks)
        return min(_USEFUL * 1.5, 2.5 * (work - 3 * have[role])) if have[role] <= cities // 2 else 0
    if role == "trader":
        return _USEFUL * (cities > 1 and have[role] < outlook.realm.trade().capacity)
    if role == "spy":
        return (
            _USEFUL
            / 2
            * (
                have[role] < min(outlook.realm.espionage().capacity, 1 + 2 * bool(outlook.dangers))
                and not outlook.is_poor
            )
        )
    if role == "scout":
        # Scouts die, or find the way closed, so another sets out now and then while much is unknown.
        is_due = outlook.turn % _SCOUT_EVERY < 12 and outlook.overview.explored_percent < _KNOWN_ENOUGH
        return (_SETTLING + 1) * (is_due and not have[role])
    return _USEFUL / 2 * (role == "aircraft" and outlook.at_war and have[role] < 3 and not outlook.is_poor)


def _soldier_priority(outlook: Outlook, city: OwnCity, role: Role) -> float:
    campaigning = outlook.objective is not None
    size, wanted = sum(outlook.roles[each] for each in ARMY), outlook.army_wanted
    lack = _ARMY_MIX[role][campaigning] * (size + 1) - outlook.roles[role]
    if outlook.is_beset(city):
        return _PRESSING + (role == "ranged") / 2 - (role == "siege") * 20
    if size >= wanted or outlook.is_poor:
        # An army that is all of the wrong kind takes no city.
        return _USEFUL * (campaigning and lack >= 2 and not outlook.is_poor)
    if city in outlook.menaced:
        return _SETTLING + 2 + (role == "ranged")
    urgency = _SETTLING + 1 if size <= len(outlook.cities) // 2 + 1 and outlook.turn > 8 else _USEFUL
    return (urgency if outlook.at_war or size < len(outlook.cities) + 1 else _USEFUL / 2) + min(2, lack)


def spend(outlook: Outlook) -> Iterator[c.Command]:
    """Buy for a city under attack, or else for the next in rotation; and for more of them the fuller the treasury."""
    cities, overview = outlook.cities, outlook.overview
    if overview.gold < _PETTY_CASH + outlook.reserve * (not outlook.invaders) and (
        overview.faith < _PETTY_CASH or outlook.turn % 3
    ):
        return
    rota = [cities[(outlook.turn + 3 * step) % len(cities)] for step in range(min(3, 1 + overview.gold // _RICH))]
    beset = [city for city in cities if outlook.is_beset(city)]
    for city in beset[:1] or rota:
        yield from _shop(outlook, city, 0 if beset else outlook.reserve)


def _shop(outlook: Outlook, city: OwnCity, reserve: int) -> Iterator[c.Command]:
    realm, overview = outlook.realm, outlook.realm.overview()
    funds: dict[c.Currency, int] = {"gold": overview.gold - reserve, "faith": overview.faith}
    if outlook.needs_faith:
        funds["faith"] = 0
    options = [option for option in realm.build_options(city.id, for_sale=True) if not option.obstacle]
    making = [build.item for build in realm.city(city.id).queue]
    champions = _champions(options)
    offers = [
        (priority(outlook, city, option, champions), option.item, currency)
        for option in options
        for currency, price in option.prices.items()
        if price <= funds[currency] and (option.item not in making or option.item in RULES.units)
    ]
    if offers and max(offers)[0] >= (_WORTH_BUYING if funds["gold"] < _RICH else 0.3):
        _, item, currency = max(offers)
        _count(outlook, item)
        yield c.Purchase(city.id, item, currency)
    elif funds["gold"] >= _PETTY_CASH:
        for offer in realm.tile_offers(city.id):
            tile = realm.tiles[offer.at]
            if (
                tile
                and tile.resource
                and RULES.resources[tile.resource].kind != "BONUS"
                and offer.price <= funds["gold"]
            ):
                yield c.BuyTile(city.id, offer.at)
                return
