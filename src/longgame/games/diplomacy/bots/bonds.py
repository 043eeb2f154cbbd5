"""Plans, and the limits that promises and friendships put on them."""

from collections.abc import Iterable
from typing import NamedTuple

from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.geography import PROVINCE_OF
from longgame.games.diplomacy.engine.orders import Move, UnitOrder, Waive
from longgame.games.diplomacy.press import Pledge

Plan = dict[str, UnitOrder]
"""Orders, by the province of the unit."""


class Bonds(NamedTuple):
    """The orders that a plan must have, and the provinces that it must not enter."""

    orders: Plan
    closed: frozenset[str]

    def joined(self, other: "Bonds") -> "Bonds":
        return Bonds(self.orders | other.orders, self.closed | other.closed)

    def allow(self, order: UnitOrder) -> bool:
        return self.orders.get(order.unit.province, order) == order and station(order) not in self.closed


def bonds_of(board: Board, pledges: Iterable[Pledge]) -> Bonds:
    orders: Plan = {}
    closed = set()
    for pledge in pledges:
        if order := promised_order(board, pledge):
            orders[order.unit.province] = order
        else:
            closed.add(pledge.subject)
    return Bonds(orders, frozenset(closed))


def order_pledge(sender: str, to: str, order: UnitOrder) -> Pledge:
    return Pledge(sender, to, "order", str(order))


def stay_out_pledges(sender: str, to: str, provinces: Iterable[str]) -> list[Pledge]:
    return [Pledge(sender, to, "stay_out", province) for province in provinces]


def legal_orders(board: Board, power: str) -> list[UnitOrder]:
    return [order for orders in board.options(power).values() for order in orders if not isinstance(order, Waive)]


def promised_order(board: Board, pledge: Pledge) -> UnitOrder | None:
    """None for a promise to stay out."""
    orders = board.exact_orders(pledge.sender, [pledge.subject]) if pledge.kind == "order" else None
    return orders[0] if orders and not isinstance(orders[0], Waive) else None


def station(order: UnitOrder) -> str:
    """The province in which the unit means to end the phase."""
    return PROVINCE_OF[order.destination] if type(order) is Move else order.unit.province
