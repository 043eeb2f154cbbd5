"""Lists the legal orders. An order is legal if, and only if, it is in these lists.

Listing is most of the cost of a phase, so each order is written out once and the lists are pieced together from
cached tables.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Final

from msgspec import Struct

from longgame.games.diplomacy.engine.convoys import SHORES, Seas, chains, routes
from longgame.games.diplomacy.engine.geography import ARMY, FLEET, PROVINCE_OF, SEAS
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


def _listed(order: Order) -> str:
    text = str(order)
    LISTED[text] = order
    return text


WAIVE: Final = _listed(Waive())


def movement_orders(units: Mapping[str, Unit]) -> dict[Unit, list[str]]:
    present = list(units.values())
    orders = {}
    for unit in present:
        orders[unit] = listing = [*_holds_and_moves(unit)]
        for supports in filter(None, map(_supports(unit).get, present)):
            listing += supports
    for army, seas in _embarkations(units):
        for crossing in _crossings(army, seas):
            for unit, order in crossing.orders:
                orders[unit].append(order)
            for unit in crossing.supports.keys() & orders.keys():
                # A fleet that every route needs cannot give support as well (DATC 6.D.31).
                if unit.province not in crossing.needed:
                    orders[unit].append(crossing.supports[unit])
    return orders


def retreat_orders(dislodged: Dislodged) -> list[str]:
    unit = dislodged.unit
    return [*(_listed(Retreat(unit, location)) for location in dislodged.retreats), disband_order(unit)]


@cache
def disband_order(unit: Unit) -> str:
    return _listed(Disband(unit))


@cache
def build_orders(province: str) -> tuple[str, ...]:
    return (*(_listed(Build(unit)) for unit in UNITS.values() if unit.province == province), WAIVE)


@cache
def _holds_and_moves(unit: Unit) -> tuple[str, ...]:
    return (_listed(Hold(unit)), *(_listed(Move(unit, location)) for location in MOVES[unit]))


@cache
def _supports(unit: Unit) -> Mapping[Unit, tuple[str, ...]]:
    """The supports that the unit can give to each other unit, but for moves by convoy."""
    reach = REACH[unit]
    table = {}
    for other in UNITS.values():
        if other.province == unit.province or (other.province not in reach and reach.isdisjoint(REACH[other])):
            continue
        moves = [location for location in MOVES[other] if PROVINCE_OF[location] in reach]
        # A support may name the coast or leave it out (DATC 4.B.4).
        destinations = sorted({*moves, *(PROVINCE_OF[location] for location in moves)})
        supports: list[Order] = [SupportHold(unit, other)] if other.province in reach else []
        supports += [SupportMove(unit, other, destination) for destination in destinations]
        table[other] = tuple(map(_listed, supports))
    return table


def _embarkations(units: Mapping[str, Unit]) -> Iterable[tuple[str, Seas]]:
    """The province of each army beside a fleet at sea, with all the seas to which fleets link it."""
    linked: dict[str, Seas] = {}
    for chain in chains(SEAS.intersection(units)):
        for shore in _shores(chain).intersection(units):
            if units[shore].kind == ARMY:
                linked[shore] = linked[shore] | chain if shore in linked else chain
    return sorted(linked.items())


@lru_cache(maxsize=4096)
def _shores(seas: Seas) -> frozenset[str]:
    return frozenset().union(*(SHORES[sea] for sea in seas))


class _Crossing(Struct, frozen=True):
    """An army's convoy to one shore: its own and the fleets' orders, and the supports that units could give it."""

    orders: list[tuple[Unit, str]]
    supports: Mapping[Unit, str]
    needed: Seas


@lru_cache(maxsize=8192)
def _crossings(origin: str, seas: Seas) -> list[_Crossing]:
    return [_crossing(origin, shore, frozenset(ways)) for shore, ways in sorted(routes(origin, seas).items())]


@lru_cache(maxsize=32768)
def _crossing(origin: str, shore: str, ways: frozenset[Seas]) -> _Crossing:
    army = UNITS[f"{ARMY} {origin}"]
    fleets = [UNITS[f"{FLEET} {sea}"] for sea in frozenset.union(*ways)]
    orders = [(army, _listed(Move(army, shore, via=True)))]
    orders += [(fleet, _listed(Convoy(fleet, army, shore))) for fleet in fleets]
    return _Crossing(orders, _landing_supports(army, shore), frozenset.intersection(*ways))


@cache
def _landing_supports(army: Unit, shore: str) -> Mapping[Unit, str]:
    if shore in REACH[army]:
        return {}  # The supports for the move over land serve for the convoy too.
    return {
        unit: _listed(SupportMove(unit, army, shore)) for unit in _supporters(shore) if unit.province != army.province
    }


@cache
def _supporters(province: str) -> list[Unit]:
    return [unit for unit, reach in REACH.items() if province in reach]
