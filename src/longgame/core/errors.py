"""The failures that users and players are told about. Anything else is a bug."""

from collections.abc import Iterable
from difflib import get_close_matches


class LongGameError(Exception):
    """A failure whose message is written for the person or model that must act on it."""


class BadInput(LongGameError):
    """The user asked for something that cannot be done as given. Nothing was lost."""


class Paused(LongGameError):
    """The match cannot go on now, through no fault of a player. It can be resumed."""


class Unreadable(LongGameError):
    """A tool call does not fit the tool's declaration. The game has not changed."""


class Illegal(LongGameError):
    """A well-formed tool call breaks the rules. The game has not changed, and the message says what would be legal."""


def unknown(what: str, given: object, known: Iterable[str]) -> str:
    """Word the refusal of a name: what it was meant to be, the nearest one, and all that exist."""
    names = list(known)
    shown = repr(given)[:80]
    nearest = get_close_matches(str(given)[:80].lower(), names, n=1)
    hint = f" Did you mean {nearest[0]}?" if nearest else ""
    return f"Unknown {what} {shown}.{hint} Choose from: {', '.join(names) or 'nothing'}."
