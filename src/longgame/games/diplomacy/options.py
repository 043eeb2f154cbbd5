"""Legal calls that between them cover each kind of thing that a power may do."""

from collections.abc import Iterator

from longgame.core.tools import Tool
from longgame.games.diplomacy.engine.geography import POWERS
from longgame.games.diplomacy.tools import ALL, LookUp, Message, Promise, Relationship, SubmitOrders, Talk, TryOrders
from longgame.games.diplomacy.view import View


def options_for(view: View) -> Iterator[Tool]:
    board = view.board
    other = next(power for power in reversed(POWERS) if power != view.role)
    yield LookUp(phase=(view.previous or board).name, province="SPA")
    yield LookUp(power=other)
    yield TryOrders([orders[-1] for power in POWERS for orders in board.legal_orders(power).values()])
    yield from _talks(view) if view.talking else _orders(view, other)


def _talks(view: View) -> Iterator[Talk]:
    promises = [Promise(order=orders[0]) for orders in view.board.legal_orders(view.role).values()]
    yield Talk([], diary="Nothing to say.")
    yield Talk([Message(ALL, "I will hold.", promises[:1])])
    for power in POWERS:
        if power != view.role and power not in view.board.eliminated:
            yield Talk([Message(power, "Peace?", [Promise(stay_out="BUR")])])


def _orders(view: View, other: str) -> Iterator[SubmitOrders]:
    """Each kind of order that any unit has, given to every unit that has it."""
    options = view.board.options(view.role).values()
    allowance = abs(view.board.adjustment(view.role)) or None
    for kind in dict.fromkeys(type(order) for orders in options for order in orders):
        choices = [[str(order) for order in orders if type(order) is kind] for orders in options]
        yield SubmitOrders([orders[view.board.phase.year % len(orders)] for orders in choices if orders][:allowance])
    yield SubmitOrders([], "Wait.", None, "Survive.", [Relationship(other, "ally")], "All quiet.", view.board.name)
    if view.may_vote:
        yield SubmitOrders([], draw=True)
