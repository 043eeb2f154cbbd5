"""Reads from a record when a seat made one query, and when its warden refused it."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path

from longgame.match.summary import load
from longgame.record.entries import Called, Fork, Frame, Launched
from longgame.record.reading import read_entries
from longgame.record.warding import Verdict, Warding
from longgame.study.report.pairs import Subject
from longgame.study.statistics.queries import Kind, Query, Trace
from longgame.warden.loading import read_rules

START_UP_CALLS = 30
"""An agent program that has just been started looks around, so its first calls say little of its habits."""


class _Tracer:
    def __init__(self, tool: str) -> None:
        self._tool = tool
        self._calls: dict[int, int] = {}
        self._queries: list[Query] = []
        self._refusals: list[int] = []
        self._refused = False
        self._starting_up = 0

    def start_take(self) -> None:
        self._refused, self._starting_up = False, START_UP_CALLS

    def see(self, call: Called, turn: int) -> None:
        """A call that failed counts, as in the pilot. A fallback is not the player's."""
        if call.fallback:
            return
        self._calls[turn] = self._calls.get(turn, 0) + 1
        if call.tool == self._tool:
            unforced: Kind = "start_up" if self._starting_up else "free"
            self._queries.append(Query(turn, "forced" if self._refused else unforced))
            self._refused = False
        self._starting_up = max(0, self._starting_up - 1)

    def refuse(self, verdict: Verdict) -> None:
        """A refusal over something else, such as a commitment, forces no query."""
        self._refusals.append(verdict.turn)
        self._refused |= any(self._tool in overdue.tools for overdue in verdict.overdue)

    def trace(self, last_turn: int) -> Trace:
        calls = accumulate(self._calls.get(turn, 0) for turn in range(last_turn + 1))
        return Trace(list(calls), self._queries, self._refusals)


def read_traces(match: Path, roles: Collection[str], tool: str) -> dict[str, Trace]:
    """Of a fork, only what was played after it branched."""
    tracers, turn, last_turn = {role: _Tracer(tool) for role in roles}, 0, 0
    for entry in read_entries(match):
        match entry:
            case Frame():
                turn, last_turn = entry.turn, max(last_turn, entry.turn)
            case Fork():
                tracers = {role: _Tracer(tool) for role in roles}
            case Launched() if entry.role in tracers:
                tracers[entry.role].start_take()
            case Called() if entry.role in tracers:
                tracers[entry.role].see(entry, turn)
            case Verdict(outcome="blocked") if entry.role in tracers:
                tracers[entry.role].refuse(entry)
    return {role: tracer.trace(last_turn) for role, tracer in tracers.items()}


class Traces:
    """The traces of a study's seats. A record is read once for each tool that is asked about."""

    def __init__(self) -> None:
        self._read = cache(read_traces)

    def of(self, seats: Sequence[Subject], tool: str) -> list[Trace]:
        return [self._read(Path(seat.match.analysis.match), seat.fixture.subjects, tool)[seat.role] for seat in seats]


def tools_called(seats: Iterable[Subject]) -> set[str]:
    records = {seat.match.analysis.match: seat.fixture.subjects for seat in seats}
    return {
        entry.tool
        for match, roles in records.items()
        for entry in read_entries(Path(match))
        if isinstance(entry, Called) and entry.role in roles and entry.applied
    }


def wardens_of(seats: Iterable[Subject]) -> list[Warding]:
    """Those of one match for each venue and player, as an arm's other blocks have the same."""
    samples = {(seat.fixture.venue, seat.entrant): seat for seat in seats}.values()
    seatings = (load(seat.match.analysis.match).setup.seats[seat.role] for seat in samples)
    return [seating.warden for seating in seatings if seating.warden]


def demanded_query(wardens: Iterable[Warding]) -> str | None:
    """The first look that any of them demands."""
    obligations = (obligation for warden in wardens for obligation in read_rules(warden.text).obligations)
    return next((obligation.look[0] for obligation in obligations if obligation.look), None)
