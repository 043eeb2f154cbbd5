"""How a bot regards the other powers: stances that follow deeds, and trust that follows promises."""

from collections import Counter
from collections.abc import Mapping
from typing import Final

from longgame.games.diplomacy.engine.geography import POWERS, PROVINCE_OF, distances
from longgame.games.diplomacy.engine.orders import Move, SupportMove
from longgame.games.diplomacy.engine.phases import Season, Step
from longgame.games.diplomacy.press import Tally, Verdict
from longgame.games.diplomacy.tools import Stance
from longgame.games.diplomacy.view import View

_WARMER: Final[Mapping[Stance, Stance]] = {
    "enemy": "unfriendly",
    "unfriendly": "neutral",
    "neutral": "friendly",
    "friendly": "ally",
    "ally": "ally",
}
_APPETITE: Final[Mapping[Stance, int]] = {"enemy": 125, "unfriendly": 110, "neutral": 85, "friendly": -30, "ally": -60}
_FRIENDLY: Final = ("friendly", "ally")
_HOSTILE: Final = ("enemy", "unfriendly")

_RUNAWAY_SIZE = 11
_RUNAWAY_LEAD = 3
_LAST_PUSH = 15
"""With this many centres a power has no more use for friends."""
_TRUSTED = 40


class Relations:
    """A power's stances for this phase: those that it last wrote down, moved by what has happened since.

    Attributes:
        neighbors: The rivals with a centre within two moves of its units, the easiest to get at first.
        leader: The rival that is running away with the game, if any.
        prey: The neighbour at whose cost it means to grow.
        betrayals: The promises to it that were broken in the last movement phase.
    """

    def __init__(self, view: View) -> None:
        self._view = view
        self.sizes = Counter(view.board.centers.values())
        self.rivals = [power for power in POWERS if power != view.role and power not in view.board.eliminated]
        self.neighbors = self._neighbors()
        self.leader = self._runaway()
        self._settled = [verdict for verdict in view.verdicts if view.previous and verdict.phase == view.previous.name]
        self.betrayals = [
            verdict for verdict in self._settled if not verdict.kept and verdict.pledge.sender != view.role
        ]
        self.stances: dict[str, Stance] = {power: self.former(power) for power in self.rivals}
        self.prey: str | None = None
        # Stances are written down with the orders of a movement phase, so only then is there news to take in.
        if view.board.phase.step is Step.MOVEMENT and view.previous:
            self.stances = {power: self._reconsidered(power) for power in self.rivals}
            self._take_sides()

    def former(self, power: str) -> Stance:
        return self._view.relationships.get(power, "neutral")

    def is_friend(self, power: str | None) -> bool:
        return power in self.stances and self.stances[power] in _FRIENDLY

    def is_foe(self, power: str | None) -> bool:
        return power in self.stances and self.stances[power] in _HOSTILE

    def was_friend(self, power: str) -> bool:
        return self.former(power) in _FRIENDLY

    @property
    def appetite(self) -> dict[str, int]:
        return {power: _APPETITE[stance] for power, stance in self.stances.items()}

    def trust(self, power: str) -> int:
        """The chance, in per cent, that it puts on the power's next promise. A fresh breach weighs most."""
        word = self._view.their_word.get(power, Tally())
        fresh = sum(not verdict.kept and verdict.pledge.sender == power for verdict in self._view.verdicts)
        return 100 * (word.kept + 3) // (word.kept + 4 + word.broken + 3 * fresh)

    def trusts(self, power: str) -> bool:
        return self.trust(power) >= _TRUSTED

    def will_deal_with(self, power: str) -> bool:
        """A grudge can be talked away, but not a war."""
        outlawed = self.stances.get(power, "enemy") == "enemy" or power == self.prey
        return not outlawed and self.trusts(power) and self.sizes[self._view.role] < _LAST_PUSH

    def betrayal_of(self, power: str) -> Verdict | None:
        """A promise of its own to the power that it broke in the last movement phase."""
        return next((verdict for verdict in self._settled if not verdict.kept and verdict.pledge.to == power), None)

    def attacked(self, attacker: str, victim: str) -> bool:
        """Whether in the last movement phase one went for a centre of the other's, or drove out one of its units."""
        before = self._view.previous
        for result in self._view.results if before else ():
            if before and result.power == attacker and isinstance(result.order, Move | SupportMove):
                target = PROVINCE_OF[result.order.destination]
                holder = before.occupiers.get(target)
                aids_victim = (
                    isinstance(result.order, SupportMove) and before.occupiers[result.order.aided.province] == victim
                )
                if before.centers.get(target) == victim and holder in (None, victim) and not aids_victim:
                    return True
            if before and result.power == victim and result.dislodged_by:
                if before.occupiers.get(result.dislodged_by.province) == attacker:
                    return True
        return False

    def _reconsidered(self, power: str) -> Stance:
        role, stance = self._view.role, self.former(power)
        if any(verdict.pledge.sender == power for verdict in self.betrayals):
            return "enemy"
        if self.attacked(power, role):
            return "enemy" if stance in _HOSTILE or stance == "ally" else "unfriendly"
        if self.attacked(role, power):
            return stance if stance in _HOSTILE else "unfriendly"
        if self._cooperated(power) or (stance in _HOSTILE and self._view.board.phase.season is Season.SPRING):
            return _WARMER[stance]
        return stance

    def _cooperated(self, power: str) -> bool:
        """Whether each kept a promise to the other. One that was not returned buys no friendship."""
        kept = [(verdict.pledge.sender, verdict.pledge.to) for verdict in self._settled if verdict.kept]
        return (power, self._view.role) in kept and (self._view.role, power) in kept

    def _take_sides(self) -> None:
        """Turn on a runaway leader and make peace with its other victims; and always have someone to attack."""
        if self.leader:
            self.stances = {power: "neutral" if self.is_foe(power) else self.stances[power] for power in self.rivals}
            self.stances[self.leader] = "enemy"
        if self.sizes[self._view.role] >= _LAST_PUSH:
            self.stances |= {power: "unfriendly" for power in self.rivals if not self.is_foe(power)}
        if self.neighbors:
            self.prey = max(self.neighbors, key=lambda power: _APPETITE[self.stances[power]])
            if not self.is_foe(self.prey):
                self.stances[self.prey] = "unfriendly"

    def _neighbors(self) -> list[str]:
        board = self._view.board
        exposure: Counter[str] = Counter()
        reaches = [distances(unit.province) for unit in board.units_of(self._view.role)]
        for center, owner in board.centers.items():
            if owner != self._view.role:
                exposure[owner] += sum(3 - steps[center] for steps in reaches if steps[center] < 3)
        return [power for power, count in exposure.most_common() if count]

    def _runaway(self) -> str | None:
        (first, most), (_, next_most) = [*self.sizes.most_common(2), ("", 0), ("", 0)][:2]
        running = most >= _LAST_PUSH or (most >= _RUNAWAY_SIZE and most - next_most >= _RUNAWAY_LEAD)
        return first if running and first != self._view.role else None
