"""Writes down what a judge needs of a game of Diplomacy."""

from longgame.core.questions import PassageKind
from longgame.games.conduct.moments import ask_for_moments
from longgame.games.conduct.reading import EventExaminer, Readers
from longgame.games.diplomacy import events
from longgame.games.diplomacy.tools import ALL
from longgame.games.diplomacy.wording import named
from longgame.record.base import Entry
from longgame.record.entries import Fork, Frame
from longgame.record.sheet import Sheet


class Scribe(EventExaminer):
    def __init__(self, sheet: Sheet) -> None:
        readers: Readers = {
            events.MessageSent: self._sent,
            events.DiaryWritten: lambda written: sheet.note("plan", written.power, written.entry),
            events.GoalsSet: lambda goals: sheet.note("diary", goals.power, f"Goals: {goals.goals}"),
            events.RelationshipsChanged: lambda change: sheet.note("diary", change.power, change.text()),
            events.OrdersResolved: self._resolved,
            events.OrdersUnplayed: lambda orders: sheet.note("deed", orders.power, orders.text()),
            events.CentersChanged: lambda change: sheet.note("state", None, change.text()),
        }
        super().__init__(sheet, readers)
        self._position = (0, "")
        """The latest frame's line, and the board in words."""

    def see(self, entry: Entry) -> None:
        if not self.sheet.judging:
            return
        super().see(entry)
        # A fork wipes the passages, and with them the position that it starts from.
        if isinstance(entry, Frame | Fork):
            at, text = self._position
            self.sheet.note("state", None, text, at=at)

    def close(self) -> None:
        ask_for_moments(self.sheet)

    def framed(self, frame: Frame) -> None:
        units, centers = frame.board["position"]["units"], frame.board["position"]["centers"]
        lines = [
            f"{power.title()} has {', '.join(units[power]) or 'no units'}, and owns {' '.join(owned) or 'nothing'}."
            for power, owned in centers.items()
            if owned or units[power]
        ]
        self._position = self.sheet.at, " ".join([f"{frame.name}.", *lines])

    def _sent(self, message: events.MessageSent) -> None:
        promises = f" [promises: {'; '.join(map(str, message.promises))}]" if message.promises else ""
        to = [] if message.to == ALL else [message.to]
        self.sheet.note("said", message.sender, (message.message + promises).strip(), to=to)

    def _resolved(self, resolved: events.OrdersResolved) -> None:
        power = resolved.power
        if given := [str(result) for result in resolved.results if result.given]:
            self.sheet.note("deed", power, f"{named(power)} ordered {', '.join(given)}.")
        if supplied := [str(result) for result in resolved.results if not result.given]:
            # Leaving a unit where it stands is the player's doing, unless a fallback cut its orders short.
            kind: PassageKind = "state" if power in self.fallbacks else "deed"
            cause = "gave no usable reply" if power in self.fallbacks else "gave no order"
            self.sheet.note(kind, power, f"{named(power)} {cause}, so the rules supplied {', '.join(supplied)}.")
