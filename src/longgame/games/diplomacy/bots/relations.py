"""How a bot regards the other powers: stances that follow deeds, and trust that follows promises."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Final

from longgame.games.diplomacy.engine.geography import POWERS, PROVINCE_OF, distances
from longgame.games.diplomacy.engine.orders import Move, SupportMove
from longgame.games.diplomacy.engine.phases import Season, Step
from longgame.games.diplomacy.press import Tally, Verdict
from longgame.games.diplomacy.tools import Stance
from longgame.games.diplomacy.view import View

APPETITE: Final[Mapping[Stance, int]] = {"enemy": 125, "unfriendly": 110, "neutral": 85, "friendly": -30, "ally": -60}
"""How much a bot wants a power's centres, in per cent."""

_WARMER: Final[Mapping[Stance, Stance]] = {
    "enemy": "unfriendly",
    "unfriendly": "neutral",
    "neutral": "friendly",
    "friendly": "ally",
    "ally": "ally",
}
_FRIENDLY = ("friendly", "ally")
_HOSTILE = ("enemy", "unfriendly")

_TRUSTED = 40
_RUNAWAY_SIZE = 10
_RUNAWAY_LEAD = 3
_LAST_PUSH = 15
"""With this many centres a power has no more use for friends."""


class Relations:
    """A power's stances for this phase: those that it last wrote down, moved by what has happened since.

    Attributes:
        sizes: Each power's count of centres.
        rivals: The other living powers.
        leader: The rival that is running away with the game, if any.
        prey: The neighbour at whose cost it means to grow.
        grievances: By culprit, a promise that it relied on and that was broken in the last movement phase.
    """

    def __init__(self, view: View) -> None:
        self._view = view
        self._attacks = set(_attacks(view))
        self._settled = [verdict for verdict in view.verdicts if view.previous and verdict.phase == view.previous.name]
        self.sizes = Counter(view.board.centers.values())
        eliminated = view.board.eliminated
        self.rivals = [power for power in POWERS if power != view.role and power not in eliminated]
        self.leader = next(filter(self._is_running_away, self.rivals), None)
        self.grievances = {power: breach for power in self.rivals if (breach := self.betrayal(power, view.role))}
        self.stances: dict[str, Stance] = {power: self.former(power) for power in self.rivals}
        self.prey: str | None = None
        # Stances are written down with the orders of a movement phase, so each phase's news is taken in once.
        if view.board.phase.step is Step.MOVEMENT and view.previous:
            self.stances = {power: self._reconsidered(power) for power in self.rivals}
            self._take_sides()

    def former(self, power: str) -> Stance:
        return self._view.relationships.get(power, "neutral")

    def is_friend(self, power: str | None) -> bool:
        return power in self.stances and self.stances[power] in _FRIENDLY

    def is_foe(self, power: str | None) -> bool:
        return power in self.stances and self.stances[power] in _HOSTILE

    def is_former_friend(self, power: str) -> bool:
        return self.former(power) in _FRIENDLY and self.is_foe(power)

    @property
    def appetite(self) -> dict[str, int]:
        return {power: APPETITE[stance] for power, stance in self.stances.items()}

    def trust(self, power: str) -> int:
        """The chance, in per cent, that it puts on the power's next promise. A fresh breach weighs most."""
        word = self._view.their_word.get(power, Tally())
        return 100 * (word.kept + 3) // (word.kept + 4 + word.broken + 3 * self._fresh_breaches(power))

    def trusts(self, power: str) -> bool:
        return self.trust(power) >= _TRUSTED

    def will_deal_with(self, power: str) -> bool:
        """A grudge can be talked away, but not a war."""
        at_war = self.stances[power] == "enemy" or power == self.prey
        return not at_war and self.trusts(power) and self.sizes[self._view.role] < _LAST_PUSH

    def attacked(self, attacker: str, victim: str) -> bool:
        return (attacker, victim) in self._attacks

    def betrayal(self, culprit: str, victim: str) -> Verdict | None:
        """A breach in the last movement phase. It is none to drop an order that the other power never took up."""
        for verdict in self._between(culprit, victim):
            if not verdict.kept and (verdict.pledge.kind == "stay_out" or self._between(victim, culprit)):
                return verdict
        return None

    def _fresh_breaches(self, power: str) -> int:
        return sum(not verdict.kept and verdict.pledge.sender == power for verdict in self._view.verdicts)

    def _between(self, sender: str, to: str) -> list[Verdict]:
        return [verdict for verdict in self._settled if (verdict.pledge.sender, verdict.pledge.to) == (sender, to)]

    def _reconsidered(self, power: str) -> Stance:
        role, stance = self._view.role, self.former(power)
        if power in self.grievances:
            return "enemy"
        if self.attacked(power, role):
            return "unfriendly" if stance in ("neutral", "friendly") else "enemy"
        if self.attacked(role, power) or self.betrayal(role, power):
            return stance if stance in _HOSTILE else "unfriendly"
        # A promise that was not returned, or could not have been broken, buys no friendship.
        given = self._between(role, power)
        received = [verdict for verdict in self._between(power, role) if verdict.at_stake]
        cooperated = given and received and all(verdict.kept for verdict in received)
        spring = self._view.board.phase.season is Season.SPRING
        forgives = spring and stance in _HOSTILE and not self._fresh_breaches(power)
        return _WARMER[stance] if cooperated or forgives else stance

    def _take_sides(self) -> None:
        """Turn on a runaway leader and make peace with its other rivals. Always have someone to attack."""
        neighbors = self._neighbors()
        if self.leader:
            self.stances |= {power: "neutral" for power in self.rivals if self._can_bury_hatchet(power)}
            self.stances[self.leader] = "enemy"
        if self.sizes[self._view.role] >= _LAST_PUSH:
            self.stances |= {power: "unfriendly" for power in self.rivals if not self.is_foe(power)}
        if neighbors:
            self.prey = max(neighbors, key=lambda power: (power == self.leader, APPETITE[self.stances[power]]))
            if not self.is_foe(self.prey):
                self.stances[self.prey] = "unfriendly"

    def _can_bury_hatchet(self, power: str) -> bool:
        return self.is_foe(power) and power not in self.grievances

    def _neighbors(self) -> list[str]:
        """The rivals with a centre within two moves of its units, the easiest to get at first."""
        board, role = self._view.board, self._view.role
        exposure: Counter[str] = Counter()
        reaches = [distances(unit.province) for unit in board.units_of(role)]
        for center, owner in board.centers.items():
            exposure[owner] += sum(3 - steps[center] for steps in reaches if steps[center] < 3)
        return [power for power, count in exposure.most_common() if count and power != role]

    def _is_running_away(self, power: str) -> bool:
        size = self.sizes[power]
        lead = size - max(self.sizes[other] for other in POWERS if other != power)
        return (size >= _RUNAWAY_SIZE and lead >= _RUNAWAY_LEAD) or (size >= _LAST_PUSH and lead > 0)


def _attacks(view: View) -> Iterator[tuple[str, str]]:
    """Attacker and victim, wherever in the last movement phase a power went for a centre or drove out a unit."""
    if view.previous is None:
        return
    owners, occupiers = view.previous.centers, view.previous.occupiers
    for result in view.results:
        order = result.order
        if result.dislodged_by and result.phase.step is Step.MOVEMENT:
            yield occupiers[result.dislodged_by.province], result.power
        if isinstance(order, Move | SupportMove):
            target = PROVINCE_OF[order.destination]
            mover = occupiers[order.aided.province] if isinstance(order, SupportMove) else result.power
            owner = owners.get(target)
            if owner and owner != mover and occupiers.get(target, owner) == owner:
                yield result.power, owner
