"""What one viewpoint knows of a match, in the form that the page takes. `static/types.d.ts` gives that form."""

from longgame.core.events import EVERYONE
from longgame.core.game import Data
from longgame.record.base import Entry, SeatEntry
from longgame.record.commentary import Headline
from longgame.record.entries import Called, Frame, Happened, Outcome, Pause, Setup, known_to
from longgame.web.dealings import fields_of, texts_of
from longgame.web.names import shown_reason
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
        self._reads_papers = not guarded and self._role is None
        """Headlines never reach a player, and whoever looks at a guarded match may be one."""
        self._begin()

    def _begin(self) -> None:
        self._edition = self.recording.edition
        self._lines = 0
        self._entries: list[Data] = []
        self.headlines: dict[int, str] = {}
        """The commentator's, by the number of their frame, as far as `entries` has read."""
        self._wordy: dict[int, dict[int, SeatEntry]] = {}
        self._stage = find_stage(self.recording.match.start.game)
        self._lens = None if self.viewpoint == ALL else self._stage.lens(self._role)

    def entries(self) -> list[Data]:
        recording = self.recording
        if self._edition != recording.edition:
            self._begin()
        for line, entry in enumerate(recording.entries[self._lines :], self._lines + 1):
            if isinstance(entry, Headline) and self._reads_papers:
                self.headlines[entry.frame] = entry.text
            if (fields := self._fields(entry)) is not None:
                number = len(self._entries) + 1 if self.guarded else line
                self._entries.append({"kind": entry.__struct_config__.tag, "id": number, **fields})
                if isinstance(entry, SeatEntry):
                    self._wordy.setdefault(number // CHUNK, {})[number] = entry
            self._lines = line
        return self._entries

    def chunks(self) -> list[int]:
        self.entries()
        return list(self._wordy)

    def texts(self, chunk: int) -> dict[int, dict[str, str]]:
        self.entries()
        return {
            number: {title: text for title, text in texts_of(entry).items() if text}
            for number, entry in self._wordy.get(chunk, {}).items()
        }

    def _fields(self, entry: Entry) -> Data | None:
        """None for an entry that the viewpoint does not know, or that no page shows."""
        sees_all = self.viewpoint == ALL
        knows = sees_all or known_to(entry, self._role or "")
        match entry:
            case Happened() if knows:
                # Who else heard of a thing can be a secret, such as which civilizations have met.
                audience = entry.audience if sees_all or entry.audience == EVERYONE else [self._role]
                return {"event": entry.event, "audience": audience, "text": entry.text, "data": entry.data}
            case Frame():
                board = self._lens(entry.board) if self._lens else entry.board
                news = {"headline": entry.headline} if entry.headline and self._reads_papers else {}
                return {"turn": entry.turn, "name": entry.name, "board": board, **news}
            case SeatEntry() if knows and (fields := fields_of(entry)):
                if isinstance(entry, Called) and (notes := self._stage.notes(entry)):
                    fields["notes"] = notes
                return {"role": entry.role, **fields}
            case Pause() if not sees_all:
                # The reason can name a rival's model, and the standings count what a seat has not seen.
                return {"reason": "", "standings": []}
            case Outcome():
                return {"reason": shown_reason(entry.reason), "standings": entry.standings}
            case Setup():
                return {"reason": "", "standings": []}
        return None
