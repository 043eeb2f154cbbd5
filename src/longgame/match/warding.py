"""Wardens at the table. Each follows its seat's entries, so a resumed or forked match has the same obligations."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from longgame.core.errors import BadInput, Illegal
from longgame.core.game import AnyGame, Brief
from longgame.core.rulebook import Rulebook
from longgame.core.text import series, slug
from longgame.core.tools import Declaration, Tool, declare, read_call
from longgame.match.referee import Referee
from longgame.match.terms import WARDEN, Choices, Terms, is_bot
from longgame.record.base import Entry, SeatEntry
from longgame.record.entries import Briefed, Called, Frame, Seating
from longgame.record.reading import read_entries
from longgame.record.warding import Verdict, WardenEntry, Warding
from longgame.warden import wording
from longgame.warden.books import Notice
from longgame.warden.engine import Result, Warden
from longgame.warden.loading import load_rules, rules_of
from longgame.warden.rules import Offer
from longgame.warden.tools import WardenTool

Wardens = str | Path | Sequence[str | Path] | Mapping[str, str | Path] | None
"""`[ROLE=]RULES[:MODE]`, several of those, or rules by role. RULES is a file, a preset of the game, or `none`."""


def read_wardens(rulebook: Rulebook, game: AnyGame, choices: Choices, terms: Terms) -> None:
    """Rules without a role are for each seat that no bot holds or, among bots alone, for all. Raises `BadInput`."""
    keys = ((key.rpartition("."), value) for key, value in choices.items())
    given = {slug(role): str(value) for (role, _, name), value in keys if slug(name) == WARDEN}
    if "" in given:
        common = given.pop("")
        given = dict.fromkeys(game.roles if slug(common) == "none" else watched_by_default(terms.seats), common) | given
    for role, name in given.items():
        warding = None if slug(name) == "none" else load_rules(name, rulebook.wardens)
        terms.seats[role] = msgspec.structs.replace(terms.seats[role], warden=warding)
    for seating in terms.seats.values():
        if seating.warden:
            hidden = {tool.name for tool in game.tools()} - {tool.name for tool in game.listed_tools()}
            if missing := [tool for tool in rules_of(seating.warden).needed if tool in hidden]:
                raise BadInput(
                    f"The rules {seating.warden.name} need {series(missing)}, which this match's settings keep from "
                    "its players. Play with all the tools, or with rules that ask for fewer."
                )
            check_fit(seating.warden, map(declare, game.listed_tools()), rulebook.name)


def watched_by_default(seats: Mapping[str, Seating]) -> list[str]:
    return [role for role, seating in seats.items() if not is_bot(seating.player)] or list(seats)


def with_wardens(choices: Choices | None, wardens: Wardens) -> Choices:
    """`--warden ROLE=RULES` is short for `--set ROLE.warden=RULES`."""
    if isinstance(wardens, Mapping):
        wardens = [f"{role}={rules}" for role, rules in wardens.items()]
    given = dict(choices or {})
    for item in map(str, [wardens] if isinstance(wardens, str | Path) else wardens or ()):
        role, equals, name = item.partition("=")
        if not equals or "/" in role or "\\" in role:
            role, name = "", item
        if given.setdefault(f"{slug(role)}.{WARDEN}".lstrip("."), name) != name:
            raise BadInput(f"{role or 'The table'} is given two wardens. Put all obligations in one ruleset.")
    return given


def offers_of(tools: Iterable[Declaration]) -> dict[str, Offer]:
    return {tool.name: Offer(tool.read_only, tool.parameters) for tool in tools}


def check_fit(warding: Warding, tools: Iterable[Declaration], game: str) -> None:
    rules_of(warding).check_fit(offers_of(tools), warding.mode, game)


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


class WardedReferee(Referee):
    """Puts each seat's warden, if it has one, between the seat and the game.

    The wardens first follow so many `lines` of the match's record, under the rules that they have now.
    """

    def __init__(self, game: AnyGame, seats: Mapping[str, Seating], match: Path = Path(), lines: int = 0) -> None:
        super().__init__(game)
        self._unread = 0
        self.wardens = {
            role: SeatWarden(seating.warden, role, map(declare, game.tools()))
            for role, seating in seats.items()
            if seating.warden
        }
        for entry in islice(read_entries(match), lines) if self.wardens and lines else ():
            for warden in self.wardens.values():
                warden.follow(entry)

    def _warden(self, role: str) -> SeatWarden | None:
        self._tell_the_turn()
        return self.wardens.get(role)

    def _tell_the_turn(self) -> None:
        """To every warden, as each will find it in the record's frames."""
        for warden in self.wardens.values():
            warden.reach(self.game.turn)

    def tools(self, role: str) -> Sequence[type[Tool]]:
        warden = self.wardens.get(role)
        return [*self.game.tools(), *warden.tools] if warden else self.game.tools()

    def brief(self, role: str, full: bool) -> Brief:
        brief, warden = self.game.brief(role, full), self._warden(role)
        return msgspec.structs.replace(brief, text=warden.reminder() + brief.text) if warden else brief

    def hear(self, briefed: Briefed) -> None:
        if warden := self._warden(briefed.role):
            warden.follow(briefed)

    def read(self, role: str, tool: str, arguments: object) -> Tool:
        if role in self.wardens:
            return read_call(self.tools(role), tool, arguments)
        return super().read(role, tool, arguments)

    def attempt(self, role: str, tool: str, arguments: object, unread: int = 0) -> tuple[Called, list[Entry]]:
        """The call was written before the results of the last `unread` that the game took could be read."""
        warden = self.wardens.get(role)
        self._unread = unread if warden and warden.has_unread_look(unread) else 0
        try:
            called, consequences = super().attempt(role, tool, arguments)
            if warden and called.tool in warden.rules.gate:
                called.unread = self._unread
            return called, consequences
        finally:
            self._unread = 0

    def apply(self, role: str, call: Tool, fallback: bool = False) -> tuple[Called, list[Entry]]:
        warden = self._warden(role)
        if warden is None or role not in self.game.pending():
            return super().apply(role, call, fallback)
        if isinstance(call, WardenTool):
            called, entries = _answer(warden, call)
            consequences: list[Entry] = []
        else:
            called, entries, consequences = self._pass_on(warden, call, fallback)
        proofs = [proof for entry in (called, *entries) for proof in warden.follow(entry)]
        return called, [*entries, *proofs, *consequences]

    def _pass_on(self, warden: SeatWarden, call: Tool, fallback: bool) -> tuple[Called, list[WardenEntry], list[Entry]]:
        role, unread = warden.role, self._unread
        if call.name not in warden.rules.gate:
            called, consequences = super().apply(role, call, fallback)
            return called, [], consequences
        arguments = call.arguments()
        verdict = warden.judge_unread(call.name, arguments, unread)
        blocked = verdict.outcome == "blocked"
        if blocked and not fallback and warden.refusals < warden.rules.refusals:
            refusal = wording.refusal(verdict) + f"\n{wording.say('unread', tool=call.name)}" * bool(unread)
            return Called(role, call.name, arguments, refusal, applied=False, warden="blocked"), [verdict], []
        # The warden never chooses a move, so at a stop it is the player's own that stands.
        called, consequences = super().apply(role, call, fallback)
        called.unread = unread
        if blocked:
            verdict.outcome = "stopped" if called.closes and warden.refusals else "waived"
        return called, [verdict], consequences

    def insist(self, role: str, call: Tool) -> Iterator[tuple[Called, list[Entry]]]:
        """A bot's call. Bots cannot read, so a refused one takes the looks that are named and tries again."""
        while True:
            called, consequences = self.apply(role, call)
            yield called, consequences
            if called.warden != "blocked":
                return
            warden = self.wardens[role]
            assert warden.last
            arguments = {obligation.name: obligation.arguments for obligation in warden.rules.obligations}
            looks = {item.tools[0]: arguments.get(item.name, {}) for item in warden.last.overdue}
            yield from (self.attempt(role, tool, looks[tool]) for tool in looks if tool in warden.offers)


def _answer(warden: SeatWarden, call: Tool) -> tuple[Called, list[WardenEntry]]:
    try:
        text, entries = warden.answer(call)
    except Illegal as refusal:
        return Called(warden.role, call.name, call.arguments(), str(refusal), applied=False, warden="declined"), []
    return Called(warden.role, call.name, call.arguments(), text, applied=False, warden="answered"), entries
