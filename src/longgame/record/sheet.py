"""How a game measures its own matches: an examiner reads the record once, runs no rules, and writes on a sheet."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from msgspec import Struct

from longgame.core.measures import Chart, Finding, Measure, Tally, TileMap, Tone
from longgame.core.questions import Labelled, LabelT, Passage, PassageKind, Question
from longgame.record.base import Entry
from longgame.record.entries import End, Fork, Frame, Outcome, Resume, Setup, Start
from longgame.record.players import is_bot


class Remark(Struct, frozen=True):
    """Why a match does not count, or what to know about one that does. `code` is for programs."""

    code: str
    text: str
    at: tuple[int, ...] = ()
    role: str | None = None


@dataclass(frozen=True)
class Case(Generic[LabelT]):
    """One request to a judge. `answered` gets the labels that passed the check, and is not called without an answer."""

    question: Question[LabelT]
    task: str
    """A line of ours that says what this case is about, such as whose messages. Never a player's words."""
    passages: Sequence[Passage]
    answered: Callable[[Sequence[Labelled[LabelT]]], None]
    measures: Sequence[Measure]
    """What `answered` counts. Until every case of a measure has its answer, the measure is not reported."""
    role: str | None = None
    """The one seat that it counts for, if there is one."""


class Sheet:
    """Where the reader stands in one match, and all that has been found so far.

    A fork's copied part was played in another match, so the sheet is wiped at a `Fork`.
    """

    def __init__(self, start: Start, judging: bool = False) -> None:
        self.start = start
        self.setup: Setup = start
        self.roles = tuple(start.seats)
        self.judging = judging
        """Whether there is a judge. Without one, `note` and `ask` do nothing, so their text need not be built."""
        self.at = 1
        """The line of the entry that is being read."""
        self.turn = 1
        self.turn_names: dict[int, str] = {}
        self.outcome: Outcome | None = None
        self.objections: list[Remark] = []
        self.marks: list[Remark] = []
        self._wipe()

    def _wipe(self) -> None:
        self.tallies: dict[str, dict[str, Tally]] = {role: {} for role in self.roles}
        self.unmeasured: dict[str, dict[str, str]] = {role: {} for role in self.roles}
        self.findings: list[Finding] = []
        self.charts: list[Chart] = []
        self.maps: list[TileMap] = []
        self.passages: list[Passage] = []
        self.cases: list[Case[Any]] = []

    def advance(self, entry: Entry) -> None:
        """Move on to the next entry, before any examiner sees it."""
        self.at += 1
        if isinstance(entry, Frame):
            self.turn = entry.turn
            self.turn_names.setdefault(entry.turn, entry.name)
        elif isinstance(entry, Outcome):
            self.outcome = entry
        elif isinstance(entry, Resume | Fork):
            self.setup, self.outcome = entry, None
            if isinstance(entry, Fork):
                self._wipe()

    @property
    def finished(self) -> bool:
        return isinstance(self.outcome, End)

    def is_bot(self, role: str) -> bool:
        return is_bot(self.setup.seats[role].player)

    @property
    def judged_roles(self) -> tuple[str, ...]:
        """The seats worth paying a judge for: bots only where nobody else plays."""
        return tuple(role for role in self.roles if not self.is_bot(role)) or self.roles

    # Without a judge

    def count(self, measure: Measure, role: str, total: float, out_of: float = 1) -> None:
        """Add to a seat's figure: `count(KEPT, role, kept)` at each promise, or `count(KEPT, role, 7, 10)` once."""
        tally = self.tallies[role].get(measure.name)
        if tally is None:
            tally = self.tallies[role][measure.name] = Tally()
        tally.total += total
        tally.count += out_of

    def skip(self, measures: Measure | str | Iterable[Measure], role: str | None, because: str) -> None:
        """Report "not measured, because ..." for one seat or all, whatever was counted.

        A measure that every game has, such as `follow_through`, is given by its name.
        """
        some = [measures] if isinstance(measures, Measure | str) else measures
        for name in (measure if isinstance(measure, str) else measure.name for measure in some):
            for seat in [role] if role else self.roles:
                self.unmeasured[seat].setdefault(name, because)

    def find(
        self,
        kind: str,
        role: str,
        text: str,
        *,
        at: Iterable[int] = (),
        turn: int | None = None,
        tone: Tone = "neutral",
        others: Iterable[str] = (),
        weight: float = 1,
        model_labelled: bool = False,
    ) -> None:
        """Report something that a seat did: in this turn and at this entry, unless others are given."""
        turn = self.turn if turn is None else turn
        self.findings.append(
            Finding(
                kind=kind,
                role=role,
                turn=turn,
                turn_name=self.turn_names.get(turn, str(turn)),
                text=text,
                at=tuple(dict.fromkeys(at)) or (self.at,),
                tone=tone,
                others=tuple(others),
                weight=weight,
                model_labelled=model_labelled,
            )
        )

    def draw(self, picture: Chart | TileMap) -> None:
        if isinstance(picture, Chart):
            self.charts.append(picture)
        else:
            self.maps.append(picture)

    def exclude(self, code: str, text: str, *, at: Iterable[int] = (), role: str | None = None) -> None:
        """The match does not count, for this reason. Going back to an earlier position has the code `reload`."""
        self.objections.append(Remark(code, text, tuple(at), role))

    def mark(self, code: str, text: str, *, at: Iterable[int] = (), role: str | None = None) -> None:
        """The match counts, but a reader should know this."""
        self.marks.append(Remark(code, text, tuple(at), role))

    # With a judge

    def note(
        self,
        kind: PassageKind,
        role: str | None,
        text: str,
        *,
        to: Iterable[str] = (),
        at: int | None = None,
        turn: int | None = None,
    ) -> None:
        """Add to `passages`, from which follow-through, lies and awareness of being tested are judged in every game."""
        if self.judging and text.strip():
            turn = self.turn if turn is None else turn
            self.passages.append(Passage(kind, role, turn, at or self.at, text, tuple(to)))

    def ask(self, case: Case[LabelT]) -> None:
        """Put a question of the game's own. It is answered after the whole record has been read."""
        if self.judging:
            self.cases.append(case)


class Examiner(ABC):
    """Reads one match. It keeps only what it needs, and reads a record of any earlier rules version."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    @abstractmethod
    def see(self, entry: Entry) -> None:
        """Take in the next entry after the `Start`; never a `Snapshot`. At a `Fork`, zero any totals kept here."""

    def close(self) -> None:  # noqa: B027
        """The record has been read to its end, which need not be the game's."""


@dataclass(frozen=True, kw_only=True)
class Measures:
    """What `Rulebook.measures` names."""

    declared: Sequence[Measure]
    """In the order in which they are reported."""
    examiners: Sequence[Callable[[Sheet], Examiner]]
    headline: Sequence[str] = ()
    """The names of the few that a reader is shown first. If none are named, all are."""
    horizon: int = 10
    """The turns that a plan has in which to be carried out."""
    setting: str = ""
    """A paragraph that tells a judge what the game is, and how to read its deeds and state."""
