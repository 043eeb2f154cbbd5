"""What a player is given, and what it must do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random
from typing import Protocol

from longgame.core.game import Brief, Workload
from longgame.core.tools import Declaration, Tool
from longgame.players.memory import SeatMemory
from longgame.record.base import Entry
from longgame.record.entries import Called


class Seat(Protocol):
    """One role's side of a match. It shows nothing but that role's view, and records all that passes through it."""

    @property
    def role(self) -> str: ...

    @property
    def memory(self) -> SeatMemory: ...

    @property
    def tools(self) -> Sequence[Declaration]: ...

    @property
    def demanded(self) -> Sequence[str]:
        """The looks that the seat's warden may ask for."""

    @property
    def chapter(self) -> int: ...

    @property
    def is_out(self) -> bool:
        """Whether the game goes on without this seat."""

    @property
    def finished(self) -> bool:
        """Whether the game is over."""

    def instructions(self, playbook: bool = True) -> str:
        """The rules, the playbook, the persona and, unless the match is anonymous, who plays whom."""

    def brief(self, full: bool) -> Brief:
        """The brief of the open decision. Write a `Briefed` when it is handed over."""

    def view(self) -> object: ...

    def random(self) -> Random:
        """A stream of this decision's own."""

    def call(self, tool: str, arguments: object, unread: int = 0) -> Called:
        """Try a call as a player wrote it. A refusal comes back as the entry's `fault` and `result`.

        It was written before the results of the last `unread` calls that the game took could be read.
        """

    def play(self, calls: Iterable[Tool]) -> None:
        """Carry out a bot's whole decision, which the record then holds entirely or not at all.

        If a call is refused, or none closes the decision, the fallback does.
        """

    def fall_back(self) -> None:
        """Close the decision with the game's most passive move, marked as a fallback."""

    def write(self, entry: Entry) -> None:
        """Record an entry. Raises `Paused` if the match is stopping and the entry would start a request."""

    def notice(self, text: str) -> None:
        """Tell whoever runs the match something that is no part of the game."""

    def stop(self, reason: str) -> None:
        """Have the match pause, whoever's turn it is."""

    def farewell(self) -> str:
        """What the seat has heard since its last decision and how the match ended, or that it is paused."""


class Player(ABC):
    """Decides for one seat. It is made and prepared before the match has a record, so it must not write until asked."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    async def prepare(self) -> None:  # noqa: B027
        """Find out, at no cost, whether it can play. Raises `BadInput` if not."""

    def estimate(self, workload: Workload) -> float | None:
        """What its whole game should count against the spending cap, if anything does."""
        return None

    async def begin(self) -> None:  # noqa: B027
        """The record is open, and no one has been asked to decide yet."""

    @abstractmethod
    async def decide(self) -> None:
        """Return once the open decision is closed. Raises `Paused` if it cannot be, through no fault of the player."""

    async def finish(self) -> None:  # noqa: B027
        """The match has ended or paused, and the record says so. An interrupt cancels this."""

    async def close(self) -> None:  # noqa: B027
        """Let go of connections, however the match stopped."""
