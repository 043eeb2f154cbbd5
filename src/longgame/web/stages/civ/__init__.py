"""Civ's stage: the hex map, the races and the diary."""

from longgame.core.game import Data
from longgame.games.civ.measures.attention import attended
from longgame.record.entries import Called
from longgame.web.stages import Lens
from longgame.web.stages.civ.fog import Fog


def lens(role: str | None) -> Lens:
    """The public has no civilization, so it sees no tile and has met nobody."""
    return Fog(role).look


def notes(called: Called) -> Data:
    """The tiles that came up in a call, as `(x,y)(x,y)`, since the page gets its result only when asked."""
    kind, places = attended(called)
    return {"attention": kind, "tiles": "".join(sorted(places))} if places else {}
