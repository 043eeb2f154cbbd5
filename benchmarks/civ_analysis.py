"""CPU time to analyse a 330-turn Civ record in which one seat alone makes over 10,000 calls, with no judge.

    python benchmarks/civ_analysis.py [--turns N] [--match DIR]

The first seat of `ground_control` looks around as a model does, writes a diary, and moves as a bot does. Seven bots add
their own calls. Only the score decides, so nothing cuts the game short. With --match the record is kept and used again.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import longgame
from longgame.analysis import examine
from longgame.games import find_game
from longgame.players.seat import Player
from longgame.record.entries import Called

GOAL = 2
RUNS = 5
SCANS = 24
QUERIES = ("get_game_overview", "get_units", "get_cities", "get_tech_civics", "get_diplomacy", "get_empire_resources")
NOTE = "Korea is ahead in the space race, and our army is thin. Build walls in the capital and then a campus. " * 2
DIARY = dict.fromkeys(("tactical", "strategic", "tooling", "planning", "hypothesis"), NOTE)


class Diligent(Player):
    async def decide(self) -> None:
        seat, view = self.seat, self.seat.view()
        for query in (*QUERIES, *(["get_victory_progress"] if view.turn % 20 == 0 else [])):
            seat.call(query, {})
        places = [view.grid.xy(piece.at) for piece in (*view.cities(), *view.units())]
        for step, (x, y) in enumerate(islice(cycle(places), SCANS)):
            seat.call("get_map_area", {"center_x": x, "center_y": y, "radius": 2 + step % 2})
        for call in find_game("civ").bots[""](view, seat.random()):
            if seat.call(call.name, DIARY | {"force": True} if call.closing else call.arguments()).closes:
                return
        seat.fall_back()


def measure(folder: Path, turns: int) -> bool:
    if not folder.exists():
        settings = {"turns": turns, "victories": ["score"]}
        longgame.play("civ", {"babylon": "mcp"}, seed=1, settings=settings, out=folder, guests={"babylon": Diligent})
    match = longgame.load(folder)
    calls = Counter(entry.role for entry in match.entries() if isinstance(entry, Called))
    size = (folder / "record.jsonl").stat().st_size
    print(f"{match.turns} turns, {size >> 20} MB, {calls.total():,} calls, {calls['babylon']:,} by the first seat")

    inside, whole = [], []
    for _ in range(RUNS):
        began = time.process_time()
        examine(folder)
        inside.append(time.process_time() - began)
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", "longgame", "analyze", folder, "--json"], check=True, capture_output=True)
        whole.append(time.perf_counter() - began)
    print(f"examine: {median(inside):.2f} s of CPU time, the median of {RUNS}")
    print(f"longgame analyze --json, start to exit: {median(whole):.2f} s of wall time (goal: under {GOAL})")
    return median(whole) < GOAL


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--turns", type=int, default=330)
    parser.add_argument("--match", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not measure(options.match or Path(scratch) / "match", options.turns))


if __name__ == "__main__":
    main()
