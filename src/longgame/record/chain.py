"""An append-only JSON-lines log in which each line's hash covers it and every line before it.

A line is `{...,"hash":"H"}`, where H is the SHA-256 of the previous line's H and this line's bytes up to `,"hash"`.
Lines are appended in groups that stand or fall together: all but a group's last carry `"more":true`.
"""

import os
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, NamedTuple

from longgame.core.errors import BadInput

LINE_LIMIT = 64 << 20

_MORE = b',"more":true'
_HASH = b',"hash":"%s"}'
_HASH_SIZE = len(_HASH % (b"0" * 64))


class Damaged(BadInput):
    """A line is not what was written."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"Line {line} of the record {problem}.")
        self.line = line


class Position(NamedTuple):
    """The end of a group: the lines up to it, the offset before its last line ending, and the last hash."""

    lines: int = 0
    offset: int = 0
    head: bytes = b""


BEGINNING = Position()


def _link(head: bytes, body: bytes) -> bytes:
    return sha256(head + body).hexdigest().encode()


def read_groups(path: Path, after: Position = BEGINNING) -> Iterator[tuple[list[bytes], Position]]:
    """Each whole group's lines and where it ends. A last group that a crash cut short is left out.

    Raises `Damaged` at the first line that fails its hash.
    """
    number, offset, head = after
    group: list[bytes] = []
    with path.open("rb") as file:
        if after.lines:
            file.seek(offset)
            if not file.readline(LINE_LIMIT).endswith(b"\n"):
                return
            offset = file.tell()
        while raw := file.readline(LINE_LIMIT):
            number += 1
            if len(raw) == LINE_LIMIT:
                raise Damaged(number, f"is longer than the limit of {LINE_LIMIT >> 20} MB")
            # Editors and git add byte-order marks and carriage returns; the hash covers neither.
            line = raw.rstrip(b"\r\n").removeprefix(BOM_UTF8)
            body = line[:-_HASH_SIZE]
            link = _link(head, body)
            if line[-_HASH_SIZE:] != _HASH % link:
                if not raw.endswith(b"\n") or not (line.strip() or file.read(4096).strip()):
                    return
                raise Damaged(number, "does not match its hash: it was changed, or a line before it is missing")
            head = link
            group.append(line)
            if not body.endswith(_MORE):
                yield group, Position(number, offset + len(raw.rstrip(b"\r\n")), head)
                group = []
            offset += len(raw)


def is_torn(path: Path, end: Position) -> bool:
    """Whether anything follows the last whole group."""
    with path.open("rb") as file:
        file.seek(end.offset)
        return bool(file.read(4096).strip())


def chain(objects: Sequence[bytes], after: Position) -> tuple[bytes, Position]:
    """The bytes that take a log from one position to the next by adding a group of JSON objects, and that position."""
    head = after.head
    lines = [b""] if after.lines else []
    for index, encoded in enumerate(objects, 1):
        body = encoded[:-1] if index == len(objects) else encoded[:-1] + _MORE
        head = _link(head, body)
        lines.append(body + _HASH % head)
    written = b"\n".join(lines)
    return written, Position(after.lines + len(objects), after.offset + len(written), head)


@contextmanager
def drafting(path: Path, draft: Path) -> Iterator[BinaryIO]:
    """A file that takes the path once it is whole and on the disk, so that no crash leaves half an opening."""
    with draft.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def start_log(path: Path, objects: Sequence[bytes], draft: Path) -> Position:
    """Make a log of one group, and return its end."""
    written, end = chain(objects, BEGINNING)
    with drafting(path, draft) as file:
        file.write(written + b"\n")
    return end


class ChainWriter:
    """Appends to a log that has at least one whole group, dropping whatever a crash left behind the last."""

    def __init__(self, path: Path, end: Position) -> None:
        self._file: BinaryIO = path.open("r+b", buffering=0)
        self._file.seek(end.offset)
        self._file.truncate()
        self._unwritten = b"\n"
        self.end = end

    def append(self, objects: Sequence[bytes], durable: bool = False) -> None:
        """Hand a group to the operating system or, if `durable`, to the disk.

        After an `OSError` the group is kept in memory, and the next append or `flush` goes on where this one stopped.
        """
        written, self.end = chain(objects, self.end)
        # The line ending goes out with its line, so that a reader never waits for the next group to see this one.
        self._unwritten += written[1:] + b"\n"
        self.flush(durable)

    def flush(self, durable: bool = True) -> None:
        while self._unwritten:
            self._unwritten = self._unwritten[self._file.write(self._unwritten) :]
        if durable:
            os.fsync(self._file.fileno())

    def close(self) -> None:
        self._file.close()
