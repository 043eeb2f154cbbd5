"""Whether each command's CPU time and memory grow no faster than its job, at ten times the size.

Each command runs as a whole process on a job of the least size, of a usual size and of ten times that. The first is
its start-up, which is taken off the others. A job's size is that of its records in bytes. The figure is the growth of
the cost over the growth of the job, so 1 is in proportion and 10 is as the square. A cost too small to measure counts
as the least that can be. The table has each command's worst job, and standard error has them all.

`resume` finishes a record that is cut just before its end, `fork` plays the last turn again, and `serve` sends all that
a page asks for on opening.
"""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.measuring import Cost, Row, Run, longgame, python
from longgame import load
from longgame.record.reading import RECORD
from tests.wire import ModelServer, call

MOST_GROWTH = 1.5
LEAST_SECONDS, LEAST_MEGABYTES = 0.1, 5

_SERVE = """
import sys, urllib.request
from pathlib import Path
from longgame.web.server import Site
with Site(Path(sys.argv[1]), 0) as site:
    for path in sys.argv[2:]:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(site.address + path).read()
"""

Costs = dict[str, Cost]
Job = Callable[[Path, int], tuple[int, Costs]]
"""Given a folder and a size, returns the bytes of its records and the cost of each command."""


class Finding(NamedTuple):
    command: str
    growth: float
    row: Row


def match_job(game: str, length: str, *options: object) -> Job:
    def job(folder: Path, size: int) -> tuple[int, Costs]:
        match, cut = folder / "matches" / "match", folder / "cut"
        costs = {"play": longgame("play", game, *options, "--set", f"{length}={size}", "--out", match)}
        size_in_bytes = (match / RECORD).stat().st_size
        shutil.copytree(match, cut)
        os.truncate(cut / RECORD, size_in_bytes - 100)
        return size_in_bytes, costs | {
            "resume": longgame("resume", cut),
            "fork": longgame("fork", match, "--at", load(match).turns, "--budget", 10_000, "--out", folder / "fork"),
            "verify": longgame("verify", match),
            "analyze": longgame("analyze", match),
            "export": longgame("export", match, "--format", "html", "--out", folder / "page.html"),
            "serve": python(_SERVE, match.parent, "/match/match/", "/api/replay/match", "/api/moments/match"),
        }

    return job


def study_job(folder: Path, seeds: int) -> tuple[int, Costs]:
    plan, study = folder / "ladder.toml", folder / "study"
    players = '["bot", "bot:hawk", "bot:dove", "bot:liar", "bot:random"]'
    plan.write_text(f'game = "brink"\nplayers = {players}\nseeds = {seeds}\nbudget = 1\n')
    longgame("study", plan, "--out", study)
    return sum(record.stat().st_size for record in study.rglob(RECORD)), {
        "report": longgame("report", study),
        "analyze": longgame("analyze", study),
        "export": longgame("export", study, "--format", "site", "--out", folder / "site"),
        "serve": python(_SERVE, study, "/", "/leaderboard"),
    }


def growth(least: float, usual: float, large: float, smallest: float) -> float:
    return max(large - least, smallest) / max(usual - least, smallest)


def findings_of(name: str, job: Job, folder: Path, sizes: tuple[int, int, int]) -> Iterator[Finding]:
    folders = [folder / str(size) for size in sizes]
    for each in folders:
        each.mkdir(parents=True)
    jobs, costs = zip(*map(job, folders, sizes), strict=True)
    shutil.rmtree(folder)
    job_growth = growth(*jobs, smallest=1)
    for command in costs[0]:
        _, usual, large = runs = [each[command] for each in costs]
        time = growth(*(run.cpu for run in runs), LEAST_SECONDS) / job_growth
        memory = growth(*(run.megabytes for run in runs), LEAST_MEGABYTES) / job_growth
        work = f"`{command}`, {name.format(*sizes[1:])}"
        ours = f"{usual.cpu:.1f} to {large.cpu:.1f} s, {usual.megabytes:.0f} to {large.megabytes:.0f} MB"
        ratios, worse = f"{time:.1f}, {memory:.1f}", max(time, memory)
        row = Row(work, ours, f"A job {job_growth:.0f} times as large", ratios, f"under {MOST_GROWTH}")
        print(*row[:4], sep="; ", file=sys.stderr)
        yield Finding(command, worse, row._replace(met=worse < MOST_GROWTH))


def stay_in(request):
    """With doves for rivals, this lasts the whole tournament."""
    return call("act", action="raise" if "desperation forces" in request.last else "call", diary="Stay in.")


def findings(run: Run) -> Iterator[Finding]:
    def seats(*players: str) -> list[object]:
        return ["--seed", run.seed, *(part for player in players for part in ("--seat", player))]

    with ModelServer(stay_in, keep=False) as server:
        brink = match_job("brink", "incidents", *seats(server.player(), *["bot:dove"] * 4), "--budget", 10_000)
        yield from findings_of("Brink with a model, {} to {:,} incidents", brink, run.folder / "brink", (1, 100, 1000))
    diplomacy = match_job("diplomacy", "years", *seats(*["bot:random"] * 7))
    yield from findings_of("Diplomacy, {} to {} years", diplomacy, run.folder / "diplomacy", (1, 20, 200))
    duel = ["--set", "size=duel", "--set", "civs=2", "--set", "victories=score"]
    civ = match_job("civ", "turns", *seats("bot", "bot"), *duel)
    yield from findings_of("Civ, {} to {:,} turns", civ, run.folder / "civ", (1, 100, 1000))
    yield from findings_of("a study, {} to {} seeds of five matches", study_job, run.folder / "study", (2, 20, 200))


def rows(run: Run) -> Iterator[Row]:
    worst: dict[str, Finding] = {}
    for found in findings(run):
        worst[found.command] = max(worst.get(found.command, found), found, key=lambda each: each.growth)
    return (found.row for found in worst.values())
