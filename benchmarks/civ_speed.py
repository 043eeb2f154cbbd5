"""CPU time of 330 turns between six bots on a small map, against Freeciv's server with six hard AIs on the same size.

    python benchmarks/civ_speed.py [--seed N] [--only ours|freeciv]

Ours is the whole `longgame play` process, with its start-up and its record. Freeciv writes no saves.
"""

import argparse
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

TURNS, PLAYERS, WIDTH, HEIGHT = 330, 6, 74, 46
GOAL = 5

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


def measure(command: list[str], **options) -> tuple[float, float, str]:
    """CPU seconds, peak megabytes and the output of a process."""
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL, **options)
        _, status, usage = os.wait4(process.pid, 0)
        output.seek(0)
        text = output.read()
    if status:
        sys.exit(f"{command[0]} failed:\n{text[-2000:]}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, text


def ours(folder: Path, seed: int) -> float:
    (folder / "speed.toml").write_text(SCENARIO)
    options = ["--set", f"scenario={folder / 'speed.toml'}", "--seed", str(seed), "--out", str(folder / "match")]
    seconds, megabytes, output = measure([sys.executable, "-m", "longgame", "play", "civ", *options, "--json"])
    report = json.loads(output)
    size = (folder / "match" / "record.jsonl").stat().st_size / 1e6
    print(f"Long Game  {seconds:6.1f} s  {megabytes:4.0f} MB  {report['turns']} turns, a record of {size:.0f} MB")
    if report["turns"] != TURNS:
        sys.exit(f"The game ended early, by {report['reason']}. Try another seed.")
    return seconds


def freeciv(folder: Path, seed: int) -> float:
    server = shutil.which("freeciv-server", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if server is None:
        sys.exit("freeciv-server is not installed.")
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
    seconds, megabytes, _ = measure(command, user=user, cwd=folder, env=environment, stdin=subprocess.DEVNULL)
    print(f"Freeciv    {seconds:6.1f} s  {megabytes:4.0f} MB  {log.read_text().splitlines()[0]}")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=901)
    parser.add_argument("--only", choices=["ours", "freeciv"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        runs = [run for run in (ours, freeciv) if options.only in (None, run.__name__)]
        seconds = [run(Path(folder), options.seed) for run in runs]
    if not options.only:
        print(f"Freeciv takes {seconds[1] / seconds[0]:.1f} times as long. The goal is {GOAL}.")
        sys.exit(seconds[1] / seconds[0] < GOAL)


if __name__ == "__main__":
    main()
