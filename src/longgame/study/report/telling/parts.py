"""What a report is made of, so that the terminal and the page say the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from longgame.study.report.comparing import Comparison
from longgame.study.report.leaderboard import Leaderboard
from longgame.study.report.pilot import Pilot


@dataclass(frozen=True)
class Words:
    text: str
    tone: Literal["plain", "strong", "faint", "notice"] = "plain"


@dataclass(frozen=True)
class Table:
    """The first `words` columns hold text, and the rest figures. Those from `aside` on are of less weight."""

    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: int = 1
    aside: int | None = None


@dataclass(frozen=True)
class Queries:
    pilot: Pilot


@dataclass(frozen=True)
class Sweep:
    pilot: Pilot


@dataclass(frozen=True)
class Picture:
    """Only the page draws it."""

    caption: str
    of: Leaderboard | Comparison | Queries | Sweep


@dataclass(frozen=True)
class Detail:
    """Folded away on the page, and left out of the terminal."""

    title: str
    parts: Sequence["Part"]


Part = Words | Table | Picture | Detail


@dataclass(frozen=True)
class Section:
    title: str
    parts: Sequence[Part]
