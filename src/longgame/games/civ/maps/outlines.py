"""Where the land lies on each kind of map."""

from heapq import heappop, heappush
from typing import NamedTuple

from longgame.games.civ.api.tiles import is_water
from longgame.games.civ.maps.draft import GRASS, Draft, highest

ARMS = 6
LONGEST_ARM, WIDEST_HUB = 11, 8
MARGIN = 2
"""The rows and columns of water at each edge."""
STRAIT = 3
"""Half the least width of the ocean between continents."""


class Landmass(NamedTuple):
    places: list[int]
    players: int


class Outline(NamedTuple):
    """`cold` runs from 0 at the equator to 1 at the poles. A map with `homes` has its starts fixed by its shape."""

    landmasses: list[Landmass]
    cold: list[float]
    homes: tuple[int, ...] = ()
    hub: tuple[int, ...] = ()
    corridors: tuple[int, ...] = ()
    """Places that are kept open, so that an army can pass."""


def pangaea(draft: Draft, players: int) -> Outline:
    land = _raise_land(draft, _inside_margin(draft), round(draft.grid.size * 0.44))
    _raise_islands(draft)
    return Outline([Landmass(land, players)], _latitudes(draft))


def continents(draft: Draft, players: int) -> Outline:
    """Two, each with land in proportion to its players, and with ocean between them."""
    western = (players + draft.random.randrange(2)) // 2
    divide, drift = draft.grid.width * western / players, draft.noise(12)
    east_of_divide = [x - divide + 8 * (drift[place] - 0.5) for place, (x, _) in enumerate(draft.points)]
    landmasses = []
    for side, settlers in ((-1, western), (1, players - western)):
        room = [place for place in _inside_margin(draft) if side * east_of_divide[place] > STRAIT]
        land = _raise_land(draft, room, round(draft.grid.size * 0.42 * settlers / players))
        landmasses.append(Landmass(land, settlers))
    _raise_islands(draft)
    return Outline(landmasses, _latitudes(draft))


def snowflake(draft: Draft, players: int) -> Outline:
    """Six like arms round a hub. Only the eastern arm is drawn, and its twins follow."""
    grid = draft.grid
    centre = grid.height // 2 * grid.width + grid.width // 2
    radius = min(grid.height // 2 - MARGIN - 1, WIDEST_HUB + LONGEST_ARM)
    arm = min(LONGEST_ARM, radius * 3 // 4)
    axial = {
        (grid.diagonals[place] - grid.diagonals[centre], grid.rows[place] - grid.rows[centre]): place
        for place in grid.within(centre, radius + MARGIN)
    }
    for (q, r), place in axial.items():
        turns = ((q, r), (-r, q + r), (-q - r, q), (-q, -r), (r, -q - r), (q + r, -q))
        draft.twins[place] = tuple(dict.fromkeys(axial[turn] for turn in turns))
    hub = grid.within(centre, radius - arm)
    neck = [place for step in range(radius - arm - 1, radius - 2) for place in grid.within(centre + step, 1)]
    head = [place for step in range(radius - arm // 2, radius - 1) for place in grid.within(centre + step, 2)]
    for place in (*hub, *neck, *head):
        draft.paint(place, terrain=GRASS)
    cold = [max(0.4, 0.95 - 0.55 * grid.distance(centre, place) / (radius - arm)) for place in draft.places]
    land = draft.where(lambda tile: not is_water(tile))
    return Outline([Landmass(land, players)], cold, draft.twins[centre + radius - 3], hub, tuple(neck))


def _inside_margin(draft: Draft) -> list[int]:
    grid = draft.grid
    columns, rows = range(MARGIN, grid.width - MARGIN), range(MARGIN, grid.height - MARGIN)
    return [y * grid.width + x for y in rows for x in columns]


def _raise_land(draft: Draft, room: list[int], area: int) -> list[int]:
    """One body of land, grown from the middle of the room along its highest ground."""
    xs, ys = zip(*(draft.points[place] for place in room), strict=True)
    west, east, south, north = min(xs), max(xs), min(ys), max(ys)
    roughness = draft.noise(draft.grid.height / 5, 5, 3, 2)
    depth, offset = {}, {}
    for place, x, y in zip(room, xs, ys, strict=True):
        across, up = (2 * x - west - east) / (east - west), (2 * y - south - north) / (north - south)
        offset[place] = across * across + up * up
        edge = max(across * across, up * up)
        depth[place] = 0.22 * offset[place] + 0.4 * edge * edge * edge - roughness[place]
    land: list[int] = []
    shore = [(0.0, min(room, key=offset.__getitem__))]
    del depth[shore[0][1]]
    while shore and len(land) < area:
        land.append(heappop(shore)[1])
        draft.paint(land[-1], terrain=GRASS)
        for near in draft.grid.neighbours[land[-1]]:
            if near in depth:
                heappush(shore, (depth.pop(near), near))
    return land


def _raise_islands(draft: Draft) -> None:
    """They keep well off the mainland, so that no chain of coast joins two continents."""
    offshore = draft.flood(draft.where(lambda tile: not is_water(tile)), is_water)
    open_sea = [place for place in _inside_margin(draft) if offshore[place] >= 2 * STRAIT]
    for place in highest(open_sea, draft.noise(3.5, 2), 0.07):
        draft.paint(place, terrain=GRASS)


def _latitudes(draft: Draft) -> list[float]:
    return [abs(2 * row / (draft.grid.height - 1) - 1) for row in draft.grid.rows]
