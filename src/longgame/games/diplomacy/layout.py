"""A position as plain values, for settings, snapshots, events and saved games."""

import msgspec
from msgspec import Struct

from longgame.games.diplomacy.engine.board import Board


class Layout(Struct, frozen=True):
    """What `Board.to_dict` gives. Without `centers`, each power owns its home centres."""

    name: str
    units: dict[str, list[str]]
    centers: dict[str, list[str]] | None = None
    retreats: dict[str, dict[str, list[str]]] | None = None

    @classmethod
    def of(cls, board: Board) -> "Layout":
        return cls(**board.to_dict())

    def board(self) -> Board:
        """Raises `InvalidState`."""
        return Board.from_dict(msgspec.structs.asdict(self))
