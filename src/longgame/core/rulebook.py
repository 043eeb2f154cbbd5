"""What a game's entry point supplies."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Protocol

from longgame.core.checkup import Doctor
from longgame.core.diary import DiaryTools
from longgame.core.game import AnyGame, Data, Settings
from longgame.core.press import Press
from longgame.core.tools import Tool

Bot = Callable[[Any, Random], Iterable[Tool]]
"""Makes one decision from the seat's view: calls, of which the last closes it.

Each call is carried out before the next is asked for. A bot remembers nothing outside the view, so that a
resumed match goes as it would have gone.
"""


@dataclass(frozen=True)
class Findings:
    """The result of a check: `text` for the terminal and `data` for `--json`."""

    passed: bool
    text: str
    data: Data


class Audit(Protocol):
    def __call__(self, *, match: Path | None, tournaments: int, seed: int, advance: Callable[[], None]) -> Findings:
        """Test the game's fairness, calling `advance` after each tournament; or, given a match, measure its luck."""


@dataclass(frozen=True)
class Script:
    """A game played elsewhere, as calls of the archive tools."""

    source: str
    settings: Settings
    players: Mapping[str, str]
    calls: Sequence[Tool]


Importer = Callable[[bytes], Script | None]
"""Reads a file's bytes. Returns None if they are not its format; raises `BadInput` if they are, and are broken."""


@dataclass(frozen=True)
class Transcript:
    """A game that another program ran, so that its calls cannot be put to our rules. It is recorded as it is told.

    `entries` are the record's entries after its start, or events, and end with an `End` or a `Pause`.
    """

    source: str
    seed: int
    settings: Data
    players: Mapping[str, str]
    entries: Sequence[Any]


Transcriber = Callable[[Path], Mapping[str, Callable[[], Transcript]]]
"""Finds the games of its format in a file or folder, and gives by name a way to read each. Both raise `BadInput`."""

Exporter = Callable[[Path], bytes]
"""Makes a file's bytes from a match's folder."""


def presets_beside(module_file: str) -> dict[str, Path]:
    """The rulesets in the folder `warden` beside a module."""
    return {path.stem: path for path in sorted(Path(module_file).with_name("warden").glob("*.toml"))}


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    """A game, as the `longgame.games` entry point of that name gives it."""

    name: str
    summary: str
    version: int
    """Raised whenever the same calls would give other briefs, replies, events or states."""
    game: type[AnyGame]
    settings: type[Settings]
    bots: Mapping[str, Bot]
    """By style. The style `""` is plain `bot`, and every game has `random`."""
    playbook: str
    """Advice on playing well, which a seat's own playbook replaces."""
    diary: DiaryTools | None = None
    """What the seat option `diary=off` takes away."""
    has_secrets: bool = True
    """False for a game of perfect information, which needs no `disguised`."""
    demo: Sequence[str] = ()
    """The players of `longgame demo`, in seat order."""
    demo_settings: Mapping[str, object] = field(default_factory=dict)
    """What makes that match take no more than a few seconds."""
    wardens: Mapping[str, Path] = field(default_factory=dict)
    """The files of the warden's presets, by name."""
    press: Press | None = None
    """What makes a headline, and its templates."""
    audit: Audit | None = None
    doctor: Doctor | None = None
    importers: Sequence[Importer] = ()
    transcribers: Mapping[str, Transcriber] = field(default_factory=dict)
    """By the name of the format."""
    exporters: Mapping[str, Exporter] = field(default_factory=dict)
    measures: str | None = None
    """`module:NAME` of the game's `longgame.record.sheet.Measures`. It is imported only when a match is analysed."""
