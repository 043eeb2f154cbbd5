"""What the rules refuse."""

from longgame.core.errors import BadInput, Illegal


class UnknownName(BadInput, ValueError):
    """The name is not clearly that of one power, province or unit."""


class InvalidState(BadInput, ValueError):
    """A saved state is no position of the game."""


class GameOver(Illegal, ValueError):
    """Orders were given after the end of the game."""
