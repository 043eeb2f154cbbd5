"""What a position is worth to one power. All values are integers, so every Python adds them up alike."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from operator import mul
from typing import Final

from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.geography import ARMY, CENTERS, HOMES, distances
from longgame.games.diplomacy.engine.movement import Battle
from longgame.games.diplomacy.engine.phases import Season
from longgame.games.diplomacy.engine.units import REACH, Unit

CENTER: Final = 1000
"""The worth of a supply centre, and the scale of all other values."""

Appetite = Mapping[str, int]
"""How much a power wants each rival's centres, in per cent. A friend's are below zero, and the default is 100."""

_NEUTRAL_APPETITE = 130
_LOST_CENTER = 1300
"""More than one gained, because guesses are too hopeful about what rivals will leave alone."""
_SPRING_PERCENT = 45
"""What it counts for to stand in a centre in spring, when none changes hands."""
_PULL = (110, 90, 38, 16, 8, 4, 3, 2, 1)
"""The thousandths of a centre's worth that a unit earns by standing 0, 1, 2... moves from it."""
_EXPOSED_PULL = 100
"""What an exposed centre of its own is worth as a place to be near."""
_DISLODGING = 150
_DISLODGED = 200
_BLOCKED_BUILD = 250


class Outlook:
    """One power's reading of a board.

    Attributes:
        units: Its own units, by province.
        rivals: For each province, how many foreign units stand in it or could enter it.
        prizes: For each centre that it does not own, the gain from taking it.
        exposed: Its centres that a foreign unit stands in or could enter.
        loss: The cost of ending the phase with a foreign unit in one of those.
    """

    def __init__(self, board: Board, power: str, appetite: Appetite) -> None:
        self.board = board
        self.power = power
        self.appetite = appetite
        self.occupiers = dict(board.occupiers)
        self.units = {unit.province: unit for unit in board.units_of(power)}
        self.rivals: Counter[str] = Counter()
        for province, unit in board.units.items():
            if province not in self.units:
                self.rivals.update((province, *REACH[unit]))
        owners = board.centers
        self.prizes = {
            center: CENTER * (appetite.get(owners[center], 100) if center in owners else _NEUTRAL_APPETITE) // 100
            for center in CENTERS
            if owners.get(center) != power
        }
        self.exposed = [center for center in CENTERS if center not in self.prizes and center in self.rivals]
        self._season_percent = 100 if board.phase.season is Season.FALL else _SPRING_PERCENT
        self.loss = _LOST_CENTER * self._season_percent // 100
        self._attractions = [
            max(0, self.prizes.get(center, _EXPOSED_PULL if center in self.rivals else 0)) for center in CENTERS
        ]
        self._build_sites = self._sites_to_clear()
        self._worths: dict[Unit, int] = {}

    def _sites_to_clear(self) -> list[str]:
        """The home centres that are better left empty, because the winter is likely to bring a build."""
        owned = len(CENTERS) - len(self.prizes)
        expected = owned + sum(province in self.prizes for province in self.units) + 1
        if self.board.phase.season is not Season.FALL or expected <= len(self.units):
            return []
        return [home for home in HOMES[self.power] if home not in self.prizes]

    def pull(self, unit: Unit) -> int:
        """How well a unit is placed to reach the centres that matter."""
        return sum(map(mul, self._attractions, _closeness(unit))) // 1000

    def worth(self, unit: Unit) -> int:
        """The gain from ending the phase with a unit in this place."""
        worth = self._worths.get(unit)
        if worth is None:
            worth = self.pull(unit) + self.prizes.get(unit.province, 0) * self._season_percent // 100
            if unit.province in self._build_sites:
                worth -= _BLOCKED_BUILD
            self._worths[unit] = worth
        return worth

    def score(self, battle: Battle) -> int:
        """What the outcome of a movement phase is worth."""
        moved, dislodged = battle.moved, battle.dislodged
        score = 0
        for province, unit in self.units.items():
            if province in moved:
                score += self.worth(unit.at(moved[province].destination))
            elif province in dislodged:
                score += self.pull(unit) - _DISLODGED
            else:
                score += self.worth(unit)
        for center in self.exposed:
            holder = center if center in self.occupiers and center not in moved else None
            for attacker in battle.attackers.get(center, ()):
                if attacker in moved:
                    holder = attacker
            if holder and holder not in self.units:
                score -= self.loss
        for province in dislodged:
            if province not in self.units:
                score += _DISLODGING * self.appetite.get(self.occupiers[province], 100) // 100
        return score


@cache
def _closeness(unit: Unit) -> tuple[int, ...]:
    """The pull of each centre on a unit. An army counts those overseas too, with a move added for the convoy."""
    steps = dict(distances(unit.location, unit.kind))
    if unit.kind == ARMY:
        by_any_way = distances(unit.province)
        steps |= {center: by_any_way[center] + 1 for center in CENTERS if center not in steps}
    return tuple(_PULL[steps[center]] if steps.get(center, len(_PULL)) < len(_PULL) else 0 for center in CENTERS)
