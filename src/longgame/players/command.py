"""Reads the player `cmd:COMMAND`, and runs its program."""

import asyncio
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from longgame.core.errors import BadInput
from longgame.core.text import clip, printable
from longgame.models.access import BLOT

PREFIX = "cmd:"
LOGS = "takes"
"""The folder of a match that has the output of each take."""
LOG_LIMIT = 64 << 20

_SECRET_NAME = re.compile("(^|_)(KEY|TOKEN|SECRET|PASSWORD)(_|$)")
_SHORTEST_SECRET = 12
_SHELL_WORDS = {"|", "||", "&&", ";", "<", ">", ">>", "2>&1", "&"}
_PARTING_SECONDS = 2.0


def is_command(player: str) -> bool:
    return player.lstrip()[: len(PREFIX)].lower() == PREFIX


def read_command(typed: str) -> str:
    """The player as the record keeps it. Raises `BadInput`."""
    player = PREFIX + typed.strip()[len(PREFIX) :].strip()
    for name, secret in _secrets().items():
        if secret in player:
            raise BadInput(
                f"The command holds the value of {name}, and a command goes into the record. "
                "Leave it out: the program is given this environment."
            )
    words = words_of(player)
    if not words:
        raise BadInput('cmd: needs a command after it, as in "cmd:python agent.py".')
    if found := _SHELL_WORDS.intersection(words):
        raise BadInput(f"No shell reads the command, so {min(found)} would be an argument. Put it in a script.")
    return player


def words_of(player: str) -> list[str]:
    return split_words(player[len(PREFIX) :])


def split_words(command: str) -> list[str]:
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # A backslash is part of a path.
    try:
        return list(words)
    except ValueError as error:
        raise BadInput(f"The command cannot be split into words: {str(error).lower()}.") from None


def find_program(word: str) -> str:
    if word == "{python}":
        return sys.executable
    # On Windows, `which` finds nothing for a `Path` before Python 3.12. A `Path` would also drop the `./` of `./agent`.
    if found := shutil.which(os.path.expanduser(word)):  # noqa: PTH111
        return found
    if Path(word).is_file():
        raise BadInput(f"{word} is not a program on the PATH. Name what runs it, as in cmd:python {word}.")
    raise BadInput(f"There is no program named {word}.")


def _secrets() -> dict[str, str]:
    named = {name: value for name, value in os.environ.items() if _SECRET_NAME.search(name.upper())}
    return {name: value for name, value in named.items() if len(value) >= _SHORTEST_SECRET and value[0] not in "/~"}


class Program(asyncio.SubprocessProtocol):
    """A running command, with all that it starts. Its output goes to a log, with keys and `hidden` blotted out."""

    _transport: asyncio.SubprocessTransport

    def __init__(self, log: Path, hidden: str, on_exit: Callable[[], None]) -> None:
        self._secrets = [os.fsencode(secret) for secret in (hidden, *_secrets().values())]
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
            self._signal(force)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._drained.wait(), _PARTING_SECONDS)
        self._transport.close()
        self._write(self._unlogged)
        self._log.close()

    def _signal(self, force: bool) -> None:
        pid = self._transport.get_pid()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(pid, signal.SIGKILL if force else signal.SIGTERM)
        elif not self.has_exited:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(pid)], capture_output=True, check=False)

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
