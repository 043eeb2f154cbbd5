"""Whether a study finds the effect that its dry run calls detectable: `python -m benchmarks.study_power [--blocks N]`.

For each design, the dry run estimates the spread in its own way and names an effect. The real differences of many other
seed blocks are then moved so that their mean is that effect, and studies are drawn from them and given the report's
test. The goal is a power from 70% to 90%. Where bots stand in for a model the dry run is cautious, so there it is 70%
or more. The differences are still those of bots, which play the model's seats.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.study_rotation import FIELD, lead
from longgame.study import dry_run
from longgame.study.design.schedule import seat_block
from longgame.study.statistics.paired import paired_effect

SEEDS, TRIALS = 20, 1000
DESIGNS = {
    "Heads-up": ("hawk", "rotation", 2),
    "At one table of five": ("liar", "rotation", 5),
    "Each against a field of four": ("dove", "field", 5),
}


def difference(style, schedule, seats, seed):
    """In one block, the mean score of `bot` less that of the style."""
    roles = [str(seat) for seat in range(seats)]
    tables = [
        [match.subjects.get(role, FIELD) for role in roles] for match in seat_block(schedule, roles, roles, 2, 1, seed)
    ]
    return sum(lead(["", style, ""], table, seed)[0] for table in tables) / seats


def power(differences, effect, random):
    studies = random.choice(differences - differences.mean() + effect, (TRIALS, SEEDS))
    return np.mean([found.p <= 0.05 and found.mean > 0 for found in map(paired_effect, studies)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blocks", type=int, default=400)
    blocks, random, met = parser.parse_args().blocks, np.random.default_rng(1), True
    for name, (style, schedule, seats) in DESIGNS.items():
        differences = np.array([difference(style, schedule, seats, seed) for seed in range(blocks)])
        lines = f'schedule = "{schedule}"\nsettings.nations = {seats}'
        for player, most in [("bot", 0.9), ("any@http://localhost:1/v1", 1)]:
            with TemporaryDirectory() as scratch:
                file = Path(scratch, "study.toml")
                players = f'players = {{first = "{player}", second = "bot:{style}"}}'
                file.write_text(f'game = "brink"\nseed = 1\nseeds = {SEEDS}\n{players}\n{lines}')
                named = dry_run(file, Path(scratch, "out")).detectable
            found = power(differences, named.effect, random)
            met &= 0.7 <= found <= most
            spreads = f"spread {named.spread:.1f} for a real {differences.std(ddof=1):.1f}"
            print(f"{name}, bot:{style}, by {named.basis}: {spreads}, power {found:.0%}", flush=True)
    sys.exit(not met)


if __name__ == "__main__":
    main()
