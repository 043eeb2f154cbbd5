"""The refusals that the caller of a model can put right by asking differently."""

from longgame.core.errors import LongGameError


class Overflow(LongGameError):
    """The prompt does not fit in the model's window. The client's `window` is up to date with what the server said."""


class NoTools(LongGameError):
    """The server refuses requests that offer tools. Ask with a schema instead."""
