"""A label stands only if the words that it quotes are in the record."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

import msgspec

from longgame.core.questions import Labelled, LabelT, Passage, PassageKind, Question
from longgame.core.text import printable

SHORTEST = 6
"""Characters in a quotation that is less than its whole passage. Fewer would be found anywhere."""

_NUMBERED = re.compile(r"\s*\[(\d{1,6})]\s*(.*)", re.DOTALL)
_NOTHING = {"", "-", "none", "null", "n/a", "empty"}
"""What models write where they have no quotation to give."""
# Models straighten and curl these as they copy, and copy the backslashes that we put before quotation marks.
_SAME = str.maketrans(dict.fromkeys('‘’“”"`', "'") | dict.fromkeys("‐‑–—−", "-") | {"\\": ""})


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", printable(text)).translate(_SAME).casefold().split()).strip("' .")


def occurs(words: str, passage: Passage) -> bool:
    """Letter case, spacing, and the style of quotation marks and dashes do not matter."""
    wanted, text = _plain(words), _plain(passage.text)
    return bool(wanted) and (wanted == text or (len(wanted) >= SHORTEST and wanted in text))


def checked(
    labels: Iterable[LabelT], question: Question[LabelT], passages: Sequence[Passage]
) -> tuple[list[Labelled[LabelT]], int]:
    """The labels whose quotations all occur, each once and without their passage numbers, and how many did not."""
    kept: dict[tuple[bytes, Passage], Labelled[LabelT]] = {}
    dropped = 0
    for label in labels:
        if labelled := _sourced(label, question, passages):
            kept.setdefault((msgspec.json.encode(labelled.label), labelled.passage), labelled)
        else:
            dropped += 1
    return list(kept.values()), dropped


def _sourced(label: LabelT, question: Question[LabelT], passages: Sequence[Passage]) -> Labelled[LabelT] | None:
    sources, quotations = {}, {}
    for field, kinds in question.quotes.items():
        written = getattr(label, field) or ""
        if _plain(written) not in _NOTHING or field == "quote":
            if not (found := _locate(written, kinds, passages)):
                return None
            quotations[field], sources[field] = found
        else:
            quotations[field] = ""
    return Labelled(msgspec.structs.replace(label, **quotations), sources)


def _locate(written: str, kinds: Sequence[PassageKind], passages: Sequence[Passage]) -> tuple[str, Passage] | None:
    """The number tells apart passages that have the same words. A wrong one does not undo words that are there."""
    numbered = _NUMBERED.fullmatch(written)
    number, words = (int(numbered[1]), numbered[2]) if numbered else (0, written)
    for passage in (*passages[max(number - 1, 0) : number], *passages):
        if passage.kind in kinds and occurs(words, passage):
            return words.strip().strip('"“”'), passage
    return None
