"""The study's own chained record, `study.jsonl`: what was planned and promised, and when, and how each match ended."""

from collections.abc import Iterator
from pathlib import Path
from typing import Final, Literal

import msgspec

from longgame.core.errors import BadInput, Paused
from longgame.record.base import Entry, encode_group
from longgame.record.chain import ChainWriter, Damaged, Position, read_groups, start_log
from longgame.study.plan import Plan

JOURNAL = "study.jsonl"
FORMAT: Final = 1


class Planned(Entry):
    """The plan from here on. The first is written before any match, and `digest` is that of its primary measure.

    `changes` says in words how it differs from the plan before, and `begun` how many matches had begun by then.
    """

    format: int
    release: str
    plan: Plan
    digest: str
    changes: tuple[str, ...] = ()
    begun: int = 0


class Ran(Entry):
    """The study was started or continued, under this total in USD."""

    release: str
    budget: float
    cluster: bool = False


class Settled(Entry):
    """A match stopped. `head` is the last hash of its record, and `charged` what it has counted against the budget."""

    match: str
    status: Literal["finished", "paused", "failed"]
    reason: str
    charged: float = 0.0
    head: str = ""


class Discarded(Entry):
    """A match's folder was taken away, so it is played anew. What it was charged still counts."""

    match: str
    charged: float


class Halted(Entry):
    """A run ended with matches left to play."""

    reason: str


JournalEntry = Planned | Ran | Settled | Discarded | Halted

_decoder: msgspec.json.Decoder[JournalEntry] = msgspec.json.Decoder(JournalEntry)


class _Header(msgspec.Struct):
    format: int
    release: str


def read_journal(folder: Path) -> Iterator[tuple[JournalEntry, Position]]:
    """Each entry and where it ends, checked against the chain. It is safe while the study runs."""
    path = folder / JOURNAL
    try:
        for (line, *_), end in read_groups(path):
            if end.lines == 1 and (header := msgspec.json.decode(line, type=_Header)).format > FORMAT:
                raise BadInput(
                    f"This study is in format {header.format}. It needs Long Game {header.release} or later."
                )
            yield _decoder.decode(line), end
    except (Damaged, msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise BadInput(f"{path} is damaged. {error}") from None


class JournalWriter:
    """Appends to the journal that ends at `end`, or starts one. The caller holds the study's lock."""

    def __init__(self, folder: Path, end: Position | None = None) -> None:
        self._path = folder / JOURNAL
        self._end = end
        self._chain: ChainWriter | None = None

    def write(self, entry: JournalEntry) -> Position:
        group = encode_group([entry])
        try:
            if self._end:
                self._chain = self._chain or ChainWriter(self._path, self._end)
                self._chain.append(group, durable=not isinstance(entry, Settled))
                self._end = self._chain.end
            else:
                self._end = start_log(self._path, group, self._path.with_name(".draft"))
        except OSError as error:
            raise Paused(f"{self._path} cannot be written: {error.strerror}.") from None
        return self._end

    def close(self) -> None:
        if self._chain:
            self._chain.close()
