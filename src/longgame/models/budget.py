"""The spending cap. A request sets aside the most it could cost before it leaves, so the cap is never passed."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Callable

from longgame.core.errors import BadInput, Paused
from longgame.record.base import Entry
from longgame.record.requests import Answered, Failed, Sent

TOKENS_PER_USD = 400_000
"""How many tokens count as one USD of the cap where a model's price is unknown."""

_ROUNDING = 1e-9


class Budget:
    """`spent` is what counts against `cap`, both in USD.

    `unconfirmed` is the part of `spent` that stands for requests whose replies were lost to a crash, a time-out or a
    dropped connection. Each may have been billed, so it counts at the most that it could have cost.
    """

    def __init__(self, cap: float) -> None:
        if not cap >= 0:
            raise BadInput("The budget must be a number of US dollars, zero or more.")
        self.cap = cap
        self.spent = 0.0
        self.unconfirmed = 0.0
        self.ran_out = False
        self._counts_tokens = False
        self._unsettled: defaultdict[str, list[float]] = defaultdict(list)
        self._reserved: list[float] = []
        self._waiting: list[asyncio.Event] = []

    # From a record

    def observe(self, entry: Entry) -> None:
        """Take in a recorded entry. An outcome settles its role's latest request: an earlier one died in a crash."""
        if isinstance(entry, Sent):
            self._unsettled[entry.role].append(entry.reserved)
        elif isinstance(entry, Answered | Failed):
            del self._unsettled[entry.role][-1:]
            self._charge(entry)

    def close_books(self) -> None:
        """Count each observed request that was never settled as spent."""
        lost = sum(map(sum, self._unsettled.values()))
        self._unsettled.clear()
        self.spent += lost
        self.unconfirmed += lost

    # While requests are made

    async def reserve(self, amount: float, role: str, priced: bool, on_wait: Callable[[str], None]) -> None:
        """Set an amount aside, waiting if only other reservations are in the way. Raises `Paused` if it cannot fit."""
        told = False
        while self.spent + amount <= self.cap + _ROUNDING:
            if self.spent + math.fsum(self._reserved) + amount <= self.cap + _ROUNDING:
                self._reserved.append(amount)
                return
            if not told:
                on_wait(
                    f"{role} waits for other replies, since the budget could not pay for all of them at their longest."
                )
                told = True
            settled = asyncio.Event()
            self._waiting.append(settled)
            await settled.wait()
        self.ran_out = True
        raise Paused(self._why_paused(amount, role, priced))

    def settle(self, reserved: float, outcome: Answered | Failed | None) -> None:
        """Replace a reservation by the charge of its outcome. With no outcome, the request never left."""
        self._reserved.remove(reserved)
        if outcome:
            self._charge(outcome)
        while self._waiting:
            self._waiting.pop(0).set()

    def _charge(self, outcome: Answered | Failed) -> None:
        self.spent += outcome.charge
        if isinstance(outcome, Failed):
            self.unconfirmed += outcome.charge
        elif outcome.cost is None:
            self._counts_tokens = True

    def _why_paused(self, amount: float, role: str, priced: bool) -> str:
        lost = (
            f" ({_usd(self.unconfirmed)} of it for lost replies that may have been billed)" if self.unconfirmed else ""
        )
        reason = (
            f"The budget is too small to go on: {_usd(self.spent)} of {_usd(self.cap)} is spent{lost}, and the next "
            f"request of {role} could cost up to {_usd(amount)}. Resume with a larger --budget."
        )
        if priced and not self._counts_tokens:
            return reason
        return (
            f"{reason} Where a model's price is unknown, {TOKENS_PER_USD:,} tokens count as 1 USD; the option price "
            "gives the real one (--set ROLE.price=IN/OUT in USD per million tokens, or 0 if it is free)."
        )


def _usd(amount: float) -> str:
    return f"{amount:.4f} USD" if 0 < amount < 0.1 else f"{amount:.2f} USD"
