"""Messages and promises as the game keeps them, and the rule by which a promise is kept or broken."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from longgame.core.events import EVERYONE, Audience
from longgame.games.diplomacy.engine.geography import PROVINCE_OF
from longgame.games.diplomacy.engine.orders import Hold, Move, Order, UnitOrder, Waive
from longgame.games.diplomacy.engine.position import Position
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
    """A message that was delivered, in a round of talks counted from 1."""

    round: int
    text: str
    pledges: tuple[Pledge, ...] = ()


class Verdict(Struct, frozen=True):
    """What became of a promise. `deed` is the order that broke it."""

    phase: str
    pledge: Pledge
    kept: bool
    deed: str = ""


class Tally(Struct, frozen=True):
    kept: int = 0
    broken: int = 0


def breach(pledge: Pledge, position: Position, orders: Iterable[Order]) -> Order | None:
    """The order among its maker's that breaks the promise, if any. A unit without an order holds.

    Orders count and not their success: a move that bounces still breaks a promise to stay out.
    """
    given: dict[str, UnitOrder] = {unit.province: Hold(unit) for unit in position.units_of(pledge.sender)}
    given |= {order.unit.province: order for order in orders if not isinstance(order, Waive)}
    if pledge.kind == "stay_out":
        return next((order for order in given.values() if _bound_for(order) == pledge.subject), None)
    order = given[pledge.subject[2:5]]
    return None if str(order) == pledge.subject else order


def _bound_for(order: UnitOrder) -> str:
    return PROVINCE_OF[order.destination] if isinstance(order, Move) else order.unit.province
