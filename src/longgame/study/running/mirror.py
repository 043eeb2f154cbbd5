"""Keeps the coordinator's copy of a match level with the original, at a worker that does not share its disk."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from longgame.players.command import LOGS
from longgame.record.reading import RECORD
from longgame.record.writing import RecordWriter
from longgame.study.running.messages import Grew

_SENT_FILES = re.compile(rf"{re.escape(RECORD)}|{LOGS}/[\w-]+\.log")
_TAIL = 80


def last_hash(folder: Path) -> str:
    """The head of a record's chain, unchecked. Empty if there is no record or its last line is cut."""
    with suppress(FileNotFoundError), (folder / RECORD).open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL))
        if found := re.search(rb'"hash":"(\w{64})"}\s*$', file.read()):
            return found[1].decode()
    return ""


class Original:
    """The worker's side. The coordinator has the record up to `offset`, and whatever it has after that is replaced."""

    def __init__(self, match: str, folder: Path, offset: int) -> None:
        self._match = match
        self._folder = folder
        self._sent = {RECORD: offset}

    def growth(self) -> Iterator[Grew]:
        for path in [self._folder / RECORD, *self._folder.glob(f"{LOGS}/*.log")]:
            name = path.relative_to(self._folder).as_posix()
            offset = self._sent.get(name, 0)
            with suppress(FileNotFoundError), path.open("rb") as file:
                file.seek(offset)
                if data := file.read():
                    self._sent[name] = offset + len(data)
                    yield Grew(self._match, name, offset, data)


class Copy:
    """The coordinator's side. It holds the match's lock, as a process that plays there would. Raises `OSError`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._holder = RecordWriter(folder)

    def add(self, grew: Grew) -> None:
        if not _SENT_FILES.fullmatch(grew.name):
            return
        path = self._folder / grew.name
        if grew.offset == 0:
            # A record that is cut inside its opening could not be resumed.
            draft = self._folder / ".draft"
            draft.write_bytes(grew.data)
            path.parent.mkdir(exist_ok=True)
            draft.replace(path)
            return
        with path.open("r+b") as file:
            file.seek(grew.offset)
            file.write(grew.data)
            file.truncate()

    def keep(self) -> None:
        with suppress(FileNotFoundError), (self._folder / RECORD).open("r+b") as file:
            os.fsync(file.fileno())

    def close(self) -> None:
        with suppress(OSError):
            self.keep()
        self._holder.close()
