"""One spell of play, from the opening of a match's record until the match ends or pauses."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from longgame.match.driver import drive
from longgame.match.history import History
from longgame.match.referee import rulebook_of
from longgame.match.runner import OpenRecord, Runner
from longgame.match.seating import Guests, seat_commentator, seat_players
from longgame.match.summary import Match
from longgame.match.table import Table
from longgame.match.watcher import Watcher
from longgame.models.gate import Gate
from longgame.record.base import Entry
from longgame.record.entries import Resume
from longgame.record.writing import RecordWriter


@dataclass(frozen=True)
class Sitting:
    """Nothing is written until its players have been checked. Then `begin` opens the record."""

    table: Table
    begin: Callable[[RecordWriter], list[Entry] | None]
    writer: RecordWriter | None = None

    @classmethod
    def first(cls, table: Table) -> "Sitting":
        def create(writer: RecordWriter) -> list[Entry]:
            opening = table.referee.opening()
            table.gather_news(opening)
            writer.create([table.match.start, *opening])
            return opening

        return cls(table, create)

    @classmethod
    def resumed(cls, writer: RecordWriter, history: History, entry: Resume, watcher: Watcher) -> "Sitting":
        """The history was read while the writer held the match."""
        rulebook = rulebook_of(history.match.start)
        table = Table(rulebook, history.restore_game(rulebook), history, watcher)
        table.match.observe(entry)

        def reopen(writer: RecordWriter) -> None:
            writer.reopen(history.end)
            writer.write([entry])

        return cls(table, reopen, writer)

    @contextmanager
    def seated(
        self, typed: Mapping[str, str], guests: Guests | None = None, gate: Gate | None = None
    ) -> Iterator[tuple[Runner, OpenRecord]]:
        """For a caller that plays many matches on one event loop, each with `await runner.run(open_record)`."""
        table = self.table
        with ExitStack() as stack:

            def open_record() -> list[Entry]:
                table.writer = self.writer or stack.enter_context(closing(RecordWriter(table.match.path)))
                return self.begin(table.writer) or []

            players = seat_players(table, typed, guests or {}, gate)
            yield Runner(table, players, seat_commentator(table, typed)), open_record

    def play(self, typed: Mapping[str, str], guests: Guests | None = None) -> Match:
        with self.seated(typed, guests) as (runner, open_record):
            return drive(runner, open_record)
