"""How the bot spends faith on spreading its religion and on keeping another out."""

from collections import Counter
from collections.abc import Iterator

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.views import OwnCity, OwnUnit
from longgame.games.civ.bots.court import best_belief
from longgame.games.civ.bots.legal import first_legal
from longgame.games.civ.bots.outlook import ROLES, Outlook
from longgame.games.civ.rules import RULES

MISSIONARY, APOSTLE, INQUISITOR = "UNIT_MISSIONARY", "UNIT_APOSTLE", "UNIT_INQUISITOR"
_CHEAPEST = RULES.quick(RULES.units[MISSIONARY].cost * RULES.numbers.price["faith"])
_MOST_ABROAD, _MOST_AT_HOME = 10, 2
_CITIES_TRIED = 3
_PATIENCE = 15


def minister(outlook: Outlook) -> Iterator[c.Command]:
    for unit in outlook.units:
        if ROLES[unit.kind] == "cleric":
            yield from _serve(outlook, unit)
    if outlook.overview.faith >= _CHEAPEST and outlook.turn % 2:
        yield from _ordain(outlook)


def _strayed(outlook: Outlook) -> list[OwnCity]:
    """A founder minds every city of its own that is not of its religion. Others mind only one that is about to win."""
    if ours := outlook.own.religion:
        return [city for city in outlook.cities if city.religion != ours]
    rival = outlook.dangers.get("religious")
    return [city for city in outlook.cities if rival and city.religion == rival.religion]


def _ordain(outlook: Outlook) -> Iterator[c.Command]:
    ours, clerics, zealous = outlook.own.religion, outlook.roles["cleric"], outlook.ambition == "religious"
    faithful = [city for city in outlook.cities if ours and city.religion == ours]
    wishes: list[tuple[str, list[OwnCity]]] = []
    if (rival := outlook.dangers.get("religious")) and clerics < 2 * _MOST_AT_HOME:
        if any(city.religion == rival.religion for city in outlook.cities):
            others = [city for city in outlook.cities if city.religion not in (None, rival.religion)]
            wishes += [(INQUISITOR, outlook.cities), (MISSIONARY, faithful or others)]
    elif zealous and clerics < _MOST_ABROAD:
        has_temple = any("BUILDING_TEMPLE" in city.buildings for city in faithful)
        wishes.append((APOSTLE if has_temple and outlook.turn % 4 == 1 else MISSIONARY, faithful))
    elif clerics < 1 and any(city.religion is None for city in _strayed(outlook)):
        wishes.append((MISSIONARY, faithful))
    shops = ((kind, city) for kind, cities in wishes for city in cities if "BUILDING_SHRINE" in city.buildings)
    yield from first_legal(outlook.realm, (c.Purchase(city.id, kind, "faith") for kind, city in shops))


def _serve(outlook: Outlook, unit: OwnUnit) -> Iterator[c.Command]:
    realm = outlook.realm
    if realm.obstacle(c.Hold(unit.id, "skip")):
        return
    for place in realm.targets(unit.id) if unit.can_attack else ():
        fight = realm.forecast(unit.id, place)
        if fight.damage_dealt > fight.damage_taken or not fight.defender_health:
            yield c.Attack(unit.id, place)
            return
    if not unit.idle and not (unit.order == "explore" and outlook.turn % 4 == 0):
        return
    belief = best_belief(outlook, "ENHANCER") if unit.kind == APOSTLE else None
    ideas: list[c.Command] = [c.Evangelize(unit.id, belief)] if belief else []
    ideas += [c.Preach(unit.id, place) for place in _fields(outlook, unit)[:_CITIES_TRIED]]
    if outlook.ambition == "religious" and unit.kind != INQUISITOR and not unit.order and outlook.turn % _PATIENCE:
        ideas.append(c.Automate(unit.id))
    if not unit.order and outlook.turn % _PATIENCE == 0:
        ideas.append(c.Disband(unit.id))
    yield from first_legal(realm, ideas)


def _fields(outlook: Outlook, unit: OwnUnit) -> list[int]:
    """Where it could preach, best first. Abroad that is in the small, near cities of those not yet won over."""
    bound = Counter(other.destination for other in outlook.realm.units() if other.order == "preach")
    home = [city for city in _strayed(outlook) if city.religion != unit.identity and not bound[city.at]]
    costs = {city.at: 0.0 for city in home if city.religion or unit.kind != INQUISITOR}
    if outlook.ambition == "religious" and unit.kind != INQUISITOR:
        unwon = {rival.player for rival in outlook.prospects[1:] if rival.follows != unit.identity}
        for city in outlook.foreign_cities:
            # What was seen long ago may have been undone since.
            doubt = city.religion != unit.identity or outlook.turn - city.turn > 25
            if city.owner in unwon and doubt and city.owner not in outlook.enemies:
                costs[city.at] = 10 + city.population + 8 * bound[city.at] + 15 * (city.religion == unit.identity)
    return sorted(costs, key=lambda place: costs[place] + outlook.grid.distance(unit.at, place))
