"""Finds good orders by adjudicating drafts against guesses at the rivals' orders."""

from collections.abc import Collection, Iterator
from random import Random

from longgame.games.diplomacy.bots.bonds import Bonds, Plan
from longgame.games.diplomacy.bots.draft import Drafter
from longgame.games.diplomacy.bots.forecast import Expectation, guesses
from longgame.games.diplomacy.bots.outlook import Outlook
from longgame.games.diplomacy.engine.movement import Battle
from longgame.games.diplomacy.engine.orders import Convoy, SupportHold, SupportMove
from longgame.games.diplomacy.engine.units import REACH

_FRESH_DRAFTS = 5
_TRIES_PER_UNIT = 10
_REDRAFTED_SHARE = 0.45
_FAIR_HEARING = 3
"""A plan that is behind after this many guesses is dropped."""


class Search:
    """Its guesses are drawn once, so the values that one search gives can be compared."""

    def __init__(self, outlook: Outlook, expectations: Collection[Expectation], random: Random) -> None:
        self.outlook = outlook
        self.random = random
        self._guesses = guesses(outlook, expectations, random)

    def value(self, plan: Plan) -> int:
        """The plan's mean score over the guesses."""
        return sum(self._scores(plan)) // len(self._guesses)

    def best(self, bonds: Bonds, tries_per_unit: int = _TRIES_PER_UNIT) -> Plan:
        """The best of a few drafts, improved by drafting one neighbourhood after another anew."""
        drafter = Drafter(self.outlook, bonds.closed)
        plan = max((drafter.draft(bonds.orders, self.random) for _ in range(_FRESH_DRAFTS)), key=self.value)
        return self._improve(plan, drafter, bonds, list(plan) * tries_per_unit)

    def amend(self, plan: Plan, bonds: Bonds, tries_per_unit: int = 4) -> Plan:
        """The plan changed just where the bonds forbid it, so that its value shows what they cost."""
        upset = [province for province, order in plan.items() if not bonds.allow(order)]
        drafter = Drafter(self.outlook, bonds.closed)
        amended = drafter.draft(_without(plan, upset) | bonds.orders, self.random)
        return self._improve(amended, drafter, bonds, upset * tries_per_unit)

    def _improve(self, plan: Plan, drafter: Drafter, bonds: Bonds, focuses: list[str]) -> Plan:
        scores = list(self._scores(plan))
        tried = {frozenset(plan.values())}
        for focus in focuses:
            rival = drafter.draft(_without(plan, self._around(focus)) | bonds.orders, self.random)
            if (orders := frozenset(rival.values())) not in tried:
                tried.add(orders)
                if better := self._outscores(rival, scores):
                    plan, scores = rival, better
        return plan

    def _around(self, focus: str) -> list[str]:
        """The unit in this province, and some of those that could work with it."""
        units = self.outlook.units
        reach = REACH[units[focus]] | {focus}
        return [
            province
            for province, unit in units.items()
            if province == focus or (not reach.isdisjoint(REACH[unit]) and self.random.random() < _REDRAFTED_SHARE)
        ]

    def _outscores(self, plan: Plan, record: list[int]) -> list[int] | None:
        """The plan's scores, if they beat the record."""
        scores: list[int] = []
        lead = 0
        for score, to_beat in zip(self._scores(plan), record, strict=True):
            scores.append(score)
            lead += score - to_beat
            if lead < 0 and len(scores) >= _FAIR_HEARING:
                return None
        return scores if lead > 0 else None

    def _scores(self, plan: Plan) -> Iterator[int]:
        for guess in self._guesses:
            yield self.outlook.score(Battle(self.outlook.occupiers, [*guess, *plan.values()]))


def _without(plan: Plan, provinces: Collection[str]) -> Plan:
    """The plan less these units' orders, and less those that make no sense without them."""
    passengers = [order.aided.province for at, order in plan.items() if at in provinces and type(order) is Convoy]
    freed = {*provinces, *passengers}
    return {
        province: order
        for province, order in plan.items()
        if province not in freed
        and not (isinstance(order, SupportHold | SupportMove | Convoy) and order.aided.province in freed)
    }
