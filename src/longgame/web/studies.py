"""The list of studies, which reads their journals alone."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from longgame.core.errors import BadInput
from longgame.study.folder import load_study
from longgame.study.plan import Plan


class StudyRow(NamedTuple):
    """`plan` is None, and `fault` says why, for a study that cannot be read. `counts` has its matches by status."""

    name: str
    plan: Plan | None
    counts: Counter[str]
    fault: str = ""


def study_rows(studies: Mapping[str, Path]) -> list[StudyRow]:
    return [_row(name, folder) for name, folder in studies.items()]


def _row(name: str, folder: Path) -> StudyRow:
    try:
        study = load_study(folder)
    except BadInput as error:
        return StudyRow(name, None, Counter(), str(error).replace(str(folder), name))
    return StudyRow(name, study.plan, Counter(map(study.status_of, study.plan.fixtures)))
