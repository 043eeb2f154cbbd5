"""Writes a match's record: one process at a time, and never over another match."""

import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from longgame.core.errors import BadInput, Paused
from longgame.record.base import Entry, encode_group
from longgame.record.chain import ChainWriter, Position, chain, drafting
from longgame.record.reading import RECORD

_LOCK = ".lock"
_LOCK_SECONDS = 0.25
"""A writer waits this long for the lock, since `is_being_played` holds it for an instant."""

OPENING = ".opening"
"""A copy of all that stands before the first move, so that a record cut inside that still has its seed and players."""

_asking = threading.Lock()
"""Two threads that tried a lock at once would take each other for a player."""


class Busy(BadInput):
    """Another process holds the match."""


def refuse_to_overwrite(folder: Path) -> None:
    if (folder / RECORD).exists():
        raise BadInput(f"{folder} already holds a match. Continue it with `longgame resume`, or choose another --out.")
    if folder.is_file():
        raise BadInput(f"{folder} is a file, and a match is a folder. Choose another --out.")


def is_being_played(folder: Path) -> bool:
    if not (folder / _LOCK).exists():
        return False
    try:
        with _asking, FileLock(folder / _LOCK, blocking=False):
            return False
    except OSError as error:
        return isinstance(error, Timeout)


class RecordWriter:
    """Holds a match's folder from construction until `close`. Call `create`, `branch` or `reopen`, then `write`."""

    _chain: ChainWriter

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._path = folder / RECORD
        self._lock = FileLock(folder / _LOCK, thread_local=False)
        with self._setting_up():
            folder.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire(timeout=_LOCK_SECONDS)
            except Timeout:
                raise Busy(f"Another process is playing {folder}. Stop it first, or wait for it.") from None

    @property
    def size(self) -> int:
        return self._chain.end.offset

    def create(self, opening: Sequence[Entry], later: Sequence[Sequence[Entry]] = ()) -> None:
        written, end = chain(encode_group(opening), Position())
        with self._new_record() as file:
            (self.folder / OPENING).write_bytes(written)
            for group in later:
                file.write(written)
                written, end = chain(encode_group(group), end)
            file.write(written + b"\n")
        self.reopen(end)

    def branch(self, parent: Path, at: Position, opening: Sequence[Entry]) -> None:
        """Start as a copy of another record up to a position, with its hashes, and go on with a group of our own."""
        written, end = chain(encode_group(opening), at)
        with self._new_record() as file, (parent / RECORD).open("rb") as source:
            while file.tell() < at.offset and (block := source.read(min(1 << 20, at.offset - file.tell()))):
                file.write(block)
            file.write(written + b"\n")
            file.flush()
            # Cut inside its copied part, a fork would otherwise go on as its original, with the original's players.
            shutil.copyfile(file.name, self.folder / OPENING)
        self.reopen(end)

    def mend_opening(self) -> None:
        """Put back the opening of a record that was cut inside it."""
        opening = self.folder / OPENING
        with self._setting_up():
            if opening.exists() and self._path.stat().st_size < opening.stat().st_size:
                whole = opening.read_bytes()
                if whole.startswith(self._path.read_bytes()):
                    self._path.write_bytes(whole)

    def reopen(self, end: Position) -> None:
        with self._setting_up():
            self._chain = ChainWriter(self._path, end)

    def write(self, entries: Sequence[Entry], durable: bool = False) -> None:
        """Append one group. Raises `Paused` if the disk refuses it."""
        try:
            self._chain.append(encode_group(entries), durable)
        except OSError as error:
            raise Paused(f"The record cannot be written: {error.strerror}.") from None

    def close(self) -> None:
        if hasattr(self, "_chain"):
            # A disk that is still full has been reported already, and the record is whole up to its last group.
            with suppress(OSError):
                self._chain.flush()
            self._chain.close()
        self._lock.release()

    @contextmanager
    def _new_record(self) -> Iterator[BinaryIO]:
        refuse_to_overwrite(self.folder)
        with self._setting_up(), drafting(self._path, self.folder / ".draft") as file:
            yield file

    @contextmanager
    def _setting_up(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadInput(f"Cannot write to {self.folder}: {error.strerror}.") from None
