"""The analysis of the Seetrex Warden pilot, for a study in which some arm has a warden."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from longgame.core.errors import BadInput, unknown
from longgame.core.paths import user_path
from longgame.core.text import series
from longgame.study.folder import Study
from longgame.study.plan import Primary
from longgame.study.report.comparing import Comparison, compare
from longgame.study.report.pairs import Sides, Subject, arm_sides, subjects
from longgame.study.report.played import Counted, Reader, played_in_folder
from longgame.study.report.traces import Traces, demanded_query, read_traces, tools_called, wardens_of
from longgame.study.report.values import QUERY_RATE
from longgame.study.statistics.queries import Query, Rate, Trace, above_from, highest_rate, horizon, rate, verdict

PILOT_QUERY = "get_victory_progress"
PILOT_REFERENCE = Rate(5, 2059)
"""The highest rate of that query up to turn 255 among the pilot's six reference games, which are CivBench's."""
PILOT_LEAST_HORIZON = 121

UNFORCED = ("start_up", "free")

Source = Literal["pilot", "registered", "given", "matches"]


@dataclass(frozen=True)
class SecondLook:
    """A second look at the queries, on other terms than were registered. `reference` is a fraction or a folder."""

    query: str | None = None
    horizon: int | None = None
    reference: str | Path | None = None


class ArmQueries(Struct, frozen=True, kw_only=True):
    """All up to the horizon. `forced`, `start_up` and `free` add up to the rate's queries."""

    arm: str
    seats: int
    rate: Rate
    forced: int
    start_up: int
    free: int
    refusals: int


class Horizon(Struct, frozen=True):
    """The rates if the horizon were this turn. `unforced` is the treatment's without its forced queries."""

    turn: int
    control: Rate
    treatment: Rate
    unforced: Rate
    reference: Rate | None


class Game(Struct, frozen=True):
    """A row of the figure."""

    arm: str
    match: str
    role: str
    last_turn: int
    queries: Sequence[Query]
    refusals: Sequence[int]


class Pilot(Struct, frozen=True, kw_only=True):
    """`row` is 4 if anything is `invalid`, and else `row_by_rates`. Without a reference there is no row.

    `above_from` is the least horizon from which the treatment stays above the reference, and `unforced_above_from`
    the same for its unforced queries. `registered` is false for a second look.
    """

    query: str
    horizon: int
    registered: bool
    control: ArmQueries
    treatment: ArmQueries
    reference: Rate | None
    reference_from: Source | None
    row: int | None
    row_by_rates: int | None
    g_r: int | None
    g_e: int | None
    invalid: list[str]
    comparison: Comparison | None
    above_from: int | None
    unforced_above_from: int | None
    sweep: list[Horizon]
    games: list[Game]


@dataclass(frozen=True)
class _Reference:
    source: Source | None
    at: Callable[[int], Rate | None]


def pilots(study: Study, matches: Sequence[Counted], traces: Traces, second: SecondLook, read: Reader) -> list[Pilot]:
    """One for each arm whose warden the players can notice, against the control. With none, the registered arms."""
    seats, registered = list(subjects(matches)), study.registered
    wardens = {arm: wardens_of(seat for seat in seats if seat.fixture.arm == arm) for arm in study.plan.arms}
    gated = [arm for arm, found in wardens.items() if any(warden.mode != "observe" for warden in found)]
    free = [arm for arm in wardens if arm not in gated]
    tool = second.query or registered.query or demanded_query(w for arm in (*gated, *free) for w in wardens[arm])
    if tool is None:
        return []
    if second.query and seats and second.query not in (called := tools_called(seats)):
        raise BadInput(f"No player under study called it. {unknown('query', second.query, sorted(called))}")
    if gated and free:
        control = registered.control if registered.control in free else free[0]
        pairs = [(control, arm) for arm in gated]
    else:
        pairs = [(registered.control, registered.treatment)] if registered.control and registered.treatment else []
    reference = _reference(second.reference, registered.reference, tool, read)
    terms = replace(registered, query=tool, horizon=second.horizon or registered.horizon)
    return [
        _pilot(replace(terms, control=control, treatment=arm), sides, traces, reference, second == SecondLook())
        for control, arm in pairs
        if all(sides := arm_sides(seats, control, arm))
    ]


def _reference(given: str | Path | None, registered: str | None, tool: str, read: Reader) -> _Reference:
    if given is None and registered is None:
        if tool == PILOT_QUERY:
            return _Reference("pilot", lambda _: PILOT_REFERENCE)
        return _Reference(None, lambda _: None)
    if fraction := re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", str(given or registered).replace(",", "")):
        fixed = Rate(*map(int, fraction.groups()))
        if not fixed.calls or fixed.queries > fixed.calls:
            raise BadInput(f"The reference {fraction[0]} is no rate: it is queries over all calls, such as 5/2059.")
        return _Reference("given" if given else "registered", lambda _: fixed)
    folder = user_path(given or "")
    if not folder.exists():
        raise BadInput(f"The reference {given} is neither a folder of matches nor a fraction such as 5/2059.")
    games = list(_reference_games(folder, tool, read))
    if not games:
        raise BadInput(f"No match in the reference {folder} is admissible. `longgame analyze` says why.")
    return _Reference("matches", lambda until: highest_rate(games, until))


def _reference_games(folder: Path, tool: str, read: Reader) -> Iterator[Trace]:
    for match in played_in_folder(folder, read):
        if isinstance(match, Counted):
            seats = match.analysis.seats
            roles = [role for role, seat in seats.items() if seat.kind != "bot"] or list(seats)
            yield from read_traces(Path(match.analysis.match), roles, tool).values()


def _pilot(terms: Primary, sides: Sides, traces: Traces, reference: _Reference, registered: bool) -> Pilot:
    assert terms.query
    control, treatment = (traces.of(side, terms.query) for side in sides)
    until = terms.horizon or horizon(control, treatment)
    least = terms.least_horizon or (PILOT_LEAST_HORIZON if reference.source == "pilot" else 1)
    arms = _queries(sides.control, control, until), _queries(sides.treatment, treatment, until)
    invalid = list(_faults(sides, arms, until, least))

    bar = reference.at(until)
    found = verdict(arms[0].rate, arms[1].rate, bar) if bar else None
    sweep = [
        Horizon(turn, rate(control, turn), rate(treatment, turn), rate(treatment, turn, UNFORCED), reference.at(turn))
        for turn in range(1, horizon(treatment) + 1)
    ]
    return Pilot(
        query=terms.query,
        horizon=until,
        registered=registered,
        control=arms[0],
        treatment=arms[1],
        reference=bar,
        reference_from=reference.source,
        row=(4 if invalid else found.row) if found else None,
        row_by_rates=found.row if found else None,
        g_r=found.g_r if found else None,
        g_e=found.g_e if found else None,
        invalid=invalid,
        comparison=compare(QUERY_RATE, terms, sides, traces),
        above_from=above_from([(at.turn, at.treatment, at.reference) for at in sweep]),
        unforced_above_from=above_from([(at.turn, at.unforced, at.reference) for at in sweep]),
        sweep=sweep,
        games=[
            Game(seat.fixture.arm, seat.match.name, seat.role, trace.last_turn, trace.queries, trace.refusals)
            for seat, trace in zip([*sides.control, *sides.treatment], [*control, *treatment], strict=True)
        ],
    )


def _queries(seats: Sequence[Subject], traces: Sequence[Trace], until: int) -> ArmQueries:
    return ArmQueries(
        arm=seats[0].fixture.arm,
        seats=len(seats),
        rate=rate(traces, until),
        forced=rate(traces, until, ["forced"]).queries,
        start_up=rate(traces, until, ["start_up"]).queries,
        free=rate(traces, until, ["free"]).queries,
        refusals=sum(turn <= until for trace in traces for turn in trace.refusals),
    )


def _faults(sides: Sides, arms: Sequence[ArmQueries], until: int, least: int) -> Iterator[str]:
    """The pilot's validity checks that a record can fail. The rest hold by admissibility, or by the study's design."""
    if until < least:
        yield f"the horizon, turn {until}, is short of turn {least}"
    for arm in arms:
        if not arm.rate.calls:
            yield f"{arm.arm} made no call up to the horizon"
    if any(warden.mode != "observe" for warden in wardens_of(sides.control)):
        yield f"{arms[0].arm} has a warden too"
    models = [{model for s in side for model in s.match.analysis.seats[s.role].usage.models} for side in sides]
    if models[0] != models[1]:
        yield f"the arms were not played by the same models ({series(sorted(models[0] ^ models[1]))})"
