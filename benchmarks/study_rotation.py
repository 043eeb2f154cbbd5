"""Measures what rotation does to the variance of a Brink comparison: python -m benchmarks.study_rotation [--blocks N]

Two bots are compared by the difference of their mean scores, and of their mean ranks, over a block of matches. With
rotation the block has one seed, and each player takes each seat. Without, the same seatings have a seed each, so the
variance is the sum of the seatings' own. The factor is the second variance over the first: how many times as many
matches the same precision would take. Its interval comes from resampling the blocks.

The bots draw on a stream of the seed and their seat, as in a match. It fails if rotation is found to add variance.
"""

import argparse
import sys
from collections.abc import Sequence

import numpy as np

from benchmarks.study_statistics import rotated
from longgame.core.streams import stream
from longgame.games.brink.bots.styles import BOTS
from longgame.games.brink.game import Brink
from longgame.games.brink.settings import BrinkSettings

FIRST, SECOND, FIELD = range(3)
SCHEDULES = {
    "Heads-up": rotated([FIRST, SECOND]),
    "At one table of five": rotated([FIRST, SECOND, FIELD, FIELD, FIELD]),
    "Each against a field of four": rotated([FIRST, *[FIELD] * 4], [SECOND, *[FIELD] * 4]),
}
PAIRS = (("", "hawk"), ("", "dove"), ("", "liar"))


def lead(styles: Sequence[str], table: Sequence[int], seed: int) -> np.ndarray:
    """The first player's score and rank in one match, less the second's."""
    game = Brink(BrinkSettings(nations=len(table)), seed)
    seats, decisions = dict(zip(game.roles, table, strict=True)), dict.fromkeys(game.roles, 0)
    while pending := game.pending():
        for role in pending:
            for call in BOTS[styles[seats[role]]](game.view(role), stream(seed, "bot", role, decisions[role])):
                game.call(role, call)
            decisions[role] += 1
    signs = {FIRST: 1, SECOND: -1, FIELD: 0}
    return sum(signs[seats[s.role]] * np.array([s.score, s.rank]) for s in game.standings())


def factor(leads: np.ndarray) -> np.ndarray:
    """`leads` is by block, seating and measure."""
    return leads.var(axis=0).sum(axis=0) / leads.sum(axis=1).var(axis=0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--blocks", type=int, default=500)
    blocks, random, harmless = parser.parse_args().blocks, np.random.default_rng(1), True
    print(f"{'':50}{'score':>22}{'rank':>22}")
    for name, tables in SCHEDULES.items():
        for pair in PAIRS:
            leads = np.array([[lead([*pair, ""], table, seed) for table in tables] for seed in range(blocks)])
            resampled = [factor(leads[random.integers(blocks, size=blocks)]) for _ in range(1000)]
            lows, highs = np.quantile(resampled, [0.025, 0.975], axis=0)
            cells = [
                f"{f:.2f} ({low:.2f} to {high:.2f})" for f, low, high in zip(factor(leads), lows, highs, strict=True)
            ]
            print(f"{f'{name}, bot and bot:{pair[1]}':50}{cells[0]:>22}{cells[1]:>22}", flush=True)
            harmless &= bool((highs >= 1).all())
    return 0 if harmless else 1


if __name__ == "__main__":
    sys.exit(main())
