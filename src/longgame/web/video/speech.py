"""Has Piper say lines. A voice takes a second to load, so each has a process that stays."""

import asyncio
import wave
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

import numpy as np
from scipy.signal import resample_poly

from longgame.core.text import quote
from longgame.web.video.programs import Breakdown, environment
from longgame.web.video.style import SAMPLE_RATE
from longgame.web.video.voices import Voice

_FLAT = ("--noise-scale", "0.15", "--noise-w-scale", "0.1")
_LINE_SECONDS = 120
_VOLUME = 0.7
"""Piper fills the whole range, and resampling would then clip."""
_FAILURES = 3
"""Lines in a row, after which it is the voice that is at fault."""


class Speakers:
    def __init__(self, piper: list[str], speed: float, tell: Callable[[str], None]) -> None:
        self._command = [*piper, "--length-scale", f"{1 / max(1, speed):.2f}", "--sentence-silence", "0.15"]
        self._tell = tell
        self._mouths: dict[tuple[Path, bool], _Mouth] = {}

    async def say(self, voice: Voice, words: str) -> bytes:
        """The sound of one line. Raises `Breakdown` if the voice says nothing at all."""
        key = voice.model, voice.flat
        if key not in self._mouths:
            self._mouths[key] = _Mouth([*self._command, "--model", str(voice.model), *(_FLAT if voice.flat else ())])
        mouth = self._mouths[key]
        try:
            samples, rate = await mouth.say(words)
        except Breakdown as error:
            if mouth.failures >= _FAILURES:
                raise Breakdown(f"Piper cannot speak with {voice.model} ({error}).") from None
            self._tell(f"Piper could not say {quote(words[:60])}, so that line is silent ({error}).")
            return b""
        stretch = Fraction(SAMPLE_RATE / rate / voice.pitch).limit_denominator(50)
        sound = resample_poly(np.frombuffer(samples, "<i2") * _VOLUME, stretch.numerator, stretch.denominator)
        return bytes(sound.clip(-32768, 32767).astype("<i2").tobytes())

    async def close(self) -> None:
        for mouth in self._mouths.values():
            await mouth.stop()
            mouth.folder.cleanup()


class _Mouth:
    """Piper reads a line, writes a file, and logs that it has. It dies of a line in which it finds no sound."""

    def __init__(self, command: list[str]) -> None:
        self.folder = TemporaryDirectory(prefix="longgame-")
        self.failures = 0
        self._command = [*command, "--output-dir", self.folder.name]
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()

    async def say(self, words: str) -> tuple[bytes, int]:
        async with self._turn:
            for earlier in Path(self.folder.name).iterdir():
                earlier.unlink()
            if complaint := await self._read_out(words):
                self.failures += 1
                await self.stop()
                raise Breakdown(complaint)
            self.failures = 0
            with wave.open(str(next(Path(self.folder.name).iterdir()))) as file:
                return file.readframes(file.getnframes()), file.getframerate()

    async def _read_out(self, words: str) -> str:
        """Returns what went wrong, if anything did."""
        process = self._process = self._process or await asyncio.create_subprocess_exec(
            *self._command, stdin=PIPE, stdout=DEVNULL, stderr=PIPE, env=environment()
        )
        assert process.stdin and process.stderr
        process.stdin.write(" ".join(words.split()).encode(errors="replace") + b"\n")
        logged = b""
        try:
            async with asyncio.timeout(_LINE_SECONDS):
                async for logged in process.stderr:
                    if b":Wrote " in logged:
                        return ""
        except TimeoutError:
            return f"it took more than {_LINE_SECONDS} s"
        except asyncio.CancelledError:
            await self.stop()  # It would otherwise answer the next line with this one.
            raise
        return logged.decode(errors="replace").strip() or "it ended"

    async def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
