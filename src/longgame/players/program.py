"""The running program of a `cmd:` player."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from longgame.core.processes import kill_tree
from longgame.core.text import clip, printable
from longgame.models.access import BLOT
from longgame.players.command import environment_secrets

LOG_LIMIT = 64 << 20
_PARTING_SECONDS = 2.0


class Program(asyncio.SubprocessProtocol):
    """A running command, with all that it starts. Its output goes to a log, with keys and `hidden` blotted out."""

    _transport: asyncio.SubprocessTransport

    def __init__(self, log: Path, hidden: str, on_exit: Callable[[], None]) -> None:
        self._secrets = [os.fsencode(secret) for secret in (hidden, *environment_secrets().values())]
        self._on_exit = on_exit
        self._unlogged = b""
        self._ended, self._drained = asyncio.Event(), asyncio.Event()
        self.last_words = ""
        log.parent.mkdir(exist_ok=True)
        self._log = log.open("wb", buffering=0)

    async def start(self, words: Sequence[str], variables: Mapping[str, str]) -> None:
        """Raises `OSError`. In a session of its own, Ctrl-C does not reach it before the match has paused."""
        try:
            self._transport, _ = await asyncio.get_running_loop().subprocess_exec(
                lambda: self,
                *words,
                stdin=subprocess.DEVNULL,
                stderr=subprocess.STDOUT,
                env=os.environ | variables,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except BaseException:
            self._log.close()
            raise

    @property
    def has_exited(self) -> bool:
        return self._ended.is_set()

    @property
    def status(self) -> int | None:
        return self._transport.get_returncode()

    async def stop(self) -> None:
        """End it and its children, politely at first."""
        for force in (False, True):
            if sys.platform != "win32" or not self.has_exited:
                kill_tree(self._transport.get_pid(), force)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._drained.wait(), _PARTING_SECONDS)
        self._transport.close()
        self._write(self._unlogged)
        self._log.close()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        """Whole lines are logged, so that no key is split between two reads and escapes blotting."""
        output = self._unlogged + data
        end = output.rfind(b"\n") + 1 if len(output) < 1 << 20 else len(output)
        self._unlogged = output[end:]
        self._write(output[:end])

    def _write(self, output: bytes) -> None:
        for secret in self._secrets:
            output = output.replace(secret, BLOT.encode())
        if last := output.strip().rpartition(b"\n")[2]:
            self.last_words = clip(printable(last.decode(errors="replace")).strip(), 300)
        with suppress(OSError, ValueError):  # A full disk is the record's to report.
            self._log.write(output[: max(0, LOG_LIMIT - self._log.tell())])

    def process_exited(self) -> None:
        self._ended.set()
        self._on_exit()

    def connection_lost(self, exc: Exception | None) -> None:
        self._drained.set()
