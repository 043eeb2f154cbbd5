"""What happens in a game, and who learns of it."""

from abc import ABCMeta, abstractmethod
from typing import Final, Literal

from msgspec import Struct, StructMeta

from longgame.core.text import snake_case

EVERYONE: Final = "all"
NOBODY: Final = ()

Audience = Literal["all"] | tuple[str, ...]
"""`EVERYONE`, or the roles that learn of an event. With `NOBODY` only the record does."""


def hears(audience: Audience, role: str) -> bool:
    return audience == EVERYONE or (isinstance(audience, tuple) and role in audience)


class _AbstractStructMeta(StructMeta, ABCMeta):
    pass


class Event(Struct, metaclass=_AbstractStructMeta, tag_field="event", tag=snake_case, gc=False):
    """One thing that happened. A game declares a subclass for each kind, with the facts as its fields.

    The record keeps the fields, for analysis, and the text, so that it reads the same after the rules change.
    Neither may hold anything that is hidden from a member of the audience.
    """

    audience: Audience

    @abstractmethod
    def text(self) -> str:
        """The event in words. It is called only when someone reads it, which keeps bot games quick."""
