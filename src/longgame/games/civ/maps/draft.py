"""A map while it is being drawn.

Every step keeps to arithmetic that all platforms round alike: no trigonometry, and no `sum` of floats.
"""

from collections.abc import Callable, Iterable
from random import Random

from msgspec.structs import replace

from longgame.games.civ.api.grid import Grid
from longgame.games.civ.api.tiles import Tile, is_land

OCEAN, COAST, MOUNTAIN = "TERRAIN_OCEAN", "TERRAIN_COAST", "TERRAIN_MOUNTAIN"
GRASS, PLAINS, DESERT, TUNDRA, SNOW = (f"TERRAIN_{name}" for name in ("GRASS", "PLAINS", "DESERT", "TUNDRA", "SNOW"))
ROW_HEIGHT = 0.866


class Draft:
    """On a symmetric map each place has `twins`, itself among them, and what is painted on one is painted on all."""

    def __init__(self, grid: Grid, random: Random) -> None:
        self.grid, self.random = grid, random
        self.places = range(grid.size)
        self.tiles = [Tile(OCEAN)] * grid.size
        self.twins: list[tuple[int, ...]] = [(place,) for place in self.places]
        self.points = [(x + y % 2 / 2, y * ROW_HEIGHT) for x, y in map(grid.xy, self.places)]

    def paint(self, place: int, **changes: object) -> None:
        for twin in self.twins[place]:
            self.tiles[twin] = replace(self.tiles[twin], **changes)

    def where(self, test: Callable[[Tile], bool]) -> list[int]:
        return [place for place, tile in enumerate(self.tiles) if test(tile)]

    def around(self, place: int, radius: int = 1) -> list[Tile]:
        return [self.tiles[near] for near in self.grid.within(place, radius)[1:]]

    def distinct(self, places: Iterable[int]) -> list[int]:
        """The first of each set of twins."""
        firsts: dict[int, int] = {}
        for place in places:
            firsts.setdefault(min(self.twins[place]), place)
        return list(firsts.values())

    def shuffled(self, places: Iterable[int]) -> list[int]:
        order = list(places)
        self.random.shuffle(order)
        return order

    def noise(self, *wavelengths: float) -> list[float]:
        """A smooth field between 0 and 1. Each wavelength, in tiles, counts in proportion to its length."""
        field, total = [0.0] * self.grid.size, 0.0
        for wavelength in wavelengths:
            field = [value + wavelength * more for value, more in zip(field, self._wave(wavelength), strict=True)]
            total += wavelength
        return [field[min(twins)] / total for twins in self.twins]

    def _wave(self, length: float) -> list[float]:
        roll = self.random.random
        columns, rows = int(self.grid.width / length) + 3, int(self.grid.height / length) + 3
        knots = [roll() for _ in range(columns * rows)]
        shift_x, shift_y = roll(), roll()
        wave = []
        for x, y in self.points:
            (column, u), (row, v) = divmod(x / length + shift_x, 1), divmod(y / length + shift_y, 1)
            u, v, knot = u * u * (3 - 2 * u), v * v * (3 - 2 * v), int(row * columns + column)
            south = knots[knot] * (1 - u) + knots[knot + 1] * u
            north = knots[knot + columns] * (1 - u) + knots[knot + columns + 1] * u
            wave.append(south * (1 - v) + north * v)
        return wave

    def flood(self, sources: Iterable[int], passable: Callable[[Tile], bool] = is_land) -> dict[int, int]:
        """The steps from the nearest source to each place that can be reached, nearest first."""
        steps = dict.fromkeys(sources, 0)
        queue = list(steps)
        for place in queue:
            for near in self.grid.neighbours[place]:
                if near not in steps and passable(self.tiles[near]):
                    steps[near] = steps[place] + 1
                    queue.append(near)
        return steps

    def pieces(self, test: Callable[[Tile], bool]) -> list[list[int]]:
        """The connected bodies of such tiles, largest first."""
        found: list[list[int]] = []
        seen: set[int] = set()
        for place in self.where(test):
            if place not in seen:
                found.append(list(self.flood([place], test)))
                seen.update(found[-1])
        return sorted(found, key=len, reverse=True)


def highest(places: list[int], field: list[float], share: float) -> list[int]:
    """The share of the places where the field is highest. Twins stay together, since they tie."""
    if not places:
        return []
    bar = sorted(field[place] for place in places)[int((len(places) - 1) * (1 - share))]
    return [place for place in places if field[place] > bar]
