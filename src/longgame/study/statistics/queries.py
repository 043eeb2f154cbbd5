"""The arithmetic of the Seetrex Warden pilot: how often a player made one query, with a gate and without.

Rates are exact fractions, since a verdict turns on one being at most another.
"""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from statistics import median_low
from typing import Literal, get_args

from msgspec import Struct

Kind = Literal["forced", "start_up", "free"]


class Rate(Struct, frozen=True):
    queries: int
    calls: int

    @property
    def share(self) -> Fraction:
        return Fraction(self.queries, self.calls or 1)


class Query(Struct, frozen=True):
    """A `forced` query is the first after a refusal. A `start_up` one is among the first calls of an agent's take."""

    turn: int
    kind: Kind


class Trace(Struct, frozen=True):
    """One seat's game. `calls[t]` is how many calls it had made by the end of turn t, up to its last turn."""

    calls: Sequence[int]
    queries: Sequence[Query]
    refusals: Sequence[int] = ()
    """The turn of each call that the gate refused."""

    @property
    def last_turn(self) -> int:
        return len(self.calls) - 1


class Verdict(Struct, frozen=True):
    """Where the control's rate P lies among the reference's R and the treatment's E.

    Row 1 is P <= R, row 2 is R < P < E and row 3 is P >= E. With `g_r` queries the control would leave row 1, and with
    `g_e` it would reach E.
    """

    row: Literal[1, 2, 3]
    g_r: int
    g_e: int


def verdict(control: Rate, treatment: Rate, reference: Rate) -> Verdict:
    p, e, r = control.share, treatment.share, reference.share
    return Verdict(1 if p <= r else 2 if p < e else 3, math.floor(r * control.calls) + 1, math.ceil(e * control.calls))


def horizon(*arms: Sequence[Trace]) -> int:
    """The last whole turn of the shorter arm. An arm goes by its median game, so one early death is no limit."""
    return max(0, min(median_low(trace.last_turn for trace in arm) for arm in arms) - 1)


def rate(traces: Sequence[Trace], until: int, kinds: Iterable[str] = get_args(Kind)) -> Rate:
    """Queries of these kinds over all calls, up to the end of a turn. A game that ended sooner counts whole."""
    counted = set(kinds)
    return Rate(
        sum(query.turn <= until and query.kind in counted for trace in traces for query in trace.queries),
        sum(trace.calls[min(until, trace.last_turn)] for trace in traces),
    )


def highest_rate(traces: Sequence[Trace], until: int) -> Rate | None:
    """That of the game which queried most, the first on a tie. None if no game had made a call by then."""
    rates = (rate([trace], until) for trace in traces)
    return max((found for found in rates if found.calls), key=lambda found: found.share, default=None)


def above_from(comparisons: Sequence[tuple[int, Rate, Rate | None]]) -> int | None:
    """The least horizon from which the first rate is above the second at every one that follows."""
    least = None
    for turn, first, second in reversed(comparisons):
        if second is None or first.share <= second.share:
            break
        least = turn
    return least
