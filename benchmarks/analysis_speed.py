"""How long `longgame analyze` takes with no judge, and in how much memory.

    python -m benchmarks.analysis_speed [--only civ|brink] [--matches N] [--keep DIR]

civ: a scripted endpoint on loopback plays 330 turns of ground_control through the real harness, against random bots
that leave it alive. It scans the map on top of the playbook's looks, so that its own seat makes over 10,000 calls.

brink: the demo's five bots, which talk and give pledges, play 1,000 matches. A tenth of them are analysed as well, to
show how memory grows.

Each figure is the best of three whole processes, start-up included. With --keep, the records are played only once.
"""

import argparse
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import longgame
from benchmarks.speed import measuring
from longgame.games import find_game
from longgame.record.entries import Called
from longgame.record.reading import RECORD
from tests.games.civ.tools import reader
from tests.wire import ModelServer, call, calls

TURNS, CALLS, CIV_SECONDS = 330, 10_000, 2
MATCHES, BRINK_SECONDS, MOST_GROWTH = 1000, 30, 1.5
SCANS = 27


def analyze(*arguments: object) -> tuple[float, float]:
    """Prints the figures, and returns the seconds on the clock and the peak memory in MB."""
    best = min((measuring.longgame("analyze", *arguments) for _ in range(3)), key=lambda cost: cost.clock)
    print(f"  {best.clock:.2f} s, {best.cpu:.2f} s of CPU, {best.megabytes:.0f} MB")
    return best.clock, best.megabytes


def scanning(request):
    reply = reader.play(request)
    if reply.calls[0][0] != "get_game_overview":
        return reply
    x, y = map(int, (re.findall(r"\((\d+),(\d+)\)", request.text) or [(20, 20)])[-1])
    scans = [
        call("get_map_area", center_x=abs(x + n % 6 - 3), center_y=abs(y + n // 6 - 2), radius=1) for n in range(SCANS)
    ]
    return calls(reply, *scans)


def civ(folder: Path) -> bool:
    if not (folder / RECORD).exists():
        with ModelServer(scanning, window=128_000, keep=False) as server:
            seats, settings = [server.player(), *["bot:random"] * 7], {"turns": TURNS, "victories": "score"}
            longgame.play("civ", seats, seed=1, settings=settings, budget=10_000, out=folder)
    match = longgame.load(folder)
    callers = [entry.role for entry in match.entries() if isinstance(entry, Called)]
    own, size = callers.count(next(iter(match.setup.seats))), (folder / RECORD).stat().st_size / 1e6
    print(f"Civ: {match.turns} turns, {own:,} calls of the model and {len(callers):,} in all, {size:.0f} MB")
    return analyze(folder)[0] < CIV_SECONDS and match.turns == TURNS and own >= CALLS


def brink(folder: Path, number: int) -> bool:
    tenth = max(1, number // 10)
    for seed in range(number):
        out = folder / ("first" if seed < tenth else "rest") / str(seed)
        if not (out / RECORD).exists():
            longgame.play("brink", find_game("brink").demo, seed=seed, out=out)
    print(f"Brink: {tenth:,} matches")
    _, small = analyze(folder / "first")
    print(f"Brink: {number:,} matches, {sum(path.stat().st_size for path in folder.rglob(RECORD)) / 1e6:.0f} MB")
    seconds, large = analyze(folder)
    return seconds < BRINK_SECONDS and not (small and large and large > MOST_GROWTH * small)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=["civ", "brink"])
    parser.add_argument("--matches", type=int, default=MATCHES)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder, met = options.keep or Path(scratch), []
        if options.only != "brink":
            met.append(civ(folder / "civ"))
        if options.only != "civ":
            met.append(brink(folder / f"brink-{options.matches}", options.matches))
    print("All goals are met." if all(met) else "A goal is missed.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
