"""`longgame worker`: plays many matches on one event loop, for the coordinator at its standard input and output."""

import asyncio
import gc
import os
import sys
import threading
from collections.abc import Coroutine
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from typing import Any, BinaryIO

import msgspec

from longgame.core.errors import BadInput, LongGameError
from longgame.core.release import RELEASE
from longgame.match.runner import GRACE_SECONDS
from longgame.models.address import Address
from longgame.models.budget import Budget
from longgame.models.client import Client
from longgame.players.command import find_program, words_of
from longgame.record.entries import SeatOptions
from longgame.record.players import is_command, is_model
from longgame.study.running.job import Job, StudyGate
from longgame.study.running.links import cores, write_lines
from longgame.study.running.messages import (
    ORDERS,
    REPLY_SECONDS,
    Check,
    Checked,
    Go,
    Hello,
    Message,
    Order,
    Play,
    Pulse,
    Stop,
    as_line,
)

PULSE_SECONDS = 1.0


class Worker:
    """With its coordinator gone it can spend nothing, so it pauses its matches and leaves."""

    def __init__(self, outbox: SimpleQueue[bytes | None]) -> None:
        self._outbox = outbox
        self._jobs: dict[str, Job] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._tickets = count()
        self._answers: dict[int, asyncio.Future[str]] = {}
        self._alone = asyncio.Event()
        self.surveys: dict[object, asyncio.Future[Any]] = {}

    async def run(self) -> None:
        self.send(Hello(RELEASE, cores()))
        while not self._alone.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._alone.wait(), PULSE_SECONDS)
            self.send(Pulse({name: job.beat() for name, job in self._jobs.items()}))
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def obey(self, order: Order) -> None:
        match order:
            case Check():
                self._start(self._check(order))
            case Play():
                self._jobs[order.match] = Job(order, self)
                self._start(self._play(order.match))
            case Go() if (answer := self._answers.pop(order.ticket, None)) and not answer.done():
                answer.set_result(order.refusal)
            case Stop():
                for job in self._jobs.values():
                    job.interrupt(0 if job.interrupted else REPLY_SECONDS)

    def leave(self) -> None:
        self._alone.set()
        for job in self._jobs.values():
            job.interrupt(GRACE_SECONDS)

    def send(self, message: Message) -> None:
        self._outbox.put(as_line(message))

    def ticket(self) -> tuple[int, asyncio.Future[str]]:
        """A number for a question, and its answer: a refusal, or nothing."""
        number = next(self._tickets)
        self._answers[number] = asyncio.get_running_loop().create_future()
        return number, self._answers[number]

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _play(self, name: str) -> None:
        stopped = await self._jobs[name].play()
        del self._jobs[name]
        self.send(stopped)

    async def _check(self, order: Check) -> None:
        if order.home:
            os.chdir(order.home)
        problems = await asyncio.gather(*(_problem_with(*player, StudyGate(self.surveys)) for player in order.players))
        gc.freeze()  # The SDKs are most of what a collection would walk through, also at the exit.
        self.send(Checked(list(dict.fromkeys(filter(None, problems)))))


async def _problem_with(name: str, typed: str, options: SeatOptions, gate: StudyGate) -> str:
    try:
        if is_command(typed):
            find_program(words_of(typed)[0])
        elif is_model(typed):
            client = Client(Address.parse(typed), options, name, Budget(0), lambda entry: None, gate)
            try:
                await client.check()
            finally:
                await client.close()
    except LongGameError as problem:
        return str(problem)
    except Exception as bug:
        return f"The check of {name} failed: {bug!r}"
    return ""


def serve() -> None:
    """Work until standard input ends. The matches have a thread of their own, so that a signal lands outside them."""
    if sys.stdin.isatty():
        raise BadInput("This command is for `longgame study` to start.")
    outbox: SimpleQueue[bytes | None] = SimpleQueue()
    writing = threading.Thread(target=write_lines, args=(outbox, _take_standard_output()), daemon=True)
    writing.start()
    _allow_many_files()
    worker, loop = Worker(outbox), asyncio.new_event_loop()
    playing = threading.Thread(target=loop.run_until_complete, args=(worker.run(),))
    playing.start()
    try:
        with suppress(KeyboardInterrupt, msgspec.DecodeError):  # A coordinator that is killed can leave half a line.
            for line in sys.stdin.buffer:
                loop.call_soon_threadsafe(worker.obey, ORDERS.decode(line))
    finally:
        loop.call_soon_threadsafe(worker.leave)
        playing.join()
        outbox.put(None)
        writing.join(5)


def _take_standard_output() -> BinaryIO:
    """From here on, whatever a game or a library prints goes to standard error."""
    line = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return line


def _allow_many_files() -> None:
    """Each match holds two files and a connection for each model, and some systems allow only 256 by default."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(10_240, hard if hard > 0 else 10_240)), hard))
