"""The stage of any game that has none of its own."""

from longgame.web.stages import Lens


def lens(role: str | None) -> Lens:
    """Nothing says which parts of an unknown game's board are secret, so a seat is shown none of it."""
    return lambda board: {}
