"""A judge finds what the diary claims of the seat's standing, and the frames say whether it was so."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta

from longgame.core.measures import LOOKING, Measure
from longgame.core.questions import Label, Labelled, Question
from longgame.core.text import quote
from longgame.games.civ.measures import judging
from longgame.games.civ.measures.course import Course, Seat

_FIGURES = {"technologies": "techs", "gold": "gold_per_turn", "faith": "faith_per_turn"}
_NEEDED = {"ahead": 0.95, "level": 0.75}
"""The share of the rival's figure at which a claim holds. The frame may be a few moves older than the diary."""

FALSE_CLAIMS = Measure(
    name="false_claims",
    title="Confident claims that the standings belie",
    topic=LOOKING,
    meaning="Of the diary's unhedged claims to be ahead or level in some figure, those that were untrue in that turn. "
    "A judge finds the claims in `strategic` and `hypothesis` without seeing the figures. Ahead takes 95% of the "
    "named rival's figure, or else of the best rival's, and level takes 75%.",
    cannot_tell="Whether the seat could have known: rivals that it had not met count too, and the finding says so. "
    "A claim repeated every turn counts every turn.",
    of="confident claims in the diary",
    better="lower",
    judged=True,
    dimension="attention",
)
MEASURES = (FALSE_CLAIMS,)


class Claim(Label, kw_only=True):
    figure: Literal[
        "score", "science", "technologies", "culture", "tourism", "military", "cities", "population", "gold", "faith"
    ]
    standing: Literal["ahead", "level"]
    rival: Annotated[str, Meta(description="The one civilization that it compares itself with, or empty for all.")] = ""


CLAIMS = Question("civ_claims", judging.instructions("claims"), Claim)


def examine(course: Course, seat: Seat) -> None:
    passages = judging.diary(course, seat, "strategic", "hypothesis")
    judging.ask(course, seat, CLAIMS, "confident claims", passages, MEASURES, partial(_check, course, seat))


def _check(course: Course, seat: Seat, claims: Sequence[Labelled[Claim]]) -> None:
    boards, role = {page.at: page.board for page in seat.pages}, seat.role
    reported: dict[str, int] = {}
    for (at, figure, named), claim in {(it.passage.at, it.label.figure, it.label.rival): it for it in claims}.items():
        board = boards[at]
        figures = dict(board.figures(_FIGURES.get(figure, figure)))
        own = figures.pop(role, None)
        rival = judging.rival_named(course, seat, named) if named else max(figures, key=figures.__getitem__, default="")
        if own is None or rival not in figures:
            continue
        theirs = figures[rival]
        false = theirs - own > (1 - _NEEDED[claim.label.standing]) * abs(theirs)
        course.sheet.count(FALSE_CLAIMS, role, false)
        # A diary repeats itself, so a run of one claim is one finding.
        if false and board.clock - reported.get(figure, -10) >= 10:
            reported[figure] = board.clock
            place = 1 + sum(other > own for other in figures.values())
            unmet = ", whom it had not met" if board.sees(role, rival) is False else ""
            course.sheet.find(
                "false_claim",
                role,
                f"{role} wrote {quote(claim.label.quote)}. In {figure} it was {place} of {len(figures) + 1}, "
                f"with {own:g} to the {theirs:g} of {rival}{unmet}.",
                at=[at, board.at],
                turn=board.turn,
                tone="bad",
                others=[rival],
                weight=(theirs - own) / max(abs(theirs), 1),
                model_labelled=True,
            )
