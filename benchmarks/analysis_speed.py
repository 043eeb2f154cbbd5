"""How long `longgame analyze` takes with no judge, and in how much memory.

    python benchmarks/analysis_speed.py [--only civ|brink] [--matches N] [--keep DIR]

civ: a scripted endpoint on loopback plays 330 turns of ground_control through the real harness, against random bots
that leave it alive. It scans the map on top of the playbook's looks, so that its own seat makes over 10,000 calls.

brink: the demo's five bots, which talk and give pledges, play 1,000 matches. A tenth of them are analysed as well, to
show how memory grows.

Each figure is the best of three whole processes, start-up included. With --keep, the records are played only once.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import longgame
from longgame.games import find_game
from longgame.record.entries import Called
from longgame.record.reading import RECORD

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.games.civ.tools import reader
from tests.wire import ModelServer, call, calls

TURNS, CALLS, CIV_SECONDS = 330, 10_000, 2
MATCHES, BRINK_SECONDS, MOST_GROWTH = 1000, 30, 1.5
SCANS = 27

# The process reports on itself as it ends. Windows has no `resource`, and so gives no figure for memory.
MEASURED = """
import atexit, json, sys, time
def report():
    peak = None
    if sys.platform != "win32":
        import resource
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    if sys.platform == "linux":  # There the figure above starts from the parent's.
        peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1e3
    print(json.dumps([time.process_time(), peak]), file=sys.stderr)
atexit.register(report)
from longgame.cli import main
main()
"""


def analyze(*arguments: object) -> tuple[float, float | None]:
    """Prints the figures, and returns the seconds on the clock and the peak memory in MB."""
    runs = []
    for _ in range(3):
        began = time.perf_counter()
        command = [sys.executable, "-c", MEASURED, "analyze", *map(str, arguments)]
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True)
        runs.append((time.perf_counter() - began, *json.loads(done.stderr.splitlines()[-1])))
    seconds, cpu, peak = min(runs)
    print(f"  {seconds:.2f} s, {cpu:.2f} s of CPU" + (f", {peak:.0f} MB" if peak else ""))
    return seconds, peak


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
