"""A study's file as text and as TOML, so that each mistake can be given with its line."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from longgame.core.errors import BadInput, Unreadable
from longgame.core.files import KEY_PART, read_text, read_toml
from longgame.core.game import Data
from longgame.core.text import slug

SIZE_LIMIT = 256 << 10
_MOST_MISTAKES = 10

Place = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""

_KEY = rf"(?:{KEY_PART}\.)*{KEY_PART}"
_STATEMENT = re.compile(rf"^(?:{_KEY}=|[ \t]*\[\[?{_KEY}\]\]?[ \t]*(?:#|$))", re.MULTILINE)


class Source:
    """Collects mistakes, so that one run reports several."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = read_text(path, "study", SIZE_LIMIT)
        self._mistakes: dict[str, None] = {}
        self.values = read_toml(self._text, path)

    @contextmanager
    def at(self, *place: str | int) -> Iterator[None]:
        """Note a refusal inside the block as a mistake at that place, and go on after the block."""
        try:
            yield
        except (BadInput, Unreadable) as error:
            self.note(place, str(error))

    def note(self, place: Place, problem: str) -> None:
        self._mistakes[f"{self.describe(place)}: {problem}"] = None
        if len(self._mistakes) >= _MOST_MISTAKES:
            self.raise_mistakes()

    def raise_mistakes(self) -> None:
        if self._mistakes:
            raise BadInput("\n".join(self._mistakes))

    def describe(self, place: Place) -> str:
        while place and not _holds(self.values, place):
            place = place[:-1]
        if not place:
            return str(self.path)
        keys = ".".join(key[:40] for key in place if isinstance(key, str))
        return f"{self.path}, line {self._line_of(place)}, {keys}"

    def _line_of(self, place: Place) -> int:
        """The parser gives no positions, so find the fewest statements from the file's start that have the value."""
        starts = [found.start() for found in _STATEMENT.finditer(self._text)]

        def is_within(last: int) -> bool:
            # A line in a long string or list can look like a statement, and the text cannot be cut there.
            for end in starts[last + 1 :]:
                with suppress(tomllib.TOMLDecodeError):
                    return _holds(tomllib.loads(self._text[:end]), place)
            return True

        return self._text.count("\n", 0, starts[bisect_left(range(len(starts)), True, key=is_within)]) + 1


def _holds(values: Any, place: Place) -> bool:
    if not place:
        return True
    key, rest = place[0], place[1:]
    if isinstance(key, int):
        return isinstance(values, list) and key < len(values) and _holds(values[key], rest)
    table: Data = values if isinstance(values, dict) else {}
    return any(slug(name) == slug(key) and _holds(value, rest) for name, value in table.items())
