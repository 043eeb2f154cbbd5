"""A match in play: its game, its record, and each role's seat at it."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from random import Random

from longgame.core.diary import NO_DIARY
from longgame.core.errors import Illegal, Paused, Unreadable
from longgame.core.game import AnyGame, Brief
from longgame.core.rulebook import Rulebook
from longgame.core.streams import stream
from longgame.core.tools import Tool, declare
from longgame.match.history import History
from longgame.match.press.news import Edition
from longgame.match.warding.referee import WardedReferee
from longgame.match.watcher import Watcher
from longgame.record.base import Entry, SeatEntry
from longgame.record.entries import Briefed, Called, End, Frame, Happened, Pause, Snapshot, known_to
from longgame.record.players import is_command
from longgame.record.requests import Answered, Failed, Sent
from longgame.record.writing import RecordWriter

_SNAPSHOT_GAP = 256 << 10
_RECORD_PER_SNAPSHOT = 4
"""A snapshot waits until the record has grown by this many times the last one's size, so growth stays linear."""


class Table:
    writer: RecordWriter
    """Set once every player has been checked, so that a mistake leaves no folder behind."""

    def __init__(self, rulebook: Rulebook, game: AnyGame, history: History, watcher: Watcher) -> None:
        self.rulebook = rulebook
        self.game = game
        self.match = history.match
        self.watcher = watcher
        self.referee = WardedReferee(game, self.match.setup.seats, self.match.path, history.end.lines)
        self.seats = {role: TableSeat(self, role, history) for role in game.roles}
        self.stopping: str | None = None
        """Why the match is about to pause. No request leaves after this is set."""
        self.in_flight: set[str] = set()
        """The roles whose request has left and may be billed."""
        self.stirred = asyncio.Event()
        """Set when either of those two may have changed."""
        self.recent: deque[Entry] = deque(maxlen=200)
        self.on_edition: Callable[[Edition], None] | None = None
        self._news = history.news
        self._snapshot_due = history.end.offset + _SNAPSHOT_GAP

    def record(self, entries: Sequence[Entry]) -> None:
        """Write one group, and tell everyone who follows the match."""
        first = entries[0]
        if isinstance(first, Answered | Failed):
            self.in_flight.discard(first.role)
            self.stirred.set()
        elif isinstance(first, Sent) and self.stopping:
            raise Paused(self.stopping)
        edition = self.gather_news(entries)
        self.writer.write(entries, durable=isinstance(first, Answered))
        if isinstance(first, Sent):
            self.in_flight.add(first.role)
        self.announce(entries)
        if edition and self.on_edition:
            self.on_edition(edition)
        if isinstance(entries[-1], Frame) and self.writer.size >= self._snapshot_due and not self.game.external:
            before = self.writer.size
            self.writer.write([Snapshot(self.game.snapshot())])
            size = self.writer.size - before
            self._snapshot_due = self.writer.size + max(_SNAPSHOT_GAP, _RECORD_PER_SNAPSHOT * size)

    def gather_news(self, entries: Sequence[Entry]) -> Edition | None:
        """Follow a group that is about to be written, and give its frame, if it has one, a headline."""
        edition = None
        for entry in entries:
            if isinstance(entry, Frame):
                try:
                    edition = self._news.edition(self.game, self.rulebook.press)
                    entry.headline = edition.headline
                except Exception as error:  # A bug in a game's templates would recur at every resume.
                    self.watcher.notice(f"Turn {entry.turn} has no headline, through a bug: {error!r}")
            self._news.observe(entry)
        return edition

    def announce(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            self.match.observe(entry)
            if isinstance(entry, SeatEntry) and entry.role in self.seats:
                self.seats[entry.role].memory.observe(entry)
            self.watcher.see(entry)
        self.recent.extend(entries)

    def stop(self, reason: str) -> None:
        self.stopping = self.stopping or reason
        self.stirred.set()

    def pause(self, reason: str) -> None:
        entry = Pause(reason, self.game.turn, self.game.standings(), self.game.digest())
        # On a full disk the record needs no last word to be resumed, and the user still hears the reason.
        # If it was the game's end that the disk refused, that may yet be written, and nothing can follow it.
        if self.game.ending is None:
            with suppress(Paused):
                self.writer.write([entry])
        self.announce([entry])


def _public_name(player: str) -> str:
    """A server's address and a command line are the host's business, and tell a player nothing about its rival."""
    return "an agent program" if is_command(player) else player.partition("@http")[0]


class TableSeat:
    """The `Seat` that a player is given."""

    def __init__(self, table: Table, role: str, history: History) -> None:
        self._table = table
        self.role = role
        self.memory = history.memories[role]
        unlisted = set(table.game.tools()) - set(table.game.listed_tools())
        self.tools = [declare(tool) for tool in table.referee.tools(role) if tool not in unlisted]
        warden = table.referee.wardens.get(role)
        self.demanded = warden.rules.demanded if warden else []
        self._withheld = table.rulebook.diary if table.match.setup.seats[role].options.diary is False else None
        if self._withheld:
            self.tools = self._withheld.strip_tools(self.tools)

    @property
    def chapter(self) -> int:
        return self._table.game.chapter

    @property
    def is_out(self) -> bool:
        return self._table.game.is_out(self.role)

    @property
    def finished(self) -> bool:
        return self._table.match.status == "finished"

    def instructions(self, playbook: bool = True) -> str:
        table = self._table
        setup = table.match.setup
        options = setup.seats[self.role].options
        advice = table.rulebook.playbook if options.playbook is None else options.playbook
        parts = [table.game.rules(self.role), advice if playbook else "", NO_DIARY if self._withheld else ""]
        if not setup.anonymous:
            names = (f"- {role}: {_public_name(seating.player)}" for role, seating in setup.seats.items())
            parts.append("# Who plays\n" + "\n".join(names))
        if options.persona:
            parts.append(f"# Your persona\n{options.persona}")
        return "\n\n".join(part.strip() for part in parts if part)

    def brief(self, full: bool) -> Brief:
        brief = self._table.referee.brief(self.role, full)
        return self._withheld.strip_brief(brief) if self._withheld else brief

    def view(self) -> object:
        return self._table.game.view(self.role)

    def random(self) -> Random:
        return stream(self._table.game.seed, "bot", self.role, self.memory.decisions)

    def call(self, tool: str, arguments: object, unread: int = 0) -> Called:
        if self._withheld:
            with suppress(Unreadable):
                arguments = self._withheld.strip_call(self._table.referee.read(self.role, tool, arguments)).arguments()
        called, consequences = self._table.referee.attempt(self.role, tool, arguments, unread)
        self._table.record([called, *consequences])
        return called

    def play(self, calls: Iterable[Tool]) -> None:
        group: list[Entry] = []
        for call in calls:
            try:
                for called, consequences in self._table.referee.insist(self.role, call):
                    group += [called, *consequences]
            except Illegal as refusal:
                self.notice(f"The bot of {self.role} made an illegal call to {call.name}: {refusal}")
                break
            if called.closes:
                self._table.record(group)
                return
        self._table.record([*group, *self._fallback()])

    def fall_back(self) -> None:
        self._table.record(self._fallback())

    def _fallback(self) -> list[Entry]:
        called, consequences = self._table.referee.apply(self.role, self._table.game.passive(self.role), fallback=True)
        return [called, *consequences]

    def write(self, entry: Entry) -> None:
        self._table.record([entry])
        if isinstance(entry, Briefed):
            self._table.referee.hear(entry)

    def notice(self, text: str) -> None:
        self._table.watcher.notice(text)

    def stop(self, reason: str) -> None:
        self._table.stop(reason)

    def farewell(self) -> str:
        outcome = self._table.match.outcome
        if not isinstance(outcome, End):
            # The reason can name a rival's model or provider, so it stays with the host.
            return "The match is paused. It goes on from here when its host resumes it."
        news: list[str] = []
        for entry in self._table.recent:
            if isinstance(entry, Called) and entry.role == self.role and entry.closes:
                news.clear()
            elif isinstance(entry, Happened) and entry.text and known_to(entry, self.role):
                news.append(entry.text)
        places = [f"{standing.rank}. {standing.role}: {standing.score:g}" for standing in outcome.standings]
        return "\n".join([*news, f"GAME OVER ({outcome.reason}). You played {self.role}.", *places])
