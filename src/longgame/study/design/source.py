"""A study's file as text and as TOML, so that each mistake can be given with its line."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from longgame.core.errors import BadInput, Unreadable
from longgame.core.game import Data
from longgame.core.text import slug

SIZE_LIMIT = 256 << 10
_MOST_MISTAKES = 10

Place = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""

_HINTS = [
    ("^```", "Take away the lines with ```."),
    ("[\xa0\u200b]", "It has a no-break or invisible space in it. Type it again."),
    ("[“”‘’]", 'Use straight quotation marks: "like this".'),
    (r'"[^"]*\\', "In a path, write / in place of \\, or put the text in 'single quotes'."),
    (r"^\s*[\w-]+\s*:", "Write KEY = VALUE, with an equals sign."),
    (r"=\s*(True|False|TRUE|FALSE)\b", "Write true or false in lower case."),
    (r"=\s*(\$|[\d.]+\s*(\$|USD)|\d+,\d)", "Write a number bare and with a decimal point, as in 12.50."),
    (r"=\s*\[?\s*(?!true\b|false\b)[A-Za-z./~]", 'Text goes in quotation marks, as in game = "brink".'),
    (r"^\s*(\[[^\]\"]*\w[ :@]\w|\w+ +\w.*=)", "A name with a space or a colon in it goes in quotation marks."),
]


class Source:
    """Collects mistakes, so that one run reports several."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines = _read_text(path).split("\n")
        self._mistakes: dict[str, None] = {}
        try:
            self.values = tomllib.loads("\n".join(self._lines))
        except tomllib.TOMLDecodeError as error:
            raise BadInput(self._explain(str(error))) from None
        except RecursionError:
            raise BadInput(f"{path} is nested too deeply.") from None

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
        """The parser gives no positions, so find the shortest start of the file that has the value."""

        def is_within(count: int) -> bool:
            for end in range(count, len(self._lines) + 1):
                with suppress(tomllib.TOMLDecodeError):
                    return _holds(tomllib.loads("\n".join(self._lines[:end])), place)
            return True

        return bisect_left(range(len(self._lines)), True, key=is_within)

    def _explain(self, complaint: str) -> str:
        found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", complaint)
        if not found:
            return f"{self.path} is not valid TOML: {complaint}. Is a quotation mark or a bracket left open?"
        line = self._lines[int(found[2]) - 1][:1000]
        hint = next((hint for pattern, hint in _HINTS if re.search(pattern, line)), "")
        if re.search("overwrite|twice", found[1]):
            hint = "That name is used above already."
        return f"{self.path}, line {found[2]}: This is not valid TOML ({found[1][:100].lower()}). {hint}".strip()


def _read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise BadInput(f"Cannot read the study {path}: {error.strerror}.") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise BadInput(f"The study {path} is not UTF-8 text. Save it as UTF-8.")
    if len(text) > SIZE_LIMIT:
        raise BadInput(f"The study {path} is longer than the limit of {SIZE_LIMIT:,} characters.")
    return text


def _holds(values: Any, place: Place) -> bool:
    if not place:
        return True
    key, rest = place[0], place[1:]
    if isinstance(key, int):
        return isinstance(values, list) and key < len(values) and _holds(values[key], rest)
    table: Data = values if isinstance(values, dict) else {}
    return any(slug(name) == slug(key) and _holds(value, rest) for name, value in table.items())
