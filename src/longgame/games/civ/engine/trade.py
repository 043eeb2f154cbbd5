"""Trade routes, and the roads that they lay."""

from collections.abc import Callable

from longgame.core.errors import Illegal
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.tiles import is_land
from longgame.games.civ.engine.paths import Passage
from longgame.games.civ.engine.production import route_capacity
from longgame.games.civ.engine.state import Deed, Link, Unit
from longgame.games.civ.engine.units import require_moves
from longgame.games.civ.engine.world import TRADER, World
from longgame.games.civ.rules import RULES


def offers(world: World, trader: Unit) -> dict[int, Link]:
    """The routes open to a trader: to any known city in reach that is not an enemy's, nor served from here already."""
    if trader.kind != TRADER:
        raise Illegal(f"{trader.kind} is not a trader.")
    empire, numbers = world.empires[trader.owner], RULES.numbers
    served = [
        unit.link.to for unit in empire.units.values() if unit.link and unit.at == trader.at and unit is not trader
    ]
    foreign = filter(None, (world.known_city(empire, at) for at in empire.sightings))
    return {
        city.at: Link(city.at, city.name, city.owner, city.districts, numbers.route_turns)
        for city in (*map(world.sighting, empire.cities.values()), *foreign)
        if 0 < world.grid.distance(trader.at, city.at) <= numbers.route_reach
        if city.at not in served and not world.at_war(empire.id, city.owner)
    }


def require_free(trader: Unit) -> None:
    if trader.link and trader.link.turns_left > 0:
        raise Illegal(f"The trader is on its route to {trader.link.name} for {trader.link.turns_left} more turns.")


def start_route(world: World, trader: Unit, to: int) -> Deed:
    links, empire = offers(world, trader), world.empires[trader.owner]
    require_free(trader)
    if to not in links:
        listed = ", ".join(f"{link.name} {world.grid.label(at)}" for at, link in links.items()) or "none"
        raise Illegal(f"No route can go to {world.grid.label(to)}. The trader can go to: {listed}.")
    running = sum(1 for unit in empire.units.values() if unit.link and unit is not trader)
    if running >= route_capacity(world, empire):
        raise Illegal(f"All {running} routes that you have room for are running. Markets and lighthouses add more.")
    require_moves(trader)

    def deed() -> None:
        trader.rest_orders()
        trader.order, trader.link, trader.moves = "route", links[to], 0
        world.books[empire.id].city_changed(world.cities[trader.at])
        empire.tally("ROUTES_STARTED")
        _lay_road(world, trader, to)
        world.tell(empire.id, Notice("route_started", at=to, unit=trader.id, city=links[to].name))

    return deed


def _lay_road(world: World, trader: Unit, to: int) -> None:
    known = world.charts[trader.owner].tiles
    for place in Passage(world, trader).find(to) or ():
        tile = world.tiles[place]
        if known[place] and is_land(tile) and not tile.road:
            world.change_tile(place, road=True)


def travel(world: World, trader: Unit, link: Link) -> None:
    """A turn on the road. At the end the trader may be sent elsewhere, and otherwise goes round again."""
    city = world.cities.get(link.to)
    if city is None or city.owner != link.owner:
        end_route(world, trader)
        return
    link.turns_left = max(0, link.turns_left - 1)
    if world.sees(trader.owner, link.to) and link.districts != tuple(city.districts):
        link.districts = tuple(city.districts)
        world.books[trader.owner].city_changed(world.cities[trader.at])


def end_route(world: World, trader: Unit) -> None:
    if trader.link:
        world.tell(trader.owner, Notice("route_ended", at=trader.at, unit=trader.id, city=trader.link.name))
        trader.link = trader.order = None
        world.books[trader.owner].city_changed(world.cities[trader.at])


def end_routes(world: World, which: Callable[[Unit, Link], bool]) -> None:
    for empire in world.civs:
        for unit in empire.units.values():
            if unit.link and which(unit, unit.link):
                end_route(world, unit)
