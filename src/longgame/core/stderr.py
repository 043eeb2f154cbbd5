"""Tells the user what is no part of a command's result."""

import sys
from contextlib import suppress

from longgame.core.text import printable


def tell(text: str) -> None:
    """A closed terminal or pipe must not stop work that is being paid for."""
    with suppress(OSError):
        print(printable(text), file=sys.stderr, flush=True)
