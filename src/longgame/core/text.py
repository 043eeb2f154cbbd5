"""Keeps what players write from being taken for anything but their words."""

import re
import shlex
import sys
from collections.abc import Iterable

# Control codes drive terminals, direction overrides reorder what a reader sees, and lone surrogates cannot be encoded.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with a space for each character that a terminal would act on. Line feeds and tabs stay."""
    return _UNSAFE.sub(" ", text)


def one_line(text: str) -> str:
    """Printable, and with one space between words."""
    return " ".join(printable(text).split())


def quote(text: str) -> str:
    """A player's words on one line and inside quotation marks that they cannot close."""
    return '"' + one_line(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def shell_word(word: str) -> str:
    """The word as it is typed in a command. Windows' cmd.exe takes a single quotation mark for part of the word."""
    if sys.platform != "win32":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w+=:./\\-]+", word) else '"' + word.replace('"', '""') + '"'


def clip(text: str, limit: int) -> str:
    """At most about `limit` characters of the text, saying how many were left out."""
    if len(text) <= limit:
        return text
    return f"{text[:limit]} [... {len(text) - limit} more characters left out]"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.1 or amount == 0 else f"${amount:.4f}"


def series(words: Iterable[str]) -> str:
    """`a, b and c`."""
    *others, last = list(words) or ["nothing"]
    return f"{', '.join(others)} and {last}" if others else last


def snake_case(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


def slug(name: str) -> str:
    """A name as it is compared: `North America` and `north-america` are both `north_america`."""
    return "_".join(name.lower().replace("-", " ").split())
