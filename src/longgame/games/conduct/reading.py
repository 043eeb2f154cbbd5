"""An examiner that takes a game's events as the types that the game declared."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from longgame.core.events import Event
from longgame.core.text import snake_case
from longgame.record.base import Entry
from longgame.record.entries import Called, Frame, Happened
from longgame.record.sheet import Examiner, Sheet

Readers = Mapping[type[Event], Callable[[Any], None]]
"""A function for each kind of event that is of interest."""


class EventExaminer(Examiner):
    def __init__(self, sheet: Sheet, readers: Readers) -> None:
        super().__init__(sheet)
        self._readers = {snake_case(kind.__name__): (kind, read) for kind, read in readers.items()}
        self.fallbacks: set[str] = set()
        """The roles whose latest decision was a fallback."""

    def see(self, entry: Entry) -> None:
        if type(entry) is Happened:
            if reader := self._readers.get(entry.event):
                kind, read = reader
                read(msgspec.convert({"audience": entry.audience, **entry.data}, kind))
        elif type(entry) is Called:
            if entry.closes:
                (self.fallbacks.add if entry.fallback else self.fallbacks.discard)(entry.role)
            self.called(entry)
        elif type(entry) is Frame:
            self.framed(entry)

    def called(self, call: Called) -> None:
        """A call comes before the events that it caused."""

    def framed(self, frame: Frame) -> None:
        """A turn's frame comes after the events that open the turn."""
