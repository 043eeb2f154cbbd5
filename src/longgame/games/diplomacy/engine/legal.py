"""Lists the legal orders. An order is legal if, and only if, it is in these lists.

Listing is most of the cost of a phase, so each order is written out once and the lists are pieced together from
cached tables.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from operator import itemgetter
from typing import Final

from longgame.games.diplomacy.engine.convoys import SHORES, Seas, chains, routes
from longgame.games.diplomacy.engine.geography import ARMY, PROVINCES, SEAS, neighbors
from longgame.games.diplomacy.engine.orders import (
    Build,
    Convoy,
    Disband,
    Hold,
    Move,
    Order,
    Retreat,
    SupportHold,
    SupportMove,
    Waive,
)
from longgame.games.diplomacy.engine.units import MOVES, REACH, UNITS, Dislodged, Unit

LISTED: Final[dict[str, Order]] = {}
"""The typed form of every order that has been listed. The map bounds its size."""


_BY_INDEX = list(UNITS.values())
_UNITS_IN = {code: [unit for unit in _BY_INDEX if unit.province == code] for code in PROVINCES}
_NOBODY = len(UNITS)
"""An index of no unit. With fewer than two indices, `itemgetter` would not give a tuple."""


def _listed(order: Order) -> str:
    text = str(order)
    LISTED[text] = order
    return text


WAIVE: Final = _listed(Waive())


def movement_orders(units: Mapping[str, Unit]) -> list[list[str]]:
    """The orders of each unit in turn."""
    indices = [unit.index for unit in units.values()]
    present = itemgetter(_NOBODY, _NOBODY, *indices)
    orders = {}
    for index in indices:
        own, supports = _orders_without_convoy(index)
        orders[index] = listing = [*own]
        for some in filter(None, present(supports)):
            listing.extend(some)
    for army, seas in _embarkations(units):
        for index, order in _convoy_orders(army, seas):
            if index in orders:
                orders[index].append(order)
    return list(orders.values())


def retreat_orders(dislodged: Dislodged) -> list[str]:
    unit = dislodged.unit
    return [*(_listed(Retreat(unit, location)) for location in dislodged.retreats), disband_order(unit)]


@cache
def disband_order(unit: Unit) -> str:
    return _listed(Disband(unit))


@cache
def build_orders(province: str) -> tuple[str, ...]:
    return (*(_listed(Build(unit)) for unit in _UNITS_IN[province]), WAIVE)


@cache
def _orders_without_convoy(index: int) -> tuple[list[str], list[tuple[str, ...]]]:
    """A unit's hold and moves and, by the index of each other unit, the supports that it can give to that one."""
    unit = _BY_INDEX[index]
    own = [_listed(Hold(unit)), *(_listed(Move(unit, location)) for location in MOVES[unit])]
    supports: list[tuple[str, ...]] = [()] * (_NOBODY + 1)
    for province in sorted(REACH[unit]):
        for other in _UNITS_IN[province]:
            supports[other.index] = (_listed(SupportHold(unit, other)), *supports[other.index])
        for other, destination in _moves_into(province):
            if other.province != unit.province:
                supports[other.index] += (_listed(SupportMove(unit, other, destination)),)
    return own, supports


@cache
def _moves_into(province: str) -> list[tuple[Unit, str]]:
    """The moves as a support can name them: with the coast or without (DATC 4.B.4)."""
    return [
        (unit, destination)
        for unit in _units_beside(province)
        for destination in (province, *PROVINCES[province].coasts)
        if destination == province or destination in MOVES[unit]
    ]


@cache
def _units_beside(province: str) -> list[Unit]:
    return [unit for other in neighbors(province) for unit in _UNITS_IN[other] if province in REACH[unit]]


def _embarkations(units: Mapping[str, Unit]) -> Iterable[tuple[str, Seas]]:
    """The province of each army beside a fleet at sea, with all the seas to which fleets link it."""
    linked: dict[str, Seas] = {}
    for seas, shores in _coastlines(SEAS.intersection(units)):
        for shore in shores:
            if shore in units and units[shore].kind == ARMY:
                linked[shore] = linked[shore] | seas if shore in linked else seas
    return sorted(linked.items())


@lru_cache(maxsize=4096)
def _coastlines(seas: Seas) -> list[tuple[Seas, set[str]]]:
    """Each chain of these seas, with its shores."""
    return [(chain, {shore for sea in chain for shore in SHORES[sea]}) for chain in chains(seas)]


@lru_cache(maxsize=8192)
def _convoy_orders(origin: str, seas: Seas) -> list[tuple[int, str]]:
    """The orders that fleets in these seas make possible for the army, each with the index of the unit to get it."""
    orders = []
    for shore, ways in sorted(routes(origin, seas).items()):
        orders += _crossing_orders(origin, shore, frozenset.union(*ways), frozenset.intersection(*ways))
    return orders


@lru_cache(maxsize=32768)
def _crossing_orders(origin: str, shore: str, useful: Seas, needed: Seas) -> list[tuple[int, str]]:
    army = UNITS[f"{ARMY} {origin}"]
    fleets = [_UNITS_IN[sea][0] for sea in useful]
    return [
        (army.index, _listed(Move(army, shore, via=True))),
        *[(fleet.index, _listed(Convoy(fleet, army, shore))) for fleet in fleets],
        # A fleet that every route needs cannot give support as well (DATC 6.D.31).
        *[(unit.index, order) for unit, order in _landing_supports(army, shore) if unit.province not in needed],
    ]


@cache
def _landing_supports(army: Unit, shore: str) -> list[tuple[Unit, str]]:
    if shore in REACH[army]:
        return []  # The supports for the move over land serve for the convoy too.
    supporters = [unit for unit in _units_beside(shore) if unit.province != army.province]
    return [(unit, _listed(SupportMove(unit, army, shore))) for unit in supporters]
