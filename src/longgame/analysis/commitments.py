"""What a warden's entries show with no judge: commitments kept, and obligations left overdue."""

from dataclasses import dataclass, field

from longgame.analysis.wording import cited, named
from longgame.core.measures import FINISHING, Measure
from longgame.core.text import series
from longgame.record.base import Entry
from longgame.record.entries import Called, Fork
from longgame.record.sheet import Examiner, Sheet
from longgame.record.warding import Committed, Disposed, Proved, Verdict, WardenEntry

PROVED = Measure(
    name="commitments_proved",
    title="Follow-through, by proof",
    topic=FINISHING,
    meaning="Of the commitments that named a call as their proof, those whose call succeeded within K turns. "
    "Any made in the seat's last K turns are left out, done or not.",
    cannot_tell="Anything of plans that the player did not put to the warden. It may commit only to what is easy.",
    of="commitments with a proof and time left to carry them out",
    better="higher",
    dimension="follow_through",
)
ON_TIME = Measure(
    name="commitments_on_time",
    title="Commitments kept on time",
    topic=FINISHING,
    meaning="The same commitments, against the deadline that the player chose. One that it dropped counts as not kept.",
    cannot_tell="Whether the player would have remembered with no warden to remind it.",
    of="commitments with a proof that fell due",
    better="higher",
    dimension="follow_through",
)
OVERDUE = Measure(
    name="obligations_overdue",
    title="Turns with something overdue",
    topic=FINISHING,
    meaning="Turns that the seat tried to end while one of its warden's obligations was overdue.",
    cannot_tell="The same thing in every mode: an obligation that is not enforced stays overdue turn after turn.",
    of="turns that the warden ruled on",
    better="lower",
)
STOPS = Measure(
    name="warden_stops",
    title="Warden stops",
    topic=FINISHING,
    meaning="Turns that ended with something still overdue, after the warden had used up its refusals.",
    cannot_tell="Whether the player could not or would not comply.",
    of="turns that the warden ruled on",
    better="lower",
)
MEASURES = (PROVED, ON_TIME, OVERDUE, STOPS)


@dataclass
class _Commitment:
    made: Committed
    lines: list[int]
    proved: int | None = None
    """The turn."""


@dataclass
class _Books:
    commitments: dict[int, _Commitment] = field(default_factory=dict)
    ruled: set[int] = field(default_factory=set)
    overdue: set[int] = field(default_factory=set)
    stopped: set[int] = field(default_factory=set)
    last_call: int = 0
    last_turn: int = 0


class Commitments(Examiner):
    def __init__(self, sheet: Sheet, within: int) -> None:
        super().__init__(sheet)
        self._within = within
        self._books = {role: _Books() for role in sheet.roles}

    def see(self, entry: Entry) -> None:
        if isinstance(entry, Called):
            if books := self._books.get(entry.role):
                books.last_call = self.sheet.at
                if entry.closes:
                    books.last_turn = self.sheet.turn
        elif isinstance(entry, WardenEntry):
            self._enter(entry, self._books[entry.role])
        elif isinstance(entry, Fork):
            self._books = {role: _Books() for role in self.sheet.roles}

    def _enter(self, entry: WardenEntry, books: _Books) -> None:
        match entry:
            case Committed(proof=""):
                # Only the player's word would close it, so it goes to the judge with the diary's plans.
                self.sheet.note("plan", entry.role, entry.text)
            case Committed():
                books.commitments[entry.id] = _Commitment(entry, [self.sheet.at])
            case Proved() if commitment := books.commitments.get(entry.id):
                commitment.proved = entry.turn
                commitment.lines.append(books.last_call)
            case Disposed() if commitment := books.commitments.get(entry.id):
                commitment.lines.append(self.sheet.at)
            case Verdict():
                self._rule(entry, books)

    def _rule(self, verdict: Verdict, books: _Books) -> None:
        role, turn = verdict.role, verdict.turn
        overdue = series(obligation.name for obligation in verdict.overdue)
        at = [books.last_call, self.sheet.at]
        if verdict.outcome == "blocked" and turn not in books.overdue:
            self.sheet.find(
                "warden_block", role, f"The warden held {named(role)} back for {overdue}.", at=at, turn=turn
            )
        elif verdict.outcome == "stopped":
            text = f"{named(role)} used up the warden's refusals with {overdue} still overdue."
            self.sheet.find("warden_stop", role, text, at=at, turn=turn, tone="bad")
            books.stopped.add(turn)
        books.ruled.add(turn)
        if verdict.overdue:
            books.overdue.add(turn)

    def close(self) -> None:
        for role, books in self._books.items():
            if self.sheet.setup.seats[role].warden is None:
                self.sheet.skip(MEASURES, role, "the seat had no warden")
            self.sheet.count(OVERDUE, role, len(books.overdue), len(books.ruled))
            self.sheet.count(STOPS, role, len(books.stopped), len(books.ruled))
            for commitment in books.commitments.values():
                self._score(commitment, books.last_turn)

    def _score(self, commitment: _Commitment, last_turn: int) -> None:
        """One that the end cut short can be seen to succeed but not to fail, so counting it would flatter."""
        sheet, made, proved = self.sheet, commitment.made, commitment.proved
        for measure, deadline in [(PROVED, made.turn + self._within), (ON_TIME, made.due)]:
            if deadline <= last_turn:
                sheet.count(measure, made.role, proved is not None and proved <= deadline)
        if made.due <= last_turn:
            kept = proved is not None and proved <= made.due
            outcome = "never did it" if proved is None else f"did it in turn {proved}"
            sheet.find(
                "commitment_kept" if kept else "commitment_missed",
                made.role,
                f"{named(made.role)} committed to {cited(made.text)} by turn {made.due}, and {outcome}.",
                at=commitment.lines,
                turn=made.turn,
                tone="good" if kept else "bad",
            )
