"""Follow-through from a file of labelled commitments, by CivBench's published method."""

import csv
from collections import Counter, defaultdict
from pathlib import Path

from msgspec import Struct

from longgame.analysis.intervals import bootstrap
from longgame.analysis.judging.follow_through import CREDIT, KINDS, Outcome
from longgame.analysis.judging.reading import read_lines
from longgame.core.errors import BadInput
from longgame.core.text import slug

OUTCOMES: dict[str, Outcome] = {"Y": "done", "P": "partly", "N": "not_done"}
LETTERS = {KINDS[outcome]: letter for letter, outcome in OUTCOMES.items()}
"""By the kind of finding."""


class FollowThrough(Struct):
    """The interval is from drawing the commitments again, as if they were independent. None if they are all alike."""

    value: float
    low: float | None
    high: float | None
    done: int
    partly: int
    not_done: int


def follow_through(outcomes: list[Outcome]) -> FollowThrough:
    credits, counts = [CREDIT[outcome] for outcome in outcomes], Counter(outcomes)
    low, high = bootstrap(credits) if len(counts) > 1 else (None, None)
    return FollowThrough(sum(credits) / len(credits), low, high, counts["done"], counts["partly"], counts["not_done"])


def score_labels(path: str | Path) -> dict[str, FollowThrough]:
    """For each model in a CSV file with the columns `model` and `label` (Y, P or N). Raises `BadInput`."""
    lines = read_lines(path)
    start, delimiter, names = _header(path, lines)
    outcomes: defaultdict[str, list[Outcome]] = defaultdict(list)
    rows = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            cells = dict(zip(names, map(str.strip, row), strict=False))
            if not any(cells.values()) or list(map(slug, row)) == names:
                continue
            model, label = cells.get("model"), cells.get("label", "")
            if not model or label.upper() not in OUTCOMES:
                problem = f"its label is {label[:20]!r}, not Y, P or N" if model else "it names no model"
                raise BadInput(f"Line {start + rows.line_num} of {path} cannot be scored: {problem}.")
            outcomes[model].append(OUTCOMES[label.upper()])
    except csv.Error as error:
        raise BadInput(f"Line {start + rows.line_num} of {path} is not CSV: {error}.") from None
    if not outcomes:
        raise BadInput(f"{path} has no labels.")
    return {model: follow_through(outcomes[model]) for model in sorted(outcomes)}


def _header(path: str | Path, lines: list[str]) -> tuple[int, str, list[str]]:
    """The number of the header's line, the delimiter that it uses, and its names."""
    for number, line in enumerate(lines[:20], 1):
        for delimiter in ",;\t|":
            names = [slug(name.strip().strip('"')) for name in line.split(delimiter)]
            if names.count("model") == names.count("label") == 1:
                return number, delimiter, names
    raise BadInput(f"{path} has no header with one column `model` and one column `label`.")
