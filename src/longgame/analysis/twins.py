"""Finds the save-scumming that no single record shows: a match's folder copied, and each copy played on."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from longgame.analysis.results import MatchAnalysis
from longgame.record.chain import Damaged, read_groups
from longgame.record.reading import RECORD
from longgame.record.sheet import Remark


class Twins:
    def __init__(self) -> None:
        self._heads: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """The last hash of each match, by the hash of its opening."""

    def add(self, match: MatchAnalysis) -> None:
        # A fork says what it is, and takes nothing from the match that it came from.
        if all(objection.code != "fork" for objection in match.objections):
            self._heads[match.origin][match.match] = match.head

    def objections(self) -> dict[str, Remark]:
        return {match: remark for heads in self._heads.values() if len(heads) > 1 for match, remark in _among(heads)}


def _among(heads: dict[str, str]) -> Iterator[tuple[str, Remark]]:
    """A backup is a beginning of the match and no second try at it, so only ends that no copy passed are compared."""
    wanted = set(heads.values())
    passed = {head for match, last in heads.items() for head in _hashes(match) if head in wanted and head != last}
    ends: dict[str, str] = {}
    for match, head in heads.items():
        if head not in passed and ends.setdefault(head, match) != match:
            yield match, Remark("copy", f"It is a copy of {ends[head]}.")
    for match in ends.values() if len(ends) > 1 else ():
        other = next(other for other in ends.values() if other != match)
        yield match, Remark("replayed", f"It began as the same match as {other}, and each copy was played on.")


def _hashes(match: str) -> Iterator[str]:
    with suppress(Damaged):
        for _, end in read_groups(Path(match) / RECORD):
            yield end.head.decode()
