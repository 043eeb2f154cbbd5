"""A tile, as an immutable value: to remember one under fog is to keep it."""

from functools import lru_cache
from typing import Final, Literal

from msgspec import Struct

from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import Tags
from longgame.games.civ.rules.kinds import Ground

NOBODY: Final = -1
FREE_CITIES: Final = 62
BARBARIANS: Final = 63
CITY_CENTER: Final = "DISTRICT_CITY_CENTER"


class Tile(Struct, frozen=True, cache_hash=True, omit_defaults=True, gc=False):
    """`pillaged` is of its improvement or district. A river runs through a tile, not along its edge."""

    terrain: str
    hills: bool = False
    river: bool = False
    feature: str | None = None
    resource: str | None = None
    improvement: str | None = None
    district: str | None = None
    wonder: str | None = None
    pillaged: bool = False
    road: bool = False
    landmark: Literal["village", "camp"] | None = None
    owner: int = NOBODY
    fallout: bool = False


@lru_cache(maxsize=1 << 16)
def tags_of(tile: Tile) -> Tags:
    tags = [tile.terrain, RULES.terrains[tile.terrain].kind, tile.feature or "BARE"]
    if tile.hills:
        tags.append("HILLS")
    if tile.river:
        tags.append("RIVER")
    if tile.resource:
        tags += [tile.resource, RULES.resources[tile.resource].kind]
    if tile.improvement and not tile.pillaged:
        tags += [tile.improvement, "IMPROVED"]
    if tile.district:
        tags += [tile.district, RULES.base[tile.district], "DISTRICT"]
    if tile.wonder:
        tags.append("WONDER")
    return frozenset(tags)


def grounds_of(tile: Tile) -> list[Ground]:
    """The layers whose yields, costs of movement and defences add up to the tile's."""
    grounds: list[Ground] = [RULES.terrains[tile.terrain]]
    if tile.hills:
        grounds.append(RULES.numbers.hills)
    if tile.feature:
        grounds.append(RULES.features[tile.feature])
    return grounds


def is_land(tile: Tile) -> bool:
    """Land that can be walked on."""
    return RULES.terrains[tile.terrain].kind == "LAND"


def is_water(tile: Tile) -> bool:
    return RULES.terrains[tile.terrain].kind == "WATER"
