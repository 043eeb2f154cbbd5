"""Serves the one client on the proxy's own standard input and output."""

import asyncio
import os
import select
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from longgame.core.errors import BadInput
from longgame.warden.proxy import messages
from longgame.warden.proxy.keeper import Keeper
from longgame.warden.proxy.messages import LIMIT, Id, Malformed, Message
from longgame.warden.proxy.session import Connect, Session

GRACE_SECONDS = 3.0
"""How long the server has to finish once its client has gone."""

_LINES_AHEAD = 8
_NAP_SECONDS = 0.005


class _Streams:
    """Each has a thread, since an event loop cannot wait on them on Windows, nor anywhere if they are files."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._read: asyncio.Queue[bytes] = asyncio.Queue()
        self._room = threading.Semaphore(_LINES_AHEAD)
        self._unwritten: SimpleQueue[bytes] = SimpleQueue()
        self._queued = self._written = 0
        threading.Thread(target=self._read_lines, daemon=True).start()
        threading.Thread(target=self._write_lines, daemon=True).start()

    def _read_lines(self) -> None:
        # Not `sys.stdin`, whose lock the interpreter would wait for as it exits.
        with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=1 << 16, closefd=False) as stream:
            while line := stream.readline(LIMIT + 1):
                rest = line
                while len(rest) > LIMIT and not rest.endswith(b"\n"):
                    rest = stream.readline(LIMIT + 1)
                self._room.acquire()
                self._hand_over(line)
        self._hand_over(b"")

    def _hand_over(self, line: bytes) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._read.put_nowait, line)

    def _write_lines(self) -> None:
        with open(sys.stdout.fileno(), "wb", buffering=0, closefd=False) as stream:
            while True:
                line = self._unwritten.get()
                rest = memoryview(line)
                try:
                    while rest:
                        rest = rest[stream.write(rest) or 0 :]
                except OSError:
                    self._hand_over(b"")
                self._written += len(line)

    async def readline(self) -> bytes:
        """Empty once the client has gone."""
        line = await self._read.get()
        self._room.release()
        return line

    def deliver(self, message: Message, origin: Id | None) -> None:
        line = message.raw + b"\n"
        if self._queued == self._written and _goes_at_once(line):
            with suppress(OSError):
                line = line[os.write(sys.stdout.fileno(), line) :]
        if line:
            self._queued += len(line)
            self._unwritten.put(line)

    async def drain(self, to: int = LIMIT) -> None:
        while self._queued - self._written > to:
            await asyncio.sleep(_NAP_SECONDS)


def _goes_at_once(line: bytes) -> bool:
    """Whether writing it cannot block, so that it need not wait for the other thread to wake."""
    if sys.platform == "win32":
        return False
    return len(line) <= select.PIPE_BUF and bool(select.select([], [sys.stdout], [], 0)[1])


async def serve_stdio(keeper: Keeper, connect: Connect) -> str | BadInput | None:
    """Relay until either side leaves, and return the fault if there was one."""
    streams = _Streams()
    session = Session(keeper, streams, connect)
    await session.upstream.start()
    relaying = asyncio.create_task(_relay(streams, session))
    grace = 0.0
    try:
        sides: list[asyncio.Future[Any]] = [relaying, session.ended]
        await asyncio.wait(sides, return_when=asyncio.FIRST_COMPLETED)
        if relaying.done():
            relaying.result()
            grace = GRACE_SECONDS
    finally:
        relaying.cancel()
        await session.close(grace)
    with suppress(TimeoutError):
        await asyncio.wait_for(streams.drain(to=0), GRACE_SECONDS)
    return session.ended.result()


async def _relay(streams: _Streams, session: Session) -> None:
    while line := await streams.readline():
        try:
            if len(line) > LIMIT:
                raise Malformed(messages.INVALID_REQUEST, messages.TOO_LONG)
            if not line.isspace():
                session.take(messages.read_client(line))
        except Malformed as malformed:
            streams.deliver(malformed.reply, None)
        await session.upstream.drain()
