"""Civilization VI behind the game protocol."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from threading import Event as Signal
from typing import NoReturn

import msgspec
from filelock import FileLock

from longgame.core.errors import BadInput, Illegal, Paused
from longgame.core.events import NOBODY, Event
from longgame.core.external import ExternalGame
from longgame.core.game import Brief, Data, Reply, Standing, Workload
from longgame.core.tools import Tool
from longgame.games.civ import chronicle
from longgame.games.civ.autosaves import MOST_LOADS
from longgame.games.civ.civ6 import machine
from longgame.games.civ.civ6.bridge import Bridge
from longgame.games.civ.civ6.course import Course
from longgame.games.civ.civ6.events import Filed
from longgame.games.civ.civ6.instructions import SAY, rules_for
from longgame.games.civ.civ6.journal import Journal
from longgame.games.civ.civ6.keeper import Keeper, explain
from longgame.games.civ.civ6.orders import Civ6Realm
from longgame.games.civ.civ6.settings import Civ6Settings
from longgame.games.civ.civ6.tools import LIFECYCLE, KillGame, LaunchGame, LoadSaveFromMenu, RestartAndLoad, RunLua
from longgame.games.civ.civ6.wire import Lost, ScriptError
from longgame.games.civ.rules.shown import showing
from longgame.games.civ.tools import briefs, saves
from longgame.games.civ.tools.desk import TOOLS, Desk, EndTurn
from longgame.games.civ.tools.diplomacy import SendMessage
from longgame.games.civ.tools.guard import Guard
from longgame.games.civ.tools.sampling import sample_calls
from longgame.games.civ.tools.standing import action_required
from longgame.games.civ.tools.words import lines

_CHAPTERS_A_LOAD = 10_000
_USUAL_TURNS = 330

_MISFITS = (ScriptError, LookupError, ValueError, TypeError, ArithmeticError)
"""Our Lua failed, or the game, which may have mods, gave something that the tools did not expect."""


class Civ6(ExternalGame[Civ6Settings, Civ6Realm]):
    """One seat, which plays the civilization of the person at the keyboard. The game's own leaders play the rest."""

    _keeper: Keeper

    def __init__(self, settings: Civ6Settings, seed: int, snapshot: Data | None = None) -> None:
        super().__init__(settings, seed)
        self.roles = (settings.role,)
        self._journal, self._guard = Journal(settings.role), Guard()
        self._course: Course | None = None
        self._lock: FileLock | None = None
        self._next: Callable[[], None] | None = None
        """What `run_on` has to do."""

    def emit(self, event: Event) -> None:
        super().emit(event)
        data = msgspec.to_builtins(event)
        self.recall(data["event"], data)

    def recall(self, event: str, data: Data) -> None:
        self._journal.follow(event, data)

    # The other program

    def starting_point(self) -> bytes:
        if self.settings.save is None:
            raise BadInput("Each match of civ6 would begin where the last one ended. Name a save to start from.")
        return machine.read_save(self.settings.save)

    def connect(self, notice: Callable[[str], None], halt: Signal) -> None:
        address, is_new = machine.address(), not self._journal.turn
        if (pid := machine.named_process()) and not machine.named_game(address):
            notice(f"{machine.PID} is {pid}, but that process does not hold the tuner's port, so it will not be ended.")
        self._lock = machine.hold(address)
        if self._lock is None:
            raise (BadInput if is_new else Paused)("Another match is playing this machine's Civilization VI.")
        self._keeper = Keeper(Bridge(address, self._journal.mark), self.settings.patience, notice, halt)
        self._course = Course(self.settings, self._keeper, self._journal, self.emit)
        if not is_new:
            self._next = self._course.rejoin
            return
        try:
            save = self.settings.save
            self._keeper.set_up(save and machine.place_save(save, self.given_start or machine.read_save(save)))
            self._course.start()
        except Lost as lost:
            raise BadInput(explain(lost)) from None
        except _MISFITS as error:
            raise BadInput(_unreadable(error)) from None
        except Paused as problem:
            raise (problem if halt.is_set() else BadInput(str(problem))) from None

    @property
    def course(self) -> Course:
        assert self._course, "The game has not been reached."
        return self._course

    @property
    def is_busy(self) -> bool:
        return self._next is not None

    def run_on(self) -> None:
        while self._next:
            try:
                self._next()
                self._next, self._guard = None, Guard()
            except Lost as lost:
                self._next = partial(self.course.recover, lost)
            except (*_MISFITS, Illegal) as error:
                raise Paused(_unreadable(error)) from None
            except BadInput as error:
                raise Paused(str(error)) from None

    def close(self) -> None:
        if self._course:
            self._keeper.bridge.close()
        if self._lock:
            self._lock.release()

    # Where the game stands

    @property
    def turn(self) -> int:
        return self._journal.turn or 1

    @property
    def _turns(self) -> int:
        realm = getattr(self._course, "realm", None)
        return int(realm.turns) if realm else self.settings.turns or _USUAL_TURNS

    @property
    def progress(self) -> float:
        return 1.0 if self.ending else min(1, (self.turn - 1) / self._turns)

    @property
    def chapter(self) -> int:
        return self.turn // briefs.turns_a_chapter(self.settings.sensorium) + self._journal.loads * _CHAPTERS_A_LOAD

    def pending(self) -> tuple[str, ...]:
        return () if self.ending else self.roles

    @property
    def ending(self) -> str | None:
        return self._course.ending if self._course else None

    def standings(self) -> list[Standing]:
        """Until the end the seat's alone, since it may not have met the others."""
        return (self._course and self._course.standings) or [self._journal.standing]

    # What the seat sees

    def tools(self) -> Sequence[type[Tool]]:
        return (*TOOLS, *LIFECYCLE, *[RunLua] * self.settings.lua)

    def listed_tools(self) -> Sequence[type[Tool]]:
        unlisted = (SendMessage, *(() if self.settings.loading else LIFECYCLE))
        return [tool for tool in self.tools() if tool not in unlisted]

    def rules(self, role: str) -> str:
        return rules_for(self.settings)

    def brief(self, role: str, full: bool) -> Brief:
        """If the game is lost, the seat's next call finds that out too."""
        realm, headline = self.view(role), self.course.headline
        try:
            with showing(realm.rules):
                brief = briefs.brief(realm, self._journal.diary, self.settings.sensorium, full)
                if headline in (SAY["asked"], SAY["refused"]) and not full:
                    last_line = brief.text.rpartition("\n")[2]
                    return msgspec.structs.replace(brief, text=lines(headline, action_required(realm), last_line))
                return msgspec.structs.replace(brief, text=lines(headline, brief.text))
        except (Lost, *_MISFITS) as error:
            return Brief(SAY["unbriefed"].format(reason=error), "end_turn", patience=40)

    def view(self, role: str) -> Civ6Realm:
        self.course.realm.forget()
        return self.course.realm

    def table(self) -> str:
        return f"Turn {self.turn} of {self._turns} in Civilization VI"

    # What the seat does

    def call(self, role: str, call: Tool) -> Reply:
        if role not in self.pending() or self.is_busy:
            raise Illegal("Error: GAME OVER." if self.ending else "Error: It is not your turn.")
        course, realm, diary = self.course, self.view(role), self._journal.diary
        written = diary.notes_of(self.turn)
        try:
            with showing(realm.rules):
                reply = self._answer(call, realm)
            if isinstance(call, EndTurn) and reply.closes:
                self._next = course.next_turn
        except Lost as lost:
            self._next, save = partial(course.recover, lost), next(iter(self._journal.save_names()), "")
            reply = Reply(SAY["hang"].format(turn=self.turn, save=save, reason=lost), closes=True)
        except _MISFITS as error:
            self._keeper.notice(_unreadable(error))
            # A turn that cannot be ended must not keep a paid player trying.
            self._next = partial(_raise, error) if call.closing else None
            reply = Reply(SAY["failed"].format(reason=error), closes=call.closing)
        if (notes := diary.notes_of(self.turn)) != written:
            self.emit(chronicle.Reflected((role,), self.turn, role, notes))
            self.emit(Filed(NOBODY, diary.pages[-1]))
        course.chronicle_orders()
        if realm.conceded:
            course.concede()
        return reply

    def _answer(self, call: Tool, realm: Civ6Realm) -> Reply:
        keeper, saved = self._keeper, self._journal.save_names() if self.settings.loading else None
        try:
            match call:
                case RunLua():
                    return Reply(call.run(keeper.bridge))
                case saves.LoadSave() | saves.LoadGameSave() | LoadSaveFromMenu():
                    name = call.chosen(saved)
                    if self._journal.loads >= MOST_LOADS:
                        raise Illegal(f"This match has had its {MOST_LOADS} loads.")
                    self._next = partial(self.course.go_back, name, isinstance(call, RestartAndLoad))
                    return Reply(f"LOADING|{name}", closes=True)
                case KillGame() | LaunchGame() if saved is None:
                    raise Illegal(saves.ListSaves().read(None))
                case KillGame():
                    if not (keeper.is_running() and keeper.stop()):
                        raise Illegal("No game is running that this match started, or that its host named.")
                    return Reply("KILLED")
                case LaunchGame():
                    if keeper.is_running():
                        return Reply("The game is running already.")
                    if not machine.start(keeper.bridge.address):
                        raise Illegal("The host has given no way to start the game.")
                    return Reply("LAUNCHING|then call load_save_from_menu")
                case saves.DismissPopup() if closed := keeper.bridge.close_popups():
                    return Reply(f"DISMISSED|{', '.join(closed)}")
        except Illegal as refusal:
            raise Illegal(f"Error: {refusal}") from None
        if call.closing:
            keeper.bridge.close_popups()
        return Desk(realm, self._journal.diary, self._guard, saved).call(call)

    def options(self, role: str) -> Iterable[Tool]:
        realm = self.view(role)
        with showing(realm.rules):
            return list(sample_calls(realm, ()))

    def passive(self, role: str) -> Tool:
        return EndTurn.unwritten(force=True)

    # What the harness keeps

    def frame(self) -> Data:
        return self.course.frame

    def snapshot(self) -> Data:
        """Only what the digest is of. The game's own saves hold its state."""
        return {"turn": self.turn, "frame": self._course.frame if self._course else None}

    def disguised(self, role: str, random: Random) -> Data:
        raise BadInput("The real game's secrets cannot be dealt again.")

    def workload(self) -> Workload:
        replies_a_turn, chapter = 5, briefs.turns_a_chapter(self.settings.sensorium)
        size = 4_000 if self.settings.sensorium == "push" else 2_000
        return Workload(replies_a_turn * (self._turns - self.turn + 1), replies_a_turn * chapter, size, 600)


def _unreadable(error: Exception) -> str:
    return f"The bridge failed in the game ({error!r:.400}). `longgame doctor civ6` writes a report of what fails."


def _raise(error: Exception) -> NoReturn:
    raise error
