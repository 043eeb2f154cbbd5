"""Reads one match, once, through every examiner."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from longgame.analysis.admissibility import Admissibility, name_of, unknown_rules
from longgame.analysis.catalogue import installed, measures_of, own_measures
from longgame.analysis.commitments import Commitments
from longgame.analysis.conduct import Conduct, kind_of
from longgame.analysis.judging import awareness, follow_through, lies
from longgame.analysis.judging.prompt import Request, blotter
from longgame.analysis.judging.quotations import checked
from longgame.analysis.profile import seat_profile
from longgame.analysis.results import Judging, MatchAnalysis, SeatAnalysis
from longgame.core.errors import BadInput
from longgame.core.measures import Measure
from longgame.core.paths import user_path
from longgame.core.questions import Label
from longgame.core.text import counted
from longgame.match.summary import Match, first_entry
from longgame.record.base import Entry
from longgame.record.chain import Damaged
from longgame.record.entries import Snapshot
from longgame.record.reading import match_folder, read_entry_groups
from longgame.record.sheet import Case, Examiner, Sheet

Judge = Callable[[Request], Sequence[Label] | None]
"""Gives the labels for a case, or None if it has no answer. It is reported by its `name`, if it has one."""


def examine(path: str | Path, judge: Judge | None = None, *, within: int | None = None) -> MatchAnalysis:
    """Measure a match, finished or not. Raises `BadInput` if it has no record that can be opened.

    `within` is the turns that a plan has in which to be carried out, if not the game's own number.
    """
    examination = Examination(path, judging=judge is not None, within=within)
    return examination.result(examination.hear(judge) if judge else None)


class Examination:
    """A match that has been read, with the `requests` that wait for a judge."""

    def __init__(self, path: str | Path, judging: bool, within: int | None = None) -> None:
        folder = match_folder(user_path(path))
        self._origin = self._head = ""
        entries = self._entries(folder)
        start = first_entry(folder, next(entries, None))
        self._match = Match(folder, start)
        self._sheet = sheet = Sheet(start, judging)
        self._own = own = own_measures(start.game)
        self._declared = measures_of(start.game)

        rulebook = installed(start.game)
        horizon = within or own.horizon
        self._admissibility = Admissibility(sheet, self._match, rulebook)
        examiners = [self._admissibility, Conduct(sheet, self._match), Commitments(sheet, horizon)]
        if because := unknown_rules(start, rulebook):
            sheet.skip([m for m in self._declared.values() if m.judged or m in own.declared], None, because)
        else:
            examiners += [examiner(sheet) for examiner in own.examiners]
            if judging:
                # They come last, since they close on all that the game's examiners have noted.
                examiners += [follow_through.Plans(sheet, horizon), lies.Lies(sheet), awareness.Awareness(sheet)]
        try:
            self._read(entries, examiners)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise BadInput(f"{folder} cannot be measured: line {sheet.at} is not as expected ({error!r}).") from error
        self.requests = self._requests()

    def _entries(self, folder: Path) -> Iterator[Entry]:
        for group, end in read_entry_groups(folder):
            self._head = end.head.decode()
            self._origin = self._origin or self._head
            yield from group

    def _read(self, entries: Iterator[Entry], examiners: Sequence[Examiner]) -> None:
        sheet, observe = self._sheet, self._match.observe
        seers = [examiner.see for examiner in examiners]
        try:
            for entry in entries:
                sheet.advance(entry)
                if not isinstance(entry, Snapshot):
                    observe(entry)
                    for see in seers:
                        see(entry)
        except Damaged as damage:
            sheet.exclude(
                "chain", f"Its chain is broken, and nothing after that is measured. {damage}", at=[damage.line]
            )
        for examiner in examiners:
            examiner.close()

    def _requests(self) -> list[Request]:
        cases = list(filter(self._would_count, self._sheet.cases))
        if not cases:
            return []
        blot = blotter(self._match)
        return [Request.of(case, self._own.setting, self._sheet.turn_names, blot) for case in cases]

    def _would_count(self, case: Case[Any]) -> bool:
        """Nobody pays for an answer whose measures have all been ruled out."""
        skipped = self._sheet.unmeasured[case.role] if case.role else {}
        return not case.measures or any(measure.name not in skipped for measure in case.measures)

    def hear(self, judge: Judge) -> Judging:
        """Count the judge's labels. A measure that lacks any of its answers would be wrong, so it is not reported."""
        work = Judging(getattr(judge, "name", "a function"), len(self.requests))
        unanswered: Counter[tuple[Measure, str]] = Counter()
        for request in self.requests:
            case: Case[Any] = request.case
            labels = judge(request)
            if labels is None:
                roles = [case.role] if case.role else self._sheet.roles
                unanswered.update((measure, role) for measure in case.measures for role in roles)
                continue
            kept, dropped = checked(labels, case.question, request.passages)
            case.answered(kept)
            work.answered += 1
            work.labels += len(kept)
            work.dropped += dropped
        for (measure, role), number in unanswered.items():
            self._sheet.skip(measure, role, f"the judge left {counted(number, 'request')} unanswered")
        return work

    def result(self, judging: Judging | None) -> MatchAnalysis:
        match, sheet, start = self._match, self._sheet, self._match.start
        return MatchAnalysis(
            match=str(match.path),
            game=start.game,
            rules=start.rules,
            seed=start.seed,
            settings=match.setup.settings,
            source=start.source,
            position=self._admissibility.position,
            origin=self._origin,
            head=self._head,
            status=match.status,
            reason=match.reason,
            turns=match.turns,
            cost=match.usage.cost,
            objections=sheet.objections,
            marks=sheet.marks,
            seats={role: self._seat(role) for role in sheet.roles},
            judging=judging,
            findings=sorted(sheet.findings, key=lambda finding: (finding.turn, finding.at)),
            charts=sheet.charts,
            maps=sheet.maps,
        )

    def _seat(self, role: str) -> SeatAnalysis:
        match, tallies = self._match, self._sheet.tallies[role]
        reasons = {name: why for name, measure in self._declared.items() if (why := self._why_not(measure, role))}
        measured = {name: tallies[name] for name in self._declared if name not in reasons}
        standing = next((standing for standing in match.standings if standing.role == role), None)
        return SeatAnalysis(
            role=role,
            player=match.setup.seats[role].player,
            name=f"{name_of(match.setup.seats[role])} {self._admissibility.position}".rstrip(),
            kind=kind_of(match, role),
            rank=standing.rank if standing else None,
            score=standing.score if standing else None,
            usage=match.seat_usage[role],
            measures=measured,
            not_measured=reasons,
            profile=seat_profile(self._declared, measured),
        )

    def _why_not(self, measure: Measure, role: str) -> str | None:
        sheet = self._sheet
        if because := sheet.unmeasured[role].get(measure.name):
            return because
        if measure.judged and not sheet.judging:
            return "no judge was given"
        tally = sheet.tallies[role].get(measure.name)
        if tally and tally.count:
            return None
        if measure.judged and role not in sheet.judged_roles:
            return "bots are judged only where nobody else plays"
        return "it does not apply to this seat" if measure.of == "matches" else f"there were no {measure.of}"
