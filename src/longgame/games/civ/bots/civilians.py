"""Orders for the bot's settlers, builders, traders and scouts."""

from collections.abc import Iterator

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.views import OwnUnit
from longgame.games.civ.bots.appraisal import worth_of_yields
from longgame.games.civ.bots.legal import first_legal
from longgame.games.civ.bots.outlook import ROLES, Outlook

_TOO_CLOSE = 3
_SITES_TRIED = 5
_SETTLERS_PATIENCE = 25


def command_civilians(outlook: Outlook) -> Iterator[c.Command]:
    for unit in outlook.units:
        role = ROLES[unit.kind]
        if role == "settler":
            yield from _settle(outlook, unit)
        elif not unit.idle:
            continue
        elif role == "builder":
            yield c.Automate(unit.id)
        elif role == "trader":
            yield from _trade(outlook, unit)
        elif role in ("scout", "ship", "support"):
            # An explorer that has just found nothing new to reach is idle again at once.
            spent = any(notice.kind == "order_ended" and notice.unit == unit.id for notice in outlook.realm.news())
            yield c.Disband(unit.id) if spent or role == "support" else c.Automate(unit.id)


def _settle(outlook: Outlook, settler: OwnUnit) -> Iterator[c.Command]:
    realm, grid = outlook.realm, outlook.grid
    if not outlook.cities:
        nearest = sorted(realm.city_sites(), key=lambda site: grid.distance(site.at, settler.at))
        yield from first_legal(outlook.realm, [c.FoundCity(settler.id, site.at) for site in nearest[:_SITES_TRIED]])
        return
    raiders = [unit.at for unit in outlook.hostiles if grid.distance(unit.at, settler.at) <= _TOO_CLOSE]
    if raiders and settler.destination != settler.at:
        if realm.obstacle(c.FoundCity(settler.id)):
            yield from _flee(outlook, settler, raiders)
        else:
            yield c.FoundCity(settler.id)
    elif settler.order != "found_city":
        sites = sorted(outlook.colonies, key=lambda site: 8 * grid.distance(site.at, settler.at) - site.score)
        yield from first_legal(outlook.realm, [c.FoundCity(settler.id, site.at) for site in sites[:_SITES_TRIED]])
        if not sites and outlook.turn % _SETTLERS_PATIENCE == 0:
            yield c.Disband(settler.id)
        del outlook.colonies
        outlook.units = realm.units()


def _flee(outlook: Outlook, unit: OwnUnit, raiders: list[int]) -> Iterator[c.Command]:
    shelters = {soldier.at for soldier in outlook.soldiers} | {city.at for city in outlook.cities}

    def safety(place: int) -> int:
        nearest = min(outlook.grid.distance(place, raider) for raider in raiders)
        return 10 * (place in shelters) + 2 * nearest - outlook.from_home(place)

    place = max(outlook.realm.reach(unit.id), key=safety, default=unit.at)
    if place != unit.at:
        yield c.Move(unit.id, place)
    elif unit.order:
        yield c.Hold(unit.id, "skip")


def _trade(outlook: Outlook, trader: OwnUnit) -> Iterator[c.Command]:
    offers = sorted(outlook.realm.route_offers(trader.id), key=lambda route: -worth_of_yields(outlook, route.yields))
    routes: list[c.Command] = [c.StartRoute(trader.id, route.to) for route in offers[:1]]
    yield from first_legal(outlook.realm, routes or [c.MoveTrader(trader.id, city.at) for city in outlook.cities])
