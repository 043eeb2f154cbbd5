"""A server that the proxy starts, and speaks to over its standard input and output."""

import asyncio
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

from longgame.core.errors import BadInput
from longgame.core.processes import kill_tree
from longgame.warden.proxy.messages import LIMIT, TOO_LONG, Message, read_server
from longgame.warden.proxy.session import Listener

_REAPER = 'read line; kill -s TERM -- "-$0" && sleep 1 && kill -s KILL -- "-$0"'
"""Ends the server's process group once its own input closes, which it does even if the proxy is killed outright."""

_POLL_SECONDS = 0.02
_LAST_WORDS_SECONDS = 0.5


def find_command(command: Sequence[str]) -> list[str]:
    """On Windows this also finds `npx.cmd` for `npx`."""
    if program := shutil.which(command[0]):
        return [program, *command[1:]]
    hint = " Give each word of the command as an argument of its own." * (len(command) == 1 and " " in command[0])
    raise BadInput(f"There is no program named {command[0]}.{hint}")


class Child:
    """Its standard error is the proxy's own, so there is no pipe for it to fill."""

    def __init__(self, command: Sequence[str], listener: Listener) -> None:
        self._command, self._listener = command, listener
        self._reaper: subprocess.Popen[bytes] | None = None
        self._tasks: list[asyncio.Task[None]] = []

    async def start(self) -> None:
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        try:
            self._process = await asyncio.create_subprocess_exec(
                *self._command, stdin=pipe, stdout=pipe, limit=LIMIT, start_new_session=True
            )
        except OSError as error:
            raise BadInput(f"Cannot start {self._command[0]}: {error.strerror}.") from None
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        if sys.platform != "win32":
            reaper = ["/bin/sh", "-c", _REAPER, str(self._process.pid)]
            self._reaper = subprocess.Popen(reaper, stdin=pipe, stdout=nowhere, stderr=nowhere, start_new_session=True)
        self._reading = asyncio.create_task(self._read())
        self._tasks = [self._reading, asyncio.create_task(self._watch())]

    def send(self, message: Message) -> None:
        if not self._input.is_closing():
            self._input.write(message.raw + b"\n")

    async def drain(self) -> None:
        with suppress(ConnectionError):
            await self._input.drain()

    async def _read(self) -> None:
        while True:
            try:
                line = await self._output.readline()
            except ValueError:
                return self._listener.end(TOO_LONG)
            if not line:
                return None
            if not line.isspace():
                self._listener.receive(read_server(line))
                await self._listener.drain()

    async def _watch(self) -> None:
        """A process that the server left behind may hold its output open, so its exit is watched as well."""
        while self._process.returncode is None and not self._reading.done():
            await asyncio.wait([self._reading], timeout=_LAST_WORDS_SECONDS)
        await asyncio.wait([self._reading], timeout=_LAST_WORDS_SECONDS)
        await self._exit_within(_LAST_WORDS_SECONDS)
        status = self._process.returncode
        self._listener.end(f"The server exited with status {status}." if status else None)

    async def _exit_within(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._process.returncode is None:  # `wait` would also wait for the pipes.
                    await asyncio.sleep(_POLL_SECONDS)

    async def close(self, grace: float) -> None:
        if not self._tasks:
            return
        self._input.close()
        try:
            await asyncio.wait(self._tasks[1:], timeout=grace)
        finally:
            for task in self._tasks:
                task.cancel()
            self._tasks = []
            await self._kill()

    async def _kill(self) -> None:
        if self._reaper:
            await asyncio.to_thread(self._reaper.communicate)
        elif self._process.returncode is None:
            kill_tree(self._process.pid)
        await self._exit_within(_LAST_WORDS_SECONDS)
        self._process._transport.close()  # type: ignore[attr-defined]
