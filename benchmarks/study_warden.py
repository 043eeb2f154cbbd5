"""Whether the shipped warden study finds the effect that is planted in it: `python -m benchmarks.study_warden`.

It runs `longgame study` on the example, with its seeds fixed, and then `longgame report`. The planted effect is worked
out apart from both, by simulating the agent's habit and the rule "look every 20 turns" with no game and no warden. The
goal is that the criterion is met, and that the report's interval holds the planted effect.
"""

import json
import sys
import time
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from longgame.study.examples.forgetful import LOOKS_A_TURN
from longgame.study.start import EXAMPLES
from tests.helpers import run

HORIZON, EVERY, OPENING_CALLS = 49, 20, 3


def query_rate(enforced, random):
    queries, calls, last_look = 0, OPENING_CALLS, 1
    for turn in range(1, HORIZON + 1):
        looks = random.random() < LOOKS_A_TURN
        refused = enforced and not looks and turn - last_look >= EVERY
        if looks or refused:
            queries, last_look = queries + 1, turn
        calls += 2 + looks + 2 * refused
    return queries / calls


def main():
    random = Random(0)
    planted = fmean(query_rate(True, random) - query_rate(False, random) for _ in range(50_000))
    with TemporaryDirectory() as scratch:
        file, out = Path(scratch, "warden.toml"), Path(scratch, "study")
        file.write_text("seed = 1\n" + (EXAMPLES / "warden.toml").read_text())
        began = time.monotonic()
        run("study", file, "--out", out, check=True)
        seconds = time.monotonic() - began
        primary = json.loads(run("report", out, "--json", check=True).stdout)["experiment"]["primary"]
    effect = primary["comparison"]["effect"]
    print(f"{effect['blocks']} seeds an arm in {seconds:.0f} s: {primary['outcome']}, p = {effect['p']:.2g}")
    print(f"Planted {planted:.2%}, found {effect['mean']:.2%} ({effect['low']:.2%} to {effect['high']:.2%})")
    sys.exit(primary["outcome"] != "met" or not effect["low"] <= planted <= effect["high"])


if __name__ == "__main__":
    main()
