"""Keeps the real game going: reaches it, loads and saves, waits for the other civilizations, and restarts it."""

import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event
from typing import Literal, TypeVar

from longgame.core.errors import Paused
from longgame.games.civ.civ6 import bridge as limits
from longgame.games.civ.civ6 import machine
from longgame.games.civ.civ6.bridge import CORE, UI, Bridge, until
from longgame.games.civ.civ6.wire import Closed, Lost, ScriptError, Silent

T = TypeVar("T")

Outcome = Literal["turn", "over", "asked", "refused"]

LOOK_SECONDS = 45.0
"""To ask InGame often while the others move can hang them, so it is asked when it calls, and otherwise this often."""
ADVICE_SECONDS = 60.0
SAVE_SECONDS = 30.0

MENU = "MainMenu"

NO_GAME = (
    "The tuner answers, but no game is loaded. Load a single-player game, or name one with --set save=FILE. "
    "If one is loaded, another program may hold the tuner."
)
_PROBLEMS = {
    "multiplayer": "The game that is loaded is a multiplayer one. Load a single-player game.",
    "ruleset": "The game that is loaded is not under the rules of Gathering Storm, which the tools need.",
}


class Hung(Lost):
    """The game answers, but its turn does not end."""


def explain(lost: Lost) -> str:
    """What to do about a game that cannot be reached."""
    if isinstance(lost, Closed):
        return (
            f"{lost} Start Civilization VI with `EnableTuner 1` in its AppOptions.txt. The port is also closed while "
            "FireTuner or another program holds it, in multiplayer and hotseat games, and under Proton."
        )
    return (
        f"{lost} The port is open but busy: it serves one client at a time, so close FireTuner and any other "
        "program that uses it. If there is none, restart the game."
    )


class Keeper:
    """Its waits end with `Paused` once `halt` is set, or when `patience` seconds have passed."""

    def __init__(self, bridge: Bridge, patience: float, notice: Callable[[str], None], halt: Event) -> None:
        self.bridge, self.notice = bridge, notice
        self._patience, self._halt = patience, halt

    def _nap(self, seconds: float) -> None:
        if self._halt.wait(seconds):
            raise Paused("Interrupted.")

    def _await(self, check: Callable[[], T | None], advice: str) -> T:
        """While the game starts or loads it may fail in any way. If it is slow, the person is told what to do."""

        def attempt() -> T | None:
            with suppress(Lost, ScriptError):
                return check()
            return None

        if (answer := until(attempt, min(ADVICE_SECONDS, self._patience), self._nap)) is None:
            self.notice(advice)
            answer = until(attempt, self._patience - ADVICE_SECONDS, self._nap)
        if answer is None:
            raise Paused(f"The game is not ready after {self._patience:g} s. {advice}")
        return answer

    # Reaching it

    def has_game(self) -> bool:
        return {UI, CORE} <= self.bridge.states()

    def last_mark(self) -> str:
        """That of the match which last played the game that is loaded. Raises `Paused` if we cannot play it."""
        problem, mark = self.bridge.script(UI, "identify", tuple[str, str])
        if problem:
            raise Paused(_PROBLEMS[problem])
        return mark

    def set_up(self, name: str | None) -> None:
        """For a new match: load the save of that name, or take the game that is loaded."""
        try:
            self.bridge.reconnect()
        except Closed:
            if not (name and machine.start(self.bridge.address)):
                raise
        if name:
            self.load(name)
        elif self.has_game():
            self.last_mark()
            self.bridge.install()
        else:
            raise Paused(NO_GAME)

    def is_running(self) -> bool:
        try:
            self.bridge.reconnect()
        except Closed:
            return False
        except Lost:
            pass
        return True

    def stop(self) -> bool:
        """End the game's process, if it is ours to end."""
        if not machine.end(self.bridge.address):
            return False
        self.bridge.close()
        return True

    def launch(self, save: str) -> None:
        if not self.is_running() and not machine.start(self.bridge.address):
            self.notice(f"The game is not running. Start it, and {save} will be loaded.")

    # Saves

    def save(self, name: str) -> bool:
        self.bridge.order("save", {"name": name})
        saved = bool(until(lambda: self.bridge.status().saved == name, SAVE_SECONDS))
        if not saved:
            self.notice(f"The game did not confirm the save {name}, so after a crash it would go further back.")
        return saved

    def load(self, name: str) -> None:
        """From a game or the main menu, after starting the game if need be."""
        bridge = self.bridge
        advice = f"In the game, click Single Player, Load Game, {name}, Load Game, and then Continue Game."

        def loader() -> str | None:
            return next((state for state in (UI, MENU) if state in bridge.states()), None)

        def arrived() -> Literal["loaded", "missing"] | None:
            in_game = self.has_game()
            status = bridge.script(UI if in_game else MENU, "load_status", str)
            if status == "missing":
                return "missing"
            return "loaded" if in_game and status == "none" else None

        self.launch(name)
        state = self._await(loader, f"Start the game, or restart it if it hangs, and go on to its main menu. {advice}")
        with suppress(Lost):  # The load itself may cut the answer off.
            bridge.script(state, "load", bool, name)
        if self._await(arrived, advice) == "missing":
            raise Paused(f"The save {name} is not among the game's single-player saves on this machine.")
        self.last_mark()
        bridge.install()

    # Between turns

    def await_turn(self, after: int, is_asked: Callable[[], bool], look_now: bool) -> Outcome:
        """Wait for a turn later than that one. It may first be `asked` something, or find the turn's end `refused`."""
        bridge = self.bridge
        next_look, calls = 0.0 if look_now else time.monotonic() + LOOK_SECONDS, 0

        def poll() -> Outcome | None:
            nonlocal next_look, calls
            with suppress(Silent):  # A slow turn keeps the game from answering.
                pulse = bridge.pulse()
                if pulse.over:
                    return "over"
                if pulse.active and pulse.turn > after:
                    return "turn"
                if pulse.calls != calls or time.monotonic() >= next_look:
                    next_look, calls = time.monotonic() + LOOK_SECONDS, pulse.calls
                    bridge.close_popups()
                    if is_asked():
                        return "asked"
                    status = bridge.status()
                    if status.our_turn and status.turn == after and not status.busy:
                        return "refused"
            return None

        if (outcome := until(poll, self._patience, self._nap)) is None:
            raise Hung(f"The other civilizations did not finish their turns in {self._patience:g} s.")
        if outcome == "turn":
            # The screen runs a little behind the simulation, and a popup holds it there.
            def caught_up() -> bool:
                bridge.close_popups()
                status = bridge.status()
                return status.our_turn and status.turn > after

            if not until(caught_up, limits.ANSWER_SECONDS, self._nap) and not is_asked():
                raise Hung("The game's screen did not reach the new turn.")
        return outcome
