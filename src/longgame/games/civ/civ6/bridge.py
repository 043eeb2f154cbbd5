"""Calls our Lua library in the game, and keeps the connection up."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct

from longgame.core.errors import Illegal
from longgame.core.text import clip, printable
from longgame.games.civ.civ6.wire import Closed, Dropped, ScriptError, Tuner, Wiped, literal, lua_file

T = TypeVar("T")

UI, CORE = "InGame", "GameCore_Tuner"
LIBRARY = {
    UI: (
        *("base", "rules", "society", "land", "units", "unit_orders", "cities", "city_orders", "empire", "faith"),
        *("diplomacy", "deals", "congress", "census", "popups", "turn"),
    ),
    CORE: ("base", "core"),
}

ANSWER_SECONDS = 30.0
RECONNECT_SECONDS = 5.0
"""The game refuses a client for a moment after the last one left."""
CONFIRM_SECONDS = 3.0

_LONGEST_NAP = 0.25
_MOST_POPUPS = 30
_REFUSAL = re.compile("REFUSED<<(.*?)>>")


class Status(Struct):
    """`saved` names the latest save of ours that the game has finished and lists."""

    turn: int
    our_turn: bool
    busy: bool
    saved: str
    popups: list[str]


class Pulse(Struct):
    """`calls` counts the times that InGame has asked for attention since the turn was ended."""

    turn: int
    active: bool
    over: bool
    calls: int


def until(check: Callable[[], T | None], seconds: float, nap: Callable[[float], object] = time.sleep) -> T | None:
    """The first answer that is not None or False. It asks at once, and then less and less often."""
    deadline, pause = time.monotonic() + seconds, 0.0
    while (answer := check()) is None or answer is False:
        if time.monotonic() >= deadline:
            return None
        nap(pause)
        pause = min(2 * pause or 0.001, _LONGEST_NAP)
    return answer


class Bridge:
    """`mark` names the match, and stays in the game's Lua states until a load wipes them."""

    def __init__(self, address: tuple[str, int], mark: str) -> None:
        self.address, self.mark = address, mark
        self.connections = 0
        self._tuner: Tuner | None = None

    # The connection

    @property
    def tuner(self) -> Tuner:
        if self._tuner is None:
            self._tuner = Tuner(self.address, ANSWER_SECONDS)
            self.connections += 1
        return self._tuner

    def close(self) -> None:
        if self._tuner:
            self._tuner.close()
        self._tuner = None

    def reconnect(self) -> None:
        def connected() -> Tuner | None:
            with suppress(Closed, Dropped):
                return self.tuner
            return None

        self.close()
        until(connected, RECONNECT_SECONDS) or self.tuner  # The last try gives the reason.

    def states(self) -> set[str]:
        try:
            self.tuner.find_states()
        except Dropped:
            self.close()
            raise
        return set(self.tuner.states)

    def run(self, state: str, body: str) -> str:
        try:
            return self.tuner.run(state, body)
        except Dropped:
            self.close()
            raise

    def script(self, state: str, name: str, kind: type[T], *arguments: object) -> T:
        """Run one of `lua/scripts`, which need no library."""
        body = f"return (function(...)\n{lua_file(f'scripts/{name}')}\nend)({','.join(map(literal, arguments))})"
        return _decode(name, self.run(state, body), kind)

    def install(self) -> None:
        self.states()
        for state, names in LIBRARY.items():
            for name in names:
                self.run(state, lua_file(f"library/{name}"))
            self.run(state, f"LongGame.mark = {literal(self.mark)}")

    # The library

    def ask(self, name: str, kind: type[T], *arguments: object, state: str = UI) -> T:
        """A view. It changes nothing, so it is asked again if the connection breaks. Raises `Illegal` if refused."""
        try:
            answer = self.call(state, name, arguments)
        except (Dropped, Closed):
            self.reconnect()
            answer = self.call(state, name, arguments)
        return _decode(name, answer, kind)

    def order(self, name: str, order: object) -> None:
        """Send an order, once. If the connection breaks, only a later read can tell whether it arrived."""
        try:
            self.call(UI, "order", (name, msgspec.to_builtins(order, str_keys=True)))
        except Dropped:
            self.reconnect()

    def call(self, state: str, name: str, arguments: tuple[object, ...]) -> str:
        guard = f"if not LongGame or LongGame.mark ~= {literal(self.mark)} then return '' end"
        try:
            answer = self.run(state, f"{guard} return LongGame.call({','.join(map(literal, (name, *arguments)))})")
        except ScriptError as error:
            if refusal := _REFUSAL.search(str(error)):
                raise Illegal(printable(refusal[1])) from None
            raise ScriptError(f"{name}: {clip(printable(str(error)), 300)}") from None
        if not answer:
            raise Wiped("Another game has been loaded.")
        return answer

    def status(self) -> Status:
        return self.ask("status", Status)

    def pulse(self) -> Pulse:
        return self.ask("pulse", Pulse, state=CORE)

    def close_popups(self) -> list[str]:
        """An open popup makes the game drop orders without a word. To close one may show the next."""
        closed: list[str] = []
        while len(closed) < _MOST_POPUPS and (popups := self.status().popups):
            states, before = self.states(), len(closed)
            for name in states.intersection(popups):
                with suppress(ScriptError):  # It stays open, and is named to the player.
                    closed += [name] * self.script(name, "close_popup", bool)
            if len(closed) == before:
                break
        return closed


def _decode(name: str, answer: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(printable(answer), type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ScriptError(f"{name}: the answer is not as expected ({error})") from None


def either(kind: object) -> type[Any]:
    """A union, as the `kind` of an answer."""
    return cast(type[Any], kind)
