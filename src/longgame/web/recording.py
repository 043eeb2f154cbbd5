"""A match's record in memory, which follows the file as it grows."""

import secrets
from pathlib import Path

from longgame.core.errors import BadInput
from longgame.match.summary import Match, first_entry
from longgame.record.base import Entry
from longgame.record.chain import BEGINNING, Damaged
from longgame.record.entries import Snapshot
from longgame.record.reading import RECORD, read_entry_groups
from longgame.record.requests import Answered


class Recording:
    match: Match

    def __init__(self, folder: Path) -> None:
        """Raises `BadInput` if not even the record's opening can be read."""
        self.folder = folder
        self._begin()

    def _begin(self) -> None:
        self.entries: list[Entry] = []
        """Line N of the record is at N - 1."""
        self.edition = secrets.token_hex(4)
        """Changes when the entries are no longer those of before and some more."""
        self.damage = ""
        """Why the entries stop short of the file's end, if they do."""
        self._end = BEGINNING
        self._stamp: tuple[int, int] | None = None
        stamp = self._look()
        try:
            self._read_on()
        except Damaged as damage:
            if not self.entries:
                raise
            self.damage = str(damage)
        first_entry(self.folder, self.entries[0] if self.entries else None)
        self._stamp = stamp

    def refresh(self) -> None:
        stamp = self._look()
        if stamp == self._stamp:
            return
        try:
            if self._stamp and not self.damage and self._still_stands():
                self._read_on()
                self._stamp = stamp
                return
        except Damaged:
            pass  # Reading from the start tells a damaged record from one that was being resumed under us.
        self._begin()

    def _look(self) -> tuple[int, int]:
        try:
            stat = (self.folder / RECORD).stat()
        except OSError as error:
            raise BadInput(f"The record cannot be read: {error.strerror}.") from None
        return stat.st_size, stat.st_mtime_ns

    def _still_stands(self) -> bool:
        """Whether the last line that was read is where it was."""
        ending = self._end.head + b'"}'
        with (self.folder / RECORD).open("rb") as file:
            file.seek(self._end.offset - len(ending))
            return file.read(len(ending)) == ending

    def _read_on(self) -> None:
        for group, end in read_entry_groups(self.folder, self._end):
            for entry in group:
                if self.entries:
                    self.match.observe(entry)
                else:
                    self.match = Match(self.folder, first_entry(self.folder, entry))
                self.entries.append(_lightened(entry))
            self._end = end


def _lightened(entry: Entry) -> Entry:
    """Without the large parts that only play needs."""
    if isinstance(entry, Snapshot):
        entry.state = {}
    elif isinstance(entry, Answered):
        entry.message = {}
    return entry
