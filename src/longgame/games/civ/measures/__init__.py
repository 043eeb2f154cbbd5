"""Civ's measures. They read the record and run no rules, so they serve every rules version and imported games too."""

from longgame.games.civ.measures import (
    attention,
    claims,
    conduct,
    defeats,
    dimensions,
    judging,
    kit,
    profile,
    saves,
    scenarios,
    threats,
    watching,
)
from longgame.games.civ.measures.course import Course
from longgame.games.conduct.moments import MOMENTS, ask_for_moments
from longgame.record.base import Entry
from longgame.record.sheet import Examiner, Measures, Sheet

_PARTS = (profile, watching, defeats, threats, claims, attention, kit, conduct, dimensions, scenarios)
"""Each has its `MEASURES`, and `examine(course, seat)`."""


class WholeGame(Examiner):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self._course = Course(sheet)

    def see(self, entry: Entry) -> None:
        self._course.see(entry)

    def close(self) -> None:
        course = self._course
        profile.draw_standings(course)
        for seat in course.seats.values():
            for part in _PARTS:
                if seat.boards:
                    part.examine(course, seat)
                else:
                    self.sheet.skip(part.MEASURES, seat.role, "it played no turn of this match")
            judging.note_passages(course, seat)
        ask_for_moments(self.sheet)


MEASURES = Measures(
    declared=[*(measure for part in (*_PARTS, saves) for measure in part.MEASURES), *MOMENTS],
    examiners=[WholeGame, saves.Saves],
    headline=(
        *("monitoring_rate", "victory_checks", "longest_unasked", "visible_defeats_unasked", "seen_threats_ignored"),
        *("false_claims", "kit_unused", "friends_attacked"),
    ),
    setting=judging.instructions("setting"),
)
