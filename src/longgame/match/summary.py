"""A match as its record tells it. No rules are run, so any release can read any match."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import msgspec

from longgame.core.errors import BadInput, unknown
from longgame.core.game import Data, Standing
from longgame.core.paths import user_path
from longgame.core.text import slug
from longgame.match.usage import Usage
from longgame.models.budget import Budget
from longgame.record.base import Entry, SeatEntry
from longgame.record.commentary import Commentary
from longgame.record.entries import End, Fork, Frame, Outcome, Resume, Setup, Start, known_to
from longgame.record.reading import match_folder, read_entries
from longgame.record.requests import Sent


class Match:
    """What `longgame.play` and `longgame.load` return."""

    def __init__(self, path: Path, start: Start) -> None:
        self.path = path
        self.start = start
        self.setup: Setup = start
        """The seats, settings and cap now in force."""
        self.outcome: Outcome | None = None
        self.turns = 0
        self._reset_spending()

    def _reset_spending(self) -> None:
        self.usage = Usage()
        self.seat_usage = {role: Usage() for role in self.setup.seats}
        self.commentary = Usage()
        """The commentator's part of `usage`."""
        self.commentary_charged = 0.0
        """A request that is not settled counts at the most that it could cost."""
        self._commentary_reserved = 0.0
        self.budget = Budget(self.setup.budget)

    def observe(self, entry: Entry) -> None:
        """Take in the next entry. Spending goes to `budget` apart, since live requests settle there themselves."""
        match entry:
            case SeatEntry() if entry.role in self.seat_usage:
                self.usage.observe(entry)
                self.seat_usage[entry.role].observe(entry)
            case Commentary(request=Sent(reserved=reserved)):
                self._commentary_reserved = reserved
                self.commentary_charged += reserved
            case Commentary(request=request) if not isinstance(request, Sent):
                self.usage.observe(request)
                self.commentary.observe(request)
                self.commentary_charged += request.charge - self._commentary_reserved
                self._commentary_reserved = 0.0
            case Frame():
                self.turns = entry.turn
            case Outcome():
                self.outcome = entry
            case Resume():
                self.setup, self.outcome, self.budget.cap = entry, None, entry.budget
            case Fork():
                self.setup, self.outcome = entry, None
                self._reset_spending()

    def recall(self, entry: Entry) -> None:
        """Take in the next entry of a stored record."""
        if isinstance(entry, Resume):
            self.budget.close_books()
        self.observe(entry)
        self.budget.observe(entry.request if isinstance(entry, Commentary) else entry)

    @property
    def imported(self) -> bool:
        """Whether it was played elsewhere. A fork of an imported game is played here."""
        return self.setup is self.start and self.start.source is not None

    @property
    def status(self) -> Literal["finished", "paused"]:
        return "finished" if isinstance(self.outcome, End) else "paused"

    @property
    def reason(self) -> str:
        return self.outcome.reason if self.outcome else "It is still being played, or its process was killed."

    @property
    def standings(self) -> list[Standing]:
        return self.outcome.standings if self.outcome else []

    @property
    def digest(self) -> str | None:
        return self.outcome.digest if self.outcome else None

    def find_role(self, name: str) -> str:
        if slug(name) not in self.setup.seats:
            raise BadInput(unknown("role", name, self.setup.seats))
        return slug(name)

    def entries(self, role: str | None = None) -> Iterator[Entry]:
        """The record's entries in order: all of them, or those that one role saw."""
        if role is None:
            return read_entries(self.path)
        found = self.find_role(role)
        return (entry for entry in read_entries(self.path) if known_to(entry, found))

    def to_dict(self) -> Data:
        """What `--json` prints."""
        players = {role: seating.player for role, seating in self.setup.seats.items()}
        return {
            "match": str(self.path),
            "game": self.start.game,
            "status": self.status,
            "reason": self.reason,
            "turns": self.turns,
            "standings": [
                {"role": s.role, "player": players.get(s.role), "rank": s.rank, "score": s.score, **s.details}
                for s in self.standings
            ],
            "digest": self.digest,
            "usage": {
                **msgspec.to_builtins(self.usage),
                "budget": self.budget.cap,
                "charged": self.budget.spent,
                "unconfirmed": self.budget.unconfirmed,
                "seats": msgspec.to_builtins(self.seat_usage),
                **({"commentator": msgspec.to_builtins(self.commentary)} if self.setup.commentator else {}),
            },
        }

    def __repr__(self) -> str:
        return f"<Match of {self.start.game} at {self.path}: {self.status} in turn {self.turns}>"


def first_entry(folder: Path, entry: Entry | None) -> Start:
    if not isinstance(entry, Start):
        raise BadInput(f"The record in {folder} is empty, or was cut before the end of its opening.")
    return entry


def load(path: str | Path) -> Match:
    """Read a match, finished or not, checking its chain. Raises `BadInput`."""
    folder = match_folder(user_path(path))
    entries = read_entries(folder)
    match = Match(folder, first_entry(folder, next(entries, None)))
    for entry in entries:
        match.recall(entry)
    match.budget.close_books()
    return match
