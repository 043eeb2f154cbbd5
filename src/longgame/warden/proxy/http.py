"""Serves clients over streamable HTTP, in either era of the protocol."""

import asyncio
import re
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from longgame.core.errors import BadInput
from longgame.core.mcp import VERSION_KEY
from longgame.core.stderr import tell
from longgame.warden.proxy import messages
from longgame.warden.proxy.keeper import Keeper
from longgame.warden.proxy.messages import INVALID_REQUEST, Malformed, Message, as_object
from longgame.warden.proxy.session import Connect, Session
from longgame.warden.proxy.streams import Exchange, SharedSwitchboard, Switchboard

PATH = "/mcp"
MOST_SESSIONS = 16
IDLE_SECONDS = 3600.0
KEEP_ALIVE_SECONDS = 10.0

_SESSION = "mcp-session-id"
_SHARED = ""
_GRACE_SECONDS = 1.0
_LOCAL = re.compile(r"(https?://)?(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)
_STATUS_OF_ERROR = {-32601: 404, -32020: 400, -32021: 400, -32022: 400}
"""In the era with no handshake, these errors have an HTTP status too."""


class _Refusal(Exception):
    def __init__(self, status: int, text: str) -> None:
        self.response = _json(messages.error(None, INVALID_REQUEST, text), status)


class _Line(NamedTuple):
    session: Session
    board: Switchboard


class HttpFront:
    """An ASGI application. Each handshake gets a server of its own, and clients that make none share one."""

    def __init__(self, keeper: Keeper, connect: Connect) -> None:
        self._keeper, self._connect = keeper, connect
        self._lines: dict[str, _Line] = {}
        self._opening = asyncio.Lock()
        self._tending: set[asyncio.Task[None]] = set()
        self._misfit: asyncio.Future[BadInput] = asyncio.get_running_loop().create_future()

    async def serve(self, server: Awaitable[None], stop: Callable[[], None]) -> BadInput | None:
        """Run until the HTTP server stops, or the rules are found not to fit."""
        serving = asyncio.ensure_future(server)
        try:
            endings: list[asyncio.Future[Any]] = [serving, self._misfit]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            stop()
            for line in list(self._lines.values()):
                line.session.end(None)
            await asyncio.gather(serving, *self._tending)
        return self._misfit.result() if self._misfit.done() else None

    # Sessions

    async def _open(self, name: str) -> _Line:
        async with self._opening:
            if name in self._lines and not self._lines[name].session.ended.done():
                return self._lines[name]
            if len(self._lines) >= MOST_SESSIONS:
                idle = [line for line in self._lines.values() if line.board.is_idle and not line.session.ended.done()]
                if not idle:
                    raise _Refusal(503, f"{MOST_SESSIONS} sessions are open, which is the limit.")
                min(idle, key=lambda line: line.board.used_at).session.end(None)
            board = SharedSwitchboard() if name == _SHARED else Switchboard()
            line = _Line(Session(self._keeper, board, self._connect), board)
            try:
                await line.session.upstream.start()
            except BadInput as error:
                raise _Refusal(502, str(error)) from None
            self._lines[name] = line
            task = asyncio.create_task(self._tend(name, line))
            self._tending.add(task)
            task.add_done_callback(self._tending.discard)
            return line

    async def _tend(self, name: str, line: _Line) -> None:
        """See a session out, also when its client has left without a word."""
        session, board = line
        while not session.ended.done():
            await asyncio.wait([session.ended], timeout=IDLE_SECONDS / 10)
            if board.is_idle and time.monotonic() - board.used_at > IDLE_SECONDS:
                session.end(None)
        if self._lines.get(name) is line:
            del self._lines[name]
        board.hang_up()
        fault = session.ended.result()
        if isinstance(fault, str):
            tell(fault)
        elif fault and not self._misfit.done():
            self._misfit.set_result(fault)
        await session.close(_GRACE_SECONDS)

    def _line_of(self, request: Request) -> _Line:
        if not (name := request.headers.get(_SESSION)):
            raise _Refusal(400 if request.method == "POST" else 405, "There is no session. Begin with initialize.")
        if name not in self._lines:
            raise _Refusal(404, "The session has ended.")
        return self._lines[name]

    # Requests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            response = await self._answer(request, send)
        except _Refusal as refusal:
            response = refusal.response
        except Malformed as malformed:
            response = _json(malformed.reply, 400)
        except ClientDisconnect:
            return
        if response:
            await response(scope, receive, send)

    async def _answer(self, request: Request, send: Send) -> Response | None:
        headers = request.headers
        if not (_LOCAL.fullmatch(headers.get("host", "")) and _LOCAL.fullmatch(headers.get("origin", "localhost"))):
            raise _Refusal(403, "The warden answers only programs and pages of this machine.")
        if request.scope["path"].rstrip("/") != PATH:
            raise _Refusal(404, f"The warden is at {PATH}.")
        if request.method == "POST":
            return await self._post(request, send)
        if request.method == "GET":
            board = self._line_of(request).board
            return await _respond(board, board.stand(), request, send, {})
        if request.method == "DELETE":
            self._line_of(request).session.end(None)
            return Response()
        raise _Refusal(405, "Use POST.")

    async def _post(self, request: Request, send: Send) -> Response | None:
        # A page can send a form to another origin unasked, but not JSON.
        if not request.headers.get("content-type", "").lower().startswith("application/json"):
            raise _Refusal(415, "The content type must be application/json.")
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > messages.LIMIT:
                raise _Refusal(413, messages.TOO_LONG)
        taken = messages.read_client(bytes(body))
        if isinstance(taken, Message) and taken.is_modern:
            return await self._post_modern(taken, request, send) if taken.is_request else Response(status_code=202)

        sent = [taken] if isinstance(taken, Message) else taken
        name = secrets.token_urlsafe(24) if sent[0].method == "initialize" else None
        session, board = await self._open(name) if name else self._line_of(request)
        first = next((message for message in sent if message.is_request), None)
        if first and first.id in board.exchanges:
            raise _Refusal(400, "A request with this id is under way.")
        exchange = board.open(first) if first else None
        session.take(taken)
        for message in sent:
            if message.cancels is not None:
                board.hang_up(message.cancels)
        if exchange is None:
            return Response(status_code=202)
        return await _respond(board, exchange, request, send, {_SESSION: name} if name else {})

    async def _post_modern(self, message: Message, request: Request, send: Send) -> Response | None:
        stated = request.headers.get("mcp-protocol-version"), request.headers.get("mcp-method")
        if stated != (message.meta[VERSION_KEY], message.method):
            raise Malformed(-32020, "MCP-Protocol-Version and Mcp-Method must match the request.", message.id)
        session, board = await self._open(_SHARED)
        exchange = board.open(message)
        assert exchange.request
        id = exchange.request.id
        session.take(exchange.request)
        try:
            response = await _respond(board, exchange, request, send, {}, modern=True)
        finally:
            if session.is_under_way(id):
                session.take(Message.of({"jsonrpc": "2.0", "method": messages.CANCELLED, "params": {"requestId": id}}))
        # A server of the other era: the client's handshake, which comes next, starts it anew.
        if message.method == "server/discover" and response and response.status_code == 404 and board.is_idle:
            session.end(None)
        return response


def _json(message: Message, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(message.raw, status, headers, "application/json")


async def _respond(
    board: Switchboard, exchange: Exchange, request: Request, send: Send, headers: dict[str, str], modern: bool = False
) -> Response | None:
    """Plain JSON if the reply is all there is and comes soon. Otherwise a stream, which is kept alive."""

    async def watch_client() -> None:
        await request.receive()
        exchange.put(None, last=True)

    async def next_message() -> tuple[Message | None, bool]:
        with suppress(TimeoutError):
            async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                return await exchange.outbox.get()
        return None, False

    if request.method == "GET":
        await request.body()
    watching = asyncio.create_task(watch_client())
    try:
        message, last = await next_message() if exchange.request else (None, False)
        if message and last:
            code = as_object(message.body.get("error")).get("code")
            return _json(message, _STATUS_OF_ERROR.get(code, 200) if modern and isinstance(code, int) else 200, headers)
        fields = {"content-type": "text/event-stream", "cache-control": "no-cache", "x-accel-buffering": "no"} | headers
        raw_headers = [(name.encode(), value.encode()) for name, value in fields.items()]
        await send({"type": "http.response.start", "status": 200, "headers": raw_headers})
        while True:
            event = b"event: message\ndata: %s\n\n" % message.raw if message else b":\n\n"
            await send({"type": "http.response.body", "body": event, "more_body": not last})
            if last:
                return None
            message, last = await next_message()
    finally:
        watching.cancel()
        board.close(exchange)
