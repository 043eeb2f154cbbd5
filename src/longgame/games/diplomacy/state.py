"""All that a game of Diplomacy remembers. A snapshot is this as plain data."""

from functools import cached_property

from msgspec import Struct

from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.geography import POWERS
from longgame.games.diplomacy.engine.phases import Step
from longgame.games.diplomacy.layout import Layout
from longgame.games.diplomacy.memory import Jottings, Memory
from longgame.games.diplomacy.press import Letter, Tally, Verdict


class Page(Struct, omit_defaults=True, dict=True):
    """One phase: its position and, by the time the next page begins, all that was said and ordered in it."""

    position: Layout
    letters: list[Letter] = []
    diaries: dict[str, list[str]] = {}
    orders: dict[str, list[str]] = {}
    verdicts: list[Verdict] = []
    correction: str = ""
    """Where the next page of a saved game departs from `outcome`."""

    @cached_property
    def board(self) -> Board:
        return self.position.board()

    @cached_property
    def outcome(self) -> Board:
        """What the rules make of the orders. Read it only once they are all in."""
        return self.board.resolve(self.orders)

    @property
    def is_movement(self) -> bool:
        return self.position.name.endswith(Step.MOVEMENT[0].upper())

    def letters_known_to(self, power: str) -> tuple[Letter, ...]:
        return tuple(letter for letter in self.letters if letter.known_to(power))


class Desk(Struct, omit_defaults=True):
    """A power's part in the open decision, which no one else sees until all have `closed` theirs."""

    letters: list[Letter] = []
    orders: list[str] = []
    draw: bool = False
    jottings: Jottings | None = None
    closed: bool = False


class State(Struct, dict=True):
    pages: list[Page]
    memories: dict[str, Memory]
    turn: int = 1
    rounds_held: int = 0
    desks: dict[str, Desk] = {}
    tallies: dict[str, dict[str, Tally]] = {}
    """By the maker of the promises, then by their recipient."""
    eliminated: dict[str, int] = {}
    """The year in which each power lost its last centre."""
    ending: str | None = None

    @classmethod
    def opening(cls, board: Board) -> "State":
        eliminated = dict.fromkeys(board.eliminated, board.phase.year - 1)
        return cls([Page(Layout.of(board))], {power: Memory() for power in POWERS}, eliminated=eliminated)

    @property
    def page(self) -> Page:
        return self.pages[-1]

    @property
    def board(self) -> Board:
        return self.page.board

    @property
    def living(self) -> tuple[str, ...]:
        return tuple(power for power in POWERS if power not in self.eliminated)

    @cached_property
    def pages_by_name(self) -> dict[str, Page]:
        return {page.position.name: page for page in self.pages}

    def turn_page(self, board: Board) -> None:
        self.pages.append(Page(Layout.of(board)))
        self.pages_by_name[board.name] = self.page
        self.rounds_held = 0

    def recent(self, movements: int) -> list[Page]:
        """The finished pages from the last so many movement phases on, oldest first."""
        first = len(self.pages) - 1
        while first > 0 and movements:
            first -= 1
            movements -= self.pages[first].is_movement
        return self.pages[first:-1]
