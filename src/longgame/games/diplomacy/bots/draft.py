"""Quick sets of orders by rule of thumb: man the best posts first, and back each with spare units."""

from collections.abc import Collection, Mapping
from random import Random
from typing import NamedTuple

from longgame.games.diplomacy.bots.bonds import Plan, station
from longgame.games.diplomacy.bots.outlook import Outlook
from longgame.games.diplomacy.engine.convoys import routes
from longgame.games.diplomacy.engine.geography import ARMY, PROVINCE_OF, SEAS
from longgame.games.diplomacy.engine.orders import Convoy, Hold, Move, SupportHold, SupportMove, UnitOrder
from longgame.games.diplomacy.engine.units import MOVES, REACH, Unit

_NOISE = 100
_GUARD = 60
_LONE_ATTACK = 0.4
_SUPPORT = 0.75


class Way(NamedTuple):
    """An order that puts a unit in a post, and the fleets that must carry it there."""

    order: Hold | Move
    fleets: tuple[str, ...] = ()


class Post(NamedTuple):
    province: str
    worth: int
    ways: list[Way]


class Drafter:
    """Drafts plans for a power, each time a different one. No plan moves into a province that is `closed`."""

    def __init__(self, outlook: Outlook, closed: Collection[str] = ()) -> None:
        self.outlook = outlook
        self.closed = closed
        self._helpers: dict[str, list[Unit]] = {}
        ways: dict[Unit, list[Way]] = {}
        # A unit with little to lose leads, so that those in good places stay and give support.
        for unit in sorted(outlook.units.values(), key=self._worth):
            ways.setdefault(unit, []).insert(0, Way(Hold(unit)))
            for way in self._ways_out(unit):
                ways.setdefault(unit.at(way.order.destination), []).append(way)
            for province in REACH[unit]:
                self._helpers.setdefault(province, []).append(unit)
        posts = [Post(unit.province, self._worth(unit), some) for unit, some in ways.items()]
        self._posts_of = {province: [] for province in outlook.units}
        self._posts = posts
        for index, post in enumerate(posts):
            for way in post.ways:
                self._posts_of[way.order.unit.province].append(index)

    def _worth(self, unit: Unit) -> int:
        guard = self.outlook.loss * _GUARD // 100 if unit.province in self.outlook.exposed else 0
        return self.outlook.worth(unit) + guard

    def _ways_out(self, unit: Unit) -> list[Way]:
        ways = [Way(Move(unit, location)) for location in MOVES[unit]]
        if unit.kind == ARMY:
            for shore, some in sorted(routes(unit.province, SEAS.intersection(self.outlook.units)).items()):
                if shore not in REACH[unit]:
                    fleets = min((tuple(sorted(route)) for route in some), key=lambda route: (len(route), route))
                    ways.insert(0, Way(Move(unit, shore, via=True), fleets))
        return [way for way in ways if PROVINCE_OF[way.order.destination] not in self.closed]

    def draft(self, fixed: Mapping[str, UnitOrder], random: Random) -> Plan:
        """A plan that has the fixed orders, and an order for every other unit."""
        plan = dict(fixed)
        units = self.outlook.units
        manned = {station(order): order for order in plan.values()}
        indices = {index for province in units if province not in plan for index in self._posts_of[province]}
        posts = [self._posts[index] for index in sorted(indices)]
        for post in sorted(posts, key=lambda post: -(post.worth + 300) * (_NOISE + random.getrandbits(7))):
            if post.province not in manned:
                self._man(post, plan, manned, random)
            if post.province in manned:
                self._back(manned[post.province], plan, manned, random)
        for province, unit in units.items():
            plan.setdefault(province, Hold(unit))
        for province, order in plan.items():
            if type(order) is Hold and province not in fixed:
                plan[province] = self._spare_support(order.unit, manned, random) or order
        return plan

    def _man(self, post: Post, plan: Plan, manned: Plan, random: Random) -> None:
        units = self.outlook.units
        if post.province in units and post.province not in plan and type(post.ways[0].order) is not Hold:
            return
        ways = [way for way in post.ways if way.order.unit.province not in plan and self._can_sail(way, plan)]
        if not ways:
            return
        order, fleets = ways[0] if type(ways[0].order) is Hold or random.random() < 0.6 else random.choice(ways)
        if type(order) is Move:
            ahead = plan.get(post.province)
            if ahead and station(ahead) == order.unit.province:
                return
            if post.province not in units and post.province in self.outlook.occupiers:
                alone = not any(
                    self._is_spare(unit, plan) and unit is not order.unit
                    for unit in self._helpers.get(post.province, ())
                )
                if alone and random.random() > _LONE_ATTACK:
                    return
            for sea in fleets:
                plan[sea] = manned[sea] = Convoy(units[sea], order.unit, order.destination)
        plan[order.unit.province] = manned[post.province] = order

    def _can_sail(self, way: Way, plan: Plan) -> bool:
        return all(sea not in plan for sea in way.fleets)

    def _is_spare(self, unit: Unit, plan: Plan) -> bool:
        return unit.province not in plan

    def _back(self, order: UnitOrder, plan: Plan, manned: Plan, random: Random) -> None:
        province = station(order)
        wanted = self.outlook.rivals[province] - (type(order) is not Move)
        if type(order) is Move and province not in self.outlook.occupiers and province not in self.outlook.prizes:
            wanted -= random.getrandbits(1)
        for helper in self._helpers.get(province, ()):
            if wanted > 0 and helper.province not in plan and random.random() < _SUPPORT:
                plan[helper.province] = manned[helper.province] = _support(helper, order)
                wanted -= 1

    def _spare_support(self, unit: Unit, manned: Plan, random: Random) -> UnitOrder | None:
        """A support for the neighbour that most needs it, from a unit that stays where it is anyway."""
        rivals = self.outlook.rivals
        needy = [
            order
            for province, order in manned.items()
            if province in REACH[unit] and rivals[province] > (type(order) is not Move)
        ]
        if not needy:
            return None
        return _support(unit, max(needy, key=lambda order: self._stake(order) * (_NOISE + random.getrandbits(7))))

    def _stake(self, order: UnitOrder) -> int:
        return 300 + self._worth(order.unit.at(order.destination) if type(order) is Move else order.unit)


def _support(helper: Unit, order: UnitOrder) -> UnitOrder:
    return SupportMove(helper, order.unit, station(order)) if type(order) is Move else SupportHold(helper, order.unit)
