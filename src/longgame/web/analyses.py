"""Analysis of one match for the site, which is done again only once the match has changed."""

from functools import lru_cache
from pathlib import Path

from longgame.analysis import MatchAnalysis, examine, stored_answers
from longgame.analysis.judging.answers import SIDE_FILE, StoredAnswers
from longgame.core.errors import BadInput
from longgame.core.measures import Finding
from longgame.record.reading import RECORD

Stamp = tuple[tuple[int, int], ...]


def stamp_of(folder: Path) -> Stamp:
    stats = (path.stat() for path in (folder / RECORD, folder / SIDE_FILE) if path.exists())
    return tuple((stat.st_size, stat.st_mtime_ns) for stat in stats)


def judge_of(folder: Path) -> StoredAnswers | None:
    """What a judge has already said, which costs nothing."""
    return None if (folder / SIDE_FILE).is_symlink() else stored_answers(folder)


def moments_of(folder: Path) -> list[Finding]:
    """In the order of their last entries. A match that analysis cannot read has none, and still plays."""
    return _moments(folder, stamp_of(folder))


@lru_cache(32)
def _moments(folder: Path, stamp: Stamp) -> list[Finding]:
    try:
        findings = examine(folder, judge_of(folder)).findings
    except BadInput:
        return []
    return sorted((finding for finding in findings if finding.at), key=lambda finding: max(finding.at))


def measures_in(folder: Path) -> MatchAnalysis:
    """Raises `BadInput`."""
    return _measures(folder, stamp_of(folder))


@lru_cache(20_000)
def _measures(folder: Path, stamp: Stamp) -> MatchAnalysis:
    return examine(folder, judge_of(folder)).brief()
