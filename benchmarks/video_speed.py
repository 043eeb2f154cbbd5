"""How long an mp4 takes to render, against how long it plays.

python benchmarks/video_speed.py [--size 1280x720] [--fps 20] [--whole] [GAME...]

It renders a few turns of a bot match of each game with voices, or with --whole all of it.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

import longgame

MATCHES = {
    "brink": (["bot:hawk", "bot:dove", "bot:liar", "bot", "bot:random"], {}, "3"),
    "diplomacy": ([], {"years": 4}, "4"),
    "civ": ([], {"scenario": "cry_havoc", "turns": 100}, "40-80"),
}


def length(video: Path) -> float:
    command = ["ffprobe", "-v", "error", "-show_entries", "format=duration", "-of", "csv=p=0", video]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(MATCHES))
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--fps", type=int, default=20)
    parser.add_argument("--whole", action="store_true")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for game in asked.games:
            seats, settings, turns = MATCHES[game]
            match = longgame.play(game, seats, seed=5, settings=settings, out=Path(scratch, game))
            video, began = Path(scratch, f"{game}.mp4"), time.monotonic()
            longgame.export_match(
                match.path, "mp4", video, turns="" if asked.whole else turns, size=asked.size, fps=asked.fps
            )
            took, plays = time.monotonic() - began, length(video)
            print(f"{game}: {plays:.0f} s of video in {took:.0f} s, {took / plays:.2f} s for each")


if __name__ == "__main__":
    main()
