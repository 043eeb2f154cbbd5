"""Runs a match to its end or a pause from ordinary, blocking code."""

import asyncio
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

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
    interrupted = False
    with closing(asyncio.Runner(loop_factory=asyncio.new_event_loop)) as events, ThreadPoolExecutor(1) as thread:
        loop = thread.submit(events.get_loop).result()
        played = thread.submit(events.run, runner.run(open_record))
        closed = thread.submit(events.close)
        while not closed.done():
            try:
                # Windows delivers Ctrl-C only between waits.
                wait([closed], timeout=0.2)
            except KeyboardInterrupt:
                interrupted = True
                if not played.done():
                    loop.call_soon_threadsafe(runner.interrupt)
    played.result()
    match = runner.table.match
    if interrupted:
        raise Interrupted(match if match.outcome else None)
    return match
