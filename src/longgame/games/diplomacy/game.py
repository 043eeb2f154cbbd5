"""A game of Diplomacy: who must decide, and what their calls bring about."""

from collections.abc import Iterable, Sequence
from random import Random

import msgspec

from longgame.core.errors import BadInput, Illegal
from longgame.core.game import ARCHIVE, Brief, Data, Game, Reply, Standing, Workload
from longgame.core.tools import Tool
from longgame.games.diplomacy import queries, scoring
from longgame.games.diplomacy.briefs import write_brief
from longgame.games.diplomacy.course import Course
from longgame.games.diplomacy.disguise import disguise
from longgame.games.diplomacy.engine.board import Board
from longgame.games.diplomacy.engine.geography import FIRST_YEAR, POWERS
from longgame.games.diplomacy.engine.phases import COMPLETED, Season
from longgame.games.diplomacy.exchange.archive import ARCHIVE_TOOLS, enter
from longgame.games.diplomacy.manual import rules_for
from longgame.games.diplomacy.options import options_for
from longgame.games.diplomacy.settings import DiplomacySettings
from longgame.games.diplomacy.sight import may_vote, open_round, view_of
from longgame.games.diplomacy.state import Desk, State
from longgame.games.diplomacy.submitting import submit_orders, talk
from longgame.games.diplomacy.tools import LookUp, SubmitOrders, Talk, TryOrders
from longgame.games.diplomacy.view import View
from longgame.games.diplomacy.wording import board_lines

_YEAR_GONE = {Season.SPRING: 0.0, Season.FALL: 0.5, Season.WINTER: 0.9}

# Rough figures for one power: its retreats and winters in a year, and the characters of a brief and a reply.
_SMALL_PHASES = 1.0
_BRIEF_SIZE = 3000
_REPLY_SIZE = 1200


class Diplomacy(Game[DiplomacySettings, View]):
    roles = POWERS

    def __init__(self, settings: DiplomacySettings, seed: int, snapshot: Data | None = None) -> None:
        super().__init__(settings, seed, snapshot)
        if snapshot is None:
            self._state = State.opening(settings.start.board() if settings.start else Board())
        else:
            self._state = msgspec.convert(snapshot, State)
        self._course = Course(self._state, self.emit)
        if self.ending is None:
            self._check_there_is_a_game_to_play()
        if snapshot is None:
            self._course.begin_phase()

    def _check_there_is_a_game_to_play(self) -> None:
        phase, settings = self.board.phase, self.settings
        if self.board.is_over or not self._state.living:
            raise BadInput("The game is already over in the position that `start` gives.")
        if phase.year > settings.last_year:
            raise BadInput(
                f"With years={settings.years} the game ends in {settings.last_year}, and it stands at {phase}. "
                f"Set years to {phase.year - FIRST_YEAR + 1} or more."
            )

    # Where the game stands

    @property
    def board(self) -> Board:
        return self._state.board

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def turn_name(self) -> str:
        return str(COMPLETED) if self.ending else self.board.name

    @property
    def progress(self) -> float:
        phase = self.board.phase
        years = phase.year - FIRST_YEAR + _YEAR_GONE[phase.season]
        return 1.0 if self.ending else min(1.0, max(0.0, years / self.settings.years))

    # `chapter` stays the turn: a conversation that outlasts a phase costs more than the full brief that it saves.

    @property
    def ending(self) -> str | None:
        return self._state.ending

    def is_out(self, role: str) -> bool:
        return role not in self._state.living

    def pending(self) -> tuple[str, ...]:
        if self.ending:
            return ()
        desks = self._state.desks
        # Play never stops at a phase without a choice, but a saved game may, and someone must then move it on.
        deciders = self._deciders() or self.board.to_order or self._state.living[:1]
        return tuple(power for power in deciders if power not in desks or not desks[power].closed)

    def _deciders(self) -> tuple[str, ...]:
        state = self._state
        if self._round or may_vote(state, self.settings):
            return state.living
        return tuple(power for power in self.board.to_order if has_choice(self.board, power))

    @property
    def _round(self) -> int | None:
        return open_round(self._state, self.settings)

    def standings(self) -> list[Standing]:
        return scoring.standings(self._state, self.settings.years)

    # What a seat sees

    def tools(self) -> Sequence[type[Tool]]:
        return (Talk, SubmitOrders, TryOrders, LookUp) if self.settings.rounds else (SubmitOrders, TryOrders, LookUp)

    def archive_tools(self) -> Sequence[type[Tool]]:
        return ARCHIVE_TOOLS

    def rules(self, role: str) -> str:
        return rules_for(role, self.settings)

    def view(self, role: str) -> View:
        return view_of(self._state, self.settings, role)

    def brief(self, role: str, full: bool) -> Brief:
        return write_brief(self.view(role), full)

    def table(self) -> str:
        talks = f", talks {self._round} of {self.settings.rounds}" if self._round and not self.ending else ""
        return "\n".join([(COMPLETED if self.ending else self.board.phase).title + talks, *board_lines(self.board)])

    # What a seat does

    def options(self, role: str) -> Iterable[Tool]:
        return options_for(self.view(role))

    def passive(self, role: str) -> Tool:
        return Talk([]) if self._round else SubmitOrders([])

    def call(self, role: str, call: Tool) -> Reply:
        if role == ARCHIVE and not self.ending:
            return enter(self._course, call)
        if role not in self.pending():
            raise Illegal("The game is over." if self.ending else "You have nothing to decide now.")
        match call:
            case TryOrders():
                return Reply(queries.try_orders(self.board, role, call.orders))
            case LookUp():
                return Reply(queries.look_up(self._state, role, call))
            case Talk() if self._round:
                reply = talk(self._course, role, call)
            case SubmitOrders() if not self._round:
                reply = submit_orders(self._course, role, call, may_vote(self._state, self.settings))
            case _ if self._round:
                raise Illegal(f"This is round {self._round} of the talks, and orders come after them. Call `talk`.")
            case _:
                raise Illegal("There are no talks now. Call `submit_orders`.")
        if not self.pending():
            desks, self._state.desks = self._state.desks, {}
            (self._end_round if self._round else self._end_phase)(dict(sorted(desks.items())))
        return reply

    def _end_round(self, desks: dict[str, Desk]) -> None:
        self._course.deliver(letter for desk in desks.values() for letter in desk.letters)
        self._state.rounds_held += 1

    def _end_phase(self, desks: dict[str, Desk]) -> None:
        orders = {power: desk.orders for power, desk in desks.items()}
        if all(desk.draw for desk in desks.values()):
            self._course.shelve(orders)
            self._course.end("draw")
            return
        self._play(orders)
        while not self.ending and not self._deciders():
            self._play({})
        if not self.ending:
            self._state.turn += 1

    def _play(self, orders: dict[str, list[str]]) -> None:
        course = self._course
        course.move_on(course.adjudicate(orders))
        phase = self.board.phase
        if self.board.is_over:
            course.end("solo")
        # The last winter's builds could change no score, so no one pays for them.
        elif phase.year + (phase.season is Season.WINTER) > self.settings.last_year:
            course.end("year_limit")
        else:
            course.begin_phase()

    # What the harness keeps

    def frame(self) -> Data:
        relationships = {power: dict(memory.relationships) for power, memory in self._state.memories.items()}
        return {"position": self.board.to_dict(), "relationships": relationships}

    def snapshot(self) -> Data:
        return _plain(self._state)

    def disguised(self, role: str, random: Random) -> Data:
        state = msgspec.convert(self.snapshot(), State)
        disguise(state, role, random)
        return _plain(state)

    def workload(self) -> Workload:
        calls = 2 * (self.settings.rounds + 1) + _SMALL_PHASES
        return Workload(round(calls * self.settings.years), calls / (2 + _SMALL_PHASES), _BRIEF_SIZE, _REPLY_SIZE)


def has_choice(board: Board, power: str) -> bool:
    """A power has none if it must disband every unit, or each of its dislodged units has nowhere to go."""
    options = board.legal_orders(power)
    return any(len(orders) > 1 for orders in options.values()) or 0 < -board.adjustment(power) < len(options)


def _plain(state: State) -> Data:
    data: Data = msgspec.to_builtins(state)
    return data
