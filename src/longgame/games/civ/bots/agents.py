"""The bot's spies, rock bands and nuclear weapons: what it sends into rivals' cities."""

from collections.abc import Iterator

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.views import OwnUnit, Sighting, Victory
from longgame.games.civ.bots.legal import first_legal
from longgame.games.civ.bots.outlook import ROLES, Outlook
from longgame.games.civ.rules import RULES

BAND = "UNIT_ROCK_BAND"
_COUNTERS: dict[Victory, str] = {"culture": "MISSION_GREAT_WORK_HEIST", "science": "MISSION_DISRUPT_ROCKETRY"}
_ROUTINE = ("MISSION_SIPHON_FUNDS", "MISSION_STEAL_TECH_BOOST")
_CITIES_TRIED = 3
_WORTH_A_WEAPON = 8
"""The fewest citizens of a city that it would strike."""


def dispatch(outlook: Outlook) -> Iterator[c.Command]:
    realm = outlook.realm
    for unit in outlook.units:
        if ROLES[unit.kind] == "spy" and (unit.idle or _is_wasted_on_guard(outlook, unit)):
            yield from first_legal(realm, _missions(outlook, unit))
        elif ROLES[unit.kind] == "band" and unit.idle:
            yield from first_legal(realm, (c.Perform(unit.id, city.at) for city in _stages(outlook, unit)))
    if outlook.ambition == "culture" and outlook.overview.faith >= RULES.units[BAND].cost:
        yield from first_legal(realm, [c.Purchase(outlook.cities[0].id, BAND, "faith")])
    if outlook.at_war:
        yield from first_legal(realm, _strikes(outlook))


def _is_wasted_on_guard(outlook: Outlook, spy: OwnUnit) -> bool:
    at_home = spy.destination is None and any(city.at == spy.at for city in outlook.cities)
    return at_home and outlook.turn % 10 == 0


def _missions(outlook: Outlook, spy: OwnUnit) -> Iterator[c.Command]:
    """Against whoever is about to win, or else for profit against those who are no friends, or else on guard."""
    wanted = [(_COUNTERS[race], [rival.player]) for race, rival in outlook.dangers.items() if race in _COUNTERS]
    strangers = [
        player for player, rival in outlook.rivals.items() if not rival.friends_until and rival.standing.playing
    ]
    wanted.append((_ROUTINE[spy.id % len(_ROUTINE)], strangers))
    for mission, owners in wanted:
        cities = [city for city in outlook.foreign_cities if city.owner in owners]
        cities = [city for city in cities if mission in outlook.realm.missions(spy.id, city.at)]
        if cities:
            yield c.SendSpy(spy.id, cities[(spy.id + outlook.turn // 20) % len(cities)].at, mission)
    yield c.SendSpy(spy.id, outlook.cities[0].at, "MISSION_COUNTERSPY")


def _stages(outlook: Outlook, band: OwnUnit) -> list[Sighting]:
    def drawback(city: Sighting) -> int:
        return outlook.grid.distance(band.at, city.at) - 8 * ("DISTRICT_THEATER" in city.districts)

    hosts = (
        city for city in outlook.foreign_cities if city.owner in outlook.rivals and city.owner not in outlook.enemies
    )
    return sorted(hosts, key=drawback)[:_CITIES_TRIED]


def _strikes(outlook: Outlook) -> Iterator[c.Command]:
    """On an enemy's largest cities, away from the bot's own army, and only if it is about to win or is the stronger."""
    arsenal = outlook.realm.arsenal()
    if not (arsenal.weapons and arsenal.launchers):
        return
    feared = [rival.player for rival in outlook.dangers.values()]
    feared += [
        player for player, rival in outlook.rivals.items() if rival.standing.military > outlook.overview.military
    ]
    cities = (city for city in outlook.foreign_cities if city.owner in feared and city.population >= _WORTH_A_WEAPON)
    for city in sorted(cities, key=lambda city: -city.population):
        if all(outlook.grid.distance(unit.at, city.at) > 2 for unit in outlook.soldiers):
            yield from (each.aimed_at(city.at, weapon) for each in arsenal.launchers for weapon in arsenal.weapons)
