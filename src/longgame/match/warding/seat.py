"""The warden of one seat."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from longgame.core.tools import Declaration
from longgame.record.base import Entry, SeatEntry
from longgame.record.entries import Briefed, Called, Frame
from longgame.record.warding import Verdict, WardenEntry, Warding
from longgame.warden import wording
from longgame.warden.books import Notice
from longgame.warden.engine import Result, Warden
from longgame.warden.rules import Offer


def offers_of(tools: Iterable[Declaration]) -> dict[str, Offer]:
    return {tool.name: Offer(tool.read_only, tool.parameters) for tool in tools}


class _Standing(NamedTuple):
    """What a look can change."""

    looked: dict[str, int]
    notices: dict[str, Notice]


class SeatWarden(Warden):
    """A warden whose clock is the game's, and whose facts come from a seat's calls and briefs."""

    def __init__(self, warding: Warding, role: str, tools: Iterable[Declaration]) -> None:
        super().__init__(warding, role)
        self.offers = offers_of(tools)
        self.refusals = 0
        """In the open decision."""
        self.last: Verdict | None = None
        self._briefed = False
        self._before: list[_Standing] = []
        """Before each call of the open decision that the game took."""

    def follow(self, entry: Entry) -> list[WardenEntry]:
        """Take in the record's next entry. Returns the proofs that it gives."""
        match entry:
            case Frame():
                self.reach(entry.turn)
            case SeatEntry() if entry.role != self.role:
                pass
            case WardenEntry():
                self.books.observe(entry)
                self.last = entry if isinstance(entry, Verdict) else self.last
            # A brief that is given again in one decision repeats its notices.
            case Briefed() if not self._briefed:
                self._briefed = True
                return self._take(Result("", {}, wording.without_reminder(entry.text)))
            case Called():
                self.refusals = 0 if entry.closes else self.refusals + (entry.warden == "blocked")
                self._briefed &= not entry.closes
                if entry.closes:
                    self.forget_looks(entry.unread)
                    self._before = []
                elif entry.applied:
                    self._before.append(self._standing_now())
                if entry.applied:
                    ok = not (entry.fault or entry.fallback)
                    return self._take(Result(entry.tool, entry.arguments, entry.result, ok))
        return []

    def reach(self, turn: int) -> None:
        (self.books.reach if self.counts_replays else self.books.advance)(turn)

    def _take(self, result: Result) -> list[WardenEntry]:
        noted, proofs = self.note(result)
        for entry in (noted, *proofs):
            self.books.observe(entry)
        return list(proofs)

    def _standing_now(self) -> _Standing:
        return _Standing(dict(self.books.looked), dict(self.books.notices))

    def _without_looks(self, unread: int) -> _Standing:
        """As if the last so many calls had held no look. Their notices stand."""
        looked, notices = now = self._standing_now()
        if not (unread and self._before):
            return now
        span = self._before[-unread:]
        others = {tool: looked[tool] for tool in self.rules.watched if tool in looked.keys() - self.rules.demanded}
        for before in reversed(span):
            notices |= before.notices
        return _Standing(span[0].looked | others, notices)

    def has_unread_look(self, unread: int) -> bool:
        return self._without_looks(unread) != self._standing_now()

    def forget_looks(self, unread: int) -> None:
        """For good once the decision is closed, as a conversation may then restart without their results."""
        self.books.looked, self.books.notices = self._without_looks(unread)

    def judge_unread(self, tool: str, arguments: Mapping[str, Any], unread: int) -> Verdict:
        """A look is for deciding by, so it does not count for a gate call that was written before its result came."""
        books, now = self.books, self._standing_now()
        self.forget_looks(unread)
        verdict = self.judge(tool, arguments)
        books.looked, books.notices = now
        return verdict

    def reminder(self) -> str:
        """What heads a brief. The reply to the gate call would not do, as a conversation may restart right after it."""
        if self.mode != "remind" or not (self.last and self.last.overdue):
            return ""
        overdue = self.judge(self.last.tool, self.last.facts["args"]).overdue
        return f"{wording.reminder(self.books.turn, overdue)}\n\n" if overdue else ""
