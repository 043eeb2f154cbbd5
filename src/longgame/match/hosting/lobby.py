"""The life of `longgame mcp`: a server that is there before its match and after it.

Clients start a server just to list its tools, so no match is opened until the first call that needs one. The server
has a thread of its own. The main thread runs the match, as it does for `play`, and is where signals land.
"""

import _thread
import asyncio
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue

from longgame.core.errors import BadInput, LongGameError
from longgame.core.text import slug
from longgame.match.driver import Interrupted
from longgame.match.hosting.own_match import Found, OwnMatch
from longgame.match.hosting.server import seat_server
from longgame.match.hosting.stdio import serve_stdio
from longgame.match.summary import Match
from longgame.match.terms import choose_seed
from longgame.match.watcher import Watcher
from longgame.players.outside import SAY, OutsidePlayer
from longgame.players.outside_tools import Answer, ReadRules, WaitForTurn
from longgame.players.seat import Seat
from longgame.record.writing import Busy

_OPENING_SECONDS = 5.0
"""A call waits this long for the match to open, and may then wait for its turn: together under half a minute."""

Opening = Future["_Guest | str"]
"""Gives the seat's player once the match is open, or else what to tell the client."""


class _Guest(OutsidePlayer):
    """The seat's player, as the server's thread may use it. Once the match's loop is gone it only says farewell."""

    def __init__(self, seat: Seat, opening: Opening) -> None:
        super().__init__(seat)
        self._opening = opening
        self._lock = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._relayed: list[Future[Answer]] = []

    async def begin(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._opening.set_result(self)

    async def finish(self) -> None:
        """The server outlives the match, which therefore need not linger."""

    async def close(self) -> None:
        await super().close()
        with self._lock:
            self._loop = None
        await asyncio.gather(*map(asyncio.wrap_future, self._relayed), return_exceptions=True)

    async def relay(self, name: str, arguments: object, age: float) -> Answer:
        answer = self.answer(name, arguments, age)
        with self._lock:
            if relayed := self._loop and asyncio.run_coroutine_threadsafe(answer, self._loop):
                self._relayed = [*(earlier for earlier in self._relayed if not earlier.done()), relayed]
        return await (asyncio.wrap_future(relayed) if relayed else answer)

    def run_in_match(self, action: Callable[[], None]) -> bool:
        """False if the match has stopped."""
        with self._lock:
            return bool(self._loop and self._loop.call_soon_threadsafe(action))


class Lobby:
    """Raises `BadInput` for bad options, before any client is served."""

    def __init__(self, own: OwnMatch, watcher: Watcher) -> None:
        self._own, self._watcher = own, watcher
        self._seed = choose_seed(own.seed)
        self._stand_in = _stand_in(own.check(self._seed))
        self.tools = self._stand_in.tools
        self._client = ""
        self._opening: Opening | None = None
        self._to_open: SimpleQueue[tuple[Found, Opening] | None] = SimpleQueue()

    # The main thread

    def serve(self, report: Callable[[Match], None]) -> Match | None:
        """Serve until the client leaves or a signal comes. `report` is called when the match, if any, stops."""
        loop, stop = asyncio.new_event_loop(), asyncio.Event()
        server = threading.Thread(target=self._run_server, args=(loop, stop), daemon=True)
        match = None
        with suppress(KeyboardInterrupt):
            server.start()
            while order := self._next_order():
                try:
                    match = self._play(*order)
                except Interrupted as interrupted:
                    match = interrupted.match
                    raise
                finally:
                    if match:
                        report(match)
        with suppress(KeyboardInterrupt, RuntimeError):  # The loop is closed already if the client left first.
            loop.call_soon_threadsafe(stop.set)
            server.join(1)
        return match

    def _next_order(self) -> tuple[Found, Opening] | None:
        while True:
            # Windows delivers Ctrl-C only between waits.
            with suppress(Empty):
                return self._to_open.get(timeout=0.2)

    def _play(self, found: Found, opening: Opening) -> Match | None:
        excuse = SAY["opening"]
        try:
            return self._own.run(found, self._watcher, {found.role: lambda seat: _Guest(seat, opening)})
        except LongGameError as error:
            excuse = self._explain(error)
            return None
        finally:
            if not opening.done():
                opening.set_result(excuse)

    def _explain(self, error: LongGameError) -> str:
        """The cause can name the match's folder or a rival's model, so only the log has it."""
        self._watcher.notice(f"Error: {error}")
        return SAY["busy" if isinstance(error, Busy) else "failed"]

    # The server's thread

    def _run_server(self, loop: asyncio.AbstractEventLoop, stop: asyncio.Event) -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            try:
                runner.run(serve_stdio(seat_server(self), stop))
            except* OSError:
                pass  # A client that is killed leaves a broken pipe.
            finally:
                if not stop.is_set():
                    self._see_client_off()

    def _see_client_off(self) -> None:
        self._to_open.put(None)
        guest = self._guest
        is_playing = guest and guest.run_in_match(lambda: guest.seat.stop("The client went away."))
        if is_playing or (self._opening and not self._opening.done()):
            # An interrupt bounds the wait for rivals' replies that are in flight, which a mere stop does not.
            _thread.interrupt_main(signal.SIGTERM)

    @property
    def _guest(self) -> _Guest | None:
        opened = self._opening and self._opening.done() and self._opening.result()
        return opened if isinstance(opened, _Guest) else None

    def greet(self, client: str) -> str:
        if not self._opening and not self._own.out:
            self._client = client
            with suppress(BadInput):  # The first call meets it again, and can be answered with it.
                self._stand_in = _stand_in(self._own.find(client, self._seed))
        return (self._guest or self._stand_in).instructions

    def lose_reply(self) -> None:
        if guest := self._guest:
            guest.run_in_match(guest.lose_reply)

    async def answer(self, name: str, arguments: object, age: float) -> Answer:
        if guest := self._guest:
            return await guest.relay(name, arguments, age)
        if slug(name) == ReadRules.name or all(tool.name != slug(name) for tool in self.tools):
            return await self._stand_in.answer(name, arguments)

        lead = ""
        if not self._opening or self._opening.done():
            try:
                found = self._own.find(self._client, self._seed)
            except BadInput as error:
                return Answer(self._explain(error), "paused", refused=True)
            if found.table.match.status == "finished":
                return await _stand_in(found).answer(name, arguments)
            if found.follows_another and slug(name) != WaitForTurn.name:
                # It may be the last move of the old match, sent again.
                return Answer(f"{SAY['not_done'].format(tool=slug(name))} {SAY['last_match_over']}", "finished", True)
            lead = f"{SAY['new_match']}\n\n" if found.follows_another else ""
            self._opening = Future()
            self._to_open.put((found, self._opening))

        opening = self._opening
        await asyncio.wait([asyncio.wrap_future(opening)], timeout=_OPENING_SECONDS)
        if not opening.done():
            return Answer(lead + SAY["opening"], "waiting", refused=slug(name) != WaitForTurn.name)
        if isinstance(opened := opening.result(), str):
            return Answer(opened, "paused", refused=True)
        answer = await opened.relay(name, arguments, age)
        return answer._replace(text=lead + answer.text)


def _stand_in(found: Found) -> OutsidePlayer:
    """A player for what needs no match in play: the tools, the rules, and the result of one that is over."""
    player = OutsidePlayer(found.table.seats[found.role])
    if player.seat.finished:
        player.say_farewell()
    return player
