"""Compares two sides by one measure, block by block."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import fsum, isclose
from statistics import fmean

from msgspec import Struct
from msgspec.structs import astuple, replace

from longgame.core.measures import Measure, Tally
from longgame.study.plan import Primary
from longgame.study.report.pairs import Sides, Subject
from longgame.study.report.traces import Traces, demanded_query, wardens_of
from longgame.study.report.values import QUERY_RATE
from longgame.study.statistics.paired import Effect, holm, paired_effect
from longgame.study.statistics.queries import horizon, rate


class Comparison(Struct, frozen=True, kw_only=True):
    """`effect` is the treatment less the control, and `values` has both in each block that gave both.

    `within` names the one player or game that it is limited to. `adjusted_p` allows for the others in its list.
    """

    measure: Measure
    control: str
    treatment: str
    within: str | None = None
    control_mean: float
    treatment_mean: float
    effect: Effect
    alpha: float
    adjusted_p: float
    values: dict[int, tuple[float, float]]

    @property
    def differs(self) -> bool:
        """Whether the sides differed in any block at all."""
        return bool(self.effect.mean or self.effect.spread)


def compare(measure: Measure, by: Primary, sides: Sides, traces: Traces) -> Comparison | None:
    """`by` names the two sides. None if no block has the measure on both."""
    if not all(sides):
        return None
    if measure == QUERY_RATE:
        tallies = _query_tallies(by, sides, traces)
    else:
        tallies = [[seat.tallies.get(measure.name) for seat in side] for side in sides]
    control, treatment = (_block_values(measure, *both) for both in zip(sides, tallies, strict=True))
    values = {block: (control[block], treatment[block]) for block in sorted(control.keys() & treatment.keys())}
    if not values:
        return None
    # Means that are equal on paper can differ in their last digits, and the test goes by signs.
    effect = paired_effect([0.0 if isclose(a, b, rel_tol=1e-12) else b - a for a, b in values.values()], by.alpha)
    if measure.form == "share" and effect.low is not None and effect.high is not None:
        effect = replace(effect, low=max(effect.low, -1.0), high=min(effect.high, 1.0))
    return Comparison(
        measure=measure,
        control=by.control or "",
        treatment=by.treatment or "",
        control_mean=fmean(a for a, _ in values.values()),
        treatment_mean=fmean(b for _, b in values.values()),
        effect=effect,
        alpha=by.alpha,
        adjusted_p=effect.p,
        values=values,
    )


def adjusted(found: Iterable[Comparison | None]) -> list[Comparison]:
    """The comparisons that could be made, with Holm's allowance for their number."""
    comparisons = list(filter(None, found))
    # A measure that is the same on both sides of every block cannot be called, so it costs the others nothing.
    live = [index for index, it in enumerate(comparisons) if it.differs]
    for index, p in zip(live, holm([comparisons[index].effect.p for index in live]), strict=True):
        comparisons[index] = replace(comparisons[index], adjusted_p=p)
    return comparisons


def _query_tallies(by: Primary, sides: Sides, traces: Traces) -> list[list[Tally | None]]:
    tool = by.query or demanded_query(wardens_of(sides.treatment) + wardens_of(sides.control))
    if tool is None:
        return [[None] * len(side) for side in sides]
    traced = [traces.of(side, tool) for side in sides]
    until = by.horizon or horizon(*traced)
    return [[Tally(*astuple(rate([trace], until))) for trace in side] for side in traced]


def _block_values(measure: Measure, seats: Sequence[Subject], tallies: Sequence[Tally | None]) -> dict[int, float]:
    """The measure's value in each block that has any, pooled as `longgame analyze` pools it."""
    blocks: defaultdict[int, list[Tally]] = defaultdict(list)
    for seat, tally in zip(seats, tallies, strict=True):
        if tally and tally.count:
            blocks[seat.fixture.block].append(Tally(tally.value, 1) if measure.by_match else tally)
    return {block: fsum(t.total for t in found) / fsum(t.count for t in found) for block, found in blocks.items()}
