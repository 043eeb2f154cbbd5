"""Streams a playlist of matches, unattended."""

import asyncio
import math
import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from longgame.core.errors import BadInput
from longgame.core.interrupts import run_until_interrupted
from longgame.core.stderr import tell
from longgame.web.server import Site
from longgame.web.sight import ALL, PUBLIC
from longgame.web.video.destination import Destination
from longgame.web.video.playlist import Playlist, Showing
from longgame.web.video.programs import Breakdown
from longgame.web.video.studio import Studio, Take
from longgame.web.video.style import Style
from longgame.web.video.transmitter import Transmitter

if TYPE_CHECKING:
    from longgame.web.video.camera import Camera, Cue

DELAY = 120.0
INTERVAL_SECONDS = 3.0
"""How long the waiting picture is on before live matches are looked at again."""

_TAKES_AHEAD = 6
_TRIES = 3
_HEADROOM = 1.4
"""Drawing may take up only the inverse of this share of the time."""


def stream(
    matches: str | Path | Sequence[str | Path],
    to: str,
    *,
    delay: float = DELAY,
    loop: bool = False,
    tell: Callable[[str], None] = tell,
    **style: Any,
) -> None:
    """Stream matches, or folders of them, until all are over. The arguments are those of `longgame stream`.

    `style` has the fields of `Style`. Raises `BadInput`.
    """
    paths = [matches] if isinstance(matches, str | Path) else matches
    if any(re.match("rtmps?:", str(path), re.IGNORECASE) for path in paths):
        raise BadInput("The RTMP address goes after --to.")
    if "" in paths:  # As from a shell's variable that is not set. It would put every match here on the air.
        raise BadInput("A match's name is empty. For all that are in this folder, give a dot.")
    if not 0 <= delay < math.inf:
        raise BadInput("The delay is a number of seconds, zero or more.")
    destination, chosen = Destination(to), Style(**style)
    with ExitStack() as stack:
        sites = [stack.enter_context(_site(Path(path))) for path in paths]
        playlist = Playlist(sites)
        if not (showings := playlist.to_show()):
            raise BadInput("There is no match to stream there.")
        roles = dict.fromkeys(role for showing in showings for role in showing.listing.seats)
        run_until_interrupted(_Channel(Studio(chosen, roles, tell), playlist, delay, loop, tell).broadcast(destination))


def _site(path: Path) -> Site:
    try:
        return Site(path)
    except BadInput:
        raise BadInput(f"{path} is neither a match nor a folder of matches.") from None


class _Channel:
    _camera: "Camera"

    def __init__(
        self, studio: Studio, playlist: Playlist, delay: float, loop: bool, tell: Callable[[str], None]
    ) -> None:
        self._studio, self._playlist, self._delay, self._loop, self._tell = studio, playlist, delay, loop, tell
        self._takes: asyncio.Queue[Take | None] = asyncio.Queue(_TAKES_AHEAD)
        self._on_air: Showing | None = None
        self._card: tuple[Showing, Take] | None = None

    async def broadcast(self, destination: Destination) -> None:
        async with self._studio.cameras(1) as (self._camera,):
            transmitter = Transmitter(self._studio, destination, self._takes, self._tell)
            tasks = [asyncio.create_task(self._produce()), asyncio.create_task(transmitter.run())]
            try:
                await asyncio.gather(*tasks)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)

    async def _produce(self) -> None:
        while True:
            if showings := await asyncio.to_thread(self._playlist.to_show):
                await self._show_one(showings)
            elif not self._playlist.rewind():
                raise BadInput("None of the matches can be shown.")
            elif not self._loop:
                return await self._takes.put(None)

    async def _show_one(self, showings: list[Showing]) -> None:
        """The one that is on the air, or else the first that is ready, or else a picture of waiting."""
        for showing in sorted(showings, key=lambda showing: showing is not self._on_air):
            try:
                if await self._show(showing):
                    return None
            except Breakdown as error:
                return self._failed(showing, error)
        try:
            await self._wait_for(showings[0])
        except Breakdown as error:
            self._failed(showings[0], error)

    async def _show(self, showing: Showing) -> bool:
        """Show all that there is of a match. Returns False if it is live, and is not yet far enough ahead."""
        was_on_air, self._on_air = showing is self._on_air, None
        if not showing.has_changed():
            return False
        camera, studio = self._camera, self._studio
        script = await camera.open(showing.address, showing.viewpoint or self._viewpoint_of(showing))
        showing.viewpoint = script.viewpoint
        cues = [cue for cue in script.cues if cue.at > showing.shown]
        in_hand = sum(cue.pace for cue in cues) / 1000
        if script.status == "live" and not (cues and (was_on_air or in_hand >= self._delay)):
            return False

        if cues and not was_on_air:
            self._tell(f"Next: {showing.listing.name}, from turn {cues[0].turn}.")
        await camera.find_moments()
        for cue in cues:
            # A slow machine draws fewer pictures, and the stream keeps its pace.
            stride = math.ceil(camera.seconds_a_picture * studio.style.fps * _HEADROOM)
            sound = asyncio.create_task(self._sound(cue, script.roles))
            try:
                await self._takes.put(Take(await studio.pictures(camera, cue, stride), await sound))
            finally:
                sound.cancel()
            showing.shown, showing.failures = cue.at, 0
        showing.done = script.status != "live"
        self._on_air, self._card = showing, None
        return True

    async def _sound(self, cue: "Cue", roles: list[str]) -> bytes:
        try:
            return await self._studio.sound(cue, roles)
        except Breakdown as error:
            self._tell(str(error))
            return b""

    def _viewpoint_of(self, showing: Showing) -> str:
        """One viewpoint is asked for a whole playlist, in which some matches lack that seat or keep secrets."""
        wanted = self._studio.style.viewpoint or ALL
        return wanted if wanted in (ALL, *showing.listing.seats) and not showing.listing.guarded else PUBLIC

    async def _wait_for(self, showing: Showing) -> None:
        if not (self._card and self._card[0] is showing):
            self._tell(f"Waiting for {showing.listing.name} to get {self._delay:g} s ahead.")
            await self._camera.open(showing.address, showing.viewpoint)
            await self._camera.notify("The players are thinking.")
            self._card = showing, Take([await self._camera.picture(max(0, showing.shown), 1)])
            await self._takes.put(self._card[1])
        await asyncio.sleep(INTERVAL_SECONDS)

    def _failed(self, showing: Showing, error: Breakdown) -> None:
        """The browser may only have crashed, so the match is tried again from where it was."""
        showing.failures += 1
        showing.stamp, showing.done = None, showing.failures >= _TRIES
        if showing.done:
            self._tell(f"{showing.listing.name} is left out. {error}")
