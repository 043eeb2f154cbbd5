"""Adjudicates a movement phase by the conditions of DATC chapter 5.

The conditions refer to each other in circles, but on this map they come apart into three steps. Whether a convoy gets
through depends only on other convoys, whether a support stands only on convoys and on fights over units that stay,
and whether a move succeeds only on those and on the move ahead of it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from longgame.games.diplomacy.engine.convoys import Seas, routes
from longgame.games.diplomacy.engine.geography import PROVINCE_OF
from longgame.games.diplomacy.engine.orders import Convoy, Move, Order, Support, SupportHold, SupportMove

Provinces = Mapping[str, Sequence[str]]
"""For some provinces, a few others: the attackers of each, or the supporters of the unit in each."""


class Battle:
    """The outcome of a movement phase. Units are named by the provinces in which they began it.

    `occupiers` gives the power of the unit in each province. The orders must be legal, at most one for a unit, and are
    not checked: a search can try many thousands of sets a second. A unit with no order holds.

    Attributes:
        moved: The moves that succeeded, by origin.
        dislodged: For each dislodged unit, its attacker.
        targets: For each unit ordered to move, the province.
        attackers: For each province, the units that moved against it, but for stranded armies.
        supports: The supports that match what the aided unit was ordered to do.
        backing: For each unit, those whose support for it stood.
        convoyed: For each army that goes by sea, the fleets ordered to carry it.
        stranded: The armies among those that had no route left.
        paradoxical: The armies among those that Szykman's rule stranded.
    """

    def __init__(self, occupiers: Mapping[str, str], orders: Iterable[Order]) -> None:
        self.occupiers = occupiers
        self.moves: dict[str, Move] = {}
        self.targets: dict[str, str] = {}
        self.convoyed: dict[str, Seas] = {}
        self.stranded: set[str] = set()
        self.paradoxical: set[str] = set()
        supports: list[Support] = []
        convoys = []
        for order in orders:
            if type(order) is Move:
                origin = order.unit.province
                self.moves[origin] = order
                self.targets[origin] = PROVINCE_OF[order.destination]
                if order.via:
                    self.convoyed[origin] = frozenset()
            elif type(order) is SupportMove or type(order) is SupportHold:
                supports.append(order)
            elif type(order) is Convoy:
                convoys.append(order)
        self.supports = [support for support in supports if self.matches(support)]
        self.moved = self.moves.copy()
        if convoys:
            self._embark(convoys)
        if self.convoyed:
            self._settle_convoys()
        self._settle_supports()
        self._settle_moves()
        self.dislodged = {
            target: origin
            for origin, target in self.targets.items()
            if origin in self.moved and target in occupiers and target not in self.moved
        }

    def matches(self, order: Support | Convoy) -> bool:
        """Whether the aided unit was ordered to do what this support or convoy says."""
        aided = order.aided.province
        if aided not in self.moves:
            return type(order) is SupportHold
        return not isinstance(order, SupportHold) and order.destination in (
            self.targets[aided],
            self.moves[aided].destination,
        )

    def head_to_head(self, origin: str) -> bool:
        """Whether the unit meets one that comes the other way, with neither going by sea."""
        target = self.targets[origin]
        return self.targets.get(target) == origin and origin not in self.convoyed and target not in self.convoyed

    def contests(self, origin: str) -> bool:
        """Whether a move keeps others out of its target. One that lost head to head does not."""
        return not (self.targets[origin] in self.moved and self.head_to_head(origin))

    def cutters(self, support: Support) -> list[str]:
        """The attackers that cut a support without having to dislodge the unit."""
        return self._cutters(support, self.attackers)

    def standoffs(self) -> set[str]:
        """The provinces in which a move bounced. No unit may retreat to one."""
        return {
            target
            for target, origins in self.attackers.items()
            if any(origin not in self.moved and self.contests(origin) for origin in origins)
        }

    # Strength

    def obstacle(self, origin: str, help_for: Provinces, help_against: Provinces) -> str | None:
        """A unit that stops the move, or None, given the supports that stand for it and for those in its way."""
        target = self.targets[origin]
        helpers = help_for.get(origin, ())
        strength = 1 + len(helpers)
        if target in self.occupiers:
            head_to_head = target in self.targets and self.head_to_head(origin)
            if head_to_head or target not in self.moved:
                defender = self.occupiers[target]
                if not helpers or defender == self.occupiers[origin]:
                    return target
                # No power helps to dislodge its own unit, and a unit that bounced back has no support at home.
                strength -= len([helper for helper in helpers if self.occupiers[helper] == defender])
                supported = head_to_head or target not in self.targets
                if strength <= 1 + (len(help_against.get(target, ())) if supported else 0):
                    return target
        rivals = len(self.attackers[target]) > 1 and self.rivals(origin, strength, help_against)
        return rivals[0] if rivals else None

    def rivals(self, origin: str, strength: int, backing: Provinces) -> list[str]:
        """The other units that contest the move's target with at least this strength."""
        return [
            rival
            for rival in self.attackers[self.targets[origin]]
            if rival != origin and 1 + len(backing.get(rival, ())) >= strength and self.contests(rival)
        ]

    def _attackers_without(self, armies: Collection[str]) -> Provinces:
        attackers: dict[str, list[str]] = {}
        for origin, target in self.targets.items():
            if origin not in armies:
                attackers.setdefault(target, []).append(origin)
        return attackers

    # Convoys

    def _embark(self, convoys: list[Convoy]) -> None:
        """An army goes by sea if its order says so or a fleet of its own power convoys it (DATC 4.A.3)."""
        matching = [(convoy.aided.province, convoy.unit.province) for convoy in convoys if self.matches(convoy)]
        for army, fleet in matching:
            if self.occupiers[army] == self.occupiers[fleet]:
                self.convoyed[army] = frozenset()
        for army, fleet in matching:
            if army in self.convoyed:
                self.convoyed[army] |= {fleet}

    def has_route(self, army: str, fleets: Seas) -> bool:
        return bool(fleets) and self.targets[army] in routes(army, fleets)

    def _settle_convoys(self) -> None:
        """Find the stranded armies. Each round settles those whose fate is the same whichever other armies land."""
        attacked = set(self.targets.values())
        doubtful = set()
        for army, fleets in self.convoyed.items():
            if not self.has_route(army, fleets):
                self.stranded.add(army)
            elif not self.has_route(army, fleets - attacked):
                doubtful.add(army)
        while doubtful:
            self.attackers = self._attackers_without(self.stranded)
            fewest = self._backing(self.attackers)
            most = self._backing(self._attackers_without(self.stranded | doubtful))
            safe = {army: self._survivors(army, most, fewest) for army in doubtful}
            hopeful = {army: self._survivors(army, fewest, most) for army in doubtful}
            landed = {army for army in doubtful if self.has_route(army, safe[army])}
            lost = {army for army in doubtful if not self.has_route(army, hopeful[army])}
            if not landed and not lost:
                lost = self._paradox({army: hopeful[army] - safe[army] for army in doubtful})
                self.paradoxical |= lost
            self.stranded |= lost
            doubtful -= landed | lost

    def _survivors(self, army: str, help_for_attacks: Provinces, help_against: Provinces) -> Seas:
        return frozenset(
            fleet
            for fleet in self.convoyed[army]
            if all(self.obstacle(origin, help_for_attacks, help_against) for origin in self.attackers.get(fleet, ()))
        )

    def _paradox(self, threatened: Mapping[str, Seas]) -> set[str]:
        """The core of a paradox: armies whose fleets' fates hang on each other's landings, and on no one else's.

        By Szykman's rule their convoys fail (DATC 4.A.2).
        """
        hangs_on: dict[str, set[str]] = {army: set() for army in threatened}
        for support in self.supports:
            cutters = self.cutters(support)
            if all(cutter in threatened for cutter in cutters):
                for army, fleets in threatened.items():
                    if supported_province(support) in fleets:
                        hangs_on[army].update(cutters)
        for link in hangs_on:
            for armies in hangs_on.values():
                if link in armies:
                    armies |= hangs_on[link]
        return min(hangs_on.values(), key=len)

    # Supports

    def _cutters(self, support: Support, attackers: Provinces) -> list[str]:
        here = support.unit.province
        return [
            origin
            for origin in attackers.get(here, ())
            if self.occupiers[origin] != self.occupiers[here] and origin != supported_province(support)
        ]

    def _backing(self, attackers: Provinces) -> dict[str, list[str]]:
        backing: dict[str, list[str]] = {}
        for support in self.supports:
            if support.unit.province not in attackers or not self._cutters(support, attackers):
                backing.setdefault(support.aided.province, []).append(support.unit.province)
        return backing

    def _settle_supports(self) -> None:
        self.attackers = self._attackers_without(self.stranded)
        self.backing = backing = self._backing(self.attackers)
        # The unit that a support is aimed at cuts it only by dislodging the supporter.
        for supporters in backing.values():
            for supporter in supporters[:]:
                for origin in self.attackers.get(supporter, ()):
                    if not self.obstacle(origin, backing, backing):
                        supporters.remove(supporter)

    # Moves

    def _settle_moves(self) -> None:
        """Strike out each move that fails, and look again at those behind it. A ring that nothing breaks moves."""
        moved, backing = self.moved, self.backing
        for army in self.stranded:
            del moved[army]
        waiting = list(moved)
        for origin in waiting:
            if origin in moved and self.obstacle(origin, backing, backing):
                del moved[origin]
                waiting += self.attackers.get(origin, ())


def supported_province(support: Support) -> str:
    """The province into which the support is given."""
    return support.aided.province if isinstance(support, SupportHold) else PROVINCE_OF[support.destination]
