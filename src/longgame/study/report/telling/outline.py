"""A report's sections, in order."""

from collections.abc import Iterator

from longgame.core.text import clip, counted, series
from longgame.study.report.building import Design, Report
from longgame.study.report.telling.arms import exploratory_section, result_section
from longgame.study.report.telling.parts import Detail, Part, Section, Table, Words
from longgame.study.report.telling.ratings import leaderboard_section
from longgame.study.report.telling.warden import warden_section

_REASONS_SHOWN = 5
_MARKS = {
    "outside_seat": "had a seat played from outside, which could have read the record",
    "restarted": "went on after a crash or a kill",
    "named": "told the players who held the other seats",
    "models": "had a seat for which more than one model answered",
    "playbook": "had a seat with another playbook than the game's",
    "rules": "were played under rules that have changed since",
    "fork": "began from a position of an earlier match",
}


def opening(report: Report) -> Iterator[Words]:
    matches = report.matches
    rest = [f"{matches[kind]:,} {kind}" for kind in ("excluded", "unfinished", "waiting") if matches[kind]]
    text = f"{matches['counted']:,} of {counted(sum(matches.values()), 'match', 'matches')} count"
    yield Words(f"{text}{': ' + series(rest) if rest else ''}.")
    if waiting := report.not_yet_rated:
        yield Words(f"The ratings leave out {counted(waiting, 'match', 'matches')} from rotations that are not whole.")
    if report.study:
        yield from _changes(report.study)


def sections(report: Report) -> list[Section]:
    """An experiment with arms leads with its result, and anything else with its leaderboards."""
    experiment, boards = report.experiment, list(map(leaderboard_section, report.leaderboards))
    found = [*map(warden_section, report.wardens), *boards]
    if experiment:
        found.insert(0 if experiment.compares == "arms" else len(found), result_section(experiment))
        found.append(exploratory_section(experiment))
    found.append(Section("What counts", list(_attendance(report))))
    return [section for section in found if section.parts]


def _changes(study: Design) -> Iterator[Words]:
    for amendment in study.amendments:
        when = f"The plan was changed after {counted(amendment.begun, 'match', 'matches')} had begun."
        yield Words(" ".join([when, *amendment.changes]), "notice")
    if replayed := study.replayed:
        names = clip(", ".join(replayed), 300)
        yield Words(
            f"{counted(len(replayed), 'match was', 'matches were')} removed and begun again: {names}.", "notice"
        )


def _attendance(report: Report) -> Iterator[Part]:
    arms = ["arm"] if report.study and len({row.arm for row in report.attendance}) > 1 else []
    kinds = ["counted", "excluded", "unfinished", *(["waiting"] if report.matches["waiting"] else [])]
    rows = [
        [*([row.arm or ""] if arms else []), row.player, *(f"{getattr(row, kind):,}" for kind in kinds)]
        for row in report.attendance
    ]
    if rows:
        yield Table([*arms, "player", *kinds], sorted(rows), words=1 + len(arms))
    for left in report.left_out[:_REASONS_SHOWN]:
        yield Words(f"{left.match} is {left.standing}. {clip(left.reason, 400)}")
    if more := report.left_out[_REASONS_SHOWN:]:
        yield Words(f"The page and --json give the reasons for {len(more):,} more.", "faint")
        rows = [[left.match, left.standing, clip(left.reason, 400)] for left in more]
        yield Detail("The other matches that do not count", [Table(["match", "", "reason"], rows, words=3)])
    if report.marks:
        notes = [
            f"{number:,} {_MARKS.get(code, f'are marked {code}')}" for code, number in sorted(report.marks.items())
        ]
        yield Words(f"Of those that count, {'; '.join(notes)}.", "faint")
    if report.study:
        yield Words(f"The study's record ends with the hash {report.study.head}.", "faint")
