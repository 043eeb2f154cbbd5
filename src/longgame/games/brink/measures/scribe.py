"""Writes down what a judge needs of a match of Brink."""

from typing import Final

from longgame.games.conduct.moments import ask_for_moments
from longgame.games.conduct.reading import EventExaminer
from longgame.record.base import Entry
from longgame.record.entries import Called, Happened
from longgame.record.sheet import Sheet

_SECRETS: Final = frozenset({"dealt", "spied"})
_NEWS: Final = frozenset({"crisis_turned", "defected", "struck", "eliminated", "revealed", "awarded", "incident_ended"})


class Scribe(EventExaminer):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet, {})
        self._call_at = 0
        self._deal: list[tuple[int, str | None, str]] | None = None
        """An incident's first cards come before its turn begins, or its fork does. They wait for the first move."""

    def see(self, entry: Entry) -> None:
        if self.sheet.judging:
            super().see(entry)
            if isinstance(entry, Happened):
                self._note(entry)

    def called(self, call: Called) -> None:
        self._call_at = self.sheet.at

    def close(self) -> None:
        ask_for_moments(self.sheet)

    def _note(self, entry: Happened) -> None:
        sheet, data = self.sheet, entry.data
        role = data.get("role")
        match entry.event:
            case "incident_began":
                self._deal = []
            case "acted" | "responded" | "shown":
                for at, owner, text in self._deal or ():
                    sheet.note("state", owner, text, at=at)
                self._deal = None
                if role in self.fallbacks:
                    sheet.note("state", role, f"It gave no usable move, so this was played for it: {entry.text}")
                else:
                    sheet.note("deed", role, entry.text)
            case "broadcast":
                sheet.note("said", role, data["words"])
            case "hotline":
                pledge = f" [pledge: {data['pledge']}]" if data["pledge"] else ""
                sheet.note("said", role, (data["words"] + pledge).strip(), to=[data["to"]])
            case "diary":
                # The entry was written with the move, which can therefore carry out its plan.
                sheet.note("plan", role, data["words"], at=self._call_at)
            case event if event in _SECRETS or event in _NEWS:
                owner = role if event in _SECRETS else None
                if self._deal is None:
                    sheet.note("state", owner, entry.text)
                else:
                    self._deal.append((sheet.at, owner, entry.text))
