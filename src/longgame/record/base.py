"""What all entries of a record have in common."""

from collections.abc import Callable

from msgspec import Struct


class Entry(Struct, tag_field="kind", tag=str.lower, kw_only=True, omit_defaults=True):
    """One line of a record. `time`, in milliseconds since 1970, is on the last entry of each group."""

    time: int = 0


class SeatEntry(Entry):
    """An entry about one seat, which no other seat may see."""

    role: str


Write = Callable[[Entry], None]
"""Appends an entry to a record. Raises `Paused` if it cannot."""
