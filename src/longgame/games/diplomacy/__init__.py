"""Diplomacy on the standard map. `Board` is the rules as a library."""

from longgame.games.diplomacy.engine.board import Board

__all__ = ["Board"]
