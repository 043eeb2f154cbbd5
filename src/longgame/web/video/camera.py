"""A Chromium of our own, which draws the clean view one scene at a time."""

import asyncio
import time
from base64 import b64decode
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlencode

import msgspec
from msgspec import Struct
from playwright.async_api import Browser, CDPSession, Error, Page, Playwright

from longgame.web.video.programs import CHROMIUM_FLAGS, Breakdown, environment
from longgame.web.video.style import Style

_PATIENCE_SECONDS = 180
_PICTURE = {"format": "jpeg", "quality": 92, "optimizeForSpeed": True}
_FLAGS = [*CHROMIUM_FLAGS, "--disable-frame-rate-limit", "--disable-lcd-text", "--force-color-profile=srgb"]
_SOFTWARE_SHADERS = "--enable-unsafe-swiftshader"
_LAYOUT = 720
"""The shorter side in CSS pixels. A larger video is the same page at a higher density."""

_SCRIPT = """speed => {
  const { replay, script } = longgame;
  const roles = replay.seats.map((seat) => seat.role);
  return JSON.stringify({ status: replay.latest.status, viewpoint: replay.viewpoint, roles, cues: script(speed) });
}"""


class Line(Struct):
    voice: str
    words: str


class Cue(Struct):
    """A beat of the replay. `pace` is how long it moves, in milliseconds."""

    at: int
    pace: float
    turn: int
    lines: list[Line]


class Script(Struct):
    status: str
    viewpoint: str
    roles: list[str]
    cues: list[Cue]


class Camera:
    """Every method raises `Breakdown` if the page or the browser fails. `open` then starts afresh."""

    _page: Page
    _session: CDPSession

    def __init__(self, playwright: Playwright, chromium: str, style: Style) -> None:
        self._playwright, self._chromium, self._style = playwright, chromium, style
        self._browser: Browser | None = None
        self.seconds_a_picture = 0.05
        """Of late."""

    async def open(self, address: str, viewpoint: str) -> Script:
        """The match as it stands now. It does not grow while it is open."""
        query = {**self._style.view, "as": viewpoint, "clean": "", "clock": "manual", "follow": "0"}
        async with self._working():
            if not (self._browser and self._browser.is_connected()):
                await self._launch()
            await self._page.goto(f"{address}?{urlencode(query)}")
            await self._page.wait_for_selector("body[data-ready], #notice:not([hidden]), .empty", state="attached")
            if not await self._page.locator("body[data-ready]").count():
                raise Breakdown(await self._page.locator("#notice, .empty p").first.inner_text())
            return msgspec.json.decode(await self._page.evaluate(_SCRIPT, self._style.speed), type=Script)

    async def find_moments(self) -> None:
        async with self._working():
            await self._page.evaluate("longgame.analysed")

    async def notify(self, text: str) -> None:
        async with self._working():
            await self._page.evaluate("text => longgame.notify(text)", text)

    async def picture(self, at: int, progress: float) -> bytes:
        """A JPEG. The page's clock stands still, so that a scene at rest gives the same bytes again."""
        began = time.monotonic()
        async with self._working():
            drawn = await self._session.send(
                "Runtime.evaluate", {"expression": f"longgame.render({at}, {progress}, 0)"}
            )
            if fault := drawn.get("exceptionDetails"):
                raise Breakdown(f"The stage cannot draw this match: {fault['exception'].get('description', '')}")
            shot = await self._session.send("Page.captureScreenshot", _PICTURE)
        self.seconds_a_picture += (time.monotonic() - began - self.seconds_a_picture) / 10
        return b64decode(shot["data"])

    async def close(self) -> None:
        if browser := self._browser:
            self._browser = None
            with suppress(Error):
                await browser.close()

    async def _launch(self) -> None:
        self._browser = await self._playwright.chromium.launch(
            executable_path=self._chromium,
            args=[*_FLAGS, "--enable-gpu"],
            # In software a shader costs more than all the rest, and the stages do without.
            ignore_default_args=[] if self._style.shaders else [_SOFTWARE_SHADERS],
            env={**environment()},
            handle_sigint=False,
            handle_sigterm=False,
        )
        self._page = await self._browser.new_page(no_viewport=True)
        self._page.set_default_timeout(_PATIENCE_SECONDS * 1000)
        self._session = await self._page.context.new_cdp_session(self._page)
        density = min(self._style.pixels) / _LAYOUT
        width, height = (round(side / density) for side in self._style.pixels)
        screen = {"width": width, "height": height, "deviceScaleFactor": density, "mobile": False}
        await self._session.send("Emulation.setDeviceMetricsOverride", screen)

    @asynccontextmanager
    async def _working(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                yield
        except (Error, TimeoutError) as error:
            await self.close()
            cause = str(error).strip().partition("\n")[0] or "it does not answer"
            raise Breakdown(f"The browser {self._chromium} failed ({cause}).") from None
