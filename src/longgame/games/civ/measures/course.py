"""The course of a game, gathered in one reading of its record. Every measure is a function of this."""

from dataclasses import dataclass, field
from functools import cached_property

import msgspec
from msgspec import Struct

from longgame.core.game import Data
from longgame.games.civ.measures.boards import RACES, Board, Ground
from longgame.games.civ.measures.calls import VICTORY_CHECK, Call, calls_in
from longgame.record.base import Entry
from longgame.record.entries import Called, Fork, Frame, Happened
from longgame.record.sheet import Sheet

NO_CALLS = "the record has none of its calls"
NO_FIGURES = "the record lacks the figures that it takes"
_NOTHING = "-"


class Deed(Struct, kw_only=True):
    line: int
    clock: int
    turn: int
    kind: str
    role: str
    other: str = ""
    what: str = ""
    city: str = ""
    story: str = ""
    """As the record words it, if it does."""

    @property
    def is_declaration(self) -> bool:
        """Of a war that its role chose. The rules put an ally into a defensive war unasked."""
        return self.kind == "war" and self.what != "defensive_war"

    @property
    def is_launch(self) -> bool:
        """Of a nuclear weapon, whether or not it got through."""
        return self.kind in ("nuclear_strike", "nuclear_intercepted")


class Page(Struct):
    """A turn's diary entry, and the board as the seat wrote it."""

    at: int
    board: Board
    notes: dict[str, str]

    def text(self, *fields: str) -> str:
        notes = ((name, self.notes.get(name, _NOTHING)) for name in fields)
        return "\n".join(f"{name}: {note}" for name, note in notes if note.strip() not in ("", _NOTHING))


class Showing(Struct):
    """What a seat was told unasked as a turn began."""

    at: int
    turn: int
    clock: int
    report: bool
    warnings: list[str]

    def warns_of(self, rival: str, race: str) -> bool:
        return any(it.startswith(f"{race}_") and it.endswith(f":{rival}") for it in self.warnings)


class Victory(Struct):
    at: int
    race: str
    winner: str | None


@dataclass
class Seat:
    role: str
    calls: list[Call] = field(default_factory=list)
    pages: list[Page] = field(default_factory=list)
    showings: list[Showing] = field(default_factory=list)
    boards: list[Board] = field(default_factory=list)
    """Those in which it was still playing."""

    def used(self, tool: str) -> list[Call]:
        """Its calls of the tool that worked."""
        return self._by_tool.get(tool, [])

    @cached_property
    def _by_tool(self) -> dict[str, list[Call]]:
        by_tool: dict[str, list[Call]] = {}
        for call in self.calls:
            if call.worked:
                by_tool.setdefault(call.tool, []).append(call)
        return by_tool

    @property
    def checks(self) -> list[Call]:
        return self.used(VICTORY_CHECK)

    @cached_property
    def showing_at(self) -> dict[int, Showing]:
        return {showing.clock: showing for showing in self.showings}

    @property
    def clocks(self) -> range:
        """The turns that it played."""
        return range(self.boards[0].clock, self.boards[-1].clock + 1)


class Course:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.ground = Ground()
        self.boards: list[Board] = []
        self.deeds: list[Deed] = []
        self.seats = {role: Seat(role) for role in sheet.roles}
        self.victory: Victory | None = None
        self.began = 0
        """The line of the last fork. Deeds from before it are kept, as history."""

    @property
    def settings(self) -> Data:
        return self.sheet.setup.settings

    @property
    def has_first_rules(self) -> bool:
        """Whether it was played by version 1 of our own rules. The bridge to the real game counts its own versions."""
        return self.sheet.start.rules == 1 and not self.sheet.start.external

    def see(self, entry: Entry) -> None:
        match entry:
            case Called() if not entry.fallback and entry.role in self.seats:
                self.seats[entry.role].calls += calls_in(entry, self.sheet.at, self.boards[-1])
            case Happened():
                self._hear(entry)
            case Frame():
                self._add(self._board(entry))
            case Fork():
                board, self.boards, self.began = self.boards[-1], [], self.sheet.at
                self.seats = {role: Seat(role) for role in self.seats}
                self._add(board)

    def _clock(self, turn: int) -> int:
        """An event may come just before the frame of the turn that it belongs to."""
        return self.boards[-1].clock + max(0, turn - self.boards[-1].turn) if self.boards else 1

    def _board(self, frame: Frame) -> Board:
        races = frame.board["races"]
        enabled = races.get("enabled") or self.settings.get("victories") or RACES
        civs = self.ground.read(frame.board)
        return Board(self.sheet.at, frame.turn, self._clock(frame.turn), civs, enabled, races["space_projects"])

    def _add(self, board: Board) -> None:
        self.boards.append(board)
        for role, seat in self.seats.items():
            # An imported turn may have calls and no figures.
            if role in board.playing or not board.civs:
                seat.boards.append(board)

    def _hear(self, entry: Happened) -> None:
        at, event, data = self.sheet.at, entry.event, entry.data
        if event == "deed":
            place = {"line": at, "clock": self._clock(data["turn"]), "story": entry.text}
            self.deeds.append(msgspec.convert(data | place, Deed))
        elif event == "shown":
            turn, report = data["turn"], "victory_progress" in data["parts"]
            self.seats[data["role"]].showings.append(Showing(at, turn, self._clock(turn), report, data["warnings"]))
        elif event == "reflected":
            pages = self.seats[data["role"]].pages
            if pages and pages[-1].board is self.boards[-1]:
                pages.pop()
            pages.append(Page(at, self.boards[-1], data["notes"]))
        elif event == "game_over":
            self.victory = self.victory or Victory(at, data["victory"], data["winner"])

    @cached_property
    def timeline(self) -> list[Board]:
        """The last board of each turn that has figures, without the turns that a load undid."""
        boards: list[Board] = []
        for board in self.boards:
            while boards and boards[-1].turn >= board.turn + (not board.civs):
                boards.pop()
            if board.civs:
                boards.append(board)
        return boards

    def why_no_calls(self, seat: Seat) -> str | None:
        """Why nothing can be said of what the seat did."""
        if not seat.calls:
            return NO_CALLS
        return "its log covers less than half of its turns" if self.settings.get("partial_log") else None

    def why_no_looks(self, seat: Seat) -> str | None:
        """Why nothing can be said of what the seat looked at."""
        if reason := self.why_no_calls(seat):
            return reason
        if self.sheet.is_bot(seat.role) and not any(call.is_query for call in seat.calls):
            return "a bot sees the game without asking"
        return None

    def defeat_of(self, seat: Seat) -> Victory | None:
        """A rival's victory, if the seat was in the game until then."""
        victory = self.victory
        if victory is None or victory.winner in (None, seat.role):
            return None
        return victory if seat.boards[-1].clock >= self.boards[-1].clock - 1 else None
