"""One empire's map: what it sees, and what it remembers."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from longgame.games.civ.api.grid import Grid
from longgame.games.civ.api.tiles import NOBODY, Tile
from longgame.games.civ.api.views import CitySite
from longgame.games.civ.engine.going import UNKNOWN, Gait, going_of


@lru_cache(maxsize=1 << 14)
def _without_resource(tile: Tile) -> Tile:
    return replace(tile, resource=None)


class Chart:
    """Paths, advice and views read this and never the true map, which is why they cannot show through fog."""

    def __init__(self, grid: Grid, hidden: frozenset[str]) -> None:
        self._grid = grid
        self._hidden = hidden
        self.watchers = [0] * grid.size
        """How many of the empire's units and tiles see each place."""
        self.seen: list[Tile | None] = [None] * grid.size
        """Each place as it truly was when last seen."""
        self.tiles: list[Tile | None] = [None] * grid.size
        """The same, without the resources that the empire does not understand."""
        self.going = [UNKNOWN] * grid.size
        self.owners = [NOBODY] * grid.size
        self.landmarks: dict[int, str] = {}
        self.explored = 0
        self.site_scores: dict[int, CitySite | None] = {}
        self.fields: dict[tuple[Gait, int], Mapping[int, float]] = {}

    def learn(self, place: int, tile: Tile) -> None:
        before = self.tiles[place]
        self.seen[place] = tile
        self.tiles[place] = tile = _without_resource(tile) if tile.resource in self._hidden else tile
        self.owners[place] = tile.owner
        if before is None:
            self.explored += 1
        if (going := going_of(tile)) != self.going[place]:
            self.going[place] = going
            self.fields.clear()
        if tile.landmark:
            self.landmarks[place] = tile.landmark
        elif before and before.landmark:
            del self.landmarks[place]
        if self.site_scores and _lie_of(tile) != (before and _lie_of(before)):
            for near in self._grid.within(place, 2):
                self.site_scores.pop(near, None)

    def understand(self, hidden: frozenset[str]) -> None:
        """Show, on every tile that was ever seen, the resources that are no longer hidden."""
        shown, self._hidden = self._hidden - hidden, hidden
        for place, tile in enumerate(self.seen if shown else ()):
            if tile and tile.resource in shown:
                self.learn(place, tile)


def _lie_of(tile: Tile) -> tuple[object, ...]:
    """What a city site's score depends on, among the things that can change."""
    return tile.owner, tile.resource, tile.feature, tile.district, tile.wonder, tile.fallout
