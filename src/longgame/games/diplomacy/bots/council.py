"""Joins a bot's relations and promises to its search: what it means to do, and what a favour would cost."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from random import Random
from typing import Final

from longgame.games.diplomacy.bots.bonds import Bonds, Plan, bonds_of
from longgame.games.diplomacy.bots.forecast import Expectation
from longgame.games.diplomacy.bots.outlook import Outlook
from longgame.games.diplomacy.bots.relations import Relations
from longgame.games.diplomacy.bots.search import Search
from longgame.games.diplomacy.press import Pledge
from longgame.games.diplomacy.tools import Stance
from longgame.games.diplomacy.view import View

_GOODWILL: Final[Mapping[Stance, int]] = {"enemy": 0, "unfriendly": 60, "neutral": 160, "friendly": 240, "ally": 320}
"""What a favour to a power may cost, where a centre is worth 1,000."""
_PEACE: Final[Mapping[Stance, int]] = {"friendly": 75, "ally": 100}
"""How far a friend is counted on to leave the bot's centres alone unasked, in per cent of the trust in its word."""
_TRIES_IN_TALKS = 3


class Council:
    """One decision of a movement phase. `pledges` are the bot's own, and grow as it talks."""

    def __init__(self, view: View, random: Random) -> None:
        self.view = view
        self.role = view.role
        self.board = view.board
        self.random = random
        self.relations = Relations(view)
        self.pledges = [pledge for pledge in view.pledges if pledge.sender == view.role]

    def search(self, *, victims: Iterable[str] = (), hopes: Iterable[Pledge] = ()) -> Search:
        """A search in which `victims` count as enemies, and `hopes` as promised."""
        appetite = self.relations.appetite | dict.fromkeys(victims, 125)
        return Search(Outlook(self.board, self.role, appetite), self._expectations(hopes), self.random)

    def bonds(self, pledges: Iterable[Pledge], victims: Iterable[str] = ()) -> Bonds:
        """These promises of its own, and the centres of its friends."""
        spared = {power for power in self.relations.rivals if self.relations.is_friend(power)}.difference(victims)
        centers = frozenset(
            center
            for center, owner in self.board.centers.items()
            if owner in spared and self.board.occupiers.get(center, owner) == owner
        )
        return Bonds({}, centers).joined(bonds_of(self.board, pledges))

    @cached_property
    def intention(self) -> Plan:
        """A rough plan to bargain from."""
        return self.search().best(self.bonds(self.pledges), _TRIES_IN_TALKS)

    def commit(self, power: str, pledges: list[Pledge], hopes: Iterable[Pledge] = ()) -> bool:
        """Take on the promises if they fit those already made, and cost no more than the power's goodwill."""
        if not self.bonds(self.pledges).agree_with(bonds_of(self.board, pledges)):
            return False
        search = self.search(hopes=hopes)
        amended = search.amend(self.intention, self.bonds([*self.pledges, *pledges]))
        if search.value(self.intention) - search.value(amended) > _GOODWILL[self.relations.stances[power]]:
            return False
        self.pledges += pledges
        self.intention = amended
        return True

    def _expectations(self, hopes: Iterable[Pledge]) -> list[Expectation]:
        relations = self.relations
        peace = Bonds({}, frozenset(self.board.centers_of(self.role)))
        expectations = [
            Expectation(power, peace, relations.trust(power) * _PEACE[stance] // 100)
            for power, stance in relations.stances.items()
            if stance in _PEACE
        ]
        return expectations + [
            Expectation(pledge.sender, bonds_of(self.board, [pledge]), relations.trust(pledge.sender))
            for pledge in (*self.view.pledges, *hopes)
            if pledge.sender != self.role
        ]
