"""Brink's stage: a war room."""

from longgame.core.game import Data
from longgame.web.stages import Lens

_PUBLIC = ("score", "cities", "influence", "paid", "fell", "doctrine")


def lens(role: str | None) -> Lens:
    """No hand goes through. The stage takes each card from the event that dealt or revealed it."""

    def look(board: Data) -> Data:
        return {
            "nations": {
                name: {key: nation[key] for key in _PUBLIC} for name, nation in board.get("nations", {}).items()
            }
        }

    return look
