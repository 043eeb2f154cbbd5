"""Quick plans by rule of thumb: man the best posts first, and back each with spare units."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from random import Random
from typing import NamedTuple

from longgame.games.diplomacy.bots.bonds import Plan, station
from longgame.games.diplomacy.bots.outlook import Outlook
from longgame.games.diplomacy.engine.convoys import routes
from longgame.games.diplomacy.engine.geography import ARMY, SEAS
from longgame.games.diplomacy.engine.orders import Convoy, Hold, Move, Support, SupportHold, SupportMove, UnitOrder
from longgame.games.diplomacy.engine.units import MOVES, REACH, Unit

_GUARD_PERCENT = 60
"""The chance, as a draft puts it, that an exposed centre is lost if it is left empty."""
_FLOOR = 300
"""Added to every post's worth, so that chance sometimes puts a poor post ahead of a fair one."""

# How often a draft does each of these things. The search keeps what works.
_SENDS_IDLEST = 0.6
_ATTACKS_ALONE = 0.4
_SUPPORTS = 0.75


class Way(NamedTuple):
    """A move, and the seas whose fleets must carry it."""

    move: Move
    seas: tuple[str, ...] = ()


class Drafter:
    """Drafts plans for a power, another each time. A *post* is a unit as it would stand after the phase.

    `whimsy` is the most, in per cent, by which chance raises a post's claim.
    """

    def __init__(self, outlook: Outlook, closed: Collection[str] = (), whimsy: int = 130) -> None:
        self.outlook = outlook
        self._whimsy = whimsy
        self._ways_to: dict[Unit, list[Way]] = defaultdict(list)
        self._helpers: dict[str, list[Unit]] = defaultdict(list)
        self._posts_of: dict[str, list[Unit]] = {}
        # The units with least to lose come first, to lead and to support.
        for unit in sorted(outlook.units.values(), key=self._stake):
            self._posts_of[unit.province] = [unit]
            for way in self._ways_out(unit):
                post = _post(way.move)
                if post.province not in closed:
                    self._ways_to[post].append(way)
                    self._posts_of[unit.province].append(post)
            for province in REACH[unit]:
                self._helpers[province].append(unit)

    def draft(self, fixed: Plan, random: Random) -> Plan:
        """A plan with the fixed orders, and an order for every other unit."""
        plan = dict(fixed)
        manned = {station(order): order for order in plan.values()}
        posts = dict.fromkeys(post for at, some in self._posts_of.items() if at not in plan for post in some)
        for post in sorted(posts, key=lambda post: self._urgency(post, random), reverse=True):
            if post.province not in manned:
                for order in self._man(post, plan, random):
                    plan[order.unit.province] = manned[station(order)] = order
            if post.province in manned:
                for order in self._back(manned[post.province], plan, random):
                    plan[order.unit.province] = manned[station(order)] = order
        for province, unit in self.outlook.units.items():
            if province not in plan or (type(plan[province]) is Hold and province not in fixed):
                plan[province] = self._spare_support(unit, manned, random) or Hold(unit)
        return plan

    def _ways_out(self, unit: Unit) -> Iterator[Way]:
        yield from (Way(Move(unit, location)) for location in MOVES[unit])
        if unit.kind == ARMY:
            for shore, chains in sorted(routes(unit.province, SEAS.intersection(self.outlook.units)).items()):
                if shore not in REACH[unit]:
                    shortest = min(sorted(map(sorted, chains)), key=len)
                    yield Way(Move(unit, shore, via=True), tuple(shortest))

    def _stake(self, post: Unit) -> int:
        guard = self.outlook.loss * _GUARD_PERCENT // 100 if post.province in self.outlook.exposed else 0
        return self.outlook.worth(post) + guard

    def _urgency(self, post: Unit, random: Random) -> int:
        return (_FLOOR + self._stake(post)) * (100 + self._whimsy * random.getrandbits(7) // 128)

    def _man(self, post: Unit, plan: Plan, random: Random) -> list[UnitOrder]:
        """The orders that put a unit in the post, if a free one can get there."""
        units, province = self.outlook.units, post.province
        if province in units and province not in plan:
            return [Hold(post)] if units[province] == post else []
        ways = [way for way in self._ways_to[post] if plan.keys().isdisjoint((way.move.unit.province, *way.seas))]
        if not ways:
            return []
        move, seas = ways[0] if random.random() < _SENDS_IDLEST else random.choice(ways)
        if province in plan and station(plan[province]) == move.unit.province:
            return []
        if province in self.outlook.occupiers and province not in units:
            alone = all(helper.province in plan or helper == move.unit for helper in self._helpers[province])
            if alone and random.random() >= _ATTACKS_ALONE:
                return []
        return [move, *(Convoy(units[sea], move.unit, province) for sea in seas)]

    def _back(self, order: UnitOrder, plan: Plan, random: Random) -> list[Support]:
        """Supports from free units, up to as many as the order could need."""
        wanted = self._opposition(order)
        if not wanted:
            return []
        free = [helper for helper in self._helpers[station(order)] if helper.province not in plan]
        return [_support(helper, order) for helper in free if random.random() < _SUPPORTS][:wanted]

    def _spare_support(self, unit: Unit, manned: Plan, random: Random) -> Support | None:
        """A support for a neighbour in need, from a unit that stays where it is anyway."""
        needy = [order for province, order in manned.items() if province in REACH[unit] and self._opposition(order)]
        return _support(unit, max(needy, key=lambda order: self._urgency(_post(order), random))) if needy else None

    def _opposition(self, order: UnitOrder) -> int:
        """The supports that would make sure of the order. A unit that stays wins a tie."""
        rivals = self.outlook.rivals.get(station(order), 0)
        return rivals if type(order) is Move else max(0, rivals - 1)


def _post(order: UnitOrder) -> Unit:
    return order.unit.at(order.destination) if type(order) is Move else order.unit


def _support(helper: Unit, order: UnitOrder) -> Support:
    return SupportMove(helper, order.unit, station(order)) if type(order) is Move else SupportHold(helper, order.unit)
