"""Headlines from templates: what a game counts as news, and how that is worded."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from msgspec import Struct

from longgame.core.game import Data


class Story(Struct, frozen=True):
    """`kind` names its templates, and `facts` fill them in. Of a turn's stories of one kind, the largest leads."""

    kind: str
    facts: Mapping[str, object] = {}
    size: float = 0


Reporter = Callable[[str, Data], Story | None]
"""Is given an event's kind and data, and returns its story if it has one. It must give none for a private message.

The result comes as the event `end`, with its `reason` and the roles of its `winners`.
"""


@dataclass(frozen=True)
class Press:
    """`file` is TOML, with a list of templates for each kind of story, the greatest news first."""

    report: Reporter
    file: Path

    @classmethod
    def beside(cls, module_file: str, report: Reporter) -> Self:
        return cls(report, Path(module_file).with_suffix(".toml"))

    @cached_property
    def templates(self) -> dict[str, list[str]]:
        return tomllib.loads(self.file.read_text(encoding="utf-8"))

    def headline(self, stories: Iterable[Story], turn: int) -> str:
        """That of the greatest story, or nothing. The wordings take turns, so that two in a row differ."""
        kinds = list(self.templates)
        lead = min(stories, key=lambda story: (kinds.index(story.kind), -story.size), default=None)
        if lead is None:
            return ""
        wordings = self.templates[lead.kind]
        return wordings[turn % len(wordings)].format_map(lead.facts)
