"""Cuts text into the words of the game."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Struct

from longgame.games.diplomacy.engine.geography import POWERS, PROVINCE_OF, PROVINCES


class Part(StrEnum):
    """The part that a word plays in an order. The letters spell an order's shape, which `grammar` matches."""

    ARMY = "A"
    FLEET = "F"
    TO = "-"
    FROM = "<"
    HOLD = "H"
    SUPPORT = "S"
    CONVOY = "C"
    CONVOYED = "K"
    VIA = "V"
    RETREAT = "R"
    DISBAND = "D"
    BUILD = "B"
    WAIVE = "W"
    PLACE = "P"
    COAST = "/"
    POWER = "N"
    FILLER = "_"
    COLON = ":"
    COMMA = ","
    STOP = ";"
    NUMBER = "1"
    UNKNOWN = "?"


class Word(Struct, frozen=True):
    """`meanings` are the provinces that a place could be, or one coast or power. `start:end` slices the text."""

    part: Part
    meanings: tuple[str, ...] = ()
    start: int = 0
    end: int = 0


MAX_TEXT: Final = 4000
"""The most characters in one text. All of a large power's orders, in the wordiest notation, take half of it."""

_LONGEST_PHRASE = 5
_PIECES = re.compile(
    r"""
      (?P<coast> /[nsew](?![^\W_]) | \([nsew]\) | \b[nse]\.c\b\.? )
    | (?P<shortened> \b(?:st|[new])\. )
    | (?P<word> [^\W\d_] (?:[^\W\d_]|[\u0300-\u036f])* ) (?:['’]s\b)?
    | (?P<dash> [-\u2010-\u2015\u2212\uff0d>→⇒⇨⟶⟹↦➔➜➝➞➡⮕]+ | ={1,3}> )
    | (?P<stop> [;|\n\r\uff1b] | \.(?=\s|$) )
    | (?P<comma> [,&\uff0c] )
    | (?P<colon> [:\uff1a] )
    | (?P<number> \d+ )
    | (?P<decoration> [\s()\[\]{}*_`"'‘’“”«»•·◦▪‣●+#.!\u200b-\u200f\u2060\ufe0f\ufeff\uff08\uff09] )
    | (?P<other> . )
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_MARKS = {"stop": Part.STOP, "comma": Part.COMMA, "colon": Part.COLON, "number": Part.NUMBER}


class _VocabularyFile(Struct):
    words: dict[str, str]
    coasts: dict[str, str]
    powers: dict[str, str]
    provinces: dict[str, str]


@cache
def _vocabulary() -> Mapping[str, Word]:
    file = msgspec.toml.decode(Path(__file__).with_name("vocabulary.toml").read_bytes(), type=_VocabularyFile)
    words = {"and": Word(Part.COMMA)}
    for part, spellings in file.words.items():
        words |= dict.fromkeys(spellings.split(", "), Word(Part[part.upper()]))
    for coast, spellings in file.coasts.items():
        words |= dict.fromkeys(spellings.split(", "), Word(Part.COAST, (coast,)))
    for power in POWERS:
        words |= dict.fromkeys([power, *file.powers[power].split(", ")], Word(Part.POWER, (power,)))
    places: dict[str, dict[str, None]] = {}
    for code, province in PROVINCES.items():
        name = province.name.lower().replace("-", " ")
        variants = file.provinces[code].split(", ") if code in file.provinces else []
        for spelling in (code.lower(), name, name.replace(" ", ""), *variants):
            places.setdefault(spelling, {})[code] = None
    places |= {coast.lower().replace("/", ""): {coast: None} for coast in PROVINCE_OF if "/" in coast}
    return words | {spelling: Word(Part.PLACE, tuple(codes)) for spelling, codes in places.items()}


def read_words(text: str) -> list[Word]:
    """The text's words, where the longest phrase that the vocabulary knows counts as one."""
    pieces = list(_pieces(text))
    words = []
    index = 0
    while index < len(pieces):
        word, length = _longest_phrase(pieces[index : index + _LONGEST_PHRASE])
        words.append(Word(word.part, word.meanings, pieces[index].start, pieces[index + length - 1].end))
        index += length
    # A slash only ever leads a coast. Anywhere else it offers a choice, which is not ours to make.
    return [
        word
        for word, following in zip(words, [*words[1:], Word(Part.STOP)], strict=False)
        if not (text[word.start : word.end] == "/" and following.part is Part.COAST)
    ]


class _Piece(Struct, frozen=True):
    spelling: str
    part: Part
    start: int
    end: int


def _pieces(text: str) -> Iterator[_Piece]:
    for match in _PIECES.finditer(text):
        group = match.lastgroup or ""
        if group == "coast":
            spelling = match[0].strip("/(")[0].lower() + "c"
        elif group in ("word", "shortened"):
            spelling = unicodedata.normalize("NFKD", match[group].casefold().rstrip("."))
            spelling = "".join(letter for letter in spelling if not unicodedata.combining(letter)).lower()
        else:
            spelling = "-" if group == "dash" else match[0]
        if group != "decoration":
            yield _Piece(spelling, _MARKS.get(group, Part.UNKNOWN), *match.span())


def _longest_phrase(pieces: list[_Piece]) -> tuple[Word, int]:
    vocabulary = _vocabulary()
    found = vocabulary.get(pieces[0].spelling, Word(pieces[0].part)), 1
    phrase = pieces[0].spelling
    for length, piece in enumerate(pieces[1:], start=2):
        if piece.spelling != "-":  # As in Mid-Atlantic and Austria-Hungary.
            phrase += " " + piece.spelling
            if phrase in vocabulary:
                found = vocabulary[phrase], length
    return found


def suggest(spelling: str, part: Part | None = None) -> str | None:
    """The known word most like a misspelt one."""
    known = [phrase for phrase, word in _vocabulary().items() if len(phrase) > 2 and part in (None, word.part)]
    return next(iter(get_close_matches(spelling[:40].lower(), known, n=1, cutoff=0.75)), None)
