"""Sends takes to the server at the pace of the clock, whatever becomes of the connection."""

import asyncio
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from longgame.core.errors import BadInput
from longgame.web.video.destination import Destination
from longgame.web.video.encoder import Encoder, encoding
from longgame.web.video.programs import Breakdown
from longgame.web.video.studio import Frame, Studio, Take

FIRST_ATTEMPTS = 4
"""A server that refuses this often, and has never accepted, is taken to be a mistake."""
FIRST_WAIT = 1.0
LONGEST_WAIT = 30.0

_STALL_SECONDS = 20
_CATCH_UP_SECONDS = 2
_STEADY_SECONDS = 60
_BITS_A_PIXEL = 2.7
"""In a second. That is 2.5 Mbit/s at 1280 by 720."""


class Transmitter:
    """`takes` ends with None. While it is empty, the last picture stays on the air."""

    def __init__(
        self, studio: Studio, destination: Destination, takes: "asyncio.Queue[Take | None]", tell: Callable[[str], None]
    ) -> None:
        self._studio, self._destination, self._takes, self._tell = studio, destination, takes, tell
        self._still: Frame = (b"", bytes(studio.style.bytes_a_frame))
        self._accepted = False

    async def run(self) -> None:
        """Raises `BadInput` if the server never accepts the stream."""
        if (first := await self._takes.get()) is None:
            return
        self._still = first.pictures[0], self._still[1]
        frames, wait = self._frames(first), FIRST_WAIT
        for attempt in count(1):
            began = time.monotonic()
            try:
                await self._connect(frames)
                return
            except Breakdown as error:
                cause = self._destination.blot(str(error))
            if not self._accepted and attempt >= FIRST_ATTEMPTS:
                raise BadInput(
                    f"{self._destination.server} does not take the stream ({cause}). Check the address and key."
                )
            wait = FIRST_WAIT if time.monotonic() - began > _STEADY_SECONDS else wait
            self._tell(f"No connection to {self._destination.server} ({cause}). Trying again in {wait:g} s.")
            await asyncio.sleep(wait)
            wait = min(LONGEST_WAIT, 2 * wait)

    def _frames(self, take: Take | None) -> Iterator[Frame]:
        while take:
            for frame in take.frames(self._studio.style):
                self._still = frame[0], self._still[1]
                yield frame
            while self._takes.empty():
                yield self._still
            take = self._takes.get_nowait()

    async def _connect(self, frames: Iterator[Frame]) -> None:
        style = self._studio.style
        bits = round(_BITS_A_PIXEL * style.pixels[0] * style.pixels[1])
        # The services ask for a steady bit rate and a key frame every two seconds.
        rate = f"-tune zerolatency -b:v {bits} -maxrate {bits} -bufsize {2 * bits} -g {2 * style.fps} -b:a 128k".split()
        with self._destination.arguments() as (output, key_file):
            async with encoding(self._studio.ffmpeg, style, [*rate, *output], _STALL_SECONDS) as encoder:
                due = time.monotonic()
                for frame in self._once_accepted(encoder, key_file, frames):
                    await encoder.write(*frame)
                    due = max(due + 1 / style.fps, time.monotonic() - _CATCH_UP_SECONDS)
                    await asyncio.sleep(due - time.monotonic())
                await encoder.finish()

    def _once_accepted(self, encoder: Encoder, key_file: Path, frames: Iterator[Frame]) -> Iterator[Frame]:
        """The show waits meanwhile, so that attempts that fail use none of it up."""
        while not encoder.has_begun:
            yield self._still
        key_file.unlink()
        self._accepted = True
        self._tell(f"Streaming to {self._destination.server}.")
        # `yield from` would close the show's frames along with this connection.
        for frame in frames:  # noqa: UP028
            yield frame
