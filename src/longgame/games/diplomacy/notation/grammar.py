"""Finds the orders in a text, and what each one says, with no regard to the position."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from longgame.core.text import clip, quote
from longgame.games.diplomacy.engine.geography import ARMY, FLEET, PROVINCE_OF, PROVINCES, Kind
from longgame.games.diplomacy.engine.orders import (
    Build,
    Convoy,
    Disband,
    Hold,
    Move,
    Order,
    Retreat,
    SupportHold,
    SupportMove,
    Waive,
)
from longgame.games.diplomacy.notation.words import Part, Word, read_words, suggest


class Spot(Struct, frozen=True):
    """A place as it was named: the provinces that it could be, and the coast and kind of unit if they were given."""

    provinces: tuple[str, ...]
    coast: str = ""
    kind: Kind | None = None

    def location(self, province: str) -> str:
        """The province with the coast that was named. A coast that it does not have is ignored (DATC 4.B.6)."""
        # webDiplomacy calls Bulgaria's east coast north.
        location = f"{province}/{'EC' if (province, self.coast) == ('BUL', 'NC') else self.coast}"
        return location if location in PROVINCES[province].coasts else province


class Draft(Struct, frozen=True):
    """One order as it was written. If it has no `action`, `flaw` says why, and the spots are a best effort."""

    text: str
    action: type[Order] | None
    unit: Spot | None = None
    aided: Spot | None = None
    destination: Spot | None = None
    route: tuple[Spot, ...] = ()
    via: bool = False
    flaw: str = ""


# An order's shape has one letter for each word (see `Part`): P for a place, and U for a place with a kind of unit.
_UNIT = "<?(?P<unit>[UP])"
_AIDED = "(?P<aided>[UP])"
_TO = "(?P<destination>P)"
_BY_SEA = "(?P<via>V[-P]*|C)"
_AIDED_MOVES = [f"-?<?{_AIDED}[-K]?{_TO}(V[-P]*)?", f"-{_TO}<{_AIDED}V?"]
_FORMS: list[tuple[type[Order], list[str]]] = [
    (Hold, [f"{_UNIT}H", f"H{_UNIT}"]),
    (
        Move,
        [
            f"{_UNIT}(-P)*-{_TO}{_BY_SEA}?",
            f"{_UNIT}{_TO}{_BY_SEA}?",
            f"{_UNIT}(?P<via>K-?|C-|V-){_TO}(V[-P]*)?",
        ],
    ),
    (SupportHold, [f"{_UNIT}S{_AIDED}H?", f"{_UNIT}SH-?{_AIDED}"]),
    (SupportMove, [f"{_UNIT}S{move}" for move in _AIDED_MOVES]),
    (Convoy, [f"{_UNIT}C{move}" for move in _AIDED_MOVES]),
    (Retreat, [f"{_UNIT}R-?{_TO}", f"R{_UNIT}-?{_TO}"]),
    (Disband, [f"{_UNIT}R?D", f"D{_UNIT}"]),
    (Build, [f"{_UNIT}B", f"B{_UNIT}"]),
    (Waive, ["W", "[UP]W", "W[UP]"]),
]
_SHAPES = [(action, re.compile(form)) for action, forms in _FORMS for form in forms]

_KINDS: dict[Part, Kind] = {Part.ARMY: ARMY, Part.FLEET: FLEET}
_VERBS = {Part.TO, Part.HOLD, Part.SUPPORT, Part.CONVOY, Part.CONVOYED, Part.RETREAT, Part.DISBAND, Part.BUILD}
_OPENERS = {Part.PLACE, Part.ARMY, Part.FLEET, Part.POWER, Part.NUMBER, Part.BUILD, Part.DISBAND, Part.WAIVE}
_SILENT = {Part.POWER, Part.COLON, Part.COMMA, Part.FILLER}


class _Term(Struct, frozen=True):
    """A letter of the shape, with its spot if it is a place."""

    letter: str
    start: int
    end: int
    spot: Spot | None = None


def read_drafts(text: str) -> Iterator[Draft]:
    """Each order in the text, in time linear in its length."""
    for line in _split(read_words(text)):
        listing = ""
        for clause in line:
            terms = _terms(_tidy(clause, text))
            if not terms:
                continue
            written = text[clause[0].start : clause[-1].end]
            # `Build A PAR, F BRE` has one verb for the whole list.
            if listing and len(terms) == 1 and terms[0].spot:
                terms = [_Term(listing, clause[0].start, clause[0].start), *terms]
            listing = terms[0].letter if terms[0].letter in (Part.BUILD, Part.DISBAND) else ""
            yield from _drafts(written + ")" * (written.count("(") > written.count(")")), terms, text)


def _split(words: list[Word]) -> list[list[list[Word]]]:
    """Lines of clauses. A comma ends a clause only if another order can begin after it."""
    words = [word for word in words if word.part is not Part.FILLER]
    lines: list[list[list[Word]]] = [[[]]]
    for index, word in enumerate(words):
        following = [word.part for word in words[index + 1 : index + 3]]
        if word.part is Part.STOP:
            lines.append([[]])
        elif word.part is Part.COMMA and _opens_order(following):
            lines[-1].append([])
        else:
            lines[-1][-1].append(word)
    return lines


def _opens_order(parts: list[Part]) -> bool:
    if parts[:1] in ([Part.TO], [Part.HOLD], [Part.RETREAT]):
        return len(parts) > 1 and parts[1] in _KINDS
    return bool(parts) and parts[0] in _OPENERS


def _tidy(clause: list[Word], text: str) -> list[Word]:
    """The clause without its bullet, and without the names of powers, which decide nothing (DATC 4.C.6)."""
    words: list[Word] = []
    for index, word in enumerate(clause):
        previous = words[-1].part if words else None
        following = [word.part for word in clause[index + 1 : index + 3]]
        if word.part in _SILENT or (not words and word.part in (Part.TO, Part.NUMBER)):
            continue
        if text[word.start : word.end].upper() == "ENG" and _means_england(previous, following):
            continue
        if words and _glosses(word, words[-1], text):
            continue
        # A dash before another verb or a coast is mere punctuation, and `a` before `fleet` is an article.
        trailing_coast = word.part is Part.COAST and following[:1] != [Part.PLACE]
        idle_dash = previous is Part.TO and (word.part in _VERBS or trailing_coast)
        if idle_dash or (previous is Part.ARMY and word.part in _KINDS):
            words.pop()
        words.append(word)
    return words


def _glosses(word: Word, previous: Word, text: str) -> bool:
    """Whether the word only names the same province again, as in `Paris (PAR)`."""
    bracketed = text[previous.end : word.start].strip() == "(" and text.startswith(")", word.end)
    return bracketed and word.part is Part.PLACE and word.meanings == previous.meanings


def _means_england(previous: Part | None, following: list[Part]) -> bool:
    """ENG is the power where it introduces a unit, and the sea anywhere else."""
    if previous is None and following[:1] == [Part.COLON]:
        return len(following) == 1 or following[1] in _OPENERS
    introduces = bool(following) and (following[0] in _KINDS or following[0] is Part.WAIVE)
    return introduces and previous not in (Part.TO, Part.FROM, Part.RETREAT, Part.CONVOYED, *_KINDS)


def _terms(words: list[Word]) -> list[_Term]:
    """Join each place with its kind of unit and its coast."""
    terms: list[_Term] = []
    before: list[Word] = []
    for word in words:
        last = terms[-1] if terms else None
        if word.part is Part.PLACE:
            terms.append(_place(word, before))
            before = []
        elif word.part is Part.COAST and not before and last and last.spot and not last.spot.coast:
            terms[-1] = replace(last, end=word.end, spot=replace(last.spot, coast=word.meanings[0]))
        elif word.part in _KINDS or word.part is Part.COAST:
            before.append(word)
        elif word.part in (Part.FROM, Part.HOLD) and before:
            terms.append(_Term(word.part, before[0].start, word.end))
        else:
            # In `convoy an army to Belgium from London` the kind has no place, and is not missed.
            if word.part is not Part.TO:
                terms += [_Term(stray.part, stray.start, stray.end) for stray in before]
            terms.append(_Term(word.part, word.start, word.end))
            before = []
    terms += [_Term(stray.part, stray.start, stray.end) for stray in before]
    # `PAR: A PAR - BUR` repeats the key under which the legal orders are listed.
    named = [term.spot.provinces for term in terms[:2] if term.spot]
    keyed = [term.letter for term in terms[:2]] == ["P", "U"] and named[0] == named[1]
    return terms[1:] if keyed else terms


def _place(word: Word, before: list[Word]) -> _Term:
    kind = next((_KINDS[other.part] for other in before if other.part in _KINDS), None)
    coast = next((other.meanings[0] for other in before if other.part is Part.COAST), word.meanings[0][4:])
    spot = Spot(tuple(PROVINCE_OF[location] for location in word.meanings), coast, kind)
    return _Term("U" if kind else "P", (before[0] if before else word).start, word.end, spot)


def _drafts(written: str, terms: list[_Term], text: str) -> list[Draft]:
    """The clause as one order or, failing that, as orders that run on with nothing between them."""
    if draft := _match(written, terms):
        return [draft]
    shape = "".join(term.letter for term in terms)
    starts = [match.start() for match in re.finditer("[BD]U" if shape[0] in "BD" else "(?<=[UPHVBDW])U|^U", shape)]
    runs = [terms[start:end] for start, end in pairwise([*starts, len(terms)])]
    drafts = [_match(text[run[0].start : run[-1].end], run) for run in runs]
    if starts[:1] == [0] and all(drafts):
        return [draft for draft in drafts if draft]
    spots = [term.spot for term in terms if term.spot]
    unit, destination = spots[0] if spots else None, spots[-1] if len(spots) > 1 else None
    return [Draft(written, None, unit, destination=destination, flaw=_flaw(terms, text))]


def _match(written: str, terms: list[_Term]) -> Draft | None:
    shape = "".join(term.letter for term in terms)
    for action, form in _SHAPES:
        if match := form.fullmatch(shape):
            parts = match.groupdict()
            spots = {index: term.spot for index, term in enumerate(terms) if term.spot}
            unit, aided, destination = (
                spots.pop(match.start(name)) if name in parts else None for name in ("unit", "aided", "destination")
            )
            # Any other place lies on the way.
            return Draft(written, action, unit, aided, destination, tuple(spots.values()), bool(parts.get("via")))
    return None


def _flaw(terms: list[_Term], text: str) -> str:
    for term in terms:
        if term.letter in (Part.UNKNOWN, Part.NUMBER):
            word = text[term.start : term.end]
            likely = suggest(word)
            hint = f" (did you mean {likely}?)" if likely else ""
            return f"{quote(clip(word, 40))} is no province or word of an order{hint}"
    letters = [term.letter for term in terms]
    if not any(term.spot for term in terms):
        return "it names no province"
    if len(terms) == 1:
        return "it does not say what the unit should do"
    if letters[-1] in (Part.TO, Part.RETREAT):
        return "it names no destination"
    if letters[-1] in (Part.SUPPORT, Part.CONVOY):
        return "it does not name the unit to support or convoy"
    if letters[0] in (Part.SUPPORT, Part.CONVOY):
        return "it does not begin with the unit that is ordered"
    return "orders are written like A PAR H, A PAR - BUR, A MAR S A PAR - BUR and F NTH C A LON - BEL"
