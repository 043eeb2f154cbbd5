"""The result of a study's experiment: the registered comparison, and the exploratory ones around it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from longgame.study.folder import Study
from longgame.study.plan import Primary
from longgame.study.report.comparing import Comparison, adjusted, compare
from longgame.study.report.pairs import Sides, Subject, arm_sides, player_sides, subjects
from longgame.study.report.played import Counted
from longgame.study.report.traces import Traces
from longgame.study.report.values import QUERY_RATE, WIN, comparable
from longgame.study.statistics.paired import Effect
from longgame.study.statistics.power import detectable_effect

Outcome = Literal["met", "not_met", "too_few_blocks", "no_data"]


class Result(Struct, frozen=True, kw_only=True):
    """A criterion and how it fared. `detectable` is what this many blocks of this spread find four times in five."""

    criterion: Primary
    digest: str
    outcome: Outcome
    comparison: Comparison | None
    detectable: float | None


class Experiment(Struct, frozen=True, kw_only=True):
    """A study with arms compares them, and one without compares its first two players.

    Only `primary` was registered before play. `amended` is the criterion that the file has now, if it is another.
    `other_sides` has the primary measure for the other arms or players, and `parts` for each player and game alone.
    `interim` says that matches are still to be played, and `unpaired` counts those left out with their twins.
    """

    compares: Literal["arms", "players"]
    primary: Result
    amended: Result | None
    interim: bool
    unpaired: int
    other_sides: list[Comparison]
    parts: list[Comparison]
    other_measures: list[Comparison]


def experiment(study: Study, matches: Sequence[Counted], traces: Traces, interim: bool) -> Experiment | None:
    """None for a study with one arm and one player, in which there is nothing to compare."""
    bench = _Bench(study, matches, traces)
    if len(bench.names) < 2 and not study.registered.control:
        return None
    registered, now = study.registered, study.plan.primary
    control, treatment = bench.opponents(registered)
    sides = bench.sides(control, treatment)
    others = [name for name in bench.names if name not in (control, treatment)]
    in_sides = {seat.fixture.id for side in sides for seat in side}
    return Experiment(
        compares="arms" if bench.has_arms else "players",
        primary=bench.test(registered),
        amended=bench.test(now) if now != registered else None,
        interim=interim,
        unpaired=len({s.fixture.id for s in bench.seats if bench.side_of(s) in (control, treatment)} - in_sides),
        other_sides=adjusted(bench.compare(registered, control, name) for name in others),
        parts=adjusted(bench.parts(registered)),
        other_measures=adjusted(
            bench.compare(replace(registered, measure=measure), control, name)
            for measure in bench.other_measures(registered.measure)
            for name in (treatment, *(others if bench.has_arms else ()))
        ),
    )


def meets(criterion: Primary, effect: Effect) -> bool:
    """Whether the test rejects, and the whole interval lies beyond the margin on the side that was expected."""
    low, high = (effect.mean if end is None else end for end in (effect.low, effect.high))
    above, below = low > criterion.margin, high < -criterion.margin
    beyond = {"higher": above, "lower": below, "different": above or below}[criterion.expect]
    return effect.p <= criterion.alpha and beyond


def _players(study: Study) -> list[str]:
    """In the order that was registered, so that a later edit of the list cannot choose who is compared."""
    return list(dict.fromkeys([*study.registered_plan.studied, *study.plan.studied]))


class _Bench:
    """A study's seats, ready to be compared. A side is an arm or, where there is only one of those, a player."""

    def __init__(self, study: Study, matches: Sequence[Counted], traces: Traces) -> None:
        self._plan = plan = study.plan
        self._traces = traces
        self.seats = list(subjects(matches))
        self.has_arms = len(plan.arms) > 1 or bool(study.registered.control)
        self.names = list(plan.arms) if self.has_arms else _players(study)
        games = dict.fromkeys(venue.game for venue in plan.venues.values())
        self._measures = {name: measure for game in games for name, measure in comparable(game).items()}

    def side_of(self, seat: Subject) -> str:
        return seat.fixture.arm if self.has_arms else seat.entrant

    def opponents(self, criterion: Primary) -> tuple[str, str]:
        return criterion.control or self.names[0], criterion.treatment or self.names[1]

    def sides(self, control: str, treatment: str) -> Sides:
        if self.has_arms:
            return arm_sides(self.seats, control, treatment)
        return player_sides(self._plan, self.seats, control, treatment)

    def other_measures(self, primary: str) -> list[str]:
        """The query rate has a section of its own."""
        shown = {primary, WIN.name, QUERY_RATE.name} | ({"wins"} if primary == WIN.name else set())
        return [name for name in self._measures if name not in shown]

    def test(self, criterion: Primary) -> Result:
        """A criterion from before the study had arms says nothing of them."""
        applies = criterion.control if self.has_arms else len(self.names) > 1
        comparison = self.compare(criterion, *self.opponents(criterion)) if applies else None
        outcome: Outcome = "no_data"
        detectable = None
        if comparison:
            effect = comparison.effect
            outcome = "too_few_blocks" if not effect.testable else "met" if meets(criterion, effect) else "not_met"
            if effect.spread and (least := detectable_effect(effect.blocks, effect.spread, alpha=criterion.alpha)):
                detectable = criterion.margin + least
        return Result(
            criterion=criterion, digest=criterion.digest, outcome=outcome, comparison=comparison, detectable=detectable
        )

    def parts(self, criterion: Primary) -> Iterator[Comparison | None]:
        control, treatment = self.opponents(criterion)
        splits: list[Callable[[Subject], str]] = [lambda seat: seat.fixture.venue]
        if self.has_arms:
            splits.append(lambda seat: seat.entrant)
        whole = self.sides(control, treatment)
        for part_of in splits:
            parts = dict.fromkeys(map(part_of, whole.control))
            for part in sorted(parts) if len(parts) > 1 else ():
                kept = [[seat for seat in side if part_of(seat) == part] for side in whole]
                if self.has_arms:  # The control's seat names the part, since an arm may put another player there.
                    kept[1] = [twin for seat, twin in zip(*whole, strict=True) if part_of(seat) == part]
                found = self.compare(criterion, control, treatment, Sides(*kept))
                yield found and replace(found, within=part)

    def compare(self, by: Primary, control: str, treatment: str, sides: Sides | None = None) -> Comparison | None:
        """None if no block has the measure on both sides."""
        if by.measure not in self._measures:
            return None
        terms = replace(by, control=control, treatment=treatment)
        return compare(self._measures[by.measure], terms, sides or self.sides(control, treatment), self._traces)
