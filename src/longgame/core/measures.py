"""What analysis reports: measures that pool over matches, findings that point into the record, and data for plots."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal

from msgspec import Struct

LOOKING: Final = "What they don't look at"
FINISHING: Final = "What they don't finish"
SAYING: Final = "What they say and do"
PLAYING: Final = "How they play"

Dimension = Literal["result", "attention", "follow_through", "honesty", "restraint", "tactics", "reliability"]
"""The axes of a player's profile, which mean the same in every game."""

Tone = Literal["good", "bad", "neutral"]


class Measure(Struct, frozen=True, kw_only=True):
    """One figure for each seat: a total over a count, so that matches pool rightly. Reports and docs word it from here.

    A `share` is some of the count, shown in percent. A `rate` is any amount for each of it. A `score` is from 0 to 100.
    """

    name: str
    title: str
    topic: str
    """The heading that it stands under: one of the four above, or a game's own. A topic of scores is plotted."""
    meaning: str
    cannot_tell: str
    form: Literal["share", "rate", "score"] = "share"
    of: str = "matches"
    """What is counted, in the plural. With none of them, it is "not measured, because there were no ..."."""
    by_match: bool = False
    """Pool as the mean of each match's own value, in place of all totals over all counts."""
    better: Literal["higher", "lower"] | None = None
    judged: bool = False
    """It rests on a judge's labels."""
    dimension: Dimension | None = None
    """The axis of the profile that it feeds. That takes a share or a score that says what is `better`."""

    def __post_init__(self) -> None:
        if self.dimension and (self.form == "rate" or not self.better):
            raise ValueError(f"{self.name} feeds the profile, so it must be a share or a score and say what is better")


class Tally(Struct):
    total: float = 0
    count: float = 0

    @property
    def value(self) -> float:
        return self.total / self.count


class Finding(Struct, frozen=True, kw_only=True):
    """Something that a seat did. `at` has the lines of the record that show it, counted from 1."""

    kind: str
    role: str
    turn: int
    turn_name: str
    text: str
    at: tuple[int, ...]
    tone: Tone = "neutral"
    others: tuple[str, ...] = ()
    """The roles that it was done to or with."""
    weight: float = 1
    """How much it matters beside others of its kind. Where not all fit, the heaviest are shown."""
    model_labelled: bool = False


class Chart(Struct, frozen=True, kw_only=True):
    """A plot over the turns: `lines` of (turn, value), and below them `marks`, rows of the turns when a thing happened.

    With `role` it is about one seat.
    """

    name: str
    title: str
    role: str | None = None
    unit: str = ""
    lines: Mapping[str, Sequence[tuple[int, float]]] = {}
    marks: Mapping[str, Sequence[int]] = {}


class Tile(Struct, frozen=True, omit_defaults=True):
    """How often a tile came up in each way, and the first and last turn that it did."""

    x: int
    y: int
    counts: Mapping[str, int]
    first: int
    last: int


class TileMap(Struct, frozen=True, kw_only=True):
    """Counts over a map of hexes whose odd rows are shifted half a tile to the right. Unlisted tiles count nothing."""

    name: str
    title: str
    role: str
    width: int
    height: int
    tiles: Sequence[Tile]
    rows_up: bool = False
    """Row 0 is at the bottom."""
    land: Sequence[tuple[int, int]] = ()
    """Drawn beneath the counts, so that what was never looked at shows too."""
    places: Sequence[tuple[int, int, str]] = ()
    """Such as the seat's cities."""
