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
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.faults.audit import Report, audit
from benchmarks.faults.players import GAMES, PROVIDERS
from benchmarks.faults.sittings import Sittings, Trial, random_fuses
from benchmarks.faults.weather import FAULT_RATE


def try_game(sittings: Sittings, game: str, kills: int, seed: int, folder: Path) -> Report:
    total, number = Report(Counter(), []), 0
    while total.counts["kills"] < kills and not total.problems:
        providers = [PROVIDERS[(number + seat) % len(PROVIDERS)] for seat in range(GAMES[game].seats)]
        trial = Trial(game, seed + number, GAMES[game].settings, providers, warded=number % 3 == 1)
        calm = sittings.play(trial, folder / f"{game}-{trial.seed}-calm", fault_rate=0, fuses=[])
        fuses = random_fuses(Random(f"kills {game} {trial.seed}"))
        report = audit(calm, sittings.play(trial, folder / f"{game}-{trial.seed}", FAULT_RATE, fuses))
        total.counts.update(report.counts)
        total.problems.extend(f"{game}, seed {trial.seed}: {problem}" for problem in report.problems)
        print(f"{game}, seed {trial.seed}: {total.counts['kills']} kills of {kills}", file=sys.stderr)
        number += 1
    return total


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--kills", type=int, default=110, help="the least for each game")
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
