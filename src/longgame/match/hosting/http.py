"""Hosts a match's `mcp` seats over streamable HTTP: one server on loopback, and a secret address for each seat."""

import asyncio
import secrets
import socket
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecurityMiddleware, TransportSecuritySettings
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from longgame.match.hosting.loopback import LOOPBACK, NAMES, listen, quiet_server
from longgame.match.hosting.server import seat_server
from longgame.match.hosting.wire import REQUEST_LIMIT
from longgame.players.outside import OutsidePlayer
from longgame.players.seat import Player, Seat

Invite = Callable[[str, str], None]
"""Is given a role and its seat's address. Nothing else ever sees the token in it."""


def host_seats(seats: Sequence[Seat], invite: Invite) -> dict[str, Player]:
    host = Host()
    return {seat.role: HostedPlayer(seat, host, invite) for seat in seats}


class HostedPlayer(OutsidePlayer):
    def __init__(self, seat: Seat, host: "Host", invite: Invite) -> None:
        super().__init__(seat)
        self._host, self._invite = host, invite
        self._path = host.add(self)

    async def prepare(self) -> None:
        self._host.open()

    @property
    def address(self) -> str:
        return f"http://{LOOPBACK}:{self._host.port}{self._path}"

    async def begin(self) -> None:
        self._invite(self.seat.role, self.address)

    async def close(self) -> None:
        await super().close()
        await self._host.close()


class Host:
    """The first seat to ask opens or closes it for all."""

    def __init__(self) -> None:
        self._seats: dict[str, StreamableHTTPSessionManager] = {}
        self._serving: asyncio.Task[None] | None = None

    def add(self, player: OutsidePlayer) -> str:
        path = f"/seat/{secrets.token_urlsafe(24)}"
        # With no sessions there is none to expire while a rival thinks, and a call is one POST in either era.
        self._seats[path] = StreamableHTTPSessionManager(
            seat_server(player), stateless=True, max_request_body_size=REQUEST_LIMIT
        )
        return path

    def open(self) -> None:
        if self._serving:
            return
        listener = listen()
        self.port: int = listener.getsockname()[1]
        self._guard = TransportSecurityMiddleware(
            TransportSecuritySettings(
                # A tunnel may bring the seat to another port, but no page on another port has any business here.
                allowed_hosts=[f"{name}:*" for name in NAMES],
                allowed_origins=[f"http://{name}:{self.port}" for name in NAMES],
            )
        )
        self._server = quiet_server(self._route)
        self._serving = asyncio.create_task(self._serve(listener))

    async def close(self) -> None:
        if self._serving:
            self._server.should_exit = True
            await self._serving

    async def _serve(self, listener: socket.socket) -> None:
        async with AsyncExitStack() as stack:
            stack.enter_context(listener)
            for manager in self._seats.values():
                await stack.enter_async_context(manager.run())
            await self._server.serve([listener])

    async def _route(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = await self._guard.validate_request(Request(scope)) or self._find_seat(scope["path"])
        await app(scope, receive, send)

    def _find_seat(self, path: str) -> ASGIApp:
        asked = path.rstrip("/").encode(errors="replace")
        found: ASGIApp = PlainTextResponse("Not found", 404)
        for known, manager in self._seats.items():
            if secrets.compare_digest(asked, known.encode()):
                found = manager.handle_request
        return found
