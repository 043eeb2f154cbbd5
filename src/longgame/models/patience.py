"""How long to wait out passing faults before a match pauses."""

from asyncio import sleep
from collections.abc import Callable
from random import Random

from longgame.core.errors import Paused
from longgame.models.faults import Fault

OUTAGE = 300.0
"""Seconds of failing, after which the outage counts as lasting."""

LOST_REPLIES = 5
"""Failures of one request that may each have been billed, after which no more is risked."""

_FIRST_WAIT = 0.5
_LONGEST_WAIT = 60.0
_WORTH_TELLING = 2.0

_jitter = Random()


class Patience:
    """Paces the attempts of one request. `who` names the seat and its model."""

    def __init__(self, who: str, on_wait: Callable[[str], None]) -> None:
        self._who = who
        self._on_wait = on_wait
        self._failures = 0
        self._lost = 0
        self._seconds = 0.0

    async def wait_out(self, fault: Fault) -> None:
        """Wait before the next attempt, or raise `Paused` if there should be none."""
        self._failures += 1
        self._lost += fault.exchange.may_be_billed
        self._seconds += fault.exchange.seconds
        asked = fault.retry_after
        if asked > OUTAGE:
            raise Paused(f"{self._who} is asked to wait {asked / 60:.0f} minutes ({fault.cause}).")
        # One time-out can take longer than a whole outage, and still deserves a second attempt.
        if self._lost >= LOST_REPLIES or (self._seconds >= OUTAGE and self._failures > 1):
            raise Paused(f"{self._who} got no reply in {self._failures} attempts ({fault.cause}).")

        back_off = min(_LONGEST_WAIT, _FIRST_WAIT * 2 ** (self._failures - 1))
        wait = max(back_off * _jitter.uniform(0.5, 1), asked * _jitter.uniform(1, 1.1))
        if wait + fault.exchange.seconds >= _WORTH_TELLING or self._failures == 1:
            self._on_wait(f"{self._who} tries again in {max(1, round(wait))} s ({fault.cause}).")
        self._seconds += wait
        await sleep(wait)
