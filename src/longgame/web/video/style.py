"""How a video looks and sounds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from longgame.core.errors import BadInput, unknown

SAMPLE_RATE = 48_000
FRAME_RATES = (5, 10, 12, 15, 20, 24, 25, 30, 50, 60)
"""Each gives a frame a whole number of samples."""


@dataclass(frozen=True, kw_only=True)
class Style:
    """The options that `export --format mp4` and `stream` share. Raises `BadInput`."""

    size: str = "1280x720"
    fps: int = 20
    speed: float = 1
    viewpoint: str = ""
    """`all`, `public` or a role. Without one it is all that the match may show."""
    view: Mapping[str, str] = field(default_factory=dict)
    """The stage's switches, as the page keeps them in its address."""
    voices: Mapping[str, str] = field(default_factory=dict)
    """`VOICE[:PITCH]` by role, `dealer` or `commentator`."""
    silent: bool = False
    shaders: bool = False
    """Draw them even without a graphics card."""

    def __post_init__(self) -> None:
        width, height = self.pixels
        if not (320 <= width <= 3840 and 180 <= height <= 3840) or width % 2 or height % 2:
            raise BadInput("The size is WIDTHxHEIGHT in even numbers, from 320x180 to 3840x3840, such as 1920x1080.")
        if self.fps not in FRAME_RATES:
            raise BadInput(unknown("frame rate", self.fps, map(str, FRAME_RATES)))
        if not 0.5 <= self.speed <= 64:
            raise BadInput("The speed is a number from 0.5 to 64.")
        if self.silent and self.voices:
            raise BadInput("--voice has no effect with --silent.")

    @property
    def pixels(self) -> tuple[int, int]:
        found = re.fullmatch(r"\s*(\d{1,5})\s*[x×]\s*(\d{1,5})\s*", self.size.lower())
        return (int(found[1]), int(found[2])) if found else (0, 0)

    @property
    def bytes_a_frame(self) -> int:
        """Of sound, which is 16-bit and mono."""
        return 2 * SAMPLE_RATE // self.fps
