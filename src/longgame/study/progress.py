"""How a running study reports to whoever started it."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from longgame.core.stderr import tell
from longgame.study.folder import Status

if TYPE_CHECKING:
    from longgame.study.forecast import Forecast


@dataclass(frozen=True)
class Playing:
    """A match in play. `quiet` is the seconds since its last reply or move, and `held` what its request waits for."""

    match: str
    turn: int
    progress: float
    quiet: float
    stalled: bool
    held: str


@dataclass(frozen=True)
class Progress:
    """`statuses` counts the matches that are not in play."""

    matches: int
    statuses: Counter[Status]
    playing: list[Playing]
    spent: float
    budget: float
    workers: int

    @property
    def played(self) -> float:
        """From 0 to 1."""
        return (self.statuses["finished"] + sum(match.progress for match in self.playing)) / self.matches


class StudyWatcher:
    """Prints only what needs a person's attention, and each thing once. It is called from the run's own thread."""

    def __init__(self) -> None:
        self._said: set[str] = set()

    def begin(self, forecast: "Forecast") -> None:
        """The file is sound, and nothing has been spent yet."""

    def update(self, progress: Progress) -> None:
        """Called about twice a second."""

    def remark(self, match: str, text: str) -> None:
        """News of one match. Hundreds of matches can have the same."""
        if self._is_new(text):
            self.say(f"{match}: {text}")

    def notice(self, text: str) -> None:
        if self._is_new(text):
            self.say(text)

    def say(self, text: str) -> None:
        tell(text)

    def _is_new(self, text: str) -> bool:
        is_new = text not in self._said
        self._said.add(text)
        return is_new
