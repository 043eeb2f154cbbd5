"""Guesses at the rivals' orders."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from longgame.core.streams import stream
from longgame.games.diplomacy.bots.bonds import Bonds, Plan, station
from longgame.games.diplomacy.bots.draft import Drafter
from longgame.games.diplomacy.bots.outlook import Outlook
from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.geography import POWERS, PROVINCE_OF
from longgame.games.diplomacy.engine.orders import Convoy, Move, SupportHold, SupportMove, UnitOrder
from longgame.games.diplomacy.engine.units import REACH

_GUESSES = 10
_POOL = 20
"""Each search draws its guesses from so many, so that the same board does not always get the same answer."""
_IDLE = 2
"""In so many of them every rival holds."""
_WHIMSY = 64


class Expectation(NamedTuple):
    """That a power will respect some bonds, and the chance of it in per cent."""

    power: str
    bonds: Bonds
    chance: int


def guesses(outlook: Outlook, expectations: Collection[Expectation], random: Random) -> list[list[UnitOrder]]:
    """Sets of the rival orders that bear on the power. An expectation comes true in its share of them."""
    front = {*outlook.exposed, *outlook.units}.union(*(REACH[unit] for unit in outlook.units.values()))
    sets = []
    for index, everyones in enumerate(random.sample(_forecast(outlook.board), _GUESSES)):
        orders = {province: order for province, order in everyones.items() if province not in outlook.units}
        for power, bonds, chance in expectations:
            if index * 100 < chance * _GUESSES - 50:
                orders = {
                    province: order
                    for province, order in orders.items()
                    if outlook.occupiers[province] != power or station(order) not in bonds.closed
                } | bonds.orders
        sets.append(_bearing_on(front, orders.values()))
    return sets


@lru_cache(maxsize=4)
def _forecast(board: Board) -> list[Plan]:
    """Orders for every unit, as if no power had a friend.

    They depend on the board alone, so that all the bots and rounds of a phase can share the work.
    """
    random = stream(0, "forecast", board.name)
    drafters = [Drafter(Outlook(board, power, {}), whimsy=_WHIMSY) for power in POWERS]
    drafts = [[drafter.draft({}, random) for drafter in drafters] for _ in range(_POOL - _IDLE)]
    merged = [{province: order for plan in plans for province, order in plan.items()} for plans in drafts]
    return merged + [{}] * _IDLE


def _bearing_on(front: Collection[str], orders: Iterable[UnitOrder]) -> list[UnitOrder]:
    """The moves into or out of these provinces and the help given there. Far orders would only slow the search."""
    near: list[UnitOrder] = []
    for order in orders:
        match order:
            case Move() if order.unit.province in front or station(order) in front:
                near.append(order)
            case SupportHold() if order.aided.province in front:
                near.append(order)
            case SupportMove() | Convoy() if order.aided.province in front or PROVINCE_OF[order.destination] in front:
                near.append(order)
    return near
