"""What a warden remembers. It follows entries, as they are written or as they are read back."""

from collections import Counter
from typing import NamedTuple

from longgame.record.warding import Committed, Disposed, Noted, Proved, Verdict, WardenEntry

FIRST_TURN = 1


class Notice(NamedTuple):
    turn: int
    text: str


class Books:
    def __init__(self) -> None:
        self.turn = FIRST_TURN
        """The clock: the highest turn known."""
        self.looked: dict[str, int] = {}
        """The turn of the last look of each kind."""
        self.notices: dict[str, Notice] = {}
        """By obligation, the first notice that no look has followed."""
        self.open: dict[int, Committed] = {}
        self.proved: dict[int, int] = {}
        """The turn in which each open commitment had its proof."""
        self.made = 0
        self.closed: Counter[str] = Counter()
        self.last_held = FIRST_TURN
        """The last turn that ended with a commitment open."""
        self.unsettled = 0
        """In a ledger, the gate calls that were let through and have not been heard of since."""

    def observe(self, entry: WardenEntry) -> None:
        self.advance(entry.turn)
        match entry:
            case Noted():
                self.unsettled -= entry.settles
                self.looked |= dict.fromkeys(entry.looked, self.turn)
                for name in entry.answered:
                    self.notices.pop(name, None)
                for name, text in entry.notices.items():
                    self.notices.setdefault(name, Notice(self.turn, text))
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
                self.last_held = self.turn if self.open else self.last_held

    def advance(self, turn: int) -> None:
        self.turn = max(self.turn, turn)

    def since(self, look: str) -> int:
        return self.turn - self.looked.get(look, FIRST_TURN)

    @property
    def overdue(self) -> list[Committed]:
        return [commitment for commitment in self.open.values() if commitment.due < self.turn]

    @property
    def turns_without_commitment(self) -> int:
        return 0 if self.open else self.turn - self.last_held
