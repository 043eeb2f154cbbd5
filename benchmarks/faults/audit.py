"""Holds a stormy match's record against the server's own books, and against the same match played in calm."""

from collections import Counter
from collections.abc import Iterator
from math import isclose
from typing import NamedTuple

import longgame
from benchmarks.faults.players import BLUNDERS
from benchmarks.faults.sittings import Outcome
from benchmarks.faults.weather import FAULTS
from longgame.record.chain import read_groups
from longgame.record.entries import Called
from longgame.record.reading import RECORD
from longgame.record.requests import Answered, Sent


class Report(NamedTuple):
    counts: Counter[str]
    problems: list[str]


def audit(calm: Outcome, storm: Outcome) -> Report:
    if problems := [*calm.problems, *storm.problems]:
        return Report(Counter(), problems)
    match = longgame.load(storm.folder)
    replies = [int(entry.model) for entry in match.entries() if isinstance(entry, Answered)]
    outcomes = Counter(visit.outcome for visit in storm.visits)
    counts = {
        "matches": 1,
        "kills": storm.kills,
        "pauses": storm.pauses,
        "requests": len(storm.visits),
        **{name: outcomes[name] for name in (*FAULTS, *BLUNDERS)},
        "replies recorded": len(replies),
        "replies lost in flight": sum(visit.cost is not None for visit in storm.visits) - len(replies),
    }
    problems = [*_of_the_game(longgame.load(calm.folder), match), *_of_the_replies(storm, match, replies)]
    return Report(Counter(counts), problems)


def _of_the_game(calm: longgame.Match, match: longgame.Match) -> Iterator[str]:
    verdict = longgame.verify(match.path)
    if not (verdict.ok and verdict.finished and verdict.rules_checked):
        yield f"It does not verify as a finished match: {verdict.message}"
    if match.digest != calm.digest:
        yield "It ends otherwise than in calm."
    for role in match.setup.seats:
        if _doings(match, role) != _doings(calm, role):
            yield f"The replies and calls of {role} are not those of the calm match."


def _doings(match: longgame.Match, role: str) -> list[object]:
    return [
        (entry.text, entry.calls) if isinstance(entry, Answered) else (entry.tool, entry.arguments, entry.result)
        for entry in match.entries(role)
        if isinstance(entry, Answered | Called)
    ]


def _of_the_replies(storm: Outcome, match: longgame.Match, replies: list[int]) -> Iterator[str]:
    """`replies` has the number of each recorded reply's visit."""
    # A position holds the hash of all that stands before it.
    if lost := set(storm.stops) - {end for _, end in read_groups(storm.folder / RECORD)}:
        yield f"What was recorded up to line {min(lost).lines} was lost or changed later."
    last_asked = {visit.request: number for number, visit in enumerate(storm.visits)}
    if twice := [number for number in replies if last_asked[storm.visits[number].request] != number]:
        yield f"The recorded reply to request {twice[0]} was asked for again."
    if sum(isinstance(entry, Sent) for entry in match.entries()) < len(storm.visits):
        yield "The server had more requests than the record owns to."
    if not isclose(match.usage.cost, owed := sum(storm.visits[number].cost for number in replies)):
        yield f"Its replies cost {owed} USD, and the record says {match.usage.cost}."
    if match.budget.spent < (billed := sum(visit.cost or 0 for visit in storm.visits)) - 1e-9:
        yield f"The server billed {billed} USD, and only {match.budget.spent} counts against the cap."
