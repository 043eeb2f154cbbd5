"""CPU time of 330 turns between six bots on a small map, against Freeciv's server with six hard AIs on the same size.

Ours is the whole `longgame play` process, with its start-up and its record. Freeciv writes no saves.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.measuring import Cost, Row, Run, against, longgame, under

TURNS, PLAYERS, WIDTH, HEIGHT = 330, 6, 74, 46
GOAL, MOST_MEGABYTES = 15, 300

FREECIV_SCRIPT = """\
set mapsize XYSIZE
set xsize {width}
set ysize {height}
set topology "HEX|ISO"
set mapseed {seed}
set gameseed {seed}
set minplayers 0
set aifill {players}
set timeout -1
set endturn {turns}
set victories ""
set autosaves ""
hard
start
"""

# With only the score victory on, nothing cuts the game short.
SCENARIO = """\
civs = ["babylon", "korea", "scotland", "australia", "japan", "rome"]
map = "pangaea"
size = "small"
difficulty = "prince"
victories = ["score"]
"""


def ours(folder: Path, seed: int) -> Cost:
    scenario = folder / "speed.toml"
    scenario.write_text(SCENARIO)
    cost = longgame("play", "civ", "--set", f"scenario={scenario}", "--seed", seed, "--out", folder / "match", "--json")
    if (report := json.loads(cost.output))["turns"] != TURNS:
        sys.exit(f"The game ended early, by {report['reason']}. Try another seed.")
    return cost


def freeciv(server: str, folder: Path, seed: int) -> float:
    script = folder / "speed.serv"
    script.write_text(FREECIV_SCRIPT.format(width=WIDTH, height=HEIGHT, seed=seed, players=PLAYERS, turns=TURNS))
    folder.chmod(0o777)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = folder / "ranks.log"
    command = [server, "--bind", "127.0.0.1", "--port", str(port), "--Announce", "none", "--exit-on-end"]
    command += ["--read", str(script), "--saves", str(folder), "--Ranklog", str(log)]
    # Freeciv refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    environment = os.environ | {"HOME": str(folder), "LANG": "C"}
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    process = subprocess.Popen(command, user=user, cwd=folder, env=environment, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status or not log.exists():
        sys.exit(f"Freeciv did not finish its game: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime


def rows(run: Run) -> Iterator[Row]:
    cost, work = ours(run.folder, run.seed), f"Civ, {TURNS} turns of six bots"
    if server := shutil.which("freeciv-server", path=f"{os.environ['PATH']}{os.pathsep}/usr/games"):
        seconds = freeciv(server, run.folder, run.seed)
        yield against(work, f"{cost.cpu:.1f} s", f"Freeciv's server, {seconds:.0f} s", seconds / cost.cpu, GOAL)
    else:
        yield Row(work, f"{cost.cpu:.1f} s", "freeciv-server is not installed")
    yield under("Its peak memory", cost.megabytes, MOST_MEGABYTES, "MB")
