"""Runs a match to its end or a pause from ordinary, blocking code."""

import asyncio
from concurrent.futures import Future
from contextlib import suppress

from longgame.core.interrupts import wait_through_interrupts
from longgame.match.runner import OpenRecord, Runner
from longgame.match.summary import Match


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, raised again once the match is safely paused. `match` is None if it had no record yet."""

    def __init__(self, match: Match | None) -> None:
        self.match = match


def drive(runner: Runner, open_record: OpenRecord) -> Match:
    """The match runs in a thread of its own, so Ctrl-C lands here and never in the middle of a move.

    It also lets a notebook, whose own event loop is running, play a match.
    """
    started: Future[asyncio.AbstractEventLoop] = Future()

    def play() -> None:
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as events:
            started.set_result(events.get_loop())
            events.run(runner.run(open_record))

    def interrupt() -> None:
        with suppress(RuntimeError):  # The match has just stopped by itself, and closed its loop.
            started.result().call_soon_threadsafe(runner.interrupt)

    interrupted = wait_through_interrupts(play, interrupt)
    match = runner.table.match
    if interrupted:
        raise Interrupted(match if match.outcome else None)
    return match
