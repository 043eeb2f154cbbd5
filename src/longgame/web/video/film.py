"""Renders a match as an mp4 file."""

import asyncio
import os
import re
from collections import deque
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from longgame.core.errors import BadInput
from longgame.core.interrupts import run_until_interrupted
from longgame.match.summary import Match, load
from longgame.web.secrecy import keeps_secrets
from longgame.web.server import Site
from longgame.web.video.encoder import encoding
from longgame.web.video.programs import Breakdown
from longgame.web.video.studio import Studio, Take
from longgame.web.video.style import Style

if TYPE_CHECKING:
    from longgame.web.video.camera import Camera, Cue

Advance = Callable[[float], None]
"""Is told how much is done, from 0 to 1."""

_MOST_CAMERAS = 4
_CORES_A_CAMERA = 2


def film(match: Path, out: Path, style: Style, turns: str, tell: Callable[[str], None], advance: Advance) -> Path:
    """`out` appears only once it is whole. `turns` is such as `3`, `3-5` or `3-`, or empty for all."""
    loaded = load(match)
    span = _read_turns(turns, loaded)
    if out.exists():
        raise BadInput(f"{out} exists already. Name a new file for the video.")
    studio = Studio(style, loaded.setup.seats, tell)
    if keeps_secrets(loaded):
        tell("A person or an outside program has yet to finish this match, so a video has only what everyone knew.")
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=out.parent) as scratch, Site(loaded.path) as site:
            draft = Path(scratch, "draft.mp4").resolve()
            run_until_interrupted(_film(studio, site.match_address(), span, draft, advance))
            if out.exists():
                raise FileExistsError(0, "another file of that name has appeared")
            draft.rename(out)
    except OSError as error:
        raise BadInput(f"Cannot write {out}: {error.strerror}.") from None
    return out


def _read_turns(turns: str, match: Match) -> range:
    if not turns:
        return range(match.turns + 1)
    found = re.fullmatch(r"(\d{1,9})(?:([-–])(\d{0,9}))?", turns.replace(" ", ""))
    first = int(found[1]) if found else 0
    last = int(found[3] or match.turns) if found and found[2] else first
    if not 1 <= first <= min(last, match.turns):
        raise BadInput(f"--turns is FIRST-LAST, FIRST- or one turn. This match's run from 1 to {match.turns}.")
    return range(first, last + 1)


async def _film(studio: Studio, address: str, turns: range, out: Path, advance: Advance) -> None:
    style = studio.style
    number = min(_MOST_CAMERAS, max(1, (os.cpu_count() or 1) // _CORES_A_CAMERA))
    async with studio.cameras(number) as cameras:
        idle: asyncio.Queue[Camera] = asyncio.Queue()
        scripts = []
        for camera in cameras:
            scripts.append(await camera.open(address, style.viewpoint))
            await camera.find_moments()
            idle.put_nowait(camera)
        # A live match may have grown meanwhile, and only the first camera's script is known to all.
        roles, cues = scripts[0].roles, [cue for cue in scripts[0].cues if cue.turn in turns]
        if not cues:
            raise BadInput("Nothing happens there that this viewpoint could show.")

        async def pictures(cue: "Cue") -> list[bytes]:
            camera = await idle.get()
            try:
                return await studio.pictures(camera, cue)
            finally:
                idle.put_nowait(camera)

        waiting, done, whole = deque(cues), 0.0, sum(cue.pace for cue in cues)
        shooting: deque[tuple[asyncio.Task[list[bytes]], asyncio.Task[bytes]]] = deque()
        output = ["-crf", "21", "-movflags", "+faststart", f"file:{out}"]
        try:
            async with encoding(studio.ffmpeg, style, output) as encoder:
                for cue in cues:
                    while waiting and len(shooting) <= 2 * number:
                        ahead = waiting.popleft()
                        shooting.append(
                            (asyncio.create_task(pictures(ahead)), asyncio.create_task(studio.sound(ahead, roles)))
                        )
                    take = Take(await shooting[0][0], await shooting[0][1])
                    shooting.popleft()
                    for frame in take.frames(style):
                        await encoder.write(*frame)
                    done += cue.pace
                    advance(done / whole)
                await encoder.finish()
        except Breakdown as error:
            raise Breakdown(f"The video could not be made: {error}") from None
        finally:
            tasks = [task for pair in shooting for task in pair]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
