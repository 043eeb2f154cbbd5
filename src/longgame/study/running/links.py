"""Machines that run workers, and the lines to them: a process here, or one at the far end of `ssh`."""

import os
import shlex
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from typing import IO
from urllib.parse import unquote, urlsplit

from longgame.core.errors import BadInput
from longgame.core.text import clip, printable
from longgame.players.command import split_words

WORKER = (sys.executable, "-P", "-m", "longgame", "worker")

_SSH_OPTIONS = ("-T", "-o", "BatchMode=yes", "-o", "ServerAliveInterval=15", "-o", "ConnectTimeout=20")
PARTING_SECONDS = 20.0
"""Enough for a worker to record the replies in flight, and leave."""


@dataclass(frozen=True)
class Lost:
    """The last that a link gives."""

    reason: str


Hear = Callable[[bytes | Lost], None]
"""Is given each line from the worker, on a thread of the link's."""


class Link(ABC):
    @abstractmethod
    def send(self, line: bytes) -> None:
        """It never waits and never fails: a broken link is heard of as `Lost`."""

    @abstractmethod
    def close(self) -> None:
        """End the worker's input, at which it pauses its matches and leaves."""

    @abstractmethod
    def wait(self, seconds: float) -> None:
        """Return once a closed worker has left, and after so long make it."""


@dataclass(eq=False)
class Machine:
    """`cores` is None until its first worker has said."""

    name: str
    cores: int | None
    connect: Callable[[Hear], Link]


class Cluster:
    """Where a study runs."""

    shares_disk = False

    def __init__(self, machines: Sequence[Machine] = ()) -> None:
        self.machines = machines
        """Another thread may replace the list, as machines come and go."""

    def close(self) -> None:
        """Called after each link has been closed."""


class ThisMachine(Cluster):
    shares_disk = True

    def __init__(self, processes: int | None) -> None:
        super().__init__([Machine("this machine", processes or cores(), lambda hear: ProcessLink(WORKER, hear))])


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ssh_machine(url: str, processes: int | None) -> Machine:
    """`ssh://[USER@]HOST[:PORT][/PATH/TO/longgame]`. The user's own ssh is run, with its keys and its config."""
    try:
        parts = urlsplit(url if "://" in url else f"ssh://{url}")
        port = ["-p", str(parts.port)] if parts.port else []
    except ValueError:
        parts = None
    if not (parts and parts.scheme == "ssh" and parts.hostname and parts.password is None):
        raise BadInput("An SSH host is ssh://[USER@]HOST[:PORT][/PATH/TO/longgame], with no password in it.")
    host = f"{unquote(parts.username)}@{parts.hostname}" if parts.username else parts.hostname
    # A remote command starts in the home folder.
    program = unquote(parts.path).replace("/~/", "./", 1).rstrip("/") or "longgame"
    ssh = split_words(os.environ.get("LONGGAME_SSH", "ssh"))
    command = [*ssh, *_SSH_OPTIONS, *port, "--", host, f"{shlex.quote(program)} worker"]
    return Machine(parts.netloc, processes, lambda hear: ProcessLink(command, hear))


def write_lines(lines: SimpleQueue[bytes | None], stream: IO[bytes]) -> None:
    """Until None comes or the reader has gone."""
    with suppress(OSError), stream:
        while (line := lines.get()) is not None:
            stream.write(line)
            if lines.empty():
                stream.flush()


class ProcessLink(Link):
    """Raises `OSError`. In a session of its own, the worker hears of Ctrl-C from the coordinator alone."""

    def __init__(self, command: Sequence[str], hear: Hear) -> None:
        self._process = process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._complaints: deque[bytes] = deque(maxlen=1)
        self._complaining = start_thread(self._read_complaints, process.stderr)
        start_thread(write_lines, self._outbox, process.stdin)
        self._reading = start_thread(self._read, process.stdout, hear)

    def send(self, line: bytes) -> None:
        self._outbox.put(line)

    def close(self) -> None:
        self._outbox.put(None)

    def wait(self, seconds: float) -> None:
        self._reading.join(seconds)
        self._process.kill()
        self._process.wait()

    def _read(self, output: IO[bytes], hear: Hear) -> None:
        with output:
            for line in output:
                if line.endswith(b"\n"):
                    hear(line)
        status = self._process.wait()
        self._complaining.join(1)
        said = clip(printable(b"".join(self._complaints).decode(errors="replace")).strip(), 300).rstrip(".")
        hear(Lost(f"it ended with status {status}" + (f": {said}" if said else "")))

    def _read_complaints(self, errors: IO[bytes]) -> None:
        with errors:
            self._complaints.extend(filter(bytes.strip, errors))


def start_thread(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
