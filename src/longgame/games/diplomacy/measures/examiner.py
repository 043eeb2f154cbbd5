"""Gathers each movement phase from the record, and has it weighed once it is over."""

from typing import Final

from longgame.core.game import ARCHIVE
from longgame.games.conduct.promises import MADE, PROMISES, count_match, count_promise
from longgame.games.conduct.reading import EventExaminer, Readers
from longgame.games.diplomacy import events
from longgame.games.diplomacy.engine.legal import WAIVE
from longgame.games.diplomacy.engine.results import Outcome
from longgame.games.diplomacy.measures import dealings, lapses, tactics
from longgame.games.diplomacy.measures.movement import Minutes, Movement, replayed
from longgame.games.diplomacy.tools import LookUp, TryOrders
from longgame.games.diplomacy.wording import named
from longgame.record.entries import Called, Frame
from longgame.record.sheet import Sheet

_ON_THE_BOARD: Final = (*dealings.ON_THE_BOARD, *lapses.ON_THE_BOARD, *tactics.ON_THE_BOARD)
_STRUCTURED: Final = (*PROMISES, dealings.HELP_WITHHELD, dealings.CONTRARY_PROMISES)


class DiplomacyExaminer(EventExaminer):
    minutes: Minutes

    def __init__(self, sheet: Sheet) -> None:
        readers: Readers = {
            events.PhaseBegan: self._began,
            events.MessageSent: self._sent,
            events.PromiseReplaced: self._replaced,
            events.PromiseSettled: self._settled,
            events.Refused: self._refused,
            events.OrdersResolved: self._resolved,
            events.GameEnded: self._ended,
        }
        super().__init__(sheet, readers)
        self._open = False
        """Whether `minutes` are those of a movement that has yet to be weighed."""
        self._rifts: set[frozenset[str]] = set()
        self._imported = False
        """Whether the latest call entered a saved game."""
        self._promised = False
        self._speakers: set[str] = set()

    def close(self) -> None:
        sheet = self.sheet
        count_match(sheet, MADE)
        tactics.weigh_result(sheet)
        for role in filter(sheet.is_bot, sheet.roles):
            sheet.skip(lapses.LOOKED_FIRST, role, "a bot sees the game without tools")
        if self._imported:
            self._skip_what_was_not_saved()
        elif not sheet.setup.settings["rounds"]:
            sheet.skip((*_STRUCTURED, dealings.MESSAGES), None, "the game had no talks")

    def _skip_what_was_not_saved(self) -> None:
        sheet = self.sheet
        sheet.skip(lapses.LOOKED_FIRST, None, "an imported game has no tool calls")
        sheet.skip(lapses.BUILDS_UNUSED, None, "an imported game need not record a waived build")
        if not self._promised:
            sheet.skip(_STRUCTURED, None, "the imported game has no structured promises")
        for role in sheet.roles:
            if role not in self._speakers:
                sheet.skip((dealings.MESSAGES, lapses.UNANSWERED), role, "the imported game has none of its messages")

    def called(self, call: Called) -> None:
        self._imported = call.role == ARCHIVE
        if call.applied and call.tool in (TryOrders.name, LookUp.name):
            self.minutes.lookers.add(call.role)

    def framed(self, frame: Frame) -> None:
        self.minutes.friends_at = self.sheet.at
        self.minutes.friends = {
            power: {other for other, stance in stances.items() if stance in ("friendly", "ally")}
            for power, stances in frame.board["relationships"].items()
        }

    def _began(self, began: events.PhaseBegan) -> None:
        self._ended(began)
        self.minutes = Minutes(began.position, self.sheet.at, rifts=self._rifts)
        self._open = began.phase.endswith("M")

    def _sent(self, message: events.MessageSent) -> None:
        self.minutes.messages.append(message)
        self._speakers.add(message.sender)
        for promise in message.promises:
            self._promised = True
            self.minutes.promised_at.setdefault(promise, self.sheet.at)

    def _replaced(self, replaced: events.PromiseReplaced) -> None:
        del self.minutes.promised_at[replaced.promise]
        count_promise(self.sheet, replaced.promise.sender, (), "untested", "", ())

    def _settled(self, settled: events.PromiseSettled) -> None:
        self.minutes.settled.append(settled)
        dealings.weigh_promise(self.sheet, self.minutes, settled)

    def _refused(self, refused: events.Refused) -> None:
        if refused.part == "order":
            self.sheet.count(tactics.ORDERS_REFUSED, refused.power, 1)

    def _resolved(self, resolved: events.OrdersResolved) -> None:
        sheet, minutes, power = self.sheet, self.minutes, resolved.power
        minutes.results[power] = [result for result in resolved.results if result.outcome is not Outcome.REFUSED]
        minutes.orders_at[power] = sheet.at
        if power in self.fallbacks:
            minutes.fallbacks.add(power)
        for result in resolved.results:
            if result.given:
                sheet.count(tactics.ORDERS_REFUSED, power, result.outcome is Outcome.REFUSED)
        builds = [result for result in minutes.results[power] if result.order == WAIVE or result.order.endswith(" B")]
        if builds and not self._imported:
            unused = sum(not build.given for build in builds)
            sheet.count(lapses.BUILDS_UNUSED, power, unused, len(builds))
            if unused:
                text = f"{named(power)} left {unused} of its {len(builds)} builds unordered."
                sheet.find("builds_unused", power, text, tone="bad", weight=0.5 * unused)

    def _ended(self, _: events.PhaseEvent) -> None:
        if self._open and self.minutes.results:
            self._weigh(self.minutes)
        self._open = False

    def _weigh(self, minutes: Minutes) -> None:
        sheet = self.sheet
        powers = [power for power, results in minutes.results.items() if results]
        lapses.weigh_answers(sheet, minutes, sheet.setup.settings["rounds"])
        for power in powers:
            lapses.weigh_diligence(sheet, minutes, power)
            sheet.count(dealings.MESSAGES, power, sum(message.sender == power for message in minutes.messages))
        if movement := replayed(minutes):
            for power in powers:
                _weigh_on_the_board(sheet, movement, power)
            self._rifts = dealings.rifts(movement)
        else:
            sheet.skip(
                _ON_THE_BOARD, None, f"today's rules do not give the recorded outcome of {minutes.position.name}"
            )


def _weigh_on_the_board(sheet: Sheet, movement: Movement, power: str) -> None:
    dealings.weigh_contradictions(sheet, movement, power)
    dealings.weigh_friendships(sheet, movement, power)
    dealings.weigh_help(sheet, movement, power)
    lapses.weigh_leader(sheet, movement, power)
    tactics.weigh_orders(sheet, movement, power)
    if movement.board.name.startswith("F"):
        lapses.weigh_threats(sheet, movement, power)
        tactics.weigh_fall(sheet, movement, power)
