"""The calendar: two seasons of movement and retreats, then the winter's adjustments."""

import re
from enum import StrEnum
from typing import Final

from msgspec import Struct

from longgame.core.text import clip, quote
from longgame.games.diplomacy.engine.errors import InvalidState


class Season(StrEnum):
    SPRING = "spring"
    FALL = "fall"
    WINTER = "winter"


class Step(StrEnum):
    MOVEMENT = "movement"
    RETREATS = "retreats"
    ADJUSTMENTS = "adjustments"
    COMPLETED = "completed"


class Phase(Struct, frozen=True):
    """`str(phase)` is its name in saved games: `S1901M`, `F1901R`, `W1901A` or `COMPLETED`."""

    season: Season
    year: int
    step: Step

    def __str__(self) -> str:
        return "COMPLETED" if self == COMPLETED else f"{self.season[0]}{self.year}{self.step[0]}".upper()

    def __repr__(self) -> str:
        return f"<Phase {self}>"

    @property
    def title(self) -> str:
        """`Spring 1901 movement`."""
        return "The end of the game" if self == COMPLETED else f"{self.season.title()} {self.year} {self.step}"


COMPLETED: Final = Phase(Season.WINTER, 0, Step.COMPLETED)
"""The end of the game. Saved games give it no year."""

_YEAR = {
    "SM": (Season.SPRING, Step.MOVEMENT),
    "SR": (Season.SPRING, Step.RETREATS),
    "FM": (Season.FALL, Step.MOVEMENT),
    "FR": (Season.FALL, Step.RETREATS),
    "WA": (Season.WINTER, Step.ADJUSTMENTS),
}


def phase_named(name: str) -> Phase:
    """The phase with this name, in any letter case. Raises `InvalidState`."""
    tidy = name.strip().upper()
    if tidy == str(COMPLETED):
        return COMPLETED
    parts = re.fullmatch(r"(.)([1-9][0-9]{3,5})(.)", tidy)
    if parts is None or parts[1] + parts[3] not in _YEAR:
        raise InvalidState(
            f"{quote(clip(name, 40))} is no phase. Phases are named like S1901M, S1901R, F1901M, F1901R, W1901A "
            "and COMPLETED."
        )
    season, step = _YEAR[parts[1] + parts[3]]
    return Phase(season, int(parts[2]), step)
