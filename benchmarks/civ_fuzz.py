"""Random calls with random arguments, over thousands of turns of Civ. About 5 minutes of CPU.

python -m benchmarks.civ_fuzz [--turns 3000] [--first-seed 1000]

It is the tests' own check, run for longer: no call crashes, a refusal or a query changes nothing, and no query shows
through fog.
"""

import argparse
from collections import Counter
from itertools import count

from tests.games.civ.tools.fuzzing import fuzz

TURNS_A_WORLD = 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=3000)
    parser.add_argument("--first-seed", type=int, default=1000)
    options, total = parser.parse_args(), Counter()
    for seed in count(options.first_seed):
        total += fuzz(seed, TURNS_A_WORLD)
        if total["turns"] >= options.turns:
            break
    print(f"No fault in {seed + 1 - options.first_seed} worlds: {dict(total)}")


if __name__ == "__main__":
    main()
