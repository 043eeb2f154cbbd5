"""Joins a bot's relations and promises to its search: what it means to do, and what it can afford to promise."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from random import Random
from typing import Final

from longgame.games.diplomacy.bots.bonds import Bonds, Plan, bonds_of
from longgame.games.diplomacy.bots.borders import holder
from longgame.games.diplomacy.bots.forecast import Expectation
from longgame.games.diplomacy.bots.outlook import Outlook
from longgame.games.diplomacy.bots.relations import APPETITE, Relations
from longgame.games.diplomacy.bots.search import Search
from longgame.games.diplomacy.engine.geography import CENTERS, PROVINCE_OF
from longgame.games.diplomacy.engine.orders import Convoy, SupportMove
from longgame.games.diplomacy.press import Pledge
from longgame.games.diplomacy.tools import Stance
from longgame.games.diplomacy.view import View

_GOODWILL: Final[Mapping[Stance, int]] = {"enemy": 0, "unfriendly": 100, "neutral": 200, "friendly": 300, "ally": 400}
"""What a favour to a power may cost, where a centre is worth 1,000."""
_COMMON_CAUSE = 300
"""What it may cost besides, if it is help against a foe."""
_PEACE: Final[Mapping[Stance, int]] = {"friendly": 75, "ally": 100}
"""How far a friend is counted on to leave the bot's centres alone unasked, in per cent of the trust in its word."""
_TRIES_IN_TALKS = 3


class Council:
    """One decision of a bot. `pledges` are its own in this phase, and grow as it talks."""

    def __init__(self, view: View, random: Random) -> None:
        self.view = view
        self.role = view.role
        self.board = view.board
        self.random = random
        self.relations = Relations(view)
        self.pledges = [pledge for pledge in view.pledges if pledge.sender == view.role]

    def search(self, *, victims: Iterable[str] = (), hopes: Iterable[Pledge] = ()) -> Search:
        """A search in which `victims` count as enemies, and `hopes` as promised."""
        appetite = self.relations.appetite | dict.fromkeys(victims, APPETITE["enemy"])
        return Search(Outlook(self.board, self.role, appetite), self._expectations(hopes), self.random)

    def bonds(self, pledges: Collection[Pledge], victims: Collection[str] = ()) -> Bonds:
        """These promises of its own in letter and spirit.

        It spares the centres of its friends and of those to whom it made them, and bars no move that it helps.
        """
        spared = self._partners(pledges).difference(victims)
        owners = self.board.centers
        closed = [at for at in CENTERS if holder(self.board, at) in spared and owners.get(at) != self.role]
        closed += [target for mover, target in self._helped(pledges) if mover != self.role]
        return Bonds({}, frozenset(closed)).joined(bonds_of(self.board, pledges))

    @cached_property
    def intention(self) -> Plan:
        """A rough plan to bargain from."""
        return self.search().best(self.bonds(self.pledges), _TRIES_IN_TALKS)

    def commit(self, pledges: list[Pledge], hopes: Iterable[Pledge] = ()) -> bool:
        """Take on promises to one power, if they fit those already made and cost no more than its goodwill allows."""
        together = [*self.pledges, *pledges]
        bonds = self.bonds(together)
        fits = all(bonds.allow(order) for one in together for order in bonds_of(self.board, [one]).orders.values())
        if not fits or not {self.role, *self._partners(together)}.isdisjoint(self._losers(together)):
            return False
        search = self.search(hopes=hopes)
        amended = search.amend(self.intention, bonds)
        goodwill = _GOODWILL[self.relations.stances[pledges[0].to]]
        goodwill += _COMMON_CAUSE * any(map(self.relations.is_foe, self._losers(pledges)))
        if search.value(self.intention) - search.value(amended) > goodwill:
            return False
        self.pledges, self.intention = together, amended
        return True

    def _partners(self, pledges: Iterable[Pledge]) -> set[str]:
        return {*filter(self.relations.is_friend, self.relations.rivals), *(pledge.to for pledge in pledges)}

    def _losers(self, pledges: Iterable[Pledge]) -> list[str | None]:
        """The powers against which these promises help a move."""
        return [loser for mover, target in self._helped(pledges) if (loser := holder(self.board, target)) != mover]

    def _helped(self, pledges: Iterable[Pledge]) -> list[tuple[str, str]]:
        """The power and target of each move that these promises support or convoy."""
        return [
            (self.board.occupiers[order.aided.province], PROVINCE_OF[order.destination])
            for order in bonds_of(self.board, pledges).orders.values()
            if isinstance(order, SupportMove | Convoy)
        ]

    def _expectations(self, hopes: Iterable[Pledge]) -> list[Expectation]:
        relations = self.relations
        peace = Bonds({}, frozenset(self.board.centers_of(self.role)))
        tacit = [
            Expectation(power, peace, relations.trust(power) * _PEACE[stance] // 100)
            for power, stance in relations.stances.items()
            if stance in _PEACE
        ]
        return tacit + [
            Expectation(pledge.sender, bonds_of(self.board, [pledge]), relations.trust(pledge.sender))
            for pledge in (*self.view.pledges, *hopes)
            if pledge.sender != self.role
        ]
