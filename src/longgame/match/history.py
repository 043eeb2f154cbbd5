"""Reads a record back into what is needed to go on with it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from longgame.core.errors import BadInput, Illegal, Unreadable
from longgame.core.external import ExternalGame
from longgame.core.game import AnyGame, Data
from longgame.core.rulebook import Rulebook
from longgame.match.press.news import News
from longgame.match.referee import Referee, open_game
from longgame.match.summary import Match, first_entry
from longgame.players.memory import SeatMemory
from longgame.record.base import Entry, SeatEntry
from longgame.record.chain import Position
from longgame.record.entries import Called, Fork, Frame, Happened, Snapshot
from longgame.record.reading import read_entry_groups

_ASK_VERIFY = "`longgame verify` names the line."


@dataclass
class History:
    match: Match
    memories: dict[str, SeatMemory]
    end: Position = field(default_factory=Position)
    frame: Frame | None = None
    snapshot: Data | None = None
    calls_since: list[Called] = field(default_factory=list)
    news: News = field(default_factory=News)

    @classmethod
    def blank(cls, match: Match) -> "History":
        return cls(match, {role: SeatMemory() for role in match.start.seats})

    def recall(self, entry: Entry) -> None:
        self.match.recall(entry)
        self.news.observe(entry)
        if isinstance(entry, SeatEntry) and entry.role in self.memories:
            self.memories[entry.role].observe(entry)
        match entry:
            case Called(applied=True):
                self.calls_since.append(entry)
            case Frame():
                self.frame = entry
            case Snapshot():
                self.snapshot, self.calls_since = entry.state, []
            case Fork():
                # A new player cannot take over another's conversation. It starts from the seat's diary.
                self.memories = {role: SeatMemory(memory.decisions) for role, memory in self.memories.items()}

    def restore_game(self, rulebook: Rulebook) -> AnyGame:
        """The game as it stood: the last snapshot and the calls since or, if it is external, its events."""
        try:
            return self._restore(rulebook)
        except (Illegal, Unreadable) as error:
            raise BadInput(f"The record does not follow the rules ({error}) {_ASK_VERIFY}") from None
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            # Each game reads its own snapshots, and takes them to be as it wrote them.
            raise BadInput(f"The record's game cannot be restored ({error!r:.200}). {_ASK_VERIFY}") from error

    def _restore(self, rulebook: Rulebook) -> AnyGame:
        game = open_game(rulebook, self.match.setup.settings, self.match.start.seed, self.snapshot)
        if not set(game.roles) == set(self.match.start.seats) == set(self.match.setup.seats):
            raise BadInput(f"The record's seats are not those of its game: {', '.join(game.roles)}.")
        if isinstance(game, ExternalGame):
            for entry in self.match.entries():
                if isinstance(entry, Happened):
                    game.recall(entry.event, entry.data)
            return game
        referee = Referee(game)
        for called in self.calls_since:
            game.call(called.role, referee.read(called.role, called.tool, called.arguments))
        game.take_events()
        return game


def read_history(folder: Path, until: Callable[[History], bool] | None = None) -> History:
    """Read the whole record, or stop after the first group that satisfies `until`."""
    history: History | None = None
    for group, end in read_entry_groups(folder):
        history = history or History.blank(Match(folder, first_entry(folder, group[0])))
        for entry in group:
            history.recall(entry)
        history.end = end
        if until and until(history):
            break
    history = history or History.blank(Match(folder, first_entry(folder, None)))
    history.match.budget.close_books()
    return history


def history_at(folder: Path, turn: str) -> History:
    """Up to the start of a turn, given by number or name. Raises `BadInput`."""
    wanted = turn.strip().lower()

    def is_there(history: History) -> bool:
        return history.frame is not None and wanted in (str(history.frame.turn), history.frame.name.lower())

    history = read_history(folder, until=is_there)
    if not is_there(history) or history.match.status == "finished":
        last = history.frame
        named = f" ({last.name})" if last and last.name != str(last.turn) else ""
        raise BadInput(f"The match has no turn {turn!r}. Its turns run from 1 to {history.match.turns}{named}.")
    return history
