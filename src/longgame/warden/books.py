"""What a warden remembers. It follows entries, as they are written or as they are read back."""

from collections import Counter
from typing import NamedTuple

from longgame.record.warding import Committed, Disposed, Noted, Proved, Verdict, WardenEntry

FIRST_TURN = 1


class Notice(NamedTuple):
    turn: int
    text: str
    played: int


class Books:
    def __init__(self) -> None:
        self.turn = FIRST_TURN
        """The clock: the highest turn known."""
        self.at = 0
        """The turn that the game is in, once it has said. A reload leaves it behind the clock."""
        self.played = FIRST_TURN
        """The clock, plus the turns that were played again. Obligations age by this, so no reload suspends them."""
        self.unread = 0
        """In a ledger, the gate calls that have ended since a result last named the turn."""
        self.looked: dict[str, int] = {}
        """As `played`, the last look of each kind."""
        self.notices: dict[str, Notice] = {}
        """By obligation, the first notice that no look has followed."""
        self.open: dict[int, Committed] = {}
        self.proved: dict[int, int] = {}
        """The turn in which each open commitment had its proof."""
        self.made = 0
        self.closed: Counter[str] = Counter()
        self.last_held = FIRST_TURN
        """As `played`, the last turn that ended with a commitment open."""
        self.unsettled = 0
        """In a ledger, the gate calls that were let through and have not been heard of since."""

    def observe(self, entry: WardenEntry) -> None:
        if isinstance(entry, Noted):
            self.unread = 0 if entry.at else self.unread + entry.settles
            self.reach(entry.at or self.at)
        self.advance(entry.turn)
        match entry:
            case Noted():
                self.unsettled -= entry.settles
                self.looked |= dict.fromkeys(entry.looked, self.played)
                for name in entry.answered:
                    self.notices.pop(name, None)
                for name, text in entry.notices.items():
                    self.notices.setdefault(name, Notice(self.turn, text, self.played))
            case Committed():
                self.open[entry.id], self.made = entry, entry.id
            case Proved():
                self.proved.setdefault(entry.id, entry.turn)
            case Disposed():
                self.open.pop(entry.id, None)
                self.proved.pop(entry.id, None)
                self.closed[entry.outcome] += 1
            case Verdict() if entry.outcome != "blocked":
                self.unsettled += 1
                self.last_held = self.played if self.open else self.last_held

    def advance(self, turn: int) -> None:
        """Move the clock on, if it is not yet at that turn."""
        gain = max(0, turn - self.turn)
        self.turn += gain
        self.played += gain
        self.at += gain if self.at else 0

    def reach(self, turn: int) -> None:
        """The game says that it is in that turn, which may be an earlier one."""
        self.played += max(0, min(turn, self.turn) - self.at) if self.at else 0
        self.advance(turn)
        self.at = turn

    def since(self, look: str) -> int:
        return self.played - self.looked.get(look, FIRST_TURN)

    @property
    def overdue(self) -> list[Committed]:
        return [commitment for commitment in self.open.values() if commitment.due < self.turn]

    @property
    def turns_without_commitment(self) -> int:
        return 0 if self.open else self.played - self.last_held
