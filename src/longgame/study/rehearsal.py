"""Bots play a study's schedule in memory for a few seconds, to show how long it takes and how much luck is in it."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count
from statistics import fmean, stdev

from longgame.core.game import Standing
from longgame.core.streams import stream
from longgame.match.referee import open_game
from longgame.record.players import is_bot
from longgame.study.design.design import Design
from longgame.study.design.schedule import block_seed
from longgame.study.design.stage import Billing

CPU_SECONDS = 4.0
_MOST_BLOCKS = 200
_FEWEST_VALUES = 10


class Rehearsal:
    """Plain `bot` stands in for any other player. The seeds are not the study's, so it gives no result away."""

    def __init__(self, design: Design) -> None:
        self._design = design
        self._blocks: list[list[tuple[Billing, list[Standing]]]] = []
        self._seconds: defaultdict[str, float] = defaultdict(float)
        self._played: defaultdict[str, float] = defaultdict(float)
        self._matches: list[tuple[Billing, list[Standing]]] = []

        by_block = defaultdict(list)
        for billing in design.billings.values():
            by_block[billing.fixture.block].append(billing)
        deadline = time.process_time() + CPU_SECONDS
        for number in count():
            block = by_block[number % len(by_block) + 1]
            played = [(billing, self._play(billing, block_seed(0, -1 - number), deadline)) for billing in block]
            self._matches += [match for match in played if match[1]]
            if not all(standings for _, standings in played):
                break
            self._blocks.append(played)
            if len(self._blocks) == _MOST_BLOCKS:
                break
        for venue, billing in {billing.fixture.venue: billing for billing in by_block[1]}.items():
            if not self._played[venue]:
                self._play(billing, 0, time.process_time() + CPU_SECONDS / 4)

    def seconds_of(self, billing: Billing) -> float:
        """The CPU time of a match. Where none was played to its end this is low, since late turns take longer."""
        venue = billing.fixture.venue
        return self._seconds[venue] / (self._played[venue] or 1)

    def spread_between(self, first: str, second: str, are_arms: bool) -> float | None:
        """The standard deviation over blocks of the difference between two arms, or two players."""
        differences = []
        for block in self._blocks:
            sides = defaultdict(list)
            for billing, role, value in self._values(block):
                sides[billing.fixture.arm if are_arms else billing.fixture.seats[role]].append(value)
            if sides[first] and sides[second]:
                differences.append(fmean(sides[first]) - fmean(sides[second]))
        return _deviation(differences)

    def spread_of_a_match(self) -> float | None:
        enough = len(self._matches) >= _FEWEST_VALUES
        return _deviation([value for _, _, value in self._values(self._matches)]) if enough else None

    def _values(self, matches: list[tuple[Billing, list[Standing]]]) -> Iterator[tuple[Billing, str, float]]:
        measure = self._design.plan.primary.measure
        for billing, standings in matches:
            winners = sum(standing.rank == 1 for standing in standings)
            for standing in standings:
                outcomes = {"score": standing.score, "rank": standing.rank, "win": (standing.rank == 1) / winners}
                if standing.role in billing.fixture.subjects and measure in outcomes:
                    yield billing, standing.role, outcomes[measure]

    def _play(self, billing: Billing, seed: int, deadline: float) -> list[Standing]:
        """Nothing if time runs out first, or if it would take another program."""
        if (began := time.process_time()) >= deadline or billing.stage.game.external:
            return []
        stage, venue = billing.stage, billing.fixture.venue
        deal, snapshot = (stage.game.seed, stage.origin.snapshot) if stage.origin else (seed, None)
        game = open_game(stage.rulebook, stage.settings, deal, snapshot)
        styles = {role: cast.typed.partition(":")[2] * is_bot(cast.typed) for role, cast in billing.casts.items()}
        decisions: Counter[str] = Counter()
        from_there = game.progress
        while (pending := game.pending()) and time.process_time() < deadline:
            for role in pending:
                for call in stage.rulebook.bots[styles[role]](game.view(role), stream(seed, role, decisions[role])):
                    game.call(role, call)
            decisions.update(pending)
            game.take_events()
        self._seconds[venue] += time.process_time() - began
        self._played[venue] += (game.progress - from_there) / (1 - from_there) if game.pending() else 1
        return [] if game.pending() else game.standings()


def _deviation(values: list[float]) -> float | None:
    spread = stdev(values) if len(values) >= _FEWEST_VALUES else 0
    return spread if spread > 1e-9 else None
