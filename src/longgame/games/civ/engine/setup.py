"""What a game starts from."""

from typing import get_args

from msgspec import Struct

from longgame.games.civ.api.tiles import Tile
from longgame.games.civ.api.views import Victory


class Atlas(Struct):
    """A map, with a tile for each place and a starting place for each civilization. `outposts` are for city-states."""

    width: int
    height: int
    tiles: list[Tile]
    starts: list[int]
    outposts: tuple[int, ...] = ()


class Setup(Struct, frozen=True):
    """The first civilization plays at the `difficulty`, and the others get what it gives to rivals."""

    civs: tuple[str, ...]
    turns: int = 330
    difficulty: str = "DIFFICULTY_PRINCE"
    victories: tuple[Victory, ...] = get_args(Victory)
    barbarians: bool = True
    city_states: bool = True
