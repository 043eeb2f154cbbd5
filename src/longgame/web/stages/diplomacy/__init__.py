"""Diplomacy's stage: a map of Europe, flat or on a table."""

from longgame.core.game import Data
from longgame.web.stages import Lens


def lens(role: str | None) -> Lens:
    """The position is public. How a power regards the others is its own secret."""

    def look(board: Data) -> Data:
        own = {power: stances for power, stances in board["relationships"].items() if power == role}
        return {"position": board["position"], "relationships": own}

    return look
