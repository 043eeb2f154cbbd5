"""Reads standard input from an event loop, in such a way that a blocked read never holds the process open."""

import asyncio
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

ResultT = TypeVar("ResultT")


def in_background(work: Callable[[], ResultT]) -> asyncio.Future[ResultT]:
    """Like `asyncio.to_thread`, but nothing waits for the thread at exit."""
    done: Future[ResultT] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(work())
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(done)


class TooLong(Exception):
    """A line passed the limit and was skipped. Only its two ends are kept."""

    def __init__(self, head: str, tail: str) -> None:
        self.head, self.tail = head, tail


class InputLines:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        # A reader of our own, because Python aborts at exit if a thread is still inside that of `sys.stdin`.
        self._file = open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115

    async def read(self) -> str | None:
        """The next line, or None at the end. Raises `TooLong`."""
        return await in_background(self._read) or None

    def _read(self) -> str:
        head = self._file.readline(self._limit + 1)
        if len(head) <= self._limit or head.endswith("\n"):
            return head
        tail = head
        while not tail.endswith("\n") and (more := self._file.readline(self._limit)):
            tail = tail[-self._limit :] + more
        raise TooLong(head, tail)
