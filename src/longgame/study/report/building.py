"""What `longgame.report` returns, and how it is put together."""

from collections import Counter
from collections.abc import Sequence
from math import fsum
from pathlib import Path
from typing import Final, get_args

from msgspec import Struct

from longgame.core.errors import BadInput
from longgame.core.game import Data, as_stored
from longgame.core.paths import user_path
from longgame.study.folder import Study, is_study, load_study
from longgame.study.report.experiment import Experiment, experiment
from longgame.study.report.leaderboard import Leaderboard, leaderboards
from longgame.study.report.pilot import Pilot, SecondLook, pilots
from longgame.study.report.played import (
    Attendance,
    Counted,
    Reader,
    Standing,
    attendance,
    in_whole_rotations,
    played_in_folder,
    played_in_study,
    read_match,
)
from longgame.study.report.traces import Traces

FORMAT: Final = 1

_LEFT_OUT = ("excluded", "unfinished")


class Amendment(Struct, frozen=True):
    """A change to the plan, made when `begun` matches had begun."""

    begun: int
    changes: list[str]


class Design(Struct, frozen=True, kw_only=True):
    """What a study set out to do. `replayed` has the matches that began again, as their folders were taken away."""

    schedule: str
    arms: list[str]
    blocks: int
    head: str
    """The last hash of the study's own record."""
    amendments: list[Amendment]
    replayed: list[str]


class LeftOut(Struct, frozen=True):
    match: str
    arm: str | None
    standing: Standing
    reason: str


class Report(Struct, frozen=True, kw_only=True):
    """`matches` counts them by standing. `marks` counts, by code, what is noted on those that count."""

    format: int = FORMAT
    name: str
    study: Design | None
    matches: dict[Standing, int]
    cost: float
    """In USD, of all replies with a known price, in matches that count or not."""
    experiment: Experiment | None
    wardens: list[Pilot]
    leaderboards: list[Leaderboard]
    not_yet_rated: int
    """Matches that count, but are on no leaderboard until the rest of their rotation is played."""
    attendance: list[Attendance]
    left_out: list[LeftOut]
    marks: dict[str, int]

    def to_dict(self) -> Data:
        """What `--json` prints."""
        data: Data = as_stored(self)
        return data

    def html(self) -> str:
        """The whole report with its plots, as one page that needs no other file."""
        from longgame.study.report.telling.page import render_page

        return render_page(self)

    def __repr__(self) -> str:
        return f"<Report of {self.name!r}: {self.matches['counted']} of {sum(self.matches.values())} matches count>"


def report(
    path: str | Path,
    *,
    by: Sequence[str] = (),
    query: str | None = None,
    horizon: int | None = None,
    reference: str | Path | None = None,
    read: Reader = read_match,
) -> Report:
    """Report on a study, finished or not, or on all the matches under a folder. Nothing is written. Raises `BadInput`.

    `by` gives each value of these settings a leaderboard of its own. `query`, `horizon` and `reference` take a second
    look at a warden study. `read` measures one match, and can be a cache around `read_match`.
    """
    folder, second, traces = user_path(path), SecondLook(query, horizon, reference), Traces()
    study = load_study(folder) if is_study(folder) else None
    if second != SecondLook() and not (study and len(study.plan.arms) > 1):
        raise BadInput(f"A query, a horizon and a reference are for comparing arms, and {path} has none.")
    if horizon is not None and horizon < 1:
        raise BadInput("The horizon is a turn, counted from 1.")
    played = played_in_study(study, read) if study else played_in_folder(folder, read)
    counted = [match for match in played if isinstance(match, Counted)]
    standings = Counter(match.standing for match in played)
    interim = bool(standings["unfinished"] or standings["waiting"])
    wardens = pilots(study, counted, traces, second, read) if study else []
    if second != SecondLook() and counted and not wardens:
        raise BadInput("No arm has a warden that demands a look, so name the tool to count with --query.")
    forks = [name for name, venue in study.plan.venues.items() if venue.fork] if study else []
    rated = in_whole_rotations(played)
    return Report(
        name=study.plan.name if study else folder.resolve().name,
        study=_design(study) if study else None,
        matches={standing: standings[standing] for standing in get_args(Standing)},
        cost=fsum(seat.usage.cost or 0 for m in played if m.analysis for seat in m.analysis.seats.values()),
        experiment=experiment(study, counted, traces, interim) if study else None,
        wardens=wardens,
        leaderboards=leaderboards(rated, [by] if isinstance(by, str) else by, forks),
        not_yet_rated=len(counted) - len(rated),
        attendance=attendance(played),
        left_out=[LeftOut(m.name, m.arm, m.standing, m.reason) for m in played if m.standing in _LEFT_OUT],
        marks=dict(Counter(code for match in counted for code in sorted({mark.code for mark in match.analysis.marks}))),
    )


def _design(study: Study) -> Design:
    return Design(
        schedule=study.plan.schedule,
        arms=list(study.plan.arms),
        blocks=len(study.plan.blocks),
        head=study.end.head.decode(),
        amendments=[Amendment(entry.begun, list(entry.changes)) for entry in study.amendments],
        replayed=[entry.match for entry in study.discarded],
    )
