"""Reads a power's orders for a phase."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final

from msgspec import Struct

from longgame.games.diplomacy.engine.geography import power_named
from longgame.games.diplomacy.engine.orders import Build, Order, Waive
from longgame.games.diplomacy.engine.phases import Step
from longgame.games.diplomacy.engine.position import Position
from longgame.games.diplomacy.notation.errors import AmbiguousOrder, IllegalOrder, MalformedOrder, OrderError
from longgame.games.diplomacy.notation.grammar import Draft, read_drafts
from longgame.games.diplomacy.notation.meaning import meaning
from longgame.games.diplomacy.notation.words import MAX_TEXT

Written = str | Iterable[str | Order] | None
"""A power's orders: one text, a list of texts or typed orders, or None. A text may hold several."""

MAX_ORDERS: Final = 100
"""The most orders that are read for a power at once. No power has more than 34 units."""


class Sheet(Struct, frozen=True):
    """`orders` are legal, each and together. `refused` says what is wrong with everything else that was written."""

    orders: list[Order]
    refused: list[OrderError]


def read_order(position: Position, power: str, text: str) -> Order:
    """The one legal order that the text means. Raises `MalformedOrder`, `IllegalOrder` or `AmbiguousOrder`."""
    power = power_named(power)
    if exact := position.exact_orders(power, [text]):
        return exact[0]
    drafts = list(islice(_drafts(text), 2))
    if len(drafts) != 1:
        raise MalformedOrder(text, "it holds more than one order" if drafts else "it is empty")
    return meaning(position, power, drafts[0])


def read_orders(position: Position, power: str, written: Written) -> Sheet:
    """Read all that the power wrote. The good orders stand, whatever is wrong with the others.

    Two different orders for one unit are both refused (DATC 4.D.3). Of too many builds or disbands, the first stand
    (DATC 4.D.4 to 4.D.6).
    """
    # A program mostly sends back what `legal_orders` gave it, and that needs no reading.
    exact = position.exact_orders(power, written) if type(written) is list and len(written) <= MAX_ORDERS else None
    sheet = _read(position, power_named(power), _items(written)) if exact is None else Sheet(exact, [])
    if sheet.orders and position.phase.step is Step.ADJUSTMENTS:
        return _within_allowance(sheet, position.adjustment(power))
    return _one_for_each_unit(sheet) if exact is None else sheet


def _read(position: Position, power: str, items: list[str]) -> Sheet:
    sheet = Sheet([], [])
    for item in items:
        if exact := position.exact_orders(power, [item]):
            sheet.orders.extend(exact)
            continue
        for draft in islice(_drafts(item), max(0, MAX_ORDERS + 1 - len(sheet.orders) - len(sheet.refused))):
            try:
                sheet.orders.append(meaning(position, power, draft))
            except OrderError as error:
                sheet.refused.append(error.with_traceback(None))
    if len(items) > MAX_ORDERS or len(sheet.orders) + len(sheet.refused) > MAX_ORDERS:
        reason = f"it begins a list of more than {MAX_ORDERS} orders, so none stands"
        return Sheet([], [MalformedOrder(items[0], reason)])
    return sheet


def _items(written: Written) -> list[str]:
    if written is None:
        return []
    if isinstance(written, str | bytes | dict) or not isinstance(written, Iterable):
        return [str(written)]
    return list(map(str, islice(written, MAX_ORDERS + 1)))


def _drafts(text: str) -> Iterator[Draft]:
    if len(text) > MAX_TEXT:
        yield Draft(text, None, flaw=f"it is longer than {MAX_TEXT} characters")
        return
    empty = True
    for draft in read_drafts(text):
        empty = False
        yield draft
    if empty and text.strip():
        yield Draft(text, None, flaw="it holds no order")


def _one_for_each_unit(sheet: Sheet) -> Sheet:
    orders = [order for order in sheet.orders if not isinstance(order, Waive)]
    if len({order.unit for order in orders}) == len(orders):
        return sheet
    kept = Sheet([], sheet.refused)
    distinct = dict.fromkeys(orders)
    for order in distinct:
        rivals = [str(other) for other in distinct if other.unit == order.unit]
        if len(rivals) == 1:
            kept.orders.append(order)
        else:
            kept.refused.append(AmbiguousOrder(str(order), f"{order.unit} was given {len(rivals)} orders", rivals))
    return kept


def _within_allowance(sheet: Sheet, adjustment: int) -> Sheet:
    """A waiver gives up only a build that is left over, wherever it stands in the list."""
    kept = Sheet([], sheet.refused)
    used = set()
    for order in sorted(sheet.orders, key=lambda order: isinstance(order, Waive)):
        province = None if isinstance(order, Waive) else order.unit.province
        if province and province in used:
            deed = "a build" if isinstance(order, Build) else "a disband"
            kept.refused.append(IllegalOrder(str(order), f"{deed} in {province} was already ordered"))
        elif len(kept.orders) == abs(adjustment):
            noun = ("build" if adjustment > 0 else "disband") + "s" * (abs(adjustment) > 1)
            kept.refused.append(IllegalOrder(str(order), f"other orders use up the {abs(adjustment)} {noun} due"))
        else:
            kept.orders.append(order)
            used.add(province)
    return kept
