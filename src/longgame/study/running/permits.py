"""Decides when each request of a study may leave: by the budget, the order of the blocks, and its server's pace."""

import math
from bisect import insort
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from longgame.study.design.outline import Limit
from longgame.study.plan import Fixture
from longgame.study.running.messages import Ask, Done, Go
from longgame.study.running.pace import Pace
from longgame.study.running.purse import RUNAWAY, Purse

OUT_OF_MONEY = "The study's budget cannot pay for another request."
RAN_AWAY = (
    f"It has cost over {RUNAWAY} times what such a match should, and more than its share of the budget. "
    "Another run gives it a new share, and match_budget sets a cap in place of that."
)


@dataclass
class _Request:
    fixture: Fixture
    ask: Ask
    left_at: float = 0.0


class Permits:
    """Earlier blocks go first."""

    def __init__(self, purse: Purse, limits: Mapping[str, Limit], notice: Callable[[str], None]) -> None:
        self._purse = purse
        self._paces = {server: Pace(limit) for server, limit in limits.items()}
        self._notice = notice
        self._waiting: list[_Request] = []
        self._in_flight: dict[tuple[str, int], _Request] = {}
        self.last_block = math.inf
        """The block in which the money ran out. What is left of it goes to none after that."""
        self.next_look = math.inf
        """When a request that waits for its server's pace may leave."""
        self.held: dict[str, str] = {}
        """What each match with a request that waits is waiting for."""

    @property
    def is_asked(self) -> bool:
        return bool(self._waiting or self.held)

    def ask(self, fixture: Fixture, ask: Ask) -> None:
        insort(self._waiting, _Request(fixture, ask), key=lambda request: request.fixture.block)

    def done(self, done: Done, now: float) -> None:
        if request := self._in_flight.pop((done.match, done.ticket), None):
            self._end(request, done.tokens, done.wait, now)
            if done.wait is not None:
                self._notice(f"{request.ask.server} has too many requests, so all matches slow down for it.")
        else:
            self._waiting = [r for r in self._waiting if (r.ask.match, r.ask.ticket) != (done.match, done.ticket)]

    def forget(self, match: str, now: float) -> None:
        """The match has stopped, and its record says what it spent."""
        self._waiting = [request for request in self._waiting if request.ask.match != match]
        for key in [key for key in self._in_flight if key[0] == match]:
            request = self._in_flight.pop(key)
            self._end(request, request.ask.tokens, None, now)

    def answers(self, reach: float, now: float) -> Iterator[tuple[str, Go]]:
        """Each request that can be answered now, by its match. Blocks after `reach` wait to see what is left."""
        purse, waiting, self._waiting = self._purse, self._waiting, []
        self.next_look, self.held, short = math.inf, {}, False
        for request in waiting:
            ask, block = request.ask, request.fixture.block
            pace = self._paces.get(ask.server) or self._paces.setdefault(ask.server, Pace(Limit()))
            if ask.amount and purse.has_run_away(request.fixture):
                yield ask.match, Go(ask.ticket, RAN_AWAY)
            elif block > self.last_block or (block <= reach and not purse.could_ever_pay(ask.amount)):
                self.last_block = min(self.last_block, block)
                yield ask.match, Go(ask.ticket, OUT_OF_MONEY)
            elif ask.amount and (short := short or block > reach or not purse.can_pay(ask.amount)):
                self._hold(request, "the budget")
            elif pace.opens_at > now:
                self.next_look = min(self.next_look, pace.opens_at)
                self._hold(request, "a rate limit")
            else:
                purse.hold(ask.amount)
                pace.start(ask.tokens, now)
                request.left_at = now
                self._in_flight[ask.match, ask.ticket] = request
                yield ask.match, Go(ask.ticket)

    def _hold(self, request: _Request, why: str) -> None:
        self._waiting.append(request)
        self.held[request.ask.match] = why

    def _end(self, request: _Request, tokens: int, wait: float | None, now: float) -> None:
        self._purse.release(request.ask.amount)
        self._paces[request.ask.server].end(tokens - request.ask.tokens, wait, request.left_at, now)
