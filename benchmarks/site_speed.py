"""How soon the site's pages are up in Chromium: a long match, a seek in it, and a list of many matches.

python benchmarks/site_speed.py [--match FOLDER] [--turns 330] [--listed 1000] [--runs 5]

Each run has a new server and a new browser context, so nothing is cached but the files in the operating system.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

import longgame
from longgame.web.video.programs import CHROMIUM_FLAGS

GOALS_MS = {"open the match": 2000, "slowest of 60 seeks": 100, "open the list": 1000}

PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"

READY = """new Promise(done => {
  const look = () => "ready" in document.body.dataset ? done() : setTimeout(look, 2);
  look();
})"""

# From the slider's event to the end of the frame that shows it, at places that lie far apart.
SEEKS = f"""async () => {{
  const slider = document.querySelector(".timeline input");
  const times = [];
  for (let seek = 1; seek <= 60; seek++) {{
    const began = performance.now();
    slider.value = Math.floor(((seek * 0.618034) % 1) * slider.max);
    slider.dispatchEvent(new Event("input"));
    times.push((await {PAINTED}) - began);
    if (longgame.playhead.at !== slider.valueAsNumber) throw new Error("The seek went elsewhere.");
  }}
  return times;
}}"""


@contextmanager
def opened(browser: Browser, folder: Path, path: str) -> Iterator[Page]:
    command = [sys.executable, "-m", "longgame", "serve", str(folder), "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1].partition("/?")[0]
            with browser.new_context(viewport={"width": 1920, "height": 1080}) as context:
                page = context.new_page()
                page.goto(address + path)
                yield page
        finally:
            server.terminate()


def time_match(browser: Browser, match: Path) -> dict[str, float]:
    with opened(browser, match, f"/match/{match.resolve().name}/") as page:
        page.evaluate(READY)
        shown = page.evaluate(PAINTED)
        page.evaluate("longgame.analysed")
        analysed = page.evaluate(PAINTED)
        seeks = page.evaluate(SEEKS)
    return {
        "open the match": shown,
        "its moments are marked": analysed,
        "median seek": statistics.median(seeks),
        "slowest of 60 seeks": max(seeks),
    }


def time_list(browser: Browser, folder: Path, count: int) -> dict[str, float]:
    with opened(browser, folder, "/") as page:
        shown = page.evaluate(PAINTED)
        assert page.locator("#matches li").count() == count
    return {"open the list": shown}


def fill(folder: Path, long_match: Path, count: int) -> None:
    """A third of each game, with the long match as Civ's. They are hard links, where the disk has those."""
    kinds = [
        long_match,
        *(longgame.play(game, seed=1, out=folder.parent / game).path for game in ("brink", "diplomacy")),
    ]
    for number in range(count):
        source, copy = kinds[number % 3], folder / f"match-{number}"
        copy.mkdir(parents=True)
        for name in ("record.jsonl", ".opening"):
            (os.link if source.stat().st_dev == copy.stat().st_dev else shutil.copy)(source / name, copy / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--match", type=Path, help="a match to open, in place of playing one of Civ")
    parser.add_argument("--turns", type=int, default=330)
    parser.add_argument("--listed", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    program = shutil.which("chromium") or sys.exit("This needs chromium on the PATH.")

    with tempfile.TemporaryDirectory() as scratch:
        # With no other victory, the game goes to its last turn.
        settings = {"turns": arguments.turns, "victories": "score"}
        match = arguments.match or longgame.play("civ", seed=5, settings=settings, out=Path(scratch, "civ")).path
        fill(Path(scratch, "many"), match, arguments.listed)
        size = (match / "record.jsonl").stat().st_size
        print(f"{longgame.load(match).turns} turns in {size / 1e6:.1f} MB, and {arguments.listed} matches in the list")
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
            runs = []
            for _ in range(arguments.runs):
                runs.append(time_match(browser, match) | time_list(browser, Path(scratch, "many"), arguments.listed))

    missed = False
    for name in runs[0]:
        times = [run[name] for run in runs]
        median, goal = statistics.median(times), GOALS_MS.get(name)
        missed |= bool(goal and median >= goal)
        print(f"{name:24} {median:6.0f} ms ({min(times):.0f} to {max(times):.0f})" + f", goal {goal}" * bool(goal))
    sys.exit(missed)


if __name__ == "__main__":
    main()
