"""A person's seat in the browser. The match's own process serves it, at an address with the seat's token in it."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from longgame.core.errors import BadInput, Paused
from longgame.core.game import Data
from longgame.match.hosting.wire import REQUEST_LIMIT
from longgame.players.seat import Player, Seat
from longgame.record.entries import Briefed, Prompt
from longgame.web.app import as_json, token_of
from longgame.web.library import Key, Secret
from longgame.web.server import Site

LINGER_SECONDS = 5.0
"""How long a match that has stopped waits for an open page to fetch the rest of it."""

_STALE = "That decision is closed, so nothing was done."


class _Call(Struct, forbid_unknown_fields=True):
    decision: int
    tool: str
    arguments: Any = None


class BrowserPlayer(Player):
    """With `terminal`, that player is asked too, until the first call comes from a page."""

    def __init__(self, seat: Seat, folder: Path, invite: Callable[[str], None], terminal: Player | None = None) -> None:
        super().__init__(seat)
        self._folder, self._invite, self._terminal = folder, invite, terminal
        self._key = Key(seat.role)
        self._serving = ExitStack()
        self._closed: asyncio.Future[None] | None = None
        self._typing: asyncio.Task[None] | None = None
        self._visited = self._moved_in = self._briefed = False
        self._left = asyncio.Event()

    # What the match asks

    async def begin(self) -> None:
        self._loop = asyncio.get_running_loop()
        routes = [
            Route("/api/seat", self._get_turn),
            Route("/api/seat", self._post_call, methods=["POST"]),
            Route("/api/seat/leave", self._post_leave, methods=["POST"]),
        ]
        site = self._serving.enter_context(Site(self._folder, key=self._key, routes=routes))
        self._invite(f"{site.match_address()}?token={site.token}")

    async def decide(self) -> None:
        self._closed = self._loop.create_future()
        # It is made before the terminal's, since a warden's reminder heads only the first brief that is recorded.
        self._brief, self._briefed = self.seat.brief(full=True), False
        if self._terminal and not self._moved_in:
            self._typing = asyncio.create_task(self._type(self._terminal, self._closed))
        try:
            await self._closed
        finally:
            if self._typing:
                self._typing.cancel()

    async def finish(self) -> None:
        if self._terminal and not self._moved_in:
            await self._terminal.finish()
        if self._visited:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._left.wait(), LINGER_SECONDS)

    async def close(self) -> None:
        if self._terminal:
            await self._terminal.close()
        # The server finishes its requests first, and they need this loop.
        await asyncio.to_thread(self._serving.close)

    async def _type(self, terminal: Player, closed: asyncio.Future[None]) -> None:
        try:
            await terminal.decide()
        except Exception as error:
            closed.set_exception(error)
        else:
            closed.set_result(None)

    # What a page asks, in the server's thread

    async def _get_turn(self, request: Request) -> Response:
        self._admit(request)
        query = request.query_params
        return await self._in_match(self._turn(query.get("has", ""), "rules" in query))

    async def _post_call(self, request: Request) -> Response:
        self._admit(request)
        body = b""
        async for piece in request.stream():
            if len(body := body + piece) > REQUEST_LIMIT:
                raise BadInput(f"A call may have {REQUEST_LIMIT:,} bytes at most.")
        try:
            call = msgspec.json.decode(body, type=_Call)
        except (ValueError, RecursionError) as error:
            raise BadInput(f"That is not a call: {error}.") from None
        return await self._in_match(self._carry_out(call))

    async def _post_leave(self, request: Request) -> Response:
        self._admit(request)
        self._loop.call_soon_threadsafe(self._left.set)
        return as_json({})

    def _admit(self, request: Request) -> None:
        if not self._key.fits(token_of(request)):
            raise Secret("This seat needs its token. Open the whole address that the match printed.")
        self._visited = True

    async def _in_match(self, work: Coroutine[None, None, Data]) -> Response:
        return as_json(await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop)))

    # The same, on the match's event loop

    @property
    def _open(self) -> asyncio.Future[None] | None:
        return self._closed if self._closed and not self._closed.done() else None

    async def _turn(self, has: str, with_rules: bool) -> Data:
        seat = self.seat
        number = seat.memory.decisions
        turn: Data = {"decision": number if self._open else None, "out": seat.is_out}
        if with_rules:
            turn |= {"rules": seat.instructions(), "tools": seat.tools}
        if self._open and has != str(number):
            try:
                turn["brief"] = self._hand_over()
            except Paused as pause:
                seat.stop(str(pause))
        return turn

    def _hand_over(self) -> Data:
        seat, brief = self.seat, self._brief
        if seat.memory.prompt is None:
            seat.write(Prompt(seat.role, seat.instructions(), list(seat.tools)))
        if not self._briefed:
            seat.write(Briefed(seat.role, brief.text, True, seat.chapter))
            self._briefed = True
        return {
            "text": brief.text,
            "tool": brief.tool,
            "choices": {path: list(values) for path, values in brief.choices.items()},
            "lengths": dict(brief.lengths),
            "slots": {path: [list(values) for values in slots] for path, slots in brief.slots.items()},
        }

    async def _carry_out(self, call: _Call) -> Data:
        """A call names its decision, so that a second click or an old page cannot make the next one."""
        closed = self._open
        if closed is None or call.decision != self.seat.memory.decisions:
            return {"text": _STALE, "refused": True, "closes": False}
        if self._typing and not self._moved_in:
            self._typing.cancel()
            self.seat.notice("\nThe seat has moved to the browser. Ctrl-C here pauses the match.")
        self._moved_in = True
        try:
            called = self.seat.call(call.tool, call.arguments)
        except Exception as error:
            # A full disk pauses the match and a bug ends it, as they would for any other player.
            closed.set_exception(error)
            return {"text": "The match has had to stop.", "refused": True, "closes": False}
        if called.closes:
            closed.set_result(None)
        return {
            "text": called.result,
            "refused": called.fault is not None or called.warden in ("blocked", "declined"),
            "closes": called.closes,
        }
