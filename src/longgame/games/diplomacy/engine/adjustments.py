"""The winter's builds and disbands."""

from collections.abc import Sequence

from longgame.games.diplomacy.engine.geography import FLEET, PROVINCES, distances
from longgame.games.diplomacy.engine.orders import Disband, Order, Waive
from longgame.games.diplomacy.engine.position import Position
from longgame.games.diplomacy.engine.results import Result
from longgame.games.diplomacy.engine.units import Unit


def resolve_adjustments(position: Position, power: str, orders: Sequence[Order]) -> list[Result]:
    """The power's legal orders all succeed. Builds that it leaves out are waived, and disbands are chosen for it."""
    phase, adjustment = position.phase, position.adjustment(power)
    results = [Result(phase, power, order, disbanded=isinstance(order, Disband)) for order in orders]
    missing = abs(adjustment) - len(orders)
    if adjustment > 0:
        results += [Result(phase, power, Waive(), reason="waived for want of an order", given=False)] * missing
    elif missing:
        reason = "disbanded for want of an order, as the farthest from its power's centres"
        if not position.centers_of(power):
            reason = "disbanded, as its power has no centre left"
        left = [unit for unit in removal_order(position, power) if Disband(unit) not in orders]
        results += [
            Result(phase, power, Disband(unit), reason=reason, disbanded=True, given=False) for unit in left[:missing]
        ]
    return results


def removal_order(position: Position, power: str) -> list[Unit]:
    """The power's units in the order that civil disorder removes them (DATC 4.D.8).

    The farthest from any centre that it owns goes first, by land and sea alike; then fleets; then by the alphabet.
    """
    centers = position.centers_of(power)

    def priority(unit: Unit) -> tuple[int, bool, str]:
        steps = distances(unit.province)
        distance = min((steps[center] for center in centers), default=0)
        return -distance, unit.kind != FLEET, PROVINCES[unit.province].name

    return sorted(position.units_of(power), key=priority)
