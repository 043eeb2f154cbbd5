"""Rivers, which run through tiles from high ground to the sea or a lake."""

from collections.abc import Sequence
from heapq import heappop, heappush

from longgame.games.civ.api.tiles import Tile, is_land, is_water
from longgame.games.civ.maps.draft import MOUNTAIN, Draft

RIVER_SHARE = 0.15
SHORTEST = 4


def run_rivers(draft: Draft, homes: Sequence[int]) -> None:
    """First one through each home, so that all start with fresh water, and then others from the heights."""
    downstream = _drainage(draft)
    for home in draft.distinct(homes):
        for place in _course(draft, downstream, home) + _headwaters(draft, downstream, home):
            draft.paint(place, river=True)
    wanted = RIVER_SHARE * len(downstream) - len(draft.where(lambda tile: tile.river))
    for source in draft.shuffled(downstream):
        if wanted > 0 and _is_high(draft, source) and not any(tile.river for tile in draft.around(source, 2)):
            course = _course(draft, downstream, source)
            if len(course) >= SHORTEST:
                wanted -= len(course) * len(draft.twins[source])
                for place in course:
                    draft.paint(place, river=True)


def _drainage(draft: Draft) -> dict[int, int]:
    """Where the water on each tile of land goes next, by the easiest way to open water. Lower tiles come first."""
    valleys = draft.noise(3, 1.5)
    downstream: dict[int, int] = {}
    rising = [(0.0, place) for place in draft.where(is_water)]
    while rising:
        height, place = heappop(rising)
        for near in draft.grid.neighbours[place]:
            if near not in downstream and is_land(tile := draft.tiles[near]):
                downstream[near] = place
                heappush(rising, (height + valleys[near] * valleys[near] * valleys[near] + 0.2 * tile.hills, near))
    return downstream


def _course(draft: Draft, downstream: dict[int, int], source: int) -> list[int]:
    """It ends at open water, or where it meets another river."""
    course = [source]
    while not any(map(_takes_water, draft.around(course[-1]))):
        course.append(downstream[course[-1]])
    return course


def _takes_water(tile: Tile) -> bool:
    return tile.river or is_water(tile)


def _headwaters(draft: Draft, downstream: dict[int, int], home: int) -> list[int]:
    """The way up from a home to the farthest high ground that drains through it, or to the farthest ground."""
    ways: dict[int, list[int]] = {home: []}
    for place, below in downstream.items():
        if below in ways and not any(map(_takes_water, draft.around(place))):
            ways[place] = [*ways[below], place]
    source = max(ways, key=lambda place: (_is_high(draft, place), len(ways[place])))
    if source != home and not _is_high(draft, source):
        draft.paint(source, hills=True)
    return ways[source]


def _is_high(draft: Draft, place: int) -> bool:
    return draft.tiles[place].hills or any(tile.terrain == MOUNTAIN for tile in draft.around(place))
