"""The terms of a game of Diplomacy."""

from typing import Annotated

from msgspec import Meta

from longgame.core.game import Settings
from longgame.games.diplomacy.engine.geography import FIRST_YEAR
from longgame.games.diplomacy.layout import Layout

MOST_YEARS = 200
MOST_ROUNDS = 10


class DiplomacySettings(Settings, frozen=True, kw_only=True):
    adjustable = frozenset({"years", "rounds"})

    years: Annotated[int, Meta(ge=1, le=MOST_YEARS, description="Game years to play, from 1901.")] = 20
    rounds: Annotated[
        int, Meta(ge=0, le=MOST_ROUNDS, description="Rounds of talks before each movement. 0 is no-press.")
    ] = 3
    draws: Annotated[bool, Meta(description="Whether a unanimous vote of the living powers ends the game.")] = False
    start: Annotated[
        Layout | None, Meta(description="A position to start from, as JSON. The opening if not given.")
    ] = None

    @property
    def last_year(self) -> int:
        return FIRST_YEAR + self.years - 1
