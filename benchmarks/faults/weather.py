"""The model server's script: it fails at random, and keeps its own books of what it was asked and what it billed."""

import threading
from collections.abc import Callable
from hashlib import sha256
from random import Random
from typing import NamedTuple

from benchmarks.faults.players import Game, reply_to
from longgame.models.line import BODY_LIMIT
from tests.wire import Reply, Request, drop, error, garbage

TIMEOUT = 2
PRICE_IN, PRICE_OUT = 1, 5
"""USD for a million tokens."""

FAULTS: dict[str, Callable[[Random], Reply]] = {
    "stall": lambda _: drop().but(delay=2 * TIMEOUT),
    "dropped connection": lambda _: drop(),
    "half a body": lambda _: garbage(b'{"id": "x", "choi').but(headers={"content-length": 900}),
    "garbage": lambda random: garbage(
        random.choice([random.randbytes(300), b"<html>502</html>", b"[" * 50_000, b"{}"])
    ),
    "oversized body": lambda _: garbage(b" " * (BODY_LIMIT + 1)),
    "429": lambda random: error(429, "Rate limit reached.", random.choice([{}, {"retry-after": "0.3"}])),
    "500": lambda _: error(500, "The server had an error."),
}
FAULT_RATE = 0.3
_OUTPUT_TOKENS = 50
_LONGEST_THOUGHT = 0.05


class Visit(NamedTuple):
    """One request. `cost` is what the server billed for its reply, and None if it met a fault."""

    request: bytes
    outcome: str
    cost: float | None


class Weather:
    """Each reply names its visit's number as its model, which the record keeps and no later request repeats."""

    def __init__(self, game: Game, random: Random, fault_rate: float) -> None:
        self.visits: list[Visit] = []
        self._game, self._random, self._fault_rate = game, random, fault_rate
        self._lock = threading.Lock()

    def __call__(self, request: Request) -> Reply:
        digest, random = sha256(request.raw).digest(), self._random
        with self._lock:
            if random.random() < self._fault_rate:
                name = random.choice(list(FAULTS))
                self.visits.append(Visit(digest, name, None))
                return FAULTS[name](random)
            name, reply = reply_to(request, self._game)
            tokens = len(request.raw) // 4
            self.visits.append(Visit(digest, name, (tokens * PRICE_IN + _OUTPUT_TOKENS * PRICE_OUT) / 1e6))
            return reply.but(
                model=str(len(self.visits) - 1),
                usage=(tokens, 0, _OUTPUT_TOKENS),
                delay=random.uniform(0, _LONGEST_THOUGHT),
            )
