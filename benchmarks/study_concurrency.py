"""200 Brink matches at once against a model that takes 2 s a reply: `python -m benchmarks.study_concurrency`.

`longgame study` plays them as a whole process, with a priced model on loopback rotated through the five seats. Then
`longgame play` plays the one with the most replies alone. Both are timed from start to exit. Memory is the highest sum
of the resident sizes of the coordinator and its workers, sampled twice a second. The model's server is not counted, but
shares the machine. The goal is at most 1.25 times as long, in under 2 GB.
"""

import argparse
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

import longgame
from longgame.study import load_study
from tests.helpers import LONGGAME, brink_move
from tests.wire import ModelServer

STUDY = """
game = "brink"
seed = 1
seeds = {blocks}
concurrency = {matches}
budget = 100_000
players = {players}
settings = {{incidents = {incidents}, price = "1/5"}}
"""


def measure(*arguments):
    """Seconds, and the most memory in GB."""
    began, most = time.monotonic(), 0
    with subprocess.Popen([*LONGGAME, *map(str, arguments), "--json"], stdout=subprocess.DEVNULL) as process:
        parent = psutil.Process(process.pid)
        while process.returncode is None:
            with suppress(psutil.NoSuchProcess):
                most = max(most, sum(each.memory_info().rss for each in [parent, *parent.children(recursive=True)]))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.5)
    if process.returncode:
        sys.exit(f"longgame {arguments[0]} ended with status {process.returncode}.")
    return time.monotonic() - began, most / 1e9


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200, help="a multiple of 5")
    parser.add_argument("--models", type=int, default=1, help="how many of the five seats the model takes")
    parser.add_argument("--incidents", type=int, default=12)
    parser.add_argument("--delay", type=float, default=2.0)
    given = parser.parse_args()
    server = ModelServer(lambda request: brink_move(request).but(delay=given.delay), keep=False)
    with server, TemporaryDirectory() as scratch:
        file, out, alone = (Path(scratch, name) for name in ("study.toml", "study", "alone"))
        players = [server.player()] * given.models
        file.write_text(STUDY.format(blocks=given.matches // 5, players=players, **vars(given)))
        together, memory = measure("study", file, "--out", out)
        matches = [result.match for result in load_study(out).results()]
        longest = max(matches, key=lambda match: match.usage.replies)
        seats = [f"--seat={role}={seating.player}" for role, seating in longest.start.seats.items()]
        settings = [f"--set=incidents={given.incidents}", "--set=price=1/5", "--budget=1000"]
        single, _ = measure("play", "brink", *seats, *settings, "--seed", longest.start.seed, "--out", alone)
        assert longgame.load(alone).digest == longest.digest
    replies = sum(match.usage.replies for match in matches)
    print(f"{len(matches)} matches, {replies:,} replies: {together:.1f} s in {memory:.2f} GB")
    print(f"The longest alone, {longest.usage.replies} replies: {single:.1f} s. Ratio {together / single:.2f}")
    sys.exit(together > 1.25 * single or memory >= 2)


if __name__ == "__main__":
    main()
