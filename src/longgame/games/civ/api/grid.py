"""The hex grid. A place is one integer, `y * width + x`; y grows to the north, and odd rows sit half a tile east."""

from functools import cache
from typing import Any

DIRECTIONS = ("NE", "E", "SE", "SW", "W", "NW")
_STEPS = (
    ((0, 1), (1, 0), (0, -1), (-1, -1), (-1, 0), (-1, 1)),
    ((1, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (0, 1)),
)


class Grid:
    """Use `grid_of`, so that the tables of a size are built once."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.size = width, height, width * height
        places = range(self.size)
        self.rows = [place // width for place in places]
        self.diagonals = [place % width - place // width // 2 for place in places]
        steps = ([self.step(place, direction) for direction in range(6)] for place in places)
        self.neighbours = [tuple(step for step in around if step is not None) for around in steps]
        self._discs: dict[int, tuple[int, ...]] = {}
        self._fringes: dict[tuple[int, int, int], tuple[int, ...]] = {}

    def at(self, x: int, y: int) -> int | None:
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else None

    def xy(self, place: int) -> tuple[int, int]:
        return place % self.width, place // self.width

    def label(self, place: int) -> str:
        return f"({place % self.width},{place // self.width})"

    def step(self, place: int, direction: int) -> int | None:
        x, y = self.xy(place)
        east, north = _STEPS[y % 2][direction]
        return self.at(x + east, y + north)

    def distance(self, a: int, b: int) -> int:
        across, up = self.diagonals[a] - self.diagonals[b], self.rows[a] - self.rows[b]
        return (abs(across) + abs(up) + abs(across + up)) >> 1

    def within(self, place: int, radius: int) -> tuple[int, ...]:
        """The places at most `radius` away, nearest first."""
        key = radius * self.size + place
        disc = self._discs.get(key)
        if disc is None:
            inner = self.within(place, radius - 1) if radius else ()
            around = [step for near in inner for step in self.neighbours[near]]
            disc = self._discs[key] = tuple(dict.fromkeys((place, *inner, *around)))
        return disc

    def fringe(self, place: int, other: int, radius: int) -> tuple[int, ...]:
        """The places within `radius` of one place and not of the other: what a step brings into sight."""
        fringe = self._fringes.get((place, other, radius))
        if fringe is None:
            shared = set(self.within(other, radius))
            fringe = tuple(near for near in self.within(place, radius) if near not in shared)
            self._fringes[place, other, radius] = fringe
        return fringe


grid_of = cache(Grid)


def runs(places: list[Any]) -> list[int]:
    """The lengths of the runs of places that are out of a set and in it, by turns, starting with those out."""
    lengths, length, inside, last = [], 0, False, None
    for place in places:
        if place is not last:
            last = place
            if bool(place) != inside:
                lengths.append(length)
                length, inside = 0, not inside
        length += 1
    lengths.append(length)
    return lengths
