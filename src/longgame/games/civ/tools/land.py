"""The tools that read the map."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta

from longgame.core.text import counted
from longgame.games.civ.api.grid import DIRECTIONS
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.tiles import CITY_CENTER, NOBODY, Tile, is_land, is_water
from longgame.games.civ.api.views import CitySite, Sighting
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.base import Query
from longgame.games.civ.tools.reading import read_place
from longgame.games.civ.tools.words import (
    Peoples,
    at_most,
    bare,
    joined,
    lines,
    listed,
    name_of,
    section,
    turns,
    yields,
)

_WIDEST_SCAN = 4
_NEARBY = 6
_MOST_ROWS = 20
_FARTHEST_LOOK = 15


class GetMapArea(Query):
    """Tiles around a point as last seen, with yields, cities and units."""

    center_x: int
    center_y: int
    radius: Annotated[int, Meta(description=f"At most {_WIDEST_SCAN}.")] = 2

    def answer(self, realm: Realm) -> str:
        grid, tiles, peoples = realm.grid, realm.tiles, Peoples(realm)
        centre, radius = read_place(realm, self.center_x, self.center_y), max(0, min(self.radius, _WIDEST_SCAN))
        area = grid.within(centre, radius)
        occupants = _occupants(realm, peoples, set(area))
        alike: dict[str, list[str]] = {}
        for place in area:
            tile = tiles[place]
            text = joined(_known_tile(realm, place, tile, peoples), *occupants.get(place, ())) if tile else "unexplored"
            alike.setdefault(text, []).append(grid.label(place))
        steps = ((name, grid.step(centre, direction)) for direction, name in enumerate(DIRECTIONS))
        around = " ".join(f"{name} {grid.label(step)}" for name, step in steps if step is not None)
        heading = f"Within {radius} of {grid.label(centre)}, whose neighbours are {around}:"
        return section(heading, (f"{' '.join(places)} {text}" for text, places in alike.items()))


def describe_tile(tile: Tile) -> str:
    built = tile.wonder or (tile.district if tile.district != CITY_CENTER else None) or tile.improvement
    return joined(
        name_of(tile.terrain).lower(),
        tile.hills and "hills",
        tile.feature and name_of(tile.feature).lower(),
        tile.river and "river",
        tile.road and "road",
        tile.resource and bare(tile.resource),
        built and f"[{name_of(built)}{', pillaged' if tile.pillaged else ''}]",
        tile.fallout and "[FALLOUT]",
        tile.landmark and ("[barbarian camp]" if tile.landmark == "camp" else "[tribal village]"),
        by=" ",
    )


def _known_tile(realm: Realm, place: int, tile: Tile, peoples: Peoples) -> str:
    worth = realm.tile_yields(place)
    owner = "yours" if tile.owner == realm.player else tile.owner != NOBODY and f"of {peoples.name(tile.owner)}"
    return joined(
        describe_tile(tile), any(worth) and yields(worth), owner, not realm.in_sight(place) and "fog", by=", "
    )


def _occupants(realm: Realm, peoples: Peoples, area: set[int]) -> dict[int, list[str]]:
    def everyone() -> Iterator[tuple[int, str]]:
        for city in realm.cities():
            yield city.at, f"your city {city.name} [id:{city.id}]"
        for sighting in realm.foreign_cities():
            if sighting.at in area:
                yield sighting.at, f"city of {peoples.name(sighting.owner)}: {describe_sighting(realm, sighting)}"
        for unit in realm.units():
            yield unit.at, f"your {unit.kind} [id:{unit.id}]"
        for other in realm.foreign_units():
            hostile = "HOSTILE " if other.hostile else ""
            yield other.at, f"{hostile}{other.kind} of {peoples.name(other.owner)} HP:{other.health}"

    found: dict[int, list[str]] = {}
    for place, text in everyone():
        found.setdefault(place, []).append(text)
    return found


def describe_sighting(realm: Realm, city: Sighting) -> str:
    return joined(
        city.name,
        city.original_capital and "(original capital)",
        f"pop {city.population} CS:{city.strength} HP:{city.health}",
        city.walls and f"walls:{city.walls}",
        city.great_works and counted(city.great_works, "great work"),
        city.turn != realm.turn and f"as of turn {city.turn}",
        by=" ",
    )


class GetStrategicMap(Query):
    """How far you have explored from each city, and known camps, villages, foreign cities and unclaimed resources."""

    def answer(self, realm: Realm) -> str:
        grid, peoples = realm.grid, Peoples(realm)
        homes = [(city.name, city.at) for city in realm.cities()] or [(u.kind, u.at) for u in realm.units()[:1]]
        places = [place for _, place in homes]
        landmarks = realm.landmarks()
        foreign: dict[int, list[str]] = {}
        for city in realm.foreign_cities():
            foreign.setdefault(city.owner, []).append(f"{city.name} {grid.label(city.at)}")

        def marked(kind: str) -> list[str]:
            found = sorted((place for place in landmarks if landmarks[place] == kind), key=by_distance)
            return at_most(_MOST_ROWS, list(map(grid.label, found)))

        def by_distance(place: int) -> tuple[int, int]:
            return min((grid.distance(place, home) for home in places), default=0), place

        return lines(
            f"Map {grid.width}x{grid.height} | Explored: {realm.overview().explored_percent}%",
            section(
                "Steps to the nearest unexplored tile in a straight line:",
                (f"{name} {grid.label(place)}: {_frontier(realm, place)}" for name, place in homes),
            ),
            listed("Barbarian camps", marked("camp"), " "),
            listed("Tribal villages", marked("village"), " "),
            *(listed(f"Cities of {peoples.label(owner)}", cities) for owner, cities in foreign.items()),
            _resources(
                "Unclaimed luxury and strategic resources", realm, sorted(_unclaimed(realm), key=by_distance), 3
            ),
        )


def _frontier(realm: Realm, start: int) -> str:
    grid, tiles = realm.grid, realm.tiles
    found = []
    for direction, name in enumerate(DIRECTIONS):
        place = start
        for steps in range(1, _FARTHEST_LOOK + 1):
            if (step := grid.step(place, direction)) is None:
                break
            if tiles[step] is None:
                last = tiles[place]
                found.append(f"{name} {steps}{' (sea)' if last and is_water(last) else ''}")
                break
            place = step
    return ", ".join(found) or f"none within {_FARTHEST_LOOK}"


def _unclaimed(realm: Realm) -> list[int]:
    return [
        place
        for place, tile in enumerate(realm.tiles)
        if tile and tile.resource and tile.owner == NOBODY and RULES.resources[tile.resource].kind != "BONUS"
    ]


def _resources(heading: str, realm: Realm, places: Sequence[int], most: int) -> str:
    """The places by their resource, and at most the first few of each."""
    grouped: dict[str, list[str]] = {}
    for place in places:
        if (tile := realm.tiles[place]) and tile.resource:
            grouped.setdefault(bare(tile.resource), []).append(realm.grid.label(place))
    return listed(heading, (f"{name} {' '.join(at_most(most, at))}" for name, at in grouped.items()), "; ")


class GetEmpireResources(Query):
    """Your stockpiles and luxuries, resources of yours still to improve, and unclaimed ones nearby."""

    def answer(self, realm: Realm) -> str:
        holdings, grid = realm.holdings(), realm.grid
        homes = [city.at for city in realm.cities()]
        owned = [
            (p, tile) for p, tile in enumerate(realm.tiles) if tile and tile.resource and tile.owner == realm.player
        ]
        waiting = [place for place, tile in owned if _lies_idle(tile)]
        nearby = [place for place in _unclaimed(realm) if any(grid.distance(place, home) <= _NEARBY for home in homes)]
        held, mined = holdings.stockpiles, holdings.extraction
        stocks = (
            f"{name} {held.get(name, 0)}/{holdings.stockpile_cap} (+{mined.get(name, 0)}/turn)"
            for name in RULES.resources
            if held.get(name) or mined.get(name)
        )
        luxuries = (
            f"{name} x{copies}" + (f" ({copies - 1} spare)" if copies > 1 else "")
            for name, copies in holdings.luxuries.items()
            if copies > 0
        )
        return lines(
            listed("Stockpiles", stocks) or "Stockpiles: none",
            listed("Luxuries", luxuries) or "Luxuries: none",
            _resources("Yours, in use", realm, [place for place, tile in owned if not _lies_idle(tile)], 2),
            _resources("Yours, UNIMPROVED or pillaged", realm, waiting, 6),
            _resources(f"Unclaimed within {_NEARBY} of a city", realm, nearby, 3),
        )


def _lies_idle(tile: Tile) -> bool:
    return tile.pillaged or not (tile.improvement or tile.district or tile.wonder)


class GetSettleAdvisor(Query):
    """The five best city sites near a settler."""

    unit_id: int

    def answer(self, realm: Realm) -> str:
        unit, grid = realm.unit(self.unit_id), realm.grid
        sites = realm.city_sites()
        rows = []
        for site in _distinct(realm, [site for site in sites if grid.distance(site.at, unit.at) <= _NEARBY], 5, 2):
            way = None if site.at == unit.at else realm.way(unit.id, site.at)
            journey = "here" if site.at == unit.at else f"{turns(way.turns)} away" if way else "no known path"
            rows.append(joined(_site(realm, site), journey))
        here = next((site for site in sites if site.at == unit.at), None)
        return lines(
            f"Where it stands: {_site(realm, here) if here else f'{grid.label(unit.at)} cannot take a city.'}",
            section("Best sites (yields within 2 tiles):", rows)
            or f"No known site within {_NEARBY} tiles. Try get_global_settle_advisor.",
        )


class GetGlobalSettleAdvisor(Query):
    """The ten best city sites on all explored land."""

    def answer(self, realm: Realm) -> str:
        grid, homes = realm.grid, [city.at for city in realm.cities()]
        rows = (
            joined(_site(realm, site), homes and f"{min(grid.distance(site.at, home) for home in homes)} from a city")
            for site in _distinct(realm, realm.city_sites(), 10, RULES.numbers.city_spacing)
        )
        return section("Best sites (yields within 2 tiles):", rows) or "No known site can take a city. Explore."


def _distinct(realm: Realm, sites: Sequence[CitySite], most: int, spacing: int) -> list[CitySite]:
    """The best sites, leaving out the lesser neighbours of each, which would be the same advice again."""
    chosen: list[CitySite] = []
    for site in sites:
        if all(realm.grid.distance(site.at, other.at) >= spacing for other in chosen):
            chosen.append(site)
            if len(chosen) == most:
                break
    return chosen


def _site(realm: Realm, site: CitySite) -> str:
    water = "no water" if site.water == "none" else site.water
    resources = " ".join(map(bare, site.resources))
    return joined(f"{realm.grid.label(site.at)} score {site.score}", water, yields(site.yields), resources)


class GetBuilderTasks(Query):
    """Tiles worth improving, most valuable first, with the nearest builder."""

    def answer(self, realm: Realm) -> str:
        grid, tasks = realm.grid, realm.tasks()
        builders = [unit for unit in realm.units() if unit.kind == "UNIT_BUILDER"]
        rows = []
        for task in tasks[:_MOST_ROWS]:
            tile = realm.tiles[task.at]
            note = tile and joined(tile.resource and bare(tile.resource), not is_land(tile) and "at sea", by=" ")
            row = joined(task.priority, grid.label(task.at), task.what, note, f"in {task.city}", by=" ")
            if builders:
                distance, builder = min((grid.distance(unit.at, task.at), unit.id) for unit in builders)
                row += f" | builder [id:{builder}] {distance} away"
            rows.append(row)
        shown = f", the best {_MOST_ROWS} shown" if len(tasks) > _MOST_ROWS else ""
        return lines(f"{counted(len(tasks), 'task')}{shown} | {counted(len(builders), 'builder')}", *rows)
