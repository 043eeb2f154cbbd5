"""Reads a match's record."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from longgame.core.errors import BadInput
from longgame.record.base import Entry, refuse_later_format
from longgame.record.chain import BEGINNING, Damaged, Position, read_groups
from longgame.record.entries import FORMAT, MatchEntry, Start

RECORD = "record.jsonl"

_decoder: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(MatchEntry)


def match_folder(match: Path) -> Path:
    """The folder of a match that is named by its folder or by its record."""
    folder = match.parent if match.name == RECORD else match
    if not (folder / RECORD).is_file():
        raise BadInput(f"{match} is not a match: a match is a folder with a {RECORD} in it.")
    return folder


def read_entry_groups(match: Path, after: Position = BEGINNING) -> Iterator[tuple[list[Entry], Position]]:
    """The record's whole groups, checked against the chain. The first entry is a `Start`. Raises `Damaged`."""
    for lines, end in read_groups(match_folder(match) / RECORD, after):
        yield [_decode(line, number) for number, line in enumerate(lines, end.lines - len(lines) + 1)], end


def read_entries(match: Path) -> Iterator[Entry]:
    """Every entry in order, in constant memory. It is safe while the match is being played."""
    for group, _ in read_entry_groups(match):
        yield from group


def _decode(line: bytes, number: int) -> Entry:
    try:
        if number == 1:
            refuse_later_format(line, "record", FORMAT)
            return msgspec.json.decode(line, type=Start)
        return _decoder.decode(line)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Damaged(number, f"is not an entry ({error})") from None
