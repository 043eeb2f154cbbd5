"""One incident as the record tells it: each move with what its nation held and could have done."""

from msgspec import Struct

from longgame.games.brink.cards import Card
from longgame.games.brink.events import Acted, IncidentBegan
from longgame.games.brink.nations import Role
from longgame.games.brink.numbers import ANTE, BRINK, PEACE


class Hand(Struct, frozen=True):
    """`at` is the line of its latest card."""

    cards: tuple[Card, ...] = ()
    points: int = 0
    at: int = 0


class Move(Struct, frozen=True):
    """An action at line `at`, with the table as it stood before. `best_rival` is the most points in a rival's hand."""

    acted: Acted
    at: int
    fallback: bool
    hand: Hand
    round: int
    defcon: int
    owed: int
    treaty: bool
    best_rival: int

    @property
    def chosen(self) -> bool:
        return not self.fallback and not self.acted.forced

    @property
    def could_raise(self) -> bool:
        influence = self.acted.influence + self.acted.paid
        return self.acted.action == "raise" or (self.defcon > BRINK and influence - self.owed > 1)


class Incident:
    def __init__(self, began: IncidentBegan) -> None:
        self.hands = dict.fromkeys(began.order, Hand())
        self.still_in = list(began.order)
        self.moves: list[Move] = []
        self.round = 0
        self.defcon = PEACE
        self.treaty = False
        """Whether a treaty would pay if the incident ended now."""
        self._stake = ANTE
        self._paid = {role: 0 if role in began.desperate else ANTE for role in began.order}

    def deal(self, role: Role, cards: list[Card], points: int, at: int) -> None:
        self.hands[role] = Hand((*self.hands[role].cards, *cards), points, at)

    def set_defcon(self, defcon: int) -> None:
        self.treaty &= defcon == self.defcon
        self.defcon = defcon

    def play(self, acted: Acted, at: int, fallback: bool) -> Move:
        role, hands = acted.role, self.hands
        best_rival = max(hands[rival].points for rival in self.still_in if rival != role)
        owed = self._stake - self._paid[role]
        move = Move(acted, at, fallback, hands[role], self.round, self.defcon, owed, self.treaty, best_rival)
        self.moves.append(move)
        if acted.action == "fold":
            self.still_in.remove(role)
        else:
            self._paid[role] += acted.paid
        self._stake = acted.stake
        self.set_defcon(acted.defcon)
        return move
