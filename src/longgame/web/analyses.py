"""Analysis for the site, which is done again only for a match that has changed."""

from functools import lru_cache
from pathlib import Path

from longgame.analysis import MatchAnalysis, examine, stored_answers
from longgame.analysis.judging.answers import SIDE_FILE
from longgame.core.errors import BadInput
from longgame.core.measures import Finding
from longgame.record.reading import RECORD

Stamp = tuple[tuple[int, int], ...]


def moments_of(folder: Path) -> list[Finding]:
    """In the order of their last entries. A match that analysis cannot read has none, and still plays."""
    return _moments(folder, _stamp(folder))


@lru_cache(32)
def _moments(folder: Path, stamp: Stamp) -> list[Finding]:
    analysis = _examined(folder)
    findings = analysis.findings if analysis else []
    return sorted((finding for finding in findings if finding.at), key=lambda finding: max(finding.at))


def _examined(folder: Path) -> MatchAnalysis | None:
    """With what a judge has already said, which costs nothing."""
    try:
        return examine(folder, None if (folder / SIDE_FILE).is_symlink() else stored_answers(folder))
    except BadInput:
        return None


def _stamp(folder: Path) -> Stamp:
    stats = (path.stat() for path in (folder / RECORD, folder / SIDE_FILE) if path.exists())
    return tuple((stat.st_size, stat.st_mtime_ns) for stat in stats)
