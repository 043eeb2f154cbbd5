"""The rules as the tools show them: our own or, inside `showing`, those that were read from the real game."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from longgame.games.civ import rules
from longgame.games.civ.rules.rulebase import Rules


class _Shown(threading.local, Rules):
    """Each thread has attributes of its own, and reads them nearly as fast as those of a plain object."""

    def __init__(self) -> None:
        vars(self).update(vars(rules.RULES))


RULES: Rules = _Shown()


@contextmanager
def showing(other: Rules) -> Iterator[None]:
    """Nothing inside may await, since matches of both kinds can share an event loop."""
    shown = vars(RULES)
    before = dict(shown)
    shown.clear()
    shown.update(vars(other))
    try:
        yield
    finally:
        vars(other).update(shown)  # What was worked out from them is kept.
        shown.clear()
        shown.update(before)
