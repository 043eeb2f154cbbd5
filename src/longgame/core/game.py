"""The protocol between a game's rules and everything that runs, records or checks a match."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Final, Generic, Self, TypeVar

import msgspec
from msgspec import Struct

from longgame.core.events import EVERYONE, Event
from longgame.core.tools import Tool

Data = dict[str, Any]
"""JSON-compatible data, with every integer under 2^53."""

ARCHIVE: Final = "archive"
"""The caller of a game's archive tools, through which an imported game enters the record. No player is this."""


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A game's `--set` keys are the fields of its subclass, each with a default and a description."""

    adjustable: ClassVar[frozenset[str]] = frozenset()
    """The settings that a fork may change in the middle of a game."""

    def resolved(self) -> Self:
        """These settings with whatever they name outside themselves, such as a user's file, read into them.

        The record keeps the result, so a match needs nothing else to resume. Raises `BadInput`.
        """
        return self


class Brief(Struct, frozen=True):
    """What a seat is told when it must decide. The text ends by naming `tool`, the call that closes the decision.

    `choices` lists the legal values of that tool's parameters (of the items, for a list), where they can be listed;
    none means that the parameter is of no use now. `lengths` gives the most items that a list can use. `slots` fixes
    a list's length and gives the values of each item in turn. Keys are paths such as `hotline.to`, or `look:card` for
    another tool. All three narrow the schema of a model that answers in JSON, so they may rule out no legal move.
    `patience` is how many replies a model may take over the decision before the fallback is played.
    """

    text: str
    tool: str
    choices: Mapping[str, Sequence[str | int]] = {}
    lengths: Mapping[str, int] = {}
    patience: int = 10
    slots: Mapping[str, Sequence[Sequence[str | int]]] = {}


class Reply(Struct, frozen=True, gc=False):
    """A game's answer to a call. It tells the caller nothing that the call's events do not.

    `illegal` marks a call of which some part was refused while the rest stood. A call refused whole raises instead.
    """

    text: str
    closes: bool = False
    illegal: bool = False


class Standing(Struct, frozen=True):
    role: str
    rank: int
    score: float
    details: Mapping[str, float] = {}


class Workload(Struct, frozen=True):
    """A typical seat's whole game, from which the cost of a match is estimated. Sizes are in characters."""

    calls: int
    calls_per_chapter: float
    brief_size: int
    reply_size: int


SettingsT = TypeVar("SettingsT", bound=Settings)
ViewT = TypeVar("ViewT")


class Game(ABC, Generic[SettingsT, ViewT]):
    """One match's position under a game's rules: no I/O, no clock, and no chance but streams of its seed.

    Seats that are pending together may call in any order with the same result, and none stops being pending
    until a call of its own closes its decision.
    """

    roles: tuple[str, ...]
    external: ClassVar[bool] = False
    """True only of an `ExternalGame`, which is the one exception to the above."""

    def __init__(self, settings: SettingsT, seed: int, snapshot: Data | None = None) -> None:
        """A subclass starts a new game here or, given a snapshot, restores one and emits nothing."""
        self.settings = settings
        self.seed = seed
        self._events: list[Event] = []

    # Where the game stands

    @property
    @abstractmethod
    def turn(self) -> int:
        """The unit of progress, counted from 1. The record holds a frame for each, and a fork starts at one."""

    @property
    def turn_name(self) -> str:
        return str(self.turn)

    @property
    @abstractmethod
    def progress(self) -> float:
        """How much of the longest possible game has been played, from 0 to 1."""

    @property
    def chapter(self) -> int:
        """Changes at the natural boundaries where a model's conversation starts again from a full brief."""
        return self.turn

    @abstractmethod
    def pending(self) -> tuple[str, ...]:
        """The roles that must decide now. Empty once the game is over, and only then."""

    @property
    @abstractmethod
    def ending(self) -> str | None:
        """Why the game ended, in a word or two of snake case; None while it goes on."""

    def is_out(self, role: str) -> bool:
        """Whether the role has been eliminated or has left, so that it will never be pending again."""
        return False

    @abstractmethod
    def standings(self) -> list[Standing]:
        """Every role, best first, as if the game ended now."""

    # What a seat sees

    @abstractmethod
    def tools(self) -> Sequence[type[Tool]]:
        """The players' tools, the same all game long so that a provider's cache holds."""

    def listed_tools(self) -> Sequence[type[Tool]]:
        """Those that models and outside players are told of. Bots may use any."""
        return self.tools()

    def archive_tools(self) -> Sequence[type[Tool]]:
        return ()

    @abstractmethod
    def rules(self, role: str) -> str:
        """The rules for a player, the same all game long. Put what differs between roles last."""

    @abstractmethod
    def brief(self, role: str, full: bool) -> Brief:
        """Brief a pending role. A full brief stands alone, with the seat's diary; any other follows its last one.

        A player is not sent events, so the brief must tell it whatever it should know of them.
        """

    @abstractmethod
    def view(self, role: str) -> ViewT:
        """What a pending role knows, as typed values for a bot."""

    @abstractmethod
    def table(self) -> str:
        """A few lines of what everyone can see, for the terminal."""

    # What a seat does

    @abstractmethod
    def call(self, role: str, call: Tool) -> Reply:
        """Carry out a call. Raises `Illegal`, with nothing changed, if the rules refuse it or it is not pending."""

    @abstractmethod
    def options(self, role: str) -> Iterable[Tool]:
        """Legal calls for a pending role that between them cover each kind of thing it may do."""

    @abstractmethod
    def passive(self, role: str) -> Tool:
        """The most passive legal call that closes the role's decision: the fallback for a player that gives none."""

    # What the harness keeps

    @abstractmethod
    def frame(self) -> Data:
        """A compact picture of the whole board, secrets included, for analysis and viewers."""

    @abstractmethod
    def snapshot(self) -> Data:
        """The whole state but for settings and seed, sharing nothing mutable with the game."""

    def disguised(self, role: str, random: Random) -> Data:
        """A snapshot in which everything hidden from the role is drawn anew. The conformance run looks for leaks."""
        return self.snapshot()

    @abstractmethod
    def workload(self) -> Workload: ...

    def emit(self, event: Event) -> None:
        self.emit_all([event])

    def emit_all(self, events: Sequence[Event]) -> None:
        roles = self.roles
        for event in events:
            audience = event.audience
            if audience is not EVERYONE and not _is_audience(audience, roles):
                raise ValueError(f"{type(event).__name__} has the unknown audience {audience!r}")
        self._events.extend(events)

    def take_events(self) -> list[Event]:
        """The events since the last time this was asked."""
        events, self._events = self._events, []
        return events

    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self.snapshot(), order="sorted")).hexdigest()


AnyGame = Game[Any, Any]


def _is_audience(audience: object, roles: tuple[str, ...]) -> bool:
    if not isinstance(audience, tuple):
        return audience == EVERYONE
    for role in audience:  # noqa: SIM110  # Several times as quick as `all`, for one or two roles.
        if role not in roles:
            return False
    return True


def as_stored(value: object) -> Any:
    """The value as it reads back from a record, where tuples are lists and keys are strings."""
    return msgspec.json.decode(msgspec.json.encode(value))


def rank(merits: Mapping[str, Any]) -> dict[str, int]:
    """Each role's place, best first, where a greater merit is better and equal merits share a place (1, 1, 3)."""
    places = {role: 1 + sum(other > merit for other in merits.values()) for role, merit in merits.items()}
    return dict(sorted(places.items(), key=lambda item: item[1]))
