"""The matches that a run has yet to play, and which of them the budget allows to start."""

import math
from collections import deque
from collections.abc import Collection, Iterable

from longgame.study.design.stage import Billing
from longgame.study.plan import Fixture
from longgame.study.running.purse import MARGIN, Purse


class Agenda:
    """A block is open until each of its matches has stopped for the last time in this run.

    A match that stopped unfinished keeps its claim on the money, or one arm's outage would leave it all to the other.
    """

    def __init__(self, billings: Iterable[Billing], begun: Collection[int], purse: Purse) -> None:
        self.queue = deque(billings)
        self._purse = purse
        self._begun = set(begun)
        self._open: dict[int, dict[str, Fixture]] = {}
        for billing in self.queue:
            self._open.setdefault(billing.fixture.block, {})[billing.fixture.id] = billing.fixture
        self._latest = 0
        self._unfinished: list[Fixture] = []

    @property
    def owed(self) -> float:
        """What a later run will need for the matches that this one has given up."""
        return self._purse.need(self._unfinished)

    def reach(self) -> float:
        """The last block that may spend: the first open one, and those after it that the money should finish too."""
        need, reach = self.owed, math.inf
        for block, fixtures in self._open.items():
            need += self._purse.need(fixtures.values())
            if reach < math.inf and not self._purse.covers(need * MARGIN):
                break
            reach = block
            if block > self._latest:
                break
        return reach

    def next(self) -> Billing | None:
        """The match to start next, unless that would open a block which the money might leave half played."""
        if not self.queue:
            return None
        block = self.queue[0].fixture.block
        if block != next(iter(self._open)):
            may_start = block <= self.reach()
        else:
            # Until something is spent there is only the estimate to go by, and it may be too high.
            is_untried = not (self._purse.spent or self._unfinished)
            may_start = block in self._begun or is_untried or self._purse.covers(self.owed + self.need_of_next())
        return self.queue[0] if may_start else None

    def need_of_next(self) -> float:
        return self._purse.need(self._open[self.queue[0].fixture.block].values())

    def take(self) -> None:
        block = self.queue.popleft().fixture.block
        self._begun.add(block)
        self._latest = max(self._latest, block)

    def put_back(self, billing: Billing) -> None:
        block = billing.fixture.block
        place = next((n for n, other in enumerate(self.queue) if other.fixture.block >= block), len(self.queue))
        self.queue.insert(place, billing)

    def strike(self, fixture: Fixture) -> None:
        del self._open[fixture.block][fixture.id]
        if not self._open[fixture.block]:
            del self._open[fixture.block]

    def give_up(self, fixture: Fixture) -> None:
        self.strike(fixture)
        self._unfinished.append(fixture)
        if self._purse.has_run_away(fixture):
            self._purse.disregard(fixture)

    def cancel(self) -> None:
        while self.queue:
            self.strike(self.queue.pop().fixture)
