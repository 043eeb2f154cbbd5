"""Splits a typed line into words. Unlike a shell, it takes an apostrophe or a backslash for what it is."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from longgame.core.errors import Unreadable

_KEY = re.compile(r"\s*(?:([^\W\d]\w*)=)?")
_QUOTED = re.compile(r'"((?:\\"|[^"])*+)"|“([^”]*)”|\'(.*?)\'(?!\w)')
_BARE = re.compile(r"\S*")


class Word(NamedTuple):
    """`key` is what stood before an equals sign. `typed` is all of it as it was typed, with the space before it."""

    key: str | None
    text: str
    quoted: bool
    typed: str


def split_words(line: str) -> list[Word]:
    line = line.rstrip()
    words, start = [], 0
    while start < len(line):
        lead = _KEY.match(line, start)
        assert lead
        key, at = lead[1], lead.end()
        if quoted := _QUOTED.match(line, at):
            text, end = quoted[quoted.lastindex or 0].replace('\\"', '"'), quoted.end()
        elif line.startswith(('"', "“"), at):
            raise Unreadable(f"The quotation mark before {line[at + 1 : at + 21]!r} is never closed.")
        else:
            end = (key and _end_of_json(line, at)) or _BARE.match(line, at).end()  # type: ignore[union-attr]
            text = line[at:end]
        words.append(Word(key, text, bool(quoted), line[start:end]))
        start = end
    return words


def _end_of_json(line: str, start: int) -> int | None:
    try:
        return json.JSONDecoder().raw_decode(line, start)[1] if line.startswith(("[", "{"), start) else None
    except (ValueError, RecursionError):
        return None


def free_text(words: Sequence[Word]) -> str:
    """The words as they were typed or, if they are one quotation, what is inside it."""
    for word in words:
        # A misspelt `diary=` must not become part of a public message.
        if word.key:
            raise Unreadable(f"{word.key}= has no meaning here. If it is part of your text, put the text in quotes.")
    return words[0].text if len(words) == 1 else "".join(word.typed for word in words).strip()
