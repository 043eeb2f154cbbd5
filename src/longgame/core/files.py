"""Reads the files that people write by hand, within limits, and says what is wrong with one in their terms."""

import re
import tomllib
from pathlib import Path
from typing import Any

from longgame.core.errors import BadInput
from longgame.core.nesting import DEEPEST, TOO_DEEP, is_too_deep, levels
from longgame.core.paths import user_path

KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
"""A regular expression for a TOML key, or for one part of a dotted key."""

_DEEP_KEY = rf"(?m)(?:^|[\[{{,])(?:{KEY_PART}\.){{{DEEPEST}}}"
_TOO_LARGE = "It has a number that is too large."

_HINTS = [
    ("^```", "Take away the lines with ```."),
    ("[\xa0\u200b]", "It has a no-break or invisible space in it. Type it again."),
    ("[“”‘’]", 'Use straight quotation marks: "like this".'),
    (r'"[^"]*\\', "A path or a regular expression with a \\ in it goes in 'single quotes'."),
    (r"^\s*[\w-]+\s*:", "Write KEY = VALUE, with an equals sign."),
    (r"=\s*(True|False|TRUE|FALSE)\b", "Write true or false in lower case."),
    (r"=\s*(\$|[\d.]+\s*(\$|USD)|\d+,\d)", "Write a number bare and with a decimal point, as in 12.50."),
    (r"=\s*\[?\s*(?!true\b|false\b)[A-Za-z./~]", 'Text goes in quotation marks, as in key = "text".'),
    (r"^\s*(\[[^\]\"]*\w[ :@]\w|\w+ +\w.*=)", "A name with a space or a colon in it goes in quotation marks."),
]


class _Slip(BadInput):
    """A line is not valid TOML."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"Line {line}: {problem}")
        self.line, self.problem = line, problem


def read_text(path: str | Path, what: str, limit: int) -> str:
    """`what` is the kind of file, such as "playbook", and `limit` is in characters. Raises `BadInput`."""
    try:
        with user_path(path).open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"Cannot read the {what} {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        text = "\0"
    except ValueError:  # A NUL in the path.
        raise BadInput(f"Cannot read the {what} {str(path)[:200]!r}: there is no such path.") from None
    if "\0" in text:
        raise BadInput(f"The {what} {path} is not UTF-8 text. Save it as UTF-8.")
    if len(text) > limit:
        raise BadInput(f"The {what} {path} is longer than the limit of {limit:,} characters.")
    return text


def refuse_larger(path: Path, limit: int) -> None:
    """`limit` is in bytes. Raises `BadInput`, or `OSError` if there is no such file."""
    if path.stat().st_size > limit:
        raise BadInput(f"{path} is larger than the limit of {limit >> 20} MB.")


def load_toml(text: str) -> dict[str, Any]:
    """Raises `BadInput`, naming the line, with a hint for the usual slips."""
    # The parser's time and memory grow with the square of a dotted key's length.
    if re.search(_DEEP_KEY, text):
        raise BadInput(f"It is {TOO_DEEP}.")
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _explain(str(error), text) from None
    except RecursionError:
        raise BadInput(f"It is {TOO_DEEP}.") from None
    except ValueError:
        raise BadInput(_TOO_LARGE) from None
    if is_too_deep(values):
        raise BadInput(f"It is {TOO_DEEP}.")
    if any(isinstance(item, int) and item.bit_length() > 63 for level in levels(values) for item in level):
        raise BadInput(_TOO_LARGE)
    return values


def read_toml(text: str, path: str | Path) -> dict[str, Any]:
    """As `load_toml`, and a refusal names the file."""
    try:
        return load_toml(text)
    except _Slip as slip:
        raise BadInput(f"{path}, line {slip.line}: {slip.problem}") from None
    except BadInput as error:
        raise BadInput(f"{path} cannot be used. {error}") from None


def _explain(complaint: str, text: str) -> BadInput:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", complaint)
    if not found:
        return BadInput(f"It is not valid TOML: {complaint}. Is a quotation mark or a bracket left open?")
    line = text.split("\n")[int(found[2]) - 1][:1000]
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, line)), "")
    if re.search("overwrite|twice", found[1]):
        hint = "That name is used above already."
    return _Slip(int(found[2]), f"This is not valid TOML ({found[1][:100].lower()}). {hint}".strip())
