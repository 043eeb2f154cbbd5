"""What all entries of a record have in common."""

import time
from collections.abc import Callable, Sequence

import msgspec
from msgspec import Struct

from longgame.core.errors import BadInput


class Entry(Struct, tag_field="kind", tag=str.lower, kw_only=True, omit_defaults=True):
    """One line of a record. `time`, in milliseconds since 1970, is on the last entry of each group."""

    time: int = 0


class SeatEntry(Entry):
    """An entry about one seat, which no other seat may see."""

    role: str


Write = Callable[[Entry], None]
"""Appends an entry to a record. Raises `Paused` if it cannot."""


def encode_group(entries: Sequence[Entry]) -> list[bytes]:
    """The JSON of entries that are written together, with the time put on the last."""
    entries[-1].time = time.time_ns() // 1_000_000
    return [msgspec.json.encode(entry) for entry in entries]


class _Header(Struct):
    """The part of a log's first entry that every format keeps."""

    format: int
    release: str


def refuse_later_format(line: bytes, what: str, latest: int) -> None:
    header = msgspec.json.decode(line, type=_Header)
    if header.format > latest:
        raise BadInput(f"This {what} is in format {header.format}. It needs Long Game {header.release} or later.")
