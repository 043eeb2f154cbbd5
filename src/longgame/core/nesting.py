"""One limit on how deeply lists and tables may nest in whatever comes from outside.

A parser takes nearly all that the stack holds, and what it returns then overflows the next function that walks it.
"""

from collections.abc import Iterator
from itertools import islice

DEEPEST = 64
TOO_DEEP = f"nested more deeply than the limit of {DEEPEST} levels"


def levels(value: object) -> Iterator[list[object]]:
    """What a list or table holds, then all that those hold, and so on."""
    level = [value]
    while holders := [item for item in level if isinstance(item, (dict, list, tuple))]:
        level = [item for holder in holders for item in (holder.values() if isinstance(holder, dict) else holder)]
        yield level


def is_too_deep(value: object, limit: int = DEEPEST) -> bool:
    return next(islice(levels(value), limit, None), None) is not None
