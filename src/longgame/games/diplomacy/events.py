"""What happens in a game of Diplomacy. Powers are roles (`france`), and `phase` is a name such as `S1901M`."""

from typing import Literal

from msgspec import Struct

from longgame.core.events import Event
from longgame.core.text import quote
from longgame.games.diplomacy.engine.phases import phase_named
from longgame.games.diplomacy.engine.results import Outcome, Result
from longgame.games.diplomacy.layout import Layout
from longgame.games.diplomacy.press import Pledge
from longgame.games.diplomacy.tools import Stance
from longgame.games.diplomacy.wording import address, explained, named

Ending = Literal["solo", "draw", "year_limit"]
Part = Literal["order", "message", "promise", "relationship", "vote"]


class PhaseEvent(Event):
    phase: str


class PowerEvent(PhaseEvent):
    power: str


class PhaseBegan(PhaseEvent):
    """A winter in which no one has a choice is played out at once. It has this event, and no frame."""

    position: Layout

    def text(self) -> str:
        return f"== {phase_named(self.phase).title} ({self.phase}) =="


# Talks


class MessageSent(PhaseEvent):
    round: int
    sender: str
    to: str
    message: str
    promises: tuple[Pledge, ...]

    def text(self) -> str:
        when = f" (round {self.round})" if self.round else ""
        promises = f" Promises: {'; '.join(map(str, self.promises))}." if self.promises else ""
        return f"{named(self.sender)} to {named(self.to)}{when}: {quote(self.message)}{promises}"


class PromiseReplaced(PhaseEvent):
    """Its maker promised the recipient something else before the orders, so it is neither kept nor broken."""

    promise: Pledge

    def text(self) -> str:
        return f"{address(self.promise)}: a later promise replaces {self.promise}."


class PromiseSettled(PhaseEvent):
    """`deed` is the order that broke it. No legal order could have broken a promise that was not `at_stake`."""

    promise: Pledge
    kept: bool
    deed: str
    at_stake: bool

    def text(self) -> str:
        if self.kept:
            return ""  # Most are, and a line for each would drown the talks.
        promise = self.promise
        return f"{named(promise.sender)} BROKE its promise to {named(promise.to)} ({promise}) with {self.deed}."


class Refused(PowerEvent):
    """A part of a call had no effect."""

    part: Part
    written: str
    reason: str

    def text(self) -> str:
        return f"{named(self.power)}'s {self.part} is refused. {self.reason}"


# Memory


class DiaryWritten(PowerEvent):
    """`round` is that of the talks, or None for an entry that came with the orders or from a saved game."""

    round: int | None
    entry: str

    def text(self) -> str:
        return f"{named(self.power)}'s diary: {quote(self.entry)}"


class DiarySummarised(PowerEvent):
    summary: str

    def text(self) -> str:
        return f"{named(self.power)} sums up its diary: {quote(self.summary)}"


class GoalsSet(PowerEvent):
    goals: str

    def text(self) -> str:
        return f"{named(self.power)}'s goals: {quote(self.goals)}"


class RelationshipsChanged(PowerEvent):
    changes: dict[str, Stance]

    def text(self) -> str:
        changes = ", ".join(f"{named(power)} as {stance}" for power, stance in self.changes.items())
        return f"{named(self.power)} now counts {changes}."


# Orders


class OrderResult(Struct, frozen=True, omit_defaults=True):
    """An engine's `Result` as plain values. With `given` false, the rules supplied the order for want of one.

    Only a saved game has an order whose outcome is `refused`. `words` is the outcome as saved games put it.
    """

    order: str
    unit: str | None
    outcome: Outcome
    given: bool
    reason: str = ""
    by: tuple[str, ...] = ()
    dislodged_by: str | None = None
    disbanded: bool = False
    words: tuple[str, ...] = ()

    @classmethod
    def of(cls, result: Result) -> "OrderResult":
        return cls(
            str(result.order or result.written),
            result.unit.name if result.unit else None,
            result.outcome,
            result.given,
            result.reason,
            tuple(map(str, result.by)),
            result.dislodged_by.name if result.dislodged_by else None,
            result.disbanded,
            tuple(result.words),
        )

    def __str__(self) -> str:
        return explained(quote(self.order) if self.outcome is Outcome.REFUSED else self.order, self.reason)


class OrdersResolved(PowerEvent):
    results: list[OrderResult]

    def text(self) -> str:
        return f"{named(self.power)}: {', '.join(map(str, self.results))}"


class OrdersUnplayed(PowerEvent):
    """The game ended, or its saved file did, before these orders were carried out."""

    orders: list[str]

    def text(self) -> str:
        return f"{named(self.power)} had ordered {quote('; '.join(self.orders))}."


class DrawVoted(PowerEvent):
    def text(self) -> str:
        return f"{named(self.power)} votes for a draw."


# The course of the game


class Capture(Struct, frozen=True):
    center: str
    taker: str | None
    loser: str | None

    def __str__(self) -> str:
        if self.taker is None:
            return f"{self.center} loses its owner"
        return f"{named(self.taker)} takes {self.center}" + (f" from {named(self.loser)}" if self.loser else "")


class CentersChanged(PhaseEvent):
    captures: list[Capture]
    counts: dict[str, int]

    def text(self) -> str:
        counts = ", ".join(f"{named(power)} {count}" for power, count in self.counts.items() if count)
        return f"{'; '.join(map(str, self.captures))}. Centres: {counts}."


class Eliminated(PowerEvent):
    def text(self) -> str:
        return f"{named(self.power)} has no centre left, and is out of the game."


class GameEnded(PhaseEvent):
    reason: Ending
    winner: str | None
    position: Layout

    def text(self) -> str:
        if self.winner:
            return f"{named(self.winner)} wins outright."
        return "The game ends in a draw." if self.reason == "draw" else "The last year is over, and the game with it."


class ArchiveNoted(PhaseEvent):
    """Something in a saved game that these rules would not have given, or have no place for."""

    note: str

    def text(self) -> str:
        return self.note
