"""Where city-states stand."""

from collections.abc import Sequence

from longgame.games.civ.api.tiles import is_land
from longgame.games.civ.maps.draft import SNOW, Draft

FROM_HOMES, FROM_EACH_OTHER = 7, 5
ELBOW_ROOM = 4
"""The fewest land tiles around one. It keeps them off islets and out of passes."""


def place(draft: Draft, homes: Sequence[int], count: int) -> tuple[int, ...]:
    """Each goes as far as it can from all before it, and so takes the land least wanted. A crowded map has fewer."""
    grid, tiles = draft.grid, draft.tiles
    land = list(map(is_land, tiles))
    sites = (
        at
        for at, tile in enumerate(tiles)
        if land[at] and tile.terrain != SNOW and not (tile.resource or tile.landmark or tile.feature == "FEATURE_OASIS")
        if sum(land[near] for near in grid.neighbours[at]) >= ELBOW_ROOM
    )
    room = {at: min(grid.distance(at, home) for home in homes) for at in sites}
    room = {at: gap for at, gap in room.items() if gap >= FROM_HOMES}
    placed: list[int] = []
    while room and len(placed) < count:
        placed.append(max(room, key=room.__getitem__))
        gaps = ((at, grid.distance(at, placed[-1])) for at in room)
        room = {at: min(room[at], gap) for at, gap in gaps if gap >= FROM_EACH_OTHER}
    return tuple(placed)
