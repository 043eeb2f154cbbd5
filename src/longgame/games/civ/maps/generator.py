"""The kinds and sizes of map, and the order in which one is drawn."""

from typing import NamedTuple

from longgame.core.errors import BadInput, unknown
from longgame.core.streams import stream
from longgame.games.civ.api.grid import grid_of
from longgame.games.civ.engine.setup import Atlas
from longgame.games.civ.maps import geography, outlines, outposts, resources, rivers, starts
from longgame.games.civ.maps.draft import Draft


class Size(NamedTuple):
    width: int
    height: int
    city_states: int


SIZES = {"duel": Size(44, 26, 3), "tiny": Size(60, 38, 6), "small": Size(74, 46, 9), "standard": Size(84, 54, 12)}
KINDS = {"pangaea": outlines.pangaea, "continents": outlines.continents, "snowflake": outlines.snowflake}
TILES_PER_PLAYER = 380
LEAST_SHARE, ATTEMPTS = 0.6, 4
"""The land is drawn again, a few times at most, if the smallest region is less than this share of the largest."""


def capacity(kind: str, size: str) -> int:
    """The most players that a map holds."""
    if kind not in KINDS:
        raise BadInput(unknown("map", kind, KINDS))
    if size not in SIZES:
        raise BadInput(unknown("map size", size, SIZES))
    return outlines.ARMS if kind == "snowflake" else SIZES[size].width * SIZES[size].height // TILES_PER_PLAYER


def generate(kind: str, size: str, players: int, seed: int) -> Atlas:
    """Raises `BadInput` if there is no such map, or if it cannot hold the players."""
    most = capacity(kind, size)
    if not 2 <= players <= most:
        larger = [other for other in SIZES if most < players <= capacity(kind, other)]
        advice = f" Choose the size {' or '.join(larger)}, or fewer civilizations." if larger else ""
        raise BadInput(f"A {size} {kind} map holds 2 to {most} civilizations, not {players}.{advice}")
    random = stream(seed, "map", kind, size)
    for _ in range(ATTEMPTS):
        draft = Draft(grid_of(SIZES[size].width, SIZES[size].height), random)
        outline = KINDS[kind](draft, players)
        geography.shape_the_land(draft, outline)
        homes = outline.homes or starts.spread_out(draft, outline.landmasses)
        areas = [len(region) for region in starts.regions_of(draft, homes)]
        if min(areas) >= LEAST_SHARE * max(areas):
            break
    starts.clear_ground(draft, homes)
    rivers.run_rivers(draft, homes)
    geography.grow_features(draft, homes, outline.cold)
    resources.endow(draft, homes, outline.hub)
    starts.level(draft, homes)
    resources.settle_villages(draft, homes)
    seats = [homes[seat * len(homes) // players] for seat in range(players)]  # The snowflake may have arms to spare.
    random.shuffle(seats)
    return Atlas(
        draft.grid.width, draft.grid.height, draft.tiles, seats, outposts.place(draft, homes, SIZES[size].city_states)
    )
