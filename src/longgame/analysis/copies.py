"""Finds what no single record shows: a match that is there twice, or whose copies were each played on."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from pathlib import Path

from longgame.analysis.results import MatchAnalysis
from longgame.record.chain import Damaged, read_groups
from longgame.record.reading import RECORD
from longgame.record.sheet import Remark


class Copies:
    def __init__(self) -> None:
        self._heads: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """The last hash of each match, by the hash of its opening."""
        self._originals: dict[Hashable, str] = {}
        self._copies: dict[str, Remark] = {}

    def add(self, match: MatchAnalysis) -> None:
        if match.position:  # It says that it is a second try, and takes nothing from the match that it came from.
            self._add_once(match.head, match)
        elif match.source:  # Each import of a game has a chain of its own.
            scores = frozenset((role, seat.score) for role, seat in match.seats.items())
            self._add_once((match.source, match.settings.get("run"), match.seed, match.turns, scores), match)
        else:
            self._heads[match.origin][match.match] = match.head

    def _add_once(self, identity: Hashable, match: MatchAnalysis) -> None:
        if (original := self._originals.setdefault(identity, match.match)) != match.match:
            self._copies[match.match] = _copy_of(original)

    def objections(self) -> dict[str, Remark]:
        families = (heads for heads in self._heads.values() if len(heads) > 1)
        return self._copies | {match: remark for heads in families for match, remark in _among(heads)}


def _copy_of(match: str) -> Remark:
    return Remark("copy", f"It is a copy of {match}.")


def _among(heads: dict[str, str]) -> Iterator[tuple[str, Remark]]:
    """A backup is a beginning of the match and no second try at it, so only ends that no copy passed are compared."""
    wanted = set(heads.values())
    passed = {head for match, last in heads.items() for head in _hashes(match) if head in wanted and head != last}
    ends: dict[str, str] = {}
    for match, head in heads.items():
        if head not in passed and ends.setdefault(head, match) != match:
            yield match, _copy_of(ends[head])
    for match in ends.values() if len(ends) > 1 else ():
        other = next(other for other in ends.values() if other != match)
        yield match, Remark("replayed", f"It began as the same match as {other}, and each copy was played on.")


def _hashes(match: str) -> Iterator[str]:
    with suppress(Damaged):
        for _, end in read_groups(Path(match) / RECORD):
            yield end.head.decode()
