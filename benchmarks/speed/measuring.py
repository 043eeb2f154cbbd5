"""What the parts of the benchmark share: a row of the table, and the cost of a whole process."""

import json
import subprocess
import sys
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Run(NamedTuple):
    """`seed` is new for each run unless given. `folder` is empty, and the part's own."""

    seed: int
    folder: Path


class Row(NamedTuple):
    """`met` is None for a figure that has no goal, or whose peer is missing."""

    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    goal: str = ""
    met: bool | None = None


def against(work: str, ours: str, peer: str, ratio: float, goal: float) -> Row:
    return Row(work, ours, peer, f"{ratio:.1f}", f"{goal:g}", ratio >= goal)


def under(work: str, figure: float, limit: float, unit: str) -> Row:
    return Row(work, f"{figure:.3g} {unit}", goal=f"under {limit:g} {unit}", met=figure < limit)


class Cost(NamedTuple):
    """Seconds of CPU time and by the clock, and the peak memory, which is 0 on Windows."""

    cpu: float
    clock: float
    megabytes: float
    output: str


# The process reports on itself as it ends.
_REPORT = """
import atexit, json, sys, time
def report():
    peak = 0
    if sys.platform == "linux":  # There `getrusage` starts from the parent's peak.
        peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1e3
    elif sys.platform == "darwin":
        import resource
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print("\\n" + json.dumps([time.process_time(), peak]), file=sys.stderr)
atexit.register(report)
"""


def python(program: str, *arguments: object, status: int = 0) -> Cost:
    """Runs the program in a process of its own, which must end with this status."""
    began = perf_counter()
    command = [sys.executable, "-c", _REPORT + program, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode != status:
        sys.exit(f"{' '.join(command[3:])} ended with status {done.returncode}:\n{done.stderr[-2000:]}")
    cpu, megabytes = json.loads(done.stderr.splitlines()[-1])
    return Cost(cpu, perf_counter() - began, megabytes, done.stdout)


def longgame(*arguments: object, status: int = 0) -> Cost:
    return python("from longgame.cli import main; main()", *arguments, status=status)
