"""Where dislodged units may go, and what comes of their retreats."""

from collections.abc import Collection, Iterable, Mapping

from longgame.games.diplomacy.engine.geography import PROVINCE_OF
from longgame.games.diplomacy.engine.movement import Battle
from longgame.games.diplomacy.engine.orders import Disband, Order, Retreat
from longgame.games.diplomacy.engine.phases import Phase
from longgame.games.diplomacy.engine.results import Outcome, Result, names
from longgame.games.diplomacy.engine.units import MOVES, Dislodged, Unit


def retreat_options(unit: Unit, battle: Battle, occupied: Collection[str]) -> tuple[str, ...]:
    """The empty neighbours, but for those of a standoff and the one from which the attack came over land."""
    closed = battle.standoffs()
    attacker = battle.dislodged[unit.province]
    if attacker not in battle.convoyed:
        closed.add(attacker)
    closed.update(occupied)
    return tuple(location for location in MOVES[unit] if PROVINCE_OF[location] not in closed)


def resolve_retreats(phase: Phase, dislodged: Mapping[str, Dislodged], orders: Iterable[Order]) -> list[Result]:
    """Units that retreat to the same province are all disbanded, as is a unit with no order."""
    given = {order.unit.province: order for order in orders if isinstance(order, Retreat | Disband)}
    retreats = [order for order in given.values() if isinstance(order, Retreat)]
    results = []
    for province, fugitive in dislodged.items():
        order = given.get(province)
        if order is None:
            reason = "disbanded for want of an order" if fugitive.retreats else "disbanded with nowhere to retreat"
            result = Result(phase, fugitive.power, Disband(fugitive.unit), reason=reason, disbanded=True, given=False)
        elif isinstance(order, Retreat) and (rivals := _rivals(order, retreats)):
            reason = f"bounced with {names(rivals)}; disbanded"
            result = Result(phase, fugitive.power, order, Outcome.BOUNCED, reason, by=rivals, disbanded=True)
        else:
            result = Result(phase, fugitive.power, order, disbanded=isinstance(order, Disband))
        results.append(result)
    return results


def _rivals(retreat: Retreat, retreats: list[Retreat]) -> tuple[Unit, ...]:
    target = PROVINCE_OF[retreat.destination]
    rivals = [other.unit for other in retreats if other != retreat and PROVINCE_OF[other.destination] == target]
    return tuple(sorted(rivals, key=str))
