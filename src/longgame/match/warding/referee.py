"""The referee of a match in which seats may have wardens."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

import msgspec

from longgame.core.errors import Illegal
from longgame.core.game import AnyGame, Brief
from longgame.core.tools import Tool, declare, read_call
from longgame.match.referee import Referee
from longgame.match.warding.seat import SeatWarden
from longgame.record.base import Entry
from longgame.record.entries import Briefed, Called, Seating
from longgame.record.reading import read_entries
from longgame.record.warding import WardenEntry
from longgame.warden import wording
from longgame.warden.tools import WardenTool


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
