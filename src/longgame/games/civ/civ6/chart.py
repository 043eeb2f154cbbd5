"""The map as the player knows it, and the advice that follows from it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import reduce
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct

from longgame.games.civ.api.grid import Grid
from longgame.games.civ.api.tiles import NOBODY, Tile, is_land, is_water
from longgame.games.civ.api.views import CitySite, Sighting, Task
from longgame.games.civ.civ6.bridge import Bridge
from longgame.games.civ.rules.kinds import Yields
from longgame.games.civ.rules.rulebase import Rules

T = TypeVar("T")

_WORTH = Yields(food=2, production=2, gold=0.5, science=1, culture=1, faith=1)
_WATER_WORTH = {"river": 12, "coast": 5, "none": 0}
_RESOURCE_WORTH = {"BONUS": 1, "LUXURY": 5, "STRATEGIC": 4}
_PREFERRED = ("IMPROVEMENT_MINE", "IMPROVEMENT_LUMBER_MILL", "IMPROVEMENT_FARM")


class Cylinder(Grid):
    """A grid whose east edge meets its west."""

    def step(self, place: int, direction: int) -> int | None:
        x, y = self.xy(place)
        middle = self.width // 2
        step = super().step(y * self.width + middle, direction)
        return None if step is None else step - step % self.width + (x + step % self.width - middle) % self.width

    def distance(self, a: int, b: int) -> int:
        across, up = self.diagonals[a] - self.diagonals[b], self.rows[a] - self.rows[b]
        return (
            min(abs(way) + abs(up) + abs(way + up) for way in (across - self.width, across, across + self.width)) >> 1
        )


class Scanner:
    """Asks for what has changed since its last answer, and for everything if an answer may have gone astray."""

    def __init__(self, bridge: Bridge, view: str) -> None:
        self._bridge, self._view = bridge, view
        self._good_for: int | None = None

    def scan(self, kind: type[T]) -> T:
        bridge = self._bridge
        connection, good_for, self._good_for = bridge.connections, self._good_for, None
        answer = bridge.ask(self._view, kind, good_for != connection)
        if bridge.connections != connection:
            answer = bridge.ask(self._view, kind, True)
        self._good_for = bridge.connections
        return answer


class _Scan(Struct):
    changes: list[tuple[int, Tile, Yields]]
    in_sight: set[int]


class Seen(NamedTuple):
    """What the player last saw of each place, and of each foreign city."""

    land: dict[int, tuple[Tile, Yields]]
    cities: dict[int, Sighting]

    def copy(self) -> "Seen":
        return Seen(dict(self.land), dict(self.cities))


class Chart:
    """The game tells the truth about a place under fog, so what was last seen of it is kept here."""

    def __init__(self, bridge: Bridge, grid: Grid, rules: Rules, seen: Seen) -> None:
        self.grid, self.seen, self._rules = grid, seen, rules
        self.tiles: list[Tile | None] = [None] * grid.size
        for place, (tile, _) in seen.land.items():
            self.tiles[place] = tile
        self.in_sight: set[int] = set()
        self._glimpsed: set[int] = set()
        """The places that the game has shown since it was loaded or rejoined."""
        self._is_new = True
        self._scanner = Scanner(bridge, "chart")

    def refresh(self) -> None:
        """A new place under fog was passed since the last scan or, at the first, was explored no one knows when."""
        scan = self._scanner.scan(_Scan)
        self.in_sight = scan.in_sight
        for place, tile, yields in scan.changes:
            if place in scan.in_sight or (self.tiles[place] is None and not self._is_new):
                self._glimpsed.add(place)
                self._draw(place, tile, yields)
            elif self.tiles[place] is None:
                self._draw(place, *_bare(self._rules, tile))
        self._is_new = False

    def _draw(self, place: int, tile: Tile, yields: Yields) -> None:
        self.tiles[place], self.seen.land[place] = tile, (tile, yields)

    def sight(self, cities: Iterable[Sighting]) -> list[Sighting]:
        """The foreign cities as they were last seen, given those that now stand on explored land."""
        now, kept = {city.at: city for city in cities}, self.seen.cities
        for place, city in now.items():
            was_passed = place in self._glimpsed and self.seen.land[place][0].district
            if place in self.in_sight or (place not in kept and was_passed):
                kept[place] = city
        for place in (kept.keys() - now.keys()) & self.in_sight:
            del kept[place]
        return list(kept.values())

    def city_sites(self, rules: Rules, player: int, cities: Sequence[int], barred: Collection[str]) -> list[CitySite]:
        grid = self.grid
        crowded = {place for city in cities for place in grid.within(city, rules.numbers.city_spacing - 1)}
        sites = (
            self._site(rules, place, tile)
            for place, tile in enumerate(self.tiles)
            if tile and is_land(tile) and tile.owner in (NOBODY, player)
            if place not in crowded and tile.feature not in barred
        )
        return sorted(sites, key=lambda site: -site.score)

    def _site(self, rules: Rules, place: int, tile: Tile) -> CitySite:
        free = {near: t for near in self.grid.within(place, 2) if (t := self.tiles[near]) and t.owner == NOBODY}
        yields = reduce(Yields.plus, (self.seen.land[near][1] for near in free), Yields())
        resources = tuple(sorted({near.resource for near in free.values() if near.resource}))
        is_coastal = any(is_water(near) for step in self.grid.neighbours[place] if (near := self.tiles[step]))
        water: Literal["river", "coast", "none"] = "river" if tile.river else "coast" if is_coastal else "none"
        score = sum(amount * worth for amount, worth in zip(yields, _WORTH, strict=True)) + _WATER_WORTH[water]
        score += sum(_RESOURCE_WORTH[rules.resources[resource].kind] for resource in resources)
        return CitySite(place, round(score), water, yields, resources)


def _bare(rules: Rules, tile: Tile) -> tuple[Tile, Yields]:
    """Only what no player can change."""
    yields = Yields(**rules.terrains[tile.terrain].yields)
    if tile.hills:
        yields = yields.plus(Yields(**rules.numbers.hills.yields))
    return Tile(tile.terrain, tile.hills, tile.river), yields


def works_on(rules: Rules, tile: Tile, fitting: Sequence[str], known: Collection[str]) -> Iterator[str]:
    """`fitting` are the improvements that the game allows there."""
    if tile.district or tile.wonder:
        return
    yield from (improvement for improvement in fitting if improvement != tile.improvement)
    if tile.improvement:
        yield "repair" if tile.pillaged else "remove_improvement"
    elif tile.feature and rules.features[tile.feature].removal in known:
        yield "remove_feature"


def task_on(rules: Rules, place: int, tile: Tile, works: Sequence[str], city: str, is_worked: bool) -> Task | None:
    if "repair" in works:
        return Task(place, "repair", "URGENT", 9, city)
    if tile.improvement:
        return None
    if tile.resource and (resource := rules.resources[tile.resource]).improvement in works:
        priority: Literal["URGENT", "HIGH"] = "HIGH" if resource.kind == "BONUS" else "URGENT"
        return Task(place, resource.improvement, priority, 4 + _RESOURCE_WORTH[resource.kind], city)
    best = next((improvement for improvement in _PREFERRED if improvement in works), None)
    return Task(place, best, "NORMAL", 1 + is_worked, city) if best else None
