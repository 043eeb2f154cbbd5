"""What the list shows of a match, read from the two ends of its record so that a long one costs no more."""

from codecs import BOM_UTF8
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from longgame.core.game import Standing
from longgame.record.chain import LINE_LIMIT
from longgame.record.entries import End, Fork, Frame, Pause, Seating, Setup, Start
from longgame.record.players import is_outsider
from longgame.record.reading import RECORD
from longgame.record.writing import OPENING

Status = Literal["live", "paused", "finished", "unreadable"]

_StructT = TypeVar("_StructT", bound=Struct)
_OUTCOME_REACH = 1 << 18
"""A commentator's last headlines can follow the end."""


class Listing(Struct, kw_only=True):
    name: str
    folder: Path
    changed: float
    status: Status = "unreadable"
    game: str = ""
    seed: int = 0
    seats: dict[str, Seating] = {}
    anonymous: bool = True
    turn: int = 0
    turn_name: str = ""
    reason: str = ""
    standings: list[Standing] = []
    origin: Literal["", "imported", "fork"] = ""

    @property
    def guarded(self) -> bool:
        return self.origin != "imported" and is_guarded(self.seats, self.status == "finished")


def is_guarded(seats: Mapping[str, Seating], finished: bool) -> bool:
    """Whether someone who holds a seat could be the one who is looking. A pause lifts nothing, since they come back."""
    return not finished and any(is_outsider(seat.player) for seat in seats.values())


def read_listing(name: str, folder: Path, changed: float) -> Listing:
    """The chain is not checked here. A match that is being played reads as paused."""
    try:
        return _read(name, folder, changed)
    except (OSError, ValueError, RecursionError):
        return Listing(name=name, folder=folder, changed=changed)


def _read(name: str, folder: Path, changed: float) -> Listing:
    record = folder / RECORD
    with record.open("rb") as file:
        start = msgspec.json.decode(file.readline(LINE_LIMIT).removeprefix(BOM_UTF8), type=Start)
    opening = folder / OPENING
    fork = _last(Fork, opening if opening.is_file() and not opening.is_symlink() else record)
    setup: Setup = fork or start
    listing = Listing(name=name, folder=folder, changed=changed, game=start.game, seed=start.seed, status="paused")
    listing.seats, listing.anonymous = setup.seats, setup.anonymous
    listing.origin = "fork" if fork else "imported" if start.source else ""

    if end := _last(End, record, _OUTCOME_REACH):
        listing.status, listing.turn, listing.reason = "finished", end.turns, end.reason
        listing.standings = end.standings
    elif frame := _last(Frame, record):
        listing.turn, listing.turn_name = frame.turn, frame.name
        if pause := _last(Pause, record, _OUTCOME_REACH):
            listing.reason = pause.reason
    if listing.guarded:
        # The time of each write would show a seat when its rivals do what it cannot see.
        listing.changed = folder.stat().st_mtime
    return listing


def _last(kind: type[_StructT], path: Path, reach: int | None = None) -> _StructT | None:
    """The last whole entry of a kind, looking no further back than `reach` bytes."""
    opening = f'\n{{"kind":"{kind.__struct_config__.tag}"'.encode()
    with path.open("rb") as file:
        size = file.seek(0, 2)
        limit, window = min(size, reach or size), 0
        while window < limit:
            window = min(limit, window * 8 or 8192)
            file.seek(size - window)
            tail = file.read(window)
            whole = tail if tail.endswith(b'"}') else tail[: tail.rfind(b"\n") + 1]
            if (at := whole.rfind(opening)) >= 0:
                return msgspec.json.decode(whole[at + 1 :].partition(b"\n")[0], type=kind)
    return None
