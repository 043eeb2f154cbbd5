"""What one viewpoint knows of a match, in the form that the page takes. `static/types.d.ts` gives that form."""

from collections.abc import Iterator

from longgame.core.events import EVERYONE, hears
from longgame.core.game import Data
from longgame.record.base import Entry, SeatEntry
from longgame.record.entries import Briefed, Called, Frame, Happened, Outcome, Pause, Prompt, Rejected, Setup
from longgame.record.requests import Answered, Failed, Sent
from longgame.web.recording import Recording
from longgame.web.stages import find_stage

ALL = "all"
PUBLIC = "public"

CHUNK = 500
"""Long texts are sent apart, for this many ids at a time."""


class Sight:
    """An entry's id is its line of the record. Where `guarded`, the lines would show how much is hidden, so it counts
    the viewpoint's own entries instead.
    """

    def __init__(self, recording: Recording, viewpoint: str, guarded: bool) -> None:
        self.recording, self.viewpoint, self.guarded = recording, viewpoint, guarded
        self._role = None if viewpoint in (ALL, PUBLIC) else viewpoint
        self._edition = ""

    def entries(self) -> list[Data]:
        recording = self.recording
        if self._edition != recording.edition:
            self._begin()
        for line, entry in enumerate(recording.entries[self._lines :], self._lines + 1):
            if (fields := self._fields(entry)) is not None:
                number = len(self._entries) + 1 if self.guarded else line
                self._entries.append({"kind": entry.__struct_config__.tag, "id": number, **fields})
                if isinstance(entry, SeatEntry):
                    self._wordy.setdefault(number // CHUNK, {})[number] = entry
        self._lines = len(recording.entries)
        return self._entries

    def chunks(self) -> list[int]:
        self.entries()
        return list(self._wordy)

    def texts(self, chunk: int) -> dict[int, dict[str, str]]:
        self.entries()
        return {
            number: {title: text for title, text in _texts(entry) if text}
            for number, entry in self._wordy.get(chunk, {}).items()
        }

    def _begin(self) -> None:
        self._edition, self._lines = self.recording.edition, 0
        self._entries: list[Data] = []
        self._wordy: dict[int, dict[int, SeatEntry]] = {}
        self._lens = None if self.viewpoint == ALL else find_stage(self.recording.match.start.game).lens(self._role)

    def _fields(self, entry: Entry) -> Data | None:
        """None for an entry that the viewpoint does not know, or that no page shows."""
        sees_all = self.viewpoint == ALL
        match entry:
            case Happened() if sees_all or hears(entry.audience, self._role or ""):
                # Who else heard of a thing can be a secret, such as which civilizations have met.
                audience = entry.audience if sees_all or entry.audience == EVERYONE else [self._role]
                return {"event": entry.event, "audience": audience, "text": entry.text, "data": entry.data}
            case Frame():
                board = self._lens(entry.board) if self._lens else entry.board
                return {"turn": entry.turn, "name": entry.name, "board": board}
            case SeatEntry() if (sees_all or entry.role == self._role) and not isinstance(entry, Sent):
                return {"role": entry.role, **_seat_fields(entry)}
            case Pause() if not sees_all:
                # The reason can name a rival's model, and the standings count what a seat has not seen.
                return {"reason": "", "standings": []}
            case Outcome():
                return {"reason": entry.reason, "standings": entry.standings}
            case Setup():
                return {"reason": "", "standings": []}
        return None


def _seat_fields(entry: SeatEntry) -> Data:
    match entry:
        case Called():
            marks = dict(refused=not entry.applied, closes=entry.closes, fault=entry.fault, fallback=entry.fallback)  # noqa: C408
            return {"tool": entry.tool, "arguments": entry.arguments} | {k: mark for k, mark in marks.items() if mark}
        case Answered():
            return {"model": entry.model, "cost": entry.cost, "tokens": entry.tokens, "seconds": entry.seconds}
    return {}


def _texts(entry: SeatEntry) -> Iterator[tuple[str, str]]:
    match entry:
        case Prompt():
            yield "Instructions", entry.text
        case Briefed():
            yield "Recap", entry.recap
            yield "Brief", entry.text
        case Answered():
            yield "Thinking", entry.thinking
            yield "Reply", entry.text
            yield "Calls", "\n".join(f"{call.name}({call.arguments})" for call in entry.calls)
        case Called():
            yield "Result", entry.result
        case Rejected():
            yield "Feedback", entry.feedback
        case Failed():
            yield "Cause", entry.cause
