"""The pace of requests to one provider or server, shared by every match of a study."""

import math

from longgame.models.patience import OUTAGE
from longgame.study.design.outline import Limit

_FIRST_REST = 1.0
_LONGEST_REST = 30.0


class Pace:
    """Spaces requests evenly, since providers enforce a minute's limit over shorter spans. Times are in seconds.

    With or without limits, a server that says it has too many requests is given a rest and half as many at once, and
    then one more for each round of replies.
    """

    def __init__(self, limit: Limit) -> None:
        self._limit = limit
        self._most = self._window = limit.requests_at_once or math.inf
        self._in_flight = 0
        self._next_request = self._next_token = self._rest_ends = self._halved_at = -math.inf
        self._rest = _FIRST_REST

    @property
    def opens_at(self) -> float:
        """When the next request may leave. Infinite while that waits for a reply."""
        if self._in_flight + 1 > self._window:
            return math.inf
        return max(self._next_request, self._next_token, self._rest_ends)

    def start(self, tokens: int, now: float) -> None:
        self._in_flight += 1
        self._next_request = now + 60 / self._limit.requests_per_minute
        self._count(tokens, now)

    def end(self, more_tokens: int, wait: float | None, started: float, now: float) -> None:
        """`more_tokens` corrects the estimate that `start` was given. `wait` is None unless there were too many."""
        if wait is None:
            self._window = min(self._most, self._window + 1 / self._window)
            self._rest = _FIRST_REST
        else:
            # A match that is asked for more than an outage pauses, and so should the next, without waiting first.
            self._rest_ends = max(self._rest_ends, now + (wait if 0 < wait <= OUTAGE else self._rest))
            if started > self._halved_at:  # The refusals of one burst count once.
                self._window, self._halved_at = max(1, self._in_flight / 2), now
                self._rest = min(_LONGEST_REST, 2 * self._rest)
        self._in_flight -= 1
        self._count(more_tokens, now)

    def _count(self, tokens: int, now: float) -> None:
        self._next_token = max(self._next_token, now) + 60 * tokens / self._limit.tokens_per_minute
