"""The saves that a seat can go back to, where a match allows it."""

from msgspec import Struct

from longgame.core.errors import Illegal
from longgame.core.game import Data

KEPT = 5
MOST_LOADS = 50
"""In a match, so that one who keeps loading still comes to an end."""


class Autosaves(Struct):
    """The state as each of the last few rounds began, by turn."""

    states: dict[int, Data] = {}
    loads: int = 0

    def keep(self, turn: int, state: Data) -> None:
        self.states = dict([*self.states.items(), (turn, state)][-KEPT:])

    def names(self) -> list[str]:
        return [f"AutoSave_{turn:04}" for turn in sorted(self.states, reverse=True)]

    def take(self, name: str) -> Data:
        """Later saves are dropped."""
        if self.loads >= MOST_LOADS:
            raise Illegal(f"A match allows {MOST_LOADS} loads. Play on from where you are.")
        wanted = int(name.rpartition("_")[2])
        self.states, self.loads = {turn: state for turn, state in self.states.items() if turn <= wanted}, self.loads + 1
        return self.states[wanted]
