"""What the analysis of one match holds."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from longgame.core.game import Data
from longgame.core.measures import Chart, Dimension, Finding, Tally, TileMap
from longgame.match.usage import Usage
from longgame.record.sheet import Remark

SeatKind = Literal["bot", "model", "outside", "human", "imported"]


class Estimate(Struct, frozen=True):
    """A pooled figure with its 95% interval, which is None where the matches cannot give one."""

    value: float
    low: float | None
    high: float | None
    total: float
    count: float
    matches: int


class SeatAnalysis(Struct, kw_only=True):
    """Each of the game's measures is in `measures`, or in `not_measured` with the reason."""

    role: str
    player: str
    name: str
    """The player, with the options that change how it plays and a fork's `position`. Seats of one name are pooled."""
    kind: SeatKind
    rank: int | None
    score: float | None
    usage: Usage
    measures: dict[str, Tally]
    not_measured: dict[str, str]
    profile: dict[Dimension, float]


class Judging(Struct):
    """The judge's work on a match. `dropped` counts the labels whose quotations are not in the record."""

    judge: str
    requests: int = 0
    answered: int = 0
    labels: int = 0
    dropped: int = 0


class MatchAnalysis(Struct, kw_only=True):
    match: str
    game: str
    rules: int
    seed: int
    settings: Data
    source: str | None
    position: str
    """Where a fork began, as `from first, turn 3`. Empty for a whole match."""
    origin: str
    """The hash of the record's opening, which its copies and forks share."""
    head: str
    """The hash of its last line."""
    status: Literal["finished", "paused"]
    reason: str
    turns: int
    cost: float | None
    objections: list[Remark]
    marks: list[Remark]
    seats: dict[str, SeatAnalysis]
    judging: Judging | None
    findings: list[Finding]
    charts: list[Chart]
    maps: list[TileMap]

    @property
    def admissible(self) -> bool:
        return not self.objections

    @property
    def ranked(self) -> list[SeatAnalysis]:
        """Best first, or in seat order if there are no standings."""
        return sorted(self.seats.values(), key=lambda seat: seat.rank or 0)

    def brief(self) -> Self:
        """Without the findings and plots, which are most of its size."""
        return replace(self, findings=[], charts=[], maps=[])
