"""Reads the name of one province or one power."""

from collections.abc import Collection

from longgame.core.text import clip, quote
from longgame.games.diplomacy.engine.errors import UnknownName
from longgame.games.diplomacy.engine.geography import POWERS, PROVINCE_OF, full_name
from longgame.games.diplomacy.notation.grammar import Spot
from longgame.games.diplomacy.notation.words import Part, Word, read_words, suggest

_MAX_NAME = 80


def read_power(text: str, advice: str = f"Choose from: {', '.join(POWERS)}.") -> str:
    """The power that the text names, as `Britain`, `Austria-Hungary` or `the French` do.

    Raises `UnknownName` unless it is exactly one power and nothing more. For no power, it ends with `advice`.
    """
    words = _words(text.removeprefix("@"))
    if len(words) == 1 and words[0].part is Part.POWER:
        return words[0].meanings[0]
    if len(words) == 1 and text.removeprefix("@")[words[0].start : words[0].end].upper() == "ENG":
        return "england"
    if len({word.meanings for word in words if word.part is Part.POWER}) > 1:
        raise UnknownName(f"{_shown(text)} names more than one power. Name one at a time.")
    raise UnknownName(f"{_shown(text)} is no power.{_hint(text, Part.POWER)} {advice}")


def read_location(text: str, among: Collection[str] = ()) -> str:
    """The province that the text names, with its coast if it names one: `SPA/NC` for `Spain (north coast)`.

    A name that fits several provinces, such as NOR, is settled if just one of them is `among` those given. A province's
    own code always means that province. Raises `UnknownName`.
    """
    words = [word for word in _words(text) if word.part is not Part.TO]
    places = [word for word in words if word.part is Part.PLACE]
    coasts = [word.meanings[0] for word in words if word.part is Part.COAST]
    if len(places) != 1 or len(coasts) > 1 or len(words) > 1 + len(coasts):
        problem = "names more than one province" if len(places) > 1 else "is no province"
        raise UnknownName(f"{_shown(text)} {problem}.{'' if places else _hint(text, Part.PLACE)}")
    place = places[0]
    code = text[place.start : place.end].upper()
    fitting = [code] if code in place.meanings else [one for one in place.meanings if one in among] or place.meanings
    if len(fitting) > 1:
        raise UnknownName(f"{_shown(text)} could be {' or '.join(f'{one} ({full_name(one)})' for one in fitting)}.")
    return Spot((), coasts[0]).location(PROVINCE_OF[fitting[0]]) if coasts else fitting[0]


def read_province(text: str, among: Collection[str] = ()) -> str:
    """As `read_location`, but without the coast."""
    return PROVINCE_OF[read_location(text, among)]


def _words(text: str) -> list[Word]:
    if len(text) > _MAX_NAME:
        raise UnknownName(f"{_shown(text)} is too long for a name.")
    return [word for word in read_words(text) if word.part not in (Part.FILLER, Part.STOP, Part.COLON, Part.COMMA)]


def _shown(text: str) -> str:
    return quote(clip(text, _MAX_NAME))


def _hint(text: str, part: Part) -> str:
    likely = suggest(text.strip(), part)
    return f" Did you mean {likely}?" if likely else ""
