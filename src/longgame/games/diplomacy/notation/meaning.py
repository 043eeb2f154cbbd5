"""Finds the legal order that a draft means, or the ones nearest to it."""

from collections.abc import Iterable
from math import inf

from msgspec.structs import replace

from longgame.games.diplomacy.engine.geography import ARMY, FLEET, PROVINCE_OF, SEAS, distances
from longgame.games.diplomacy.engine.orders import Build, Move, Order, Retreat, Waive
from longgame.games.diplomacy.engine.phases import Step
from longgame.games.diplomacy.engine.position import Position
from longgame.games.diplomacy.engine.units import Unit
from longgame.games.diplomacy.notation.errors import AmbiguousOrder, IllegalOrder, MalformedOrder
from longgame.games.diplomacy.notation.grammar import Draft, Spot
from longgame.games.diplomacy.notation.objections import objection

_NEAREST = 3


def meaning(position: Position, power: str, draft: Draft) -> Order:
    """The one legal order that the draft can be. Raises `MalformedOrder`, `IllegalOrder` or `AmbiguousOrder`."""
    options = position.options(power)
    if position.phase.step is Step.RETREATS and draft.action is Move and not (draft.via or draft.route):
        draft = replace(draft, action=Retreat)
    own = [order for province in (draft.unit.provinces if draft.unit else ()) for order in options.get(province, ())]
    candidates = list(dict.fromkeys(own or (order for orders in options.values() for order in orders)))
    if draft.action is None:
        raise MalformedOrder(draft.text, draft.flaw, _nearest(draft, candidates) if own else ())
    readings = _plainest([order for order in candidates if _fits(draft, order)])
    if not readings:
        raise IllegalOrder(draft.text, objection(position, power, draft), _nearest(draft, candidates))
    if len(readings) > 1:
        raise AmbiguousOrder(draft.text, _doubt(readings), map(str, readings))
    return readings[0]


def _fits(draft: Draft, order: Order) -> bool:
    if type(order) is not draft.action:
        return False
    if isinstance(order, Waive):
        return True
    if isinstance(order, Build):
        return draft.unit is not None and _builds(draft.unit, order.unit)
    if isinstance(order, Move) and (draft.via or draft.route):
        # A route is not binding (DATC 4.A.6), but one over land is two moves and no convoy.
        by_sea = all(SEAS.intersection(spot.provinces) for spot in draft.route)
        if not (order.via and by_sea):
            return False
    aided, destination = _aided(order), _destination(order)
    mover = aided or order.unit
    return (
        _names(draft.unit, order.unit)
        and (aided is None or _names(draft.aided, aided))
        and (destination is None or _leads_to(draft.destination, mover, destination))
    )


def _names(spot: Spot | None, unit: Unit) -> bool:
    """A wrong kind or coast is ignored (DATC 4.C.2, 4.B.5), unless it takes the kind to tell the province."""
    if spot is None or unit.province not in spot.provinces:
        return False
    return len(spot.provinces) == 1 or spot.kind in (None, unit.kind)


def _leads_to(spot: Spot | None, mover: Unit, destination: str) -> bool:
    province = PROVINCE_OF[destination]
    if spot is None or province not in spot.provinces:
        return False
    return mover.kind == ARMY or spot.location(province) in (province, destination)


def _builds(spot: Spot, unit: Unit) -> bool:
    """A coast with no kind of unit asks for a fleet (DATC 4.C.3)."""
    kind = spot.kind or (FLEET if spot.location(unit.province) != unit.province else unit.kind)
    return kind == unit.kind and _leads_to(spot, unit, unit.location)


def _plainest(readings: list[Order]) -> list[Order]:
    """Without a convoy or a coast that was not asked for, where the order is also legal as it stands."""

    def plain_twin(order: Order) -> Order | None:
        if isinstance(order, Move) and order.via:
            return replace(order, via=False)
        destination = _destination(order)
        if destination and destination != PROVINCE_OF[destination]:
            return replace(order, destination=PROVINCE_OF[destination])
        return None

    return [order for order in readings if plain_twin(order) not in readings]


def _doubt(readings: list[Order]) -> str:
    units = [order.unit for order in readings if not isinstance(order, Waive)]
    places = {
        (unit.province, (_aided(order) or unit).province, PROVINCE_OF[_destination(order) or unit.province])
        for order, unit in zip(readings, units, strict=True)
    }
    if len(places) > 1:
        return "a name in it fits more than one province"
    return "it must say army or fleet" if len({unit.kind for unit in units}) > 1 else "it must name the coast"


def _nearest(draft: Draft, candidates: Iterable[Order]) -> list[str]:
    """Orders are compared by how far apart their places lie. Where the order aims counts double."""
    goal = draft.destination or draft.aided or draft.unit

    def remoteness(order: Order) -> tuple[float, bool]:
        other_action = type(order) is not draft.action
        if isinstance(order, Waive):
            return inf, other_action
        aided = _aided(order)
        target = _destination(order) or (aided or order.unit).location
        steps = _steps(draft.unit, order.unit.location) + 2 * _steps(goal, target)
        if aided or draft.aided:
            steps += _steps(draft.aided, aided.location) if aided and draft.aided else 2
        return steps + other_action, other_action

    return [str(order) for order in sorted(candidates, key=remoteness)[:_NEAREST]]


def _steps(spot: Spot | None, location: str) -> int:
    return min(distances(province)[PROVINCE_OF[location]] for province in spot.provinces) if spot else 0


def _aided(order: Order) -> Unit | None:
    return getattr(order, "aided", None)


def _destination(order: Order) -> str | None:
    return getattr(order, "destination", None)
