"""Lines up the seats that are compared: the same seat of the same deal in two arms, or two players in one block."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from longgame.core.measures import Tally
from longgame.study.plan import Fixture, Plan
from longgame.study.report.played import Counted
from longgame.study.report.values import tallies_of


class Subject(NamedTuple):
    """A seat of a player under study, in a match that counts."""

    match: Counted
    fixture: Fixture
    role: str
    tallies: dict[str, Tally]

    @property
    def entrant(self) -> str:
        return self.fixture.seats[self.role]


class Sides(NamedTuple):
    """The seats on the two sides of a comparison, which cover the same deals."""

    control: list[Subject]
    treatment: list[Subject]


def subjects(matches: Iterable[Counted]) -> Iterator[Subject]:
    for match in matches:
        if fixture := match.fixture:
            for role in fixture.subjects:
                yield Subject(match, fixture, role, tallies_of(match.analysis.seats[role]))


def arm_sides(seats: Sequence[Subject], control: str, treatment: str) -> Sides:
    """A match whose twin in the other arm does not count is left out with it."""
    first, second = (
        {(seat.fixture.pairing, seat.role): seat for seat in seats if seat.fixture.arm == arm}
        for arm in (control, treatment)
    )
    both = sorted(first.keys() & second.keys())
    return Sides([first[key] for key in both], [second[key] for key in both])


def player_sides(plan: Plan, seats: Sequence[Subject], control: str, treatment: str) -> Sides:
    """Only whole blocks, since in a part of one the players have not had the same seats."""
    counted = {seat.fixture.id for seat in seats}
    broken = {fixture.block for fixture in plan.fixtures if fixture.id not in counted}
    whole = [seat for seat in seats if seat.fixture.block not in broken]
    return Sides(*([seat for seat in whole if seat.entrant == name] for name in (control, treatment)))
