"""What a step costs. Each tile has a small code for its going, and each way of travelling a table over those codes."""

from functools import cache, lru_cache
from typing import NamedTuple

from longgame.games.civ.api.tiles import CITY_CENTER, Tile, grounds_of, is_land, is_water
from longgame.games.civ.rules import RULES

UNKNOWN, WALL, COAST, OCEAN, CITY = range(5)
_LAND = 5
_ROUGHEST = 3
_RIVER, _ROAD = 8, 16

Costs = list[list[float]]
"""The moves that a step takes, by the going that it leaves and then the going that it enters. 0 bars it."""


class Gait(NamedTuple):
    sails: bool = False
    embarks: bool = False
    ocean: bool = False
    pathfinder: bool = False
    paved: bool = False


@lru_cache(maxsize=1 << 16)
def going_of(tile: Tile) -> int:
    if is_water(tile):
        return OCEAN if tile.terrain == "TERRAIN_OCEAN" else COAST
    if not is_land(tile):
        return WALL
    roughness = min(_ROUGHEST, sum(ground.move for ground in grounds_of(tile)))
    kind = CITY if tile.district == CITY_CENTER else _LAND + roughness - 1
    return kind + _RIVER * tile.river + _ROAD * tile.road


@cache
def costs_of(gait: Gait) -> Costs:
    codes = range(2 * _ROAD)
    return [[_step_cost(gait, start, end) for end in codes] for start in codes]


def _step_cost(gait: Gait, start: int, end: int) -> float:
    kind = end % _RIVER
    afloat, ends_afloat = start % _RIVER in (COAST, OCEAN), kind in (COAST, OCEAN)
    if kind == WALL or (kind == OCEAN and not gait.ocean):
        return 0
    if kind == UNKNOWN:
        return 1 if gait.sails else 1.5
    if gait.sails:
        return 1 if ends_afloat or (kind == CITY and (afloat or start == UNKNOWN)) else 0
    if ends_afloat and not gait.embarks:
        return 0
    if afloat != ends_afloat and CITY not in (kind, start % _RIVER):
        return 1 + RULES.numbers.embark_cost
    if start & end & _ROAD:
        return 0.5 if gait.paved else 1
    if ends_afloat or gait.pathfinder:
        return 1
    fords = bool(end & _RIVER and not start & _RIVER)
    return max(1, kind - _LAND + 1) + fords
