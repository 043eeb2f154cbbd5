"""Does long work in a thread of its own, so that Ctrl-C lands outside it."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any


def wait_through_interrupts(work: Callable[[], None], interrupt: Callable[[], None]) -> bool:
    """Do the work in another thread, and call `interrupt` at each Ctrl-C. Returns whether there was one."""
    interrupted = False
    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(work)
        while not working.done():
            try:
                # Windows delivers Ctrl-C only between waits.
                wait([working], timeout=0.2)
            except KeyboardInterrupt:
                interrupted = True
                interrupt()
    working.result()
    return interrupted


def run_until_interrupted(work: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C cancels the work, and is raised again once that has cleaned up. A notebook's own loop is left alone."""
    loop = asyncio.new_event_loop()
    task = loop.create_task(work)

    def finish() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(asyncio.wait([task]))

    def interrupt() -> None:
        with suppress(RuntimeError):  # The work has just ended, and its loop is closed.
            loop.call_soon_threadsafe(task.cancel)

    if wait_through_interrupts(finish, interrupt):
        # A terminal's Ctrl-C reaches the work's child processes too, and their ending is then no news.
        raise KeyboardInterrupt from (None if task.cancelled() else task.exception())
    task.result()
