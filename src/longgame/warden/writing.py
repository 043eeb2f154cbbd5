"""Writes a ledger: one process at a time, each group wholly or not at all."""

import errno
import os
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from longgame.core.errors import BadInput
from longgame.core.release import RELEASE
from longgame.record.base import Entry, encode_group
from longgame.record.chain import LINE_LIMIT, ChainWriter, Damaged, start_log
from longgame.record.warding import Noted, WardenEntry, Warding
from longgame.warden.keys import Signer
from longgame.warden.ledger import AGENT, END, FORMAT, SEAL, Ended, Opened, Reading, Sealed

_HANDOVER_SECONDS = 5.0
"""A client that restarts its server may start the new one before the old one has gone."""
_SYNC_GAP_SECONDS = 0.02
"""Between two waits for the disk, so that a burst of calls shares one."""


class LedgerWriter:
    """Holds the ledger from construction until `close`, and keeps `books` level with it. Raises `BadInput`."""

    def __init__(self, path: Path, rules: Warding, signer: Signer) -> None:
        self.path, self._signer = Path(os.path.realpath(path)), signer  # `resolve` raises at a loop of links.
        self._lock = FileLock(f"{self.path}.lock", thread_local=False)
        self._chain: ChainWriter | None = None
        self._backlog: list[Entry] = []
        self._unsynced = threading.Event()
        self._sync_failed = False
        self._closing = False
        if self.path.exists() and not self.path.is_file():
            raise BadInput(f"{path} is not a file, so it cannot be a ledger.")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(timeout=_HANDOVER_SECONDS)
            self._open(Opened(FORMAT, RELEASE, signer.public, rules))
        except Timeout:
            raise BadInput(f"Another proxy is writing {path}. Each agent needs a ledger of its own.") from None
        except (OSError, BadInput) as error:
            self._lock.release()
            if isinstance(error, OSError):
                raise BadInput(f"Cannot write the ledger {path}: {error.strerror}.") from None
            way_on = " Restore it, or begin a new one with another --ledger." * isinstance(error, Damaged)
            raise BadInput(f"{path} cannot be continued. {error}{way_on}") from None
        self._syncing = threading.Thread(target=self._keep_synced, daemon=True)
        self._syncing.start()

    def _open(self, opened: Opened) -> None:
        reading = Reading()
        self.books = reading.books
        if self.path.exists() and self.path.stat().st_size:
            for _ in reading.read(self.path):
                pass
            if reading.runs[0].key != opened.key:
                raise BadInput(f"It is sealed with another key than {self._signer.path}. Name that one with --key.")
            self.end, self._file = reading.end, self.path.stat()
            opened.follows_end = reading.ended is not None
            # A gate call whose reply was lost with the last run may have been carried out, so it counts as a turn.
            turns = range(self.books.turn + 1, self.books.turn + 1 + self.books.unsettled)
            self.write([opened, *(Noted(AGENT, turn, settles=True) for turn in turns)])
        else:
            self.end = start_log(self.path, encode_group([opened]), self.path.with_name(f"{self.path.name}.draft"))
            self._file = self.path.stat()

    def write(self, entries: Sequence[Entry]) -> None:
        """For what has yet to happen. Raises `OSError`, and then neither the file nor the books have changed."""
        if self._sync_failed:
            self._sync()
        self._append(entries)
        self._enter(entries)

    def keep(self, entries: Sequence[WardenEntry]) -> None:
        """For what has happened already. If it cannot be written now, nothing else is written until it has been."""
        self._enter(entries)
        self._backlog += entries
        with suppress(OSError):
            self._append([])

    def _enter(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if isinstance(entry, WardenEntry):
                self.books.observe(entry)

    def _append(self, entries: Sequence[Entry]) -> None:
        lines = encode_group([*self._backlog, *entries])
        if max(map(len, lines)) > LINE_LIMIT // 2:
            raise OSError(errno.EFBIG, "the entry is too long")
        now = self.path.stat()
        too_long = self._chain is not None and now.st_size > self.end.offset + 1
        if not os.path.samestat(now, self._file) or now.st_size < self.end.offset or too_long:
            raise OSError(errno.EIO, "another program has changed it")
        try:
            self._chain = self._chain or ChainWriter(self.path, self.end)
            self._chain.append(lines)
        except OSError:
            # The next writer drops whatever part of the group got through.
            self._drop_chain()
            raise
        self.end, self._backlog = self._chain.end, []
        self._unsynced.set()

    def _keep_synced(self) -> None:
        """In a thread of its own, since the disk takes many times as long as all the rest of a call."""
        while not self._closing:
            self._unsynced.wait()
            self._unsynced.clear()
            with suppress(OSError):
                self._sync()
            time.sleep(_SYNC_GAP_SECONDS)

    def _sync(self) -> None:
        """A network drive, for one, may take a write and report only here that it is full."""
        try:
            with self.path.open("r+b") as file:
                os.fsync(file.fileno())
        except OSError:
            self._sync_failed = True
            raise
        self._sync_failed = False

    def close(self) -> str:
        """Seal the ledger, and return the head to publish, which later runs keep. Raises `OSError`."""
        self._closing = True
        self._unsynced.set()
        self._syncing.join()
        try:
            if self._backlog:
                self._append([])
            self._append([Sealed(self._signer.sign(SEAL + self.end.head))])
            head = self.end.head
            self._append([Ended(self._signer.sign(END + head))])
            self._sync()
            return head.decode()
        finally:
            self._drop_chain()
            self._lock.release()

    def _drop_chain(self) -> None:
        writer, self._chain = self._chain, None
        if writer:
            writer.close()
