"""Makes the pictures and sound of a beat."""

import math
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from longgame.web.video.programs import find_chromium, find_ffmpeg, find_piper
from longgame.web.video.speech import Speakers
from longgame.web.video.style import SAMPLE_RATE, Style
from longgame.web.video.voices import Cast

if TYPE_CHECKING:
    from longgame.web.video.camera import Camera, Cue

Frame = tuple[bytes, bytes]
"""A JPEG, and the sound that goes with it."""

_BREATH = bytes(2 * SAMPLE_RATE // 4)
_GLANCE_SECONDS = 0.4
"""A scene that is the same at two glances is taken to have rested between them."""


@dataclass(frozen=True)
class Take:
    """The last picture stays until the sound is over."""

    pictures: list[bytes]
    sound: bytes = b""

    def frames(self, style: Style) -> Iterator[Frame]:
        size = style.bytes_a_frame
        for number in range(max(len(self.pictures), math.ceil(len(self.sound) / size))):
            sound = self.sound[number * size : (number + 1) * size].ljust(size, b"\0")
            yield self.pictures[min(number, len(self.pictures) - 1)], sound


class Studio:
    """Raises `BadInput` if a program or a voice is missing."""

    def __init__(self, style: Style, roles: Collection[str], tell: Callable[[str], None]) -> None:
        self.style = style
        self._chromium, self.ffmpeg = find_chromium(), find_ffmpeg()
        self._speakers = None if style.silent else Speakers(find_piper(), style.speed, tell)
        self._cast = None if style.silent else Cast(style.voices, roles, tell)

    @asynccontextmanager
    async def cameras(self, number: int) -> AsyncIterator[list["Camera"]]:
        from playwright.async_api import async_playwright

        from longgame.web.video.camera import Camera

        async with async_playwright() as playwright, AsyncExitStack() as stack:
            cameras = [Camera(playwright, self._chromium, self.style) for _ in range(number)]
            for equipment in filter(None, [*cameras, self._speakers]):
                stack.push_async_callback(equipment.close)
            yield cameras

    async def pictures(self, camera: "Camera", cue: "Cue", stride: int = 1) -> list[bytes]:
        """One for each frame, of which only every `stride`th is drawn."""
        frames = max(1, round(cue.pace / 1000 * self.style.fps))
        steps = math.ceil(frames / stride)
        glance = max(1, round(_GLANCE_SECONDS * self.style.fps / stride))
        drawn = await draw_changes(steps, glance, lambda step: camera.picture(cue.at, (step + 1) / steps))
        return [drawn[frame * steps // frames] for frame in range(frames)]

    async def sound(self, cue: "Cue", roles: Sequence[str]) -> bytes:
        if not (self._speakers and self._cast):
            return b""
        said = [await self._speakers.say(self._cast.voice(line.voice, roles), line.words) for line in cue.lines]
        return b"".join(line + _BREATH for line in said)


async def draw_changes(steps: int, glance: int, draw: Callable[[int], Awaitable[bytes]]) -> list[bytes]:
    """A picture for each step. Drawing is what takes the time, so a stretch that ends as it began is not drawn."""
    glances = sorted({*range(0, steps, glance), steps - 1})
    drawn = {step: await draw(step) for step in glances}
    stretches = list(pairwise(glances))
    while stretches:
        start, end = stretches.pop()
        if drawn[start] == drawn[end]:
            drawn |= dict.fromkeys(range(start, end), drawn[start])
        elif start < (middle := (start + end) // 2):
            drawn[middle] = await draw(middle)
            stretches += [(start, middle), (middle, end)]
    return [drawn[step] for step in range(steps)]
