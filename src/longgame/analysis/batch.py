"""Analyses one match or many, with or without a judge."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path

from longgame.analysis.copies import Copies
from longgame.analysis.examining import Examination, Judge, examine
from longgame.analysis.judging.answers import SIDE_FILE, StoredAnswers
from longgame.analysis.judging.model import Bill, ModelJudge
from longgame.analysis.judging.prompt import Request
from longgame.analysis.pooling import Pool
from longgame.analysis.results import MatchAnalysis
from longgame.analysis.spool import Spool
from longgame.analysis.whole import Analysis
from longgame.core.errors import BadInput
from longgame.core.paths import user_path
from longgame.match.summary import Match
from longgame.record.reading import RECORD, match_folder

Named = str | PathLike[str] | Match


def analyze(
    matches: Named | Iterable[Named],
    judge: str | Judge | None = None,
    *,
    options: Mapping[str, object] | None = None,
    budget: float | None = None,
    within: int | None = None,
    inadmissible: bool = False,
    ask_again: bool = False,
    tell: Callable[[str], None] | None = None,
) -> Analysis:
    """Measure matches, or all that lie under some folders, and pool them for each player. Raises `BadInput`.

    `judge` is a model, with `options` as a seat has them and a cap of `budget` USD. `within` is the turns that a plan
    has, if not the game's own number. `inadmissible` pools the matches that do not count as well.
    """
    folders = find_matches(matches)
    if within is not None and within < 1:
        raise BadInput("A plan needs at least one turn in which to be carried out.")
    if isinstance(judge, str):
        model = ModelJudge(judge, options=options, budget=budget, ask_again=ask_again, tell=tell)
        bill = consult(model, folders, within)
        return _examine_all(folders, lambda folder: _answers(folder, model), within, inadmissible, bill)
    if options or budget is not None or ask_again:
        raise BadInput("A budget and options are for a judge, and none is given. Add --judge PLAYER.")
    return _examine_all(folders, lambda _: judge, within, inadmissible, None)


def find_matches(matches: Named | Iterable[Named]) -> list[Path]:
    """Each match once, however often and in whatever way it is named."""
    found: dict[Path, Path] = {}
    for named in [matches] if isinstance(matches, str | PathLike | Match) else matches:
        path = named.path if isinstance(named, Match) else user_path(named)
        beneath = [] if (path / RECORD).exists() else sorted(path.rglob(RECORD))
        for folder in map(match_folder, beneath or [path]):
            found.setdefault(folder.resolve(), folder)
    if not found:
        raise BadInput("There is no match to analyse.")
    return list(found.values())


def consult(judge: ModelJudge, folders: Sequence[Path], within: int | None, only_estimate: bool = False) -> Bill:
    """Have the judge answer what it has not answered yet about these matches."""

    def work() -> Iterator[tuple[StoredAnswers, Sequence[Request]]]:
        for folder in folders:
            with suppress(BadInput):  # It is reported when the match is examined.
                yield _answers(folder, judge), Examination(folder, judging=True, within=within).requests

    return judge.answer(work, only_estimate)


def _answers(folder: Path, judge: ModelJudge) -> StoredAnswers:
    return StoredAnswers(folder / SIDE_FILE, judge.name)


def _examine_all(
    folders: Sequence[Path],
    judge_of: Callable[[Path], Judge | None],
    within: int | None,
    inadmissible: bool,
    bill: Bill | None,
) -> Analysis:
    """One record that cannot be read does not cost the others their analysis."""
    matches: Spool[MatchAnalysis] = Spool()
    unreadable, copies = {}, Copies()
    for folder in folders:
        try:
            match = examine(folder, judge_of(folder), within=within)
        except BadInput as error:
            if len(folders) == 1:
                raise
            unreadable[str(folder)] = str(error)
        else:
            matches.append(match)
            copies.add(match)

    pool, objections = Pool(), copies.objections()
    for index, match in enumerate(matches):
        if match.match in objections:
            match.objections.append(objections[match.match])
            matches[index] = match
        if match.admissible or inadmissible:
            pool.add(match)
    return Analysis(matches, pool.players(), inadmissible, unreadable, bill)
