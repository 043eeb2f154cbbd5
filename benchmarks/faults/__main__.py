"""Kills matches at random while their model server misbehaves, and exits with 1 if any is the worse for it.

    python -m benchmarks.faults [GAME]... [--kills N] [--seed N] [--keep DIR]

Each match is played twice on one seed: in calm, and then in a storm of faults and kills, resumed until it ends. Matches
are added until each game has had its kills. `weather` has the faults, `sittings` the kills and `audit` the checks.
The seed fixes the games and the draws of faults and kills. Where a kill lands also depends on the machine.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Lock

from benchmarks.faults.audit import Report, audit
from benchmarks.faults.players import GAMES, PROVIDERS
from benchmarks.faults.sittings import Sittings, Trial, random_fuses
from benchmarks.faults.weather import FAULT_RATE

AT_ONCE = 3
"""Matches of each game. They spend most of their time in stalls and in waiting to try again."""


def try_match(sittings: Sittings, game: str, seed: int, folder: Path) -> Report:
    providers = [PROVIDERS[(seed + seat) % len(PROVIDERS)] for seat in range(GAMES[game].seats)]
    trial = Trial(game, seed, GAMES[game].settings, providers, warded=seed % 3 == 2)
    calm = sittings.play(trial, folder / f"{game}-{seed}-calm", fault_rate=0, fuses=[])
    fuses = random_fuses(Random(f"kills {game} {seed}"))
    return audit(calm, sittings.play(trial, folder / f"{game}-{seed}", FAULT_RATE, fuses))


def try_game(sittings: Sittings, game: str, kills: int, first_seed: int, folder: Path) -> Report:
    total, seeds, lock = Report(Counter(), []), count(first_seed), Lock()

    def add_matches() -> None:
        while total.counts["kills"] < kills and not total.problems:
            report = try_match(sittings, game, seed := next(seeds), folder)
            with lock:
                total.counts.update(report.counts)
                total.problems.extend(f"{game}, seed {seed}: {problem}" for problem in report.problems)
                news = "FAILED" if report.problems else f"{total.counts['kills']} kills of {kills}"
                print(f"{game}, seed {seed}: {news}", file=sys.stderr)

    with ThreadPoolExecutor(AT_ONCE) as pool:
        for lane in [pool.submit(add_matches) for _ in range(AT_ONCE)]:
            lane.result()
    return total


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--kills", type=int, default=300, help="the least for each game")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a new folder in which the matches and their output stay")
    options = parser.parse_args()
    games = options.games or list(GAMES)
    if strangers := set(games) - set(GAMES):
        parser.error(f"unknown game {min(strangers)}")

    sittings = Sittings(PROVIDERS)
    with nullcontext(options.keep) if options.keep else TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        Path(folder).mkdir(parents=True, exist_ok=True)
        reports = list(
            pool.map(lambda game: try_game(sittings, game, options.kills, options.seed, Path(folder)), games)
        )

    print("| |", " | ".join([*games, "all"]), "|")
    for name in dict.fromkeys(name for report in reports for name in report.counts):
        counts = [report.counts[name] for report in reports]
        print("|", " | ".join([name, *map(str, counts), str(sum(counts))]), "|")
    problems = [problem for report in reports for problem in report.problems]
    print("\n".join(problems) or "Every match finished and verifies. No recorded reply was lost or paid for twice.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
