"""A study's total budget, and how far into its blocks that will reach."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence

from longgame.study.design.design import Design
from longgame.study.folder import Study
from longgame.study.plan import Fixture

MARGIN = 1.25
"""Blocks are played side by side only if the money would pay for this many times what they are expected to cost."""

SHARES = 3
RUNAWAY = 5
"""A match is paused once it has spent both `SHARES` shares of the budget and this many times the usual cost."""

_DOUBT = 4
"""How many times too low an estimate may be, while no other match of the kind has shown the real cost."""

_ESTIMATE_WEIGHT = 0.1
"""The estimate counts as much as this part of a match that was really played."""

_ROUNDING = 1e-9


def _kind(fixture: Fixture) -> Hashable:
    return fixture.venue, fixture.arm, tuple(sorted(fixture.seats.values()))


class Purse:
    """All in USD. A request sets aside the most that it could cost, so `spent` never passes `total`."""

    def __init__(self, total: float, estimates: Mapping[str, float], spent: float = 0.0) -> None:
        self.total = total
        self.spent = spent
        self._estimates = estimates
        self._held: list[float] = []
        self._spent_by: dict[str, float] = {}
        self._evidence: dict[str, tuple[float, float]] = {}
        self._shares: dict[str, float] = {}
        self._largest_request = 0.0
        self._overrun: defaultdict[Hashable, list[float]] = defaultdict(lambda: [0.0, 0.0])
        """What the matches of a kind, and under None all matches, have spent and were estimated to by now."""

    @classmethod
    def of(cls, study: Study, design: Design, total: float) -> "Purse":
        """As the study's journal leaves it. What went on matches that have left the plan is spent all the same."""
        known = [(design.billings[name], entry) for name, entry in study.settled.items() if name in design.billings]
        elsewhere = study.spent - math.fsum(entry.charged for _, entry in known)
        purse = cls(total, {name: billing.estimate for name, billing in design.billings.items()}, elsewhere)
        for billing, entry in known:
            purse.note(billing.fixture, entry.charged, 1 if entry.status == "finished" else None)
        return purse

    def spent_by(self, fixture: Fixture) -> float:
        return self._spent_by.get(fixture.id, 0.0)

    def note(self, fixture: Fixture, spent: float, progress: float | None = None) -> None:
        """What a match has spent in all, and how much of it is played if that is known."""
        self.spent += spent - self.spent_by(fixture)
        self._spent_by[fixture.id] = spent
        if progress is not None:
            self._weigh(fixture, spent, progress)

    def _weigh(self, fixture: Fixture, spent: float, progress: float) -> None:
        spent_before, before = self._evidence.get(fixture.id, (0.0, 0.0))
        self._evidence[fixture.id] = spent, progress
        for kind in (_kind(fixture), None):
            self._overrun[kind][0] += spent - spent_before
            self._overrun[kind][1] += (progress - before) * self._estimates[fixture.id]

    # One request

    def could_ever_pay(self, amount: float) -> bool:
        return not amount or self.spent + amount <= self.total + _ROUNDING

    def can_pay(self, amount: float) -> bool:
        return not amount or self.could_ever_pay(math.fsum(self._held) + amount)

    def hold(self, amount: float) -> None:
        self._held.append(amount)
        self._largest_request = max(self._largest_request, amount)

    def release(self, amount: float) -> None:
        self._held.remove(amount)

    # One match

    def share_out(self, fixtures: Sequence[Fixture]) -> None:
        """Give each of the matches that are still to play its part of what is left, by their estimates."""
        estimates = {fixture.id: estimate for fixture in fixtures if (estimate := self._estimates[fixture.id])}
        each = SHARES * self.left / (math.fsum(estimates.values()) or 1)
        self._shares = {name: self._spent_by.get(name, 0) + each * estimate for name, estimate in estimates.items()}

    def has_run_away(self, fixture: Fixture) -> bool:
        """Its share alone would stop every match of a study whose budget pays for only a few blocks."""
        if self.spent_by(fixture) <= self._shares.get(fixture.id, math.inf):
            return False
        overrun = self._overrun_of_peers(fixture)
        usual = self._estimates[fixture.id] * (_DOUBT if overrun is None else max(1, overrun))
        return self.spent_by(fixture) > RUNAWAY * usual

    def disregard(self, fixture: Fixture) -> None:
        """A match that ran away is no guide to what others will cost, unless it is the only one."""
        if self._overrun_of_peers(fixture) is not None:
            self._weigh(fixture, 0, 0)

    def _overrun_of_peers(self, fixture: Fixture) -> float | None:
        """How many times their estimates the other matches of its kind have cost."""
        own_spent, own_progress = self._evidence.get(fixture.id, (0, 0))
        spent, estimated = self._overrun[_kind(fixture)]
        estimated -= own_progress * self._estimates[fixture.id]
        return (spent - own_spent) / estimated if estimated > _ROUNDING else None

    # Whole blocks

    @property
    def left(self) -> float:
        return max(0.0, self.total - self.spent)

    def covers(self, need: float) -> bool:
        """A match's last request, too, must find room for its longest reply."""
        return not need or need + self._largest_request <= self.left

    def need(self, fixtures: Iterable[Fixture]) -> float:
        """What it should still cost to finish these: their estimates, corrected by what such matches really cost."""
        estimated: defaultdict[Hashable, float] = defaultdict(float)
        one_match: dict[Hashable, float] = {}
        for fixture in fixtures:
            if estimate := self._estimates[fixture.id]:
                kind = _kind(fixture)
                estimated[kind] += estimate * (1 - self._evidence.get(fixture.id, (0, 0))[1])
                one_match[kind] = estimate
        return sum(
            amount * self._correction(kind, one_match[kind], self._correction(None, one_match[kind], 1.0))
            for kind, amount in estimated.items()
        )

    def _correction(self, kind: Hashable, one_match: float, otherwise: float) -> float:
        spent, estimated = self._overrun[kind]
        weight = _ESTIMATE_WEIGHT * one_match
        return (spent + otherwise * weight) / (estimated + weight)
