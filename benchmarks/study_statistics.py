"""Checks the report's statistics by simulation: python -m benchmarks.study_statistics [--trials N] [--seed N]

Ratings. A seat's performance is its player's strength plus Gumbel noise, under which Bradley-Terry is the true model.
`luck` is the share of the noise's variance, on the normal scale, that a block's matches have in common: by seat, as
with a deal, or by player, as with a map that suits a style. Coverage is that of each player's gap to the first.

Arms. Each block gives one value in each arm. Coverage counts the intervals that are given, and none is given where
every block differs by the same amount. Power is measured at the effect that `detectable_effect` names.

The command fails unless coverage is at least 90%, false calls are at most 6% and power is from 75% to 85%.
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import log_ndtr

from longgame.study.statistics.bradley_terry import ELO
from longgame.study.statistics.ladder import RESAMPLES, Contest, ladders
from longgame.study.statistics.paired import paired_effect
from longgame.study.statistics.power import detectable_effect

COVERAGE, FALSE_CALLS, POWER = 0.90, 0.06, (0.75, 0.85)


class Design(NamedTuple):
    """`tables` are a block's matches, as the player in each seat, and `elo` the players' true ratings."""

    elo: Sequence[float]
    tables: Sequence[Sequence[int]]
    seat_luck: float = 0.0
    player_luck: float = 0.0


def rotated(*lineups: Sequence[int]) -> list[list[int]]:
    return [[*lineup[turn:], *lineup[:turn]] for lineup in lineups for turn in range(len(lineup))]


FIVE = (0, -150, 50, 120, 300)
DESIGNS = {
    "Two players, one match a seed": Design((0, 150), [[0, 1]]),
    "Two players, 400 points apart": Design((0, 400), rotated([0, 1])),
    "Ten copies of one match a seed": Design((0, 150), [[0, 1]] * 10, player_luck=1.0),
    "Five players, one match a seed": Design(FIVE, [range(5)]),
    "Five rotated, lucky seats": Design(FIVE, rotated(range(5)), seat_luck=0.6),
    "Five rotated, seeds that suit a player": Design(FIVE, rotated(range(5)), player_luck=0.6),
    "Two against a field of four": Design((0, 100, 350), rotated([1, 0, 0, 0, 0], [2, 0, 0, 0, 0]), 0.3, 0.3),
    "A chain of three pairs": Design((0, 150, 300, 450), rotated([0, 1], [1, 2], [2, 3]), 0.3),
}


def play(design: Design, blocks: int, random: np.random.Generator) -> Iterator[Contest]:
    tables = np.array(design.tables)
    normal = (
        design.seat_luck**0.5 * random.standard_normal((blocks, 1, tables.shape[1]))
        + design.player_luck**0.5
        * random.standard_normal((blocks, len(design.elo), tables.shape[1]))[:, tables, _copy(tables)]
        + (1 - design.seat_luck - design.player_luck) ** 0.5 * random.standard_normal((blocks, *tables.shape))
    )
    performance = np.array(design.elo)[tables] / ELO - np.log(-log_ndtr(normal))
    ranks = (-performance).argsort().argsort() + 1
    for block in range(blocks):
        for table, places in zip(tables.tolist(), ranks[block].tolist(), strict=True):
            yield Contest(str(block), tuple(map(str, table)), tuple(places))


def _copy(tables: np.ndarray) -> np.ndarray:
    """Numbers the seats that one player holds at a table, so that each has luck of its own."""
    return np.tril(tables[:, :, None] == tables[:, None, :], -1).sum(axis=2)


def rating_coverage(
    design: Design, blocks: int, trials: int, random: np.random.Generator, resamples: int = RESAMPLES
) -> tuple[float, float]:
    """The coverage of the player who is covered least, and the median width of an interval."""
    covered, widths = np.zeros(len(design.elo) - 1), []
    for _ in range(trials):
        [ladder] = ladders(play(design, blocks, random), resamples)
        for player, truth in enumerate(design.elo[1:]):
            gap = ladder.gap(str(player + 1), "0")
            low, high = -np.inf if gap.low is None else gap.low, np.inf if gap.high is None else gap.high
            covered[player] += low <= truth <= high
            widths.append(high - low)
    return covered.min() / trials, float(np.median(widths))


class Measure(NamedTuple):
    """`draw` gives an arm's values at a level, which is their mean."""

    draw: Callable[[np.random.Generator, float, int], np.ndarray]
    control: float
    treatment: float


MEASURES = {
    "A score": Measure(lambda random, level, n: random.normal(level, 1, n), 0, 1),
    "Heavy tails": Measure(lambda random, level, n: level + random.standard_t(3, n), 0, 1),
    "A skewed cost": Measure(lambda random, level, n: random.gamma(2, level / 2, n), 1, 2),
    "A count of rare calls": Measure(lambda random, level, n: random.poisson(level, n), 1, 4),
    "Won or lost": Measure(lambda random, level, n: random.binomial(1, level, n), 0.2, 0.4),
}


def arm_coverage(measure: Measure, blocks: int, trials: int, random: np.random.Generator) -> float:
    truth = measure.treatment - measure.control
    effects = [paired_effect(_differences(measure, measure.treatment, blocks, random)) for _ in range(trials)]
    return float(np.mean([e.low <= truth + 1e-9 and truth - 1e-9 <= e.high for e in effects if e.low is not None]))


def false_calls(measure: Measure, blocks: int, trials: int, random: np.random.Generator) -> float:
    effects = (paired_effect(_differences(measure, measure.control, blocks, random)) for _ in range(trials))
    return sum(effect.p <= 0.05 for effect in effects) / trials


def power(blocks: int, trials: int, random: np.random.Generator) -> float:
    effects = map(paired_effect, random.normal(detectable_effect(blocks), 1, (trials, blocks)))
    return sum(effect.p <= 0.05 and effect.mean > 0 for effect in effects) / trials


def _differences(measure: Measure, level: float, blocks: int, random: np.random.Generator) -> np.ndarray:
    return measure.draw(random, level, blocks) - measure.draw(random, measure.control, blocks)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--trials", type=int, default=400, help="for each rating figure; ten times as many for arms")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    random, trials, met = np.random.default_rng(arguments.seed), arguments.trials, []

    def row(name: str, cells: Sequence[object]) -> None:
        print(f"{name:40}" + "".join(f"{cell!s:>16}" for cell in cells), flush=True)

    row("Ratings: coverage (width), by blocks", sizes := (2, 3, 5, 10, 30))
    for name, design in DESIGNS.items():
        found = [rating_coverage(design, blocks, trials, random) for blocks in sizes]
        met += [coverage >= COVERAGE for coverage, _ in found]
        row(name, [f"{coverage:.1%} ({width:.0f})" for coverage, width in found])

    row("Arms: coverage, false calls, by blocks", sizes := (3, 6, 10, 20, 50))
    for name, measure in MEASURES.items():
        found = [[check(measure, n, 10 * trials, random) for check in (arm_coverage, false_calls)] for n in sizes]
        met += [coverage >= COVERAGE and false <= FALSE_CALLS for coverage, false in found]
        row(name, [f"{coverage:.1%}, {false:.1%}" for coverage, false in found])

    powers = [power(blocks, 10 * trials, random) for blocks in sizes[1:]]
    met += [POWER[0] <= found <= POWER[1] for found in powers]
    row("Power at the detectable effect", ["", *(f"{found:.1%}" for found in powers)])
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
