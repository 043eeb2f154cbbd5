"""Messages and promises as the game keeps them, and the rules by which a promise stands, is kept or is broken."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from longgame.core.events import EVERYONE, Audience
from longgame.games.diplomacy.engine.geography import PROVINCE_OF
from longgame.games.diplomacy.engine.orders import Hold, Move, Order, SupportMove, UnitOrder, Waive
from longgame.games.diplomacy.engine.position import Position
from longgame.games.diplomacy.notation import read_order
from longgame.games.diplomacy.tools import ALL


class Addressed(Struct, frozen=True):
    """From one power to another, or to `all`."""

    sender: str
    to: str

    @property
    def audience(self) -> Audience:
        return EVERYONE if self.to == ALL else (self.sender, self.to)

    def known_to(self, power: str) -> bool:
        return self.to == ALL or power in (self.sender, self.to)


class Pledge(Addressed, frozen=True):
    """A promise that made sense. `subject` is a legal order in canonical notation, or a province's code."""

    kind: Literal["order", "stay_out"]
    subject: str

    def __str__(self) -> str:
        return self.subject if self.kind == "order" else f"stay out of {self.subject}"


class Letter(Addressed, frozen=True):
    """A message that was delivered. Rounds count from 1; in a game that was played without rounds, it is 0."""

    round: int
    text: str
    pledges: tuple[Pledge, ...] = ()


class Verdict(Struct, frozen=True):
    """What became of a promise. `deed` is the order that broke it. One not `at_stake` could not have been broken."""

    phase: str
    pledge: Pledge
    kept: bool
    deed: str = ""
    at_stake: bool = True


class Tally(Struct, frozen=True):
    """Counts only promises that were at stake, so that a good name cannot be had for nothing."""

    kept: int = 0
    broken: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.kept + other.kept, self.broken + other.broken)


def unanswered(letters: Sequence[Letter], power: str) -> tuple[Letter, ...]:
    """The private messages to the power after which it did not write to their sender."""
    answered_in: dict[str, int] = {}
    waiting = []
    for letter in reversed(letters):
        if letter.sender == power:
            answered_in.setdefault(letter.to, letter.round)
        # Messages of one round cross in the post.
        elif letter.to == power and (
            letter.sender not in answered_in or 0 < letter.round == answered_in[letter.sender]
        ):
            waiting.append(letter)
    return tuple(reversed(waiting))


def standing_pledges(letters: Iterable[Letter], position: Position) -> tuple[Pledge, ...]:
    """Each promise once, less those that their maker later contradicted in the hearing of the same recipient."""
    standing: dict[str, list[Pledge]] = {}
    for pledge in (pledge for letter in letters for pledge in letter.pledges):
        earlier = standing.get(pledge.sender, [])
        kept = [old for old in earlier if not (pledge.to in (old.to, ALL) and contradicts(old, pledge, position))]
        standing[pledge.sender] = kept if pledge in kept else [*kept, pledge]
    return tuple(pledge for sender in sorted(standing) for pledge in standing[sender])


def contradicts(one: Pledge, other: Pledge, position: Position) -> bool:
    """Whether the order that one of a power's promises names would break the other."""
    if one.kind != "order":
        one, other = other, one
    return one.kind == "order" and _breaks(_promised(one, position), other, position)


def judge(pledge: Pledge, position: Position, orders: Iterable[Order]) -> Verdict:
    deed = breach(pledge, position, orders)
    options = (order for orders in position.options(pledge.sender).values() for order in orders)
    at_stake = any(_breaks(order, pledge, position) for order in options)
    return Verdict(position.name, pledge, deed is None, str(deed or ""), at_stake)


def breach(pledge: Pledge, position: Position, orders: Iterable[Order]) -> Order | None:
    """The order among its maker's that breaks the promise, if any. A unit without an order holds.

    Orders count and not their success: a move that bounces still breaks a promise to stay out.
    """
    given: dict[str, UnitOrder] = {unit.province: Hold(unit) for unit in position.units_of(pledge.sender)}
    given |= {order.unit.province: order for order in orders if not isinstance(order, Waive)}
    return next((order for order in given.values() if _breaks(order, pledge, position)), None)


def _breaks(order: Order, pledge: Pledge, position: Position) -> bool:
    if isinstance(order, Waive):
        return False
    if pledge.kind == "stay_out":
        return pledge.subject == PROVINCE_OF[order.destination if isinstance(order, Move) else order.unit.location]
    return pledge.subject.startswith(order.unit.name) and not _fulfils(order, _promised(pledge, position))


def _fulfils(order: Order, promised: Order) -> bool:
    """A move is the same by land or sea, and a support that names no coast serves both."""
    if isinstance(order, Move) and isinstance(promised, Move):
        return order.destination == promised.destination
    if isinstance(order, SupportMove) and isinstance(promised, SupportMove) and order.aided == promised.aided:
        return order.destination.startswith(promised.destination) or promised.destination.startswith(order.destination)
    return order == promised


def _promised(pledge: Pledge, position: Position) -> Order:
    return read_order(position, pledge.sender, pledge.subject)
