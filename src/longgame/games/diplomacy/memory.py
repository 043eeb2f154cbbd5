"""What a power writes for itself, and how much of it stays in its briefs."""

from typing import Final

from msgspec import Struct

from longgame.games.diplomacy.tools import DIARY_LIMIT, Stance
from longgame.games.diplomacy.view import Note

SUMMARY_DUE: Final = 2400
"""A summary is asked for once the diary in a brief has more characters than this."""

_MOST: Final = SUMMARY_DUE + len("S1901M") + DIARY_LIMIT
"""One entry more, so no entry leaves the brief before a summary has been asked for."""

_AFTER_PRUNING: Final = 1900
"""Pruning well below the limit lets the brief begin alike for several phases, which a provider's cache rewards."""


class Jottings(Struct, omit_defaults=True):
    """What one decision adds to a power's memory. Whatever is empty leaves it as it was."""

    diary: list[str] = []
    goals: str = ""
    relationships: dict[str, Stance] = {}
    summary: str = ""

    def amended(self, later: "Jottings") -> "Jottings":
        """A second try at a decision mostly repeats the first, so its entry replaces the earlier one."""
        return Jottings(
            later.diary or self.diary,
            later.goals or self.goals,
            self.relationships | later.relationships,
            later.summary or self.summary,
        )


class Memory(Struct, omit_defaults=True):
    """`diary` is the part that briefs show. The pages of the game hold all of it."""

    goals: str = ""
    relationships: dict[str, Stance] = {}
    summary: str = ""
    diary: list[Note] = []

    @property
    def summary_due(self) -> bool:
        return self._size() > SUMMARY_DUE

    @property
    def overflows(self) -> bool:
        return self._size() > _MOST

    def prune(self) -> None:
        while len(self.diary) > 1 and self._size() > _AFTER_PRUNING:
            del self.diary[0]

    def _size(self) -> int:
        return sum(len(note.phase) + len(note.text) for note in self.diary)
