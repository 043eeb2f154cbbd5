"""Turns calls into a game's progress and the entries that record it. Playing, importing and verifying all use it."""

import reprlib

import msgspec

from longgame.core.errors import BadInput, Illegal, Unreadable
from longgame.core.events import Event
from longgame.core.game import ARCHIVE, AnyGame, Data
from longgame.core.rulebook import Rulebook
from longgame.core.text import clip, printable
from longgame.core.tools import Tool, read_call
from longgame.games import find_game
from longgame.record.base import Entry
from longgame.record.entries import Called, End, Fault, Frame, Happened, Start

_sketch = reprlib.Repr()
_sketch.maxstring = _sketch.maxother = 400
_sketch.maxdict = _sketch.maxlist = 20


def rulebook_of(start: Start) -> Rulebook:
    """The rules that a record was played under. Raises `BadInput`, naming the release, if they are not installed."""
    rulebook = find_game(start.game)
    if rulebook.version != start.rules:
        raise BadInput(
            f"This match was played under version {start.rules} of the {start.game} rules, and version "
            f"{rulebook.version} is installed. It needs Long Game {start.release}."
        )
    return rulebook


def rulebook_to_replay(start: Start) -> Rulebook:
    """The rules that give a record's game again from its calls. Raises `BadInput` if there are none."""
    if start.external:
        raise BadInput("Another program ran this game, so it cannot be replayed or forked here.")
    return rulebook_of(start)


def open_game(rulebook: Rulebook, settings: Data, seed: int, snapshot: Data | None = None) -> AnyGame:
    return rulebook.game(msgspec.convert(settings, rulebook.settings), seed, snapshot)


class Referee:
    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def opening(self) -> list[Entry]:
        return [*self._events(), self._frame()]

    def read(self, role: str, tool: str, arguments: object) -> Tool:
        return read_call(self.game.archive_tools() if role == ARCHIVE else self.game.tools(), tool, arguments)

    def attempt(self, role: str, tool: str, arguments: object) -> tuple[Called, list[Entry]]:
        """Try a call as it was written. Returns its entry, and those of all that followed from it."""
        try:
            call = self.read(role, tool, arguments)
        except Unreadable as error:
            written = clip(printable(arguments if isinstance(arguments, str) else _sketch.repr(arguments)), 2000)
            name, reason = clip(printable(tool), 80), printable(str(error))
            return Called(role, name, written, reason, applied=False, fault="unreadable"), []
        try:
            return self.apply(role, call)
        except Illegal as error:
            return Called(role, call.name, call.arguments(), str(error), applied=False, fault="illegal"), []

    def apply(self, role: str, call: Tool, fallback: bool = False) -> tuple[Called, list[Entry]]:
        """Carry out a typed call. Raises `Illegal`."""
        game = self.game
        turn = game.turn
        reply = game.call(role, call)
        fault: Fault | None = "illegal" if reply.illegal else None
        called = Called(
            role, call.name, call.arguments(), reply.text, closes=reply.closes, fault=fault, fallback=fallback
        )
        return called, self.consequences(turn)

    def consequences(self, turn: int) -> list[Entry]:
        """The entries of all that has happened since the game was last asked, which was in that turn."""
        game, consequences = self.game, self._events()
        if game.ending is not None:
            consequences += [self._frame(), End(game.ending, game.turn, game.standings(), game.digest())]
        elif game.turn != turn:
            consequences.append(self._frame())
        return consequences

    def _frame(self) -> Frame:
        return Frame(self.game.turn, self.game.turn_name, self.game.frame())

    def _events(self) -> list[Entry]:
        return [happened(event) for event in self.game.take_events()]


def happened(event: Event) -> Happened:
    data = msgspec.to_builtins(event)
    return Happened(data.pop("event"), data.pop("audience"), event.text(), data)
