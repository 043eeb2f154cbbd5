"""A seat's memory: the diary that it writes each turn, and its recent messages."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from longgame.core.errors import Illegal
from longgame.core.text import quote
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.tools.base import CivTool
from longgame.games.civ.tools.words import Peoples, joined, lines, number, section

FIELDS = ("tactical", "strategic", "tooling", "planning", "hypothesis")
NOTHING = "-"
"""What a bot or a fallback writes in each field. An entry of nothing else is not kept."""

LONGEST_FIELD = 1500
_MOST_ENTRIES = 50
_LONGEST_READING = 24_000
_LETTERS_KEPT = 12


class Page(Struct):
    """One turn's entry. `figures` are the empire's as it was written."""

    turn: int
    figures: str
    notes: dict[str, str]

    def text(self, *fields: str) -> str:
        """A seat's own words are quoted too: they may repeat a rival's."""
        notes = (f"{field}: {quote(self.notes[field])}" for field in fields or FIELDS if self.notes[field] != NOTHING)
        return lines(f"Turn {self.turn} ({self.figures})", *notes)


class Letter(Struct):
    turn: int
    other: int
    sent: bool
    text: str


class Diary(Struct):
    pages: list[Page] = []
    letters: list[Letter] = []

    def page_of(self, turn: int) -> Page | None:
        return self.pages[-1] if self.pages and self.pages[-1].turn == turn else None

    def notes_of(self, turn: int) -> dict[str, str]:
        page = self.page_of(turn)
        return dict(page.notes) if page else {}

    def write(self, realm: Realm, notes: dict[str, str]) -> None:
        """Start this turn's entry, or add to it whatever it does not say already."""
        page = self.page_of(realm.turn)
        known = page.notes if page else dict.fromkeys(FIELDS, NOTHING)
        new = {field: note[:LONGEST_FIELD] for field, note in notes.items() if note not in ("", NOTHING)}
        new = {field: note for field, note in new.items() if note not in known[field]}
        if new and not page:
            self.pages.append(Page(realm.turn, _figures(realm), known))
        for field, note in new.items():
            known[field] = note if known[field] == NOTHING else f"{known[field]} | {note}"[-2 * LONGEST_FIELD :]

    def take_post(self, realm: Realm) -> None:
        for notice in realm.news():
            if notice.kind == "message" and notice.other is not None:
                self.keep(Letter(realm.turn, notice.other, False, notice.what))

    def keep(self, letter: Letter) -> None:
        self.letters = [*self.letters, letter][-_LETTERS_KEPT:]


def correspondence(realm: Realm, letters: Iterable[Letter]) -> str:
    peoples = Peoples(realm)
    rows = (
        f"Turn {letter.turn} {'to' if letter.sent else 'from'} {peoples.label(letter.other)}: {quote(letter.text)}"
        for letter in letters
    )
    return section("== Recent messages ==", rows)


def _figures(realm: Realm) -> str:
    now = realm.overview()
    return (
        f"score {now.score}, cities {now.cities}, science {number(now.income.science)}, "
        f"culture {number(now.income.culture)}, gold {now.gold}, military {now.military}"
    )


class GetDiary(CivTool):
    """Read your diary: the last few entries, one turn's, or a range."""

    read_only: ClassVar[bool] = True

    last_n: Annotated[int, Meta(description=f"At most {_MOST_ENTRIES}.")] = 5
    turn: int | None = None
    from_turn: int | None = None
    to_turn: int | None = None

    def read(self, diary: Diary) -> str:
        if not diary.pages:
            return "Your diary is empty. end_turn writes it."
        if self.turn is not None:
            pages = [page for page in diary.pages if page.turn == self.turn]
        elif self.from_turn is not None or self.to_turn is not None:
            first, last = self.from_turn or 0, diary.pages[-1].turn if self.to_turn is None else self.to_turn
            pages = [page for page in diary.pages if first <= page.turn <= last]
        else:
            pages = diary.pages[-max(1, self.last_n) :]
        if not pages:
            raise Illegal(f"No entry there. Entries run from turn {diary.pages[0].turn} to {diary.pages[-1].turn}.")
        texts = latest([page.text() for page in pages[-_MOST_ENTRIES:]], _LONGEST_READING)
        left_out = pages[: -len(texts)]
        note = left_out and f"Turns {left_out[0].turn} to {left_out[-1].turn} are left out for length: ask for them."
        return joined(note, *texts, by="\n")


def latest(texts: list[str], room: int) -> list[str]:
    """As many of the last texts as fit in so many characters, and at least one."""
    for start in reversed(range(len(texts))):
        room -= len(texts[start])
        if room < 0:
            return texts[min(start + 1, len(texts) - 1) :]
    return texts
