"""The lines of a record that a finding points to, in words."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from longgame.core.errors import BadInput
from longgame.core.events import EVERYONE
from longgame.core.text import clip, series
from longgame.record.base import Entry
from longgame.record.entries import Briefed, Called, Frame, Happened, Outcome, Rejected
from longgame.record.reading import read_entries
from longgame.record.requests import Answered

_LONGEST = 700


class Excerpt(NamedTuple):
    line: int
    heading: str
    text: str


def excerpts(match: Path, lines: Collection[int]) -> dict[int, Excerpt]:
    """Those of the lines that can still be read."""
    found = {}
    with suppress(BadInput):
        for line, entry in zip(range(1, max(lines, default=0) + 1), read_entries(match), strict=False):
            if line in lines:
                found[line] = Excerpt(line, *_worded(entry))
    return found


def _worded(entry: Entry) -> tuple[str, str]:
    match entry:
        case Happened():
            heard = "everyone" if entry.audience == EVERYONE else series(entry.audience or ["the record alone"])
            return f"event, known to {heard}", clip(entry.text or _json(entry.data), _LONGEST)
        case Called():
            call = clip(f"{entry.tool} {_json(entry.arguments)}", _LONGEST)
            return f"call of {entry.role}", f"{call}\n→ {clip(entry.result, _LONGEST)}"
        case Answered():
            return f"reply of {entry.role}", clip(f"{entry.thinking}\n{entry.text}".strip(), _LONGEST)
        case Briefed():
            return f"brief of {entry.role}", clip(entry.text, _LONGEST)
        case Rejected():
            return f"feedback to {entry.role}", clip(entry.feedback, _LONGEST)
        case Frame():
            return "board", f"The board at the start of turn {entry.name}."
        case Outcome():
            return "end", f"Play stops in turn {entry.turns}: {entry.reason}"
    fields = msgspec.to_builtins(entry)
    fields.pop("time", None)
    return fields.pop("kind"), clip(_json(fields), _LONGEST)


def _json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
