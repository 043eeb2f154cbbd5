"""One run of ffmpeg, which is fed frames and writes H.264 with AAC."""

import asyncio
import re
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from subprocess import PIPE

from longgame.web.video import avi
from longgame.web.video.programs import Breakdown, environment
from longgame.web.video.style import Style

_INPUT = "-hide_banner -loglevel error -nostats -progress pipe:1 -analyzeduration 100000 -f avi -i pipe:0"
_CODECS = "-c:v libx264 -preset veryfast -colorspace bt709 -color_primaries bt709 -color_trc bt709 -c:a aac -ac 2"
_COLOURS = "in_color_matrix=bt601:out_color_matrix=bt709:out_range=tv,format=yuv420p"
_COMPONENT = re.compile(r"^\[.*? @ \w+\] ")


class Encoder:
    def __init__(self, process: asyncio.subprocess.Process, style: Style, patience: float | None) -> None:
        assert process.stdin and process.stdout and process.stderr
        self._process, self._input, self._style, self._patience = process, process.stdin, style, patience
        self.has_begun = False
        """Whether its output is open, which for a stream means that the server has accepted it."""
        self._complaints: deque[str] = deque(maxlen=3)
        self._picture = b""
        self._repeats = 0
        self._listening = asyncio.gather(self._follow(process.stdout), self._hear(process.stderr))
        self._input.write(avi.header(style))

    async def write(self, picture: bytes, sound: bytes) -> None:
        # ffmpeg fills in repeats only once the next picture comes, so a stream needs one now and then.
        is_repeat = picture == self._picture and self._repeats < self._style.fps // 2
        self._picture, self._repeats = picture, self._repeats + 1 if is_repeat else 0
        async with self._watching():
            self._input.write(avi.frame(b"" if is_repeat else picture, sound))
            await self._input.drain()

    async def finish(self) -> None:
        async with self._watching():
            self._input.write(avi.frame(self._picture, bytes(self._style.bytes_a_frame)))
            self._input.close()
            if await self._process.wait():
                raise BrokenPipeError

    async def stop(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        self._input.close()
        await self._process.wait()
        await self._listening

    @asynccontextmanager
    async def _watching(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._patience):
                yield
        except OSError as error:
            await self.stop()
            cause = f"nothing was sent for {self._patience} s" if isinstance(error, TimeoutError) else "ffmpeg ended"
            raise Breakdown("; ".join(self._complaints) or cause) from None

    async def _follow(self, progress: asyncio.StreamReader) -> None:
        async for line in progress:
            self.has_begun |= bool(re.match(rb"total_size=[1-9]", line))

    async def _hear(self, log: asyncio.StreamReader) -> None:
        async for line in log:
            self._complaints.append(_COMPONENT.sub("", line.decode(errors="replace").strip()))


@asynccontextmanager
async def encoding(
    ffmpeg: str, style: Style, output: Sequence[str], patience: float | None = None
) -> AsyncIterator[Encoder]:
    """Its methods raise `Breakdown` if ffmpeg ends, or takes nothing for `patience` seconds."""
    width, height = style.pixels
    filters = f"scale={width}:{height}:{_COLOURS},fps={style.fps}"
    command = [ffmpeg, *_INPUT.split(), "-vf", filters, *_CODECS.split(), *output]
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment())
    encoder = Encoder(process, style, patience)
    try:
        yield encoder
    finally:
        await encoder.stop()
