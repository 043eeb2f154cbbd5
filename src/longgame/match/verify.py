"""Checks a record's chain and runs its calls through the rules again."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from longgame.core.errors import BadInput
from longgame.core.game import as_stored
from longgame.core.paths import user_path
from longgame.core.rulebook import Rulebook
from longgame.match.referee import open_game, rulebook_to_replay
from longgame.match.warding.referee import WardedReferee
from longgame.record.base import Entry
from longgame.record.chain import Damaged, Position, is_torn
from longgame.record.commentary import Commentary, Headline
from longgame.record.entries import (
    Briefed,
    Called,
    End,
    Fork,
    Frame,
    Happened,
    Pause,
    Resume,
    Seating,
    Setup,
    Snapshot,
    Start,
)
from longgame.record.reading import RECORD, match_folder, read_entry_groups
from longgame.record.warding import WardenEntry


@dataclass(frozen=True)
class Verdict:
    """`line` is the first bad one. `head` is the last good hash: publish it, and no one can rewrite the record."""

    ok: bool
    line: int | None
    message: str
    lines: int
    head: str
    rules_checked: bool
    finished: bool


class _Replay:
    """Works out what the rules would have written, and compares each entry with that."""

    def __init__(self, rulebook: Rulebook, start: Start, folder: Path) -> None:
        self._rulebook, self._seed, self._settings = rulebook, start.seed, start.settings
        self._folder, self._seats = folder, start.seats
        self._referee = WardedReferee(open_game(rulebook, start.settings, start.seed), start.seats)
        self.expected = self._referee.opening()

    def problem_with(self, entry: Entry, line: int) -> str | None:
        game = self._referee.game
        if self.expected:
            return _difference(entry, self.expected.pop(0))
        if isinstance(entry, Commentary | Headline):
            return None
        if game.ending is not None:
            return "comes after the end of the game"
        match entry:
            case Called(fault="unreadable"):
                return "says that an unreadable call changed the game" if entry.applied or entry.closes else None
            case Called():
                return self._problem_with_call(entry)
            case Briefed():
                if entry.role not in game.pending() or entry.text != self._referee.brief(entry.role, entry.full).text:
                    return "is not the brief that the rules give"
                self._referee.hear(entry)
            case Snapshot() if as_stored(game.snapshot()) != entry.state:
                return "is not the state that the rules give"
            case Pause() if as_stored((game.standings(), game.digest())) != as_stored((entry.standings, entry.digest)):
                return "has other standings than the rules give"
            case Fork():
                return self._problem_with_fork(entry, line)
            case Resume() if entry.settings != self._settings:
                return "changes the game's settings"
            case Resume() if _wardens(entry.seats) != _wardens(self._seats):
                return "changes a seat's warden"
            case Start() | Happened() | Frame() | End() | WardenEntry():
                return "does not follow from any call"
        return None

    def _problem_with_fork(self, entry: Fork, line: int) -> str | None:
        kind = self._rulebook.settings
        try:
            before, after = msgspec.convert(self._settings, kind), msgspec.convert(entry.settings, kind)
        except msgspec.ValidationError as error:
            return f"has settings that the game does not accept ({error})"
        for name in kind.__struct_fields__:
            if name not in kind.adjustable and getattr(before, name) != getattr(after, name):
                return f"changes {name}, which cannot change in the middle of a game"
        if entry.seats.keys() != self._seats.keys():
            return "has other seats than the game"
        self._settings, self._seats = entry.settings, entry.seats
        game = open_game(self._rulebook, entry.settings, self._seed, self._referee.game.snapshot())
        self._referee = WardedReferee(game, entry.seats, self._folder, line - 1)
        return None

    def _problem_with_call(self, entry: Called) -> str | None:
        game = self._referee.game
        if not entry.fallback:
            called, self.expected = self._referee.attempt(entry.role, entry.tool, entry.arguments, entry.unread)
        elif entry.role in game.pending() and as_stored(game.passive(entry.role).arguments()) == entry.arguments:
            called, self.expected = self._referee.apply(entry.role, game.passive(entry.role), fallback=True)
        else:
            return "is marked as a fallback, and is not the most passive move"
        return _difference(entry, called)


def _wardens(seats: Mapping[str, Seating]) -> dict[str, object]:
    return {role: seating.warden for role, seating in seats.items()}


def _difference(found: Entry, expected: Entry) -> str | None:
    expected.time = found.time
    if isinstance(found, Frame) and isinstance(expected, Frame):
        expected.headline = found.headline  # Its wording is no part of the rules.
    if found == expected or as_stored(found) == as_stored(expected):
        return None
    return f"is not what the rules give, which is {msgspec.json.encode(expected).decode()[:300]}"


def verify(path: str | Path) -> Verdict:
    """Check a match. Raises `BadInput` only if there is no match to check."""
    folder = match_folder(user_path(path))
    end = Position()
    replay: _Replay | None = None
    caveat = ""
    finished = commented = False
    try:
        for group, group_end in read_entry_groups(folder):
            for number, entry in enumerate(group, end.lines + 1):
                if number == 1 and isinstance(entry, Start):
                    replay, caveat = _begin(entry, folder)
                elif replay and (problem := replay.problem_with(entry, number)):
                    raise Damaged(number, problem)
                finished |= isinstance(entry, End)
                commented = bool(entry.commentator) if isinstance(entry, Setup) else commented
            if replay and replay.expected:
                raise Damaged(group_end.lines + 1, "should go on with what the last call brought about")
            end = group_end
        if not end.lines:
            raise Damaged(1, "is missing or cut short")
        torn = is_torn(folder / RECORD, end)
        if torn and finished and not commented:
            raise Damaged(end.lines + 1, "comes after the end of the game")
    except Damaged as damage:
        return Verdict(False, damage.line, str(damage), end.lines, end.head.decode(), replay is not None, False)

    message = f"The chain of {end.lines:,} lines is intact" + (caveat or ", and the rules give the same game.")
    if not finished:
        message += " The match is not finished: it is paused or in play, or the end of its record was cut off."
    if torn:
        message += f" What follows line {end.lines} was cut short" + (
            "." if finished else ", and `longgame resume` drops it."
        )
    return Verdict(True, None, message, end.lines, end.head.decode(), replay is not None, finished)


def _begin(start: Start, folder: Path) -> tuple[_Replay | None, str]:
    try:
        return _Replay(rulebook_to_replay(start), start, folder), ""
    except BadInput as error:
        return None, f". Only the chain was checked. {error}"
    except msgspec.ValidationError as error:
        raise Damaged(1, f"has settings that the game does not accept ({error})") from None
