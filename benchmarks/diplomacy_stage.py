"""What a frame of Diplomacy's stage costs in Chromium without a GPU, in the clean view at 1920x1080.

python benchmarks/diplomacy_stage.py [--years N] [--scenes N]
"""

import argparse
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import longgame
from longgame.web.server import Site
from longgame.web.video.programs import CHROMIUM_FLAGS

# Reading a pixel makes the browser finish the painting that it would otherwise put off.
_DRAW = """([at, progress]) => {
  longgame.render(at, progress, 0);
  for (const canvas of document.querySelectorAll("#stage canvas")) canvas.getContext("2d").getImageData(0, 0, 1, 1);
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--years", type=int, default=10)
    parser.add_argument("--scenes", type=int, default=100)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        longgame.play("diplomacy", seed=1, settings={"years": arguments.years}, out=Path(folder, "match"))
        with Site(Path(folder)) as site, sync_playwright() as playwright:
            flags = ["--disable-gpu", *CHROMIUM_FLAGS]
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
            for view, table in (("flat map", 0), ("3D table", 1)):
                page = browser.new_page(viewport={"width": 1920, "height": 1080})
                page.goto(f"{site.address}/match/match/?clean&clock=manual&table={table}")
                page.wait_for_selector("body[data-ready]")
                seeks, frames = measure(page, arguments.scenes)
                print(f"{view}: a seek {summary(seeks)}; the next frame {summary(frames)}")


def measure(page: Page, scenes: int) -> tuple[list[float], list[float]]:
    """Milliseconds of the page's CPU time, early in beats from all over the match, when the camera is on its way."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def clock() -> float:
        return next(m["value"] for m in session.send("Performance.getMetrics")["metrics"] if m["name"] == "ThreadTime")

    def cost(at: int, progress: float) -> float:
        start = clock()
        page.evaluate(_DRAW, [at, progress])
        return 1000 * (clock() - start)

    beats = [beat["at"] for beat in page.evaluate("longgame.beats()")]
    costs = [(cost(at, 0.2), cost(at, 0.21)) for at in beats[:: max(1, len(beats) // scenes)]]
    return [seek for seek, _ in costs], [frame for _, frame in costs]


def summary(costs: list[float]) -> str:
    return f"{statistics.median(costs):.0f} ms (95th percentile {statistics.quantiles(costs, n=20)[-1]:.0f})"


if __name__ == "__main__":
    main()
