"""What `longgame doctor` finds."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct


class Check(Struct, frozen=True):
    """`absent` is for something optional that is not set up, and is no failure. Any but `ok` says what to do."""

    name: str
    status: Literal["ok", "absent", "failed"]
    text: str


Doctor = Callable[[Any, Path | None], Iterable[Check]]
"""A game's checks. They take its settings if the user named the game, or else None, and where to write a report."""
