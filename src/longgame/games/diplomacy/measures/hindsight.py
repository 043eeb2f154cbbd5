"""Finds a fall's blunders and brilliant moves by adjudicating what else each power could have ordered.

Orders are simultaneous, so a better order that shows only in hindsight is no blunder: the power was outguessed.
"""

from collections.abc import Collection, Iterator
from itertools import chain
from operator import itemgetter
from typing import Final

from msgspec import Struct

from longgame.core.streams import stream
from longgame.games.diplomacy.engine.geography import CENTERS, PROVINCE_OF
from longgame.games.diplomacy.engine.movement import Battle
from longgame.games.diplomacy.engine.orders import Convoy, Hold, Move, SupportHold, SupportMove, UnitOrder
from longgame.games.diplomacy.engine.units import REACH
from longgame.games.diplomacy.measures.movement import Movement, aim, occupiers_after
from longgame.games.diplomacy.press import breach

COMBINATION: Final = 3
"""The fewest orders that a brilliant move needs."""

MIXTURES: Final = 300
"""How many random mixtures of the rivals' changes a better order must also withstand."""

Change = tuple[UnitOrder, ...]
"""Orders that stand in for those that their units were given."""


class Blunder(Struct, frozen=True):
    """With `better` in place of `given`, the power would have had these centres too, and no trial showed a risk."""

    given: Change
    better: Change
    centers: tuple[str, ...]


class Brilliancy(Struct, frozen=True):
    """The power took a rival's centre, and would not have without any one of these orders."""

    center: str
    orders: Change


class Hindsight:
    """One power's fall."""

    def __init__(self, fall: Movement, power: str) -> None:
        self.fall, self.power = fall, power
        self.occupiers, self.owners = fall.battle.occupiers, dict(fall.board.centers)

    def owned(self, *changes: Change) -> set[str]:
        """The centres that the power has after the movement with these changes, before any retreat."""
        changed = {order.unit.province: order for change in changes for order in change}
        holders = self.owners | occupiers_after(Battle(self.occupiers, (self.fall.orders | changed).values()))
        return {center for center in CENTERS if holders.get(center) == self.power}

    def brilliancies(self) -> Iterator[Brilliancy]:
        """Centres that force alone did not win: an order that was needed is aimed elsewhere, as a cut is."""
        own = self.fall.orders_of(self.power)
        for move in self.fall.battle.moved.values():
            center = aim(move)
            if move in own and self.owners.get(center) not in (None, self.power):
                needed = tuple(order for order in own if center not in self.owned((Hold(order.unit),)))
                if len(needed) >= COMBINATION and any(aim(order) != center for order in needed):
                    yield Brilliancy(center, needed)

    def blunder(self) -> Blunder | None:
        """The change that would have won the most centres, of those that no change by the rivals makes the worse."""
        had = self.owned()
        missed = self._wanted() - had
        units = [province for province in self._units_near(missed) if self._is_free(province)]
        gains = []
        for change in self._changes(units, missed):
            if not any(map(self._aids_a_rival, change)):
                has = self.owned(change)
                if had < has and has & missed and self._keeps_its_word(change):
                    gains.append((change, has & missed))
        for change, centers in sorted(gains, key=lambda gain: (-len(gain[1]), len(gain[0]))):
            if self._is_safe(change):
                better = tuple(order for order in change if order != self.fall.orders[order.unit.province])
                return Blunder(self._replaced_by(better), better, tuple(sorted(centers)))
        return None

    # What is politics is no blunder

    def _wanted(self) -> set[str]:
        """Its own centres, neutral ones and those of powers that it attacked, less any lost by trusting a promise."""
        owners = {self.power, None, *(owner for _, owner in self.fall.attacks(self.power))}
        return {center for center in CENTERS if self.owners.get(center) in owners} - self.fall.entrusted(self.power)

    def _is_free(self, province: str) -> bool:
        return self.occupiers[province] == self.power and not self._aids_a_rival(self.fall.orders[province])

    def _aids_a_rival(self, order: UnitOrder) -> bool:
        return self.fall.aided(order) not in (None, self.power)

    def _keeps_its_word(self, change: Change) -> bool:
        orders = [*self.fall.orders_of(self.power), *change]
        kept = (one.promise for one in self.fall.minutes.settled if one.kept and one.promise.sender == self.power)
        return not any(breach(pledge, self.fall.board, orders) for pledge in kept)

    # Alternatives

    def _is_safe(self, change: Change) -> bool:
        orders = (*change, *self._replaced_by(change))
        front = {province for order in orders for province in (order.unit.province, aim(order))}
        front |= {order.destination for order in orders if isinstance(order, Convoy)}
        rivals = [province for province in self._units_near(front) if self.occupiers[province] != self.power]
        replies = list(self._changes(rivals, PROVINCE_OF))
        return all(
            len(self.owned(reply, change)) >= len(self.owned(reply)) for reply in chain(replies, _mixtures(replies))
        )

    def _replaced_by(self, change: Change) -> Change:
        return tuple(self.fall.orders[order.unit.province] for order in change)

    def _units_near(self, provinces: Collection[str]) -> list[str]:
        """The units that are in or can reach one of the provinces, and those that can reach one of these units."""
        units = self.fall.board.units
        beside = {at for at, unit in units.items() if at in provinces or not REACH[unit].isdisjoint(provinces)}
        return [at for at, unit in units.items() if at in beside or not REACH[unit].isdisjoint(beside)]

    def _changes(self, units: Collection[str], targets: Collection[str]) -> Iterator[Change]:
        """Each other order of one unit, and each move to or hold in a target with one support or with all."""
        options = [order for province in units for order in self.fall.options[province]]
        supports: dict[tuple[str, str], list[UnitOrder]] = {}
        for order in options:
            if isinstance(order, SupportHold) or (isinstance(order, SupportMove) and order.destination == aim(order)):
                supports.setdefault((order.aided.province, aim(order)), []).append(order)
        for order in options:
            if order != self.fall.orders[order.unit.province]:
                yield (order,)
            if isinstance(order, Move | Hold) and aim(order) in targets:
                helpers = supports.get((order.unit.province, aim(order)), [])
                yield from ((order, helper) for helper in helpers)
                if len(helpers) > 1:
                    yield (order, *helpers)


def _mixtures(replies: list[Change]) -> Iterator[Change]:
    """Changes by many units at once. A lone support mostly matches nothing, so only moves and holds are mixed."""
    plays: dict[str, list[Change]] = {}
    for reply in replies:
        if isinstance(reply[0], Move | Hold):
            plays.setdefault(reply[0].unit.province, []).append(reply)
    roll = stream(0, "mixtures").random
    for number in range(1, MIXTURES + 1):
        # The lot decides whether a unit changes, from a fifth of them up to all, and whose play overrides whose.
        drawn = sorted(((roll(), own[int(roll() * len(own))]) for own in plays.values()), key=itemgetter(0))
        yield tuple(order for lot, play in drawn if lot < 0.2 + number / MIXTURES for order in play)
