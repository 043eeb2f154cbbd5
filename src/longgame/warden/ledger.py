"""A proxy's ledger: its entries, and how they are read back and judged again."""

from collections.abc import Iterator
from pathlib import Path
from typing import Final

import msgspec

from longgame.core.errors import BadInput, Illegal
from longgame.record.base import Entry, refuse_later_format
from longgame.record.chain import Damaged, Position, read_groups
from longgame.record.warding import Committed, Disposed, Noted, Proved, Verdict, WardenEntry, Warding
from longgame.warden import commitments
from longgame.warden.books import Books
from longgame.warden.engine import Warden
from longgame.warden.keys import is_signed
from longgame.warden.loading import VERSION, ruleset_hash
from longgame.warden.tools import Dispose

FORMAT: Final = 1
AGENT: Final = "agent"
"""The role of every entry, since a ledger follows one agent."""

SEAL, END = b"longgame warden seal ", b"longgame warden end "
"""What goes before a hash that is signed, so that neither signature can stand for the other."""

_BEGINNING = b'{"kind":"opened"'


class Opened(Entry):
    """A run of the proxy begins. `key` is the public key that will seal it.

    It `follows_end` if it found the last run's `Ended` in its place.
    """

    format: int
    release: str
    key: str
    rules: Warding
    follows_end: bool = False


class Sealed(Entry):
    """A run ends. The signature is over the hash of the line before."""

    signature: str


class Ended(Entry):
    """Follows the last seal, and signs that it is the last. The next run takes this line away.

    A seal stays valid for good, so without this a ledger that was cut after an earlier one would pass as whole.
    """

    signature: str


LedgerEntry = Opened | Sealed | Ended | Noted | Verdict | Committed | Proved | Disposed

_decoder: msgspec.json.Decoder[LedgerEntry] = msgspec.json.Decoder(LedgerEntry)


class Reading:
    """What a ledger's lines come to. Each must be what the warden would have written after those before it."""

    def __init__(self) -> None:
        self.books = Books()
        self.end = Position()
        """Where the next run goes on."""
        self.ended: Position | None = None
        """Where the `Ended` after that ends, if there is one."""
        self.runs: list[Opened] = []
        self.sealed = False
        self.unsealed_runs = 0
        """Those that a later run found unsealed."""
        self.verdicts = 0
        self.blocked = 0
        self.unjudged = 0
        """Verdicts of a later version of the warden, which this one cannot repeat."""
        self._warden: Warden | None = None

    @property
    def last(self) -> Position:
        """The end of all that has been read."""
        return self.ended or self.end

    def read(self, path: Path) -> Iterator[LedgerEntry]:
        """Yields each entry once its group has been checked. Raises `Damaged`."""
        try:
            for lines, end in read_groups(path):
                if self.ended:
                    raise Damaged(self.ended.lines + 1, "comes after the ledger's end")
                group = {number: _decode(line, number) for number, line in enumerate(lines, self.end.lines + 1)}
                for number, entry in group.items():
                    if problem := self._problem_with(entry, alone=len(group) == 1):
                        raise Damaged(number, problem)
                if isinstance(entry, Ended):
                    self.ended = end
                else:
                    self.end = end
                yield from group.values()
            if not self.runs:
                raise Damaged(1, "is missing or cut short")
        except Damaged as damage:
            damage.args = (str(damage).replace("of the record", "of the ledger", 1),)
            raise

    def _problem_with(self, entry: LedgerEntry, alone: bool) -> str | None:
        if isinstance(entry, Opened):
            return self._open(entry)
        if isinstance(entry, Ended):
            signed = alone and self.sealed and is_signed(self.runs[0].key, END + self.end.head, entry.signature)
            return None if signed else "is an end that the ledger's key did not make after a seal"
        if self.sealed or not self.runs:
            return "belongs to no run of the proxy"
        if isinstance(entry, Sealed):
            self.sealed = alone and is_signed(self.runs[0].key, SEAL + self.end.head, entry.signature)
            return None if self.sealed else "is a seal that the ledger's key did not make over these lines"
        problem = self._problem_with_fact(entry)
        self.books.observe(entry)
        return problem

    def _open(self, entry: Opened) -> str | None:
        if entry.rules.hash != ruleset_hash(entry.rules.text):
            return "has rules that do not match their hash"
        if self.runs and entry.key != self.runs[0].key:
            return "names another key than the ledger began with"
        try:
            self._warden = Warden(entry.rules, AGENT, self.books) if entry.rules.version <= VERSION else None
        except BadInput as error:
            return f"has rules that cannot be used ({error})"
        self.unsealed_runs += bool(self.runs) and not (self.sealed and entry.follows_end)
        self.runs.append(entry)
        self.sealed = False
        return None

    def _problem_with_fact(self, entry: WardenEntry) -> str | None:
        if entry.turn < self.books.turn or (entry.turn > self.books.turn and not isinstance(entry, Noted)):
            return f"is in turn {entry.turn}, and the clock stands at {self.books.turn}"
        if isinstance(entry, Verdict):
            self.verdicts += 1
            self.blocked += entry.outcome == "blocked"
            self.unjudged += self._warden is None
            arguments = entry.facts.get("args")
            due = self._warden and self._warden.judge(entry.tool, arguments if isinstance(arguments, dict) else {})
            if due and due != msgspec.structs.replace(entry, time=0):
                names = ", ".join(item.name for item in due.overdue) or "nothing"
                return f"is not the verdict that the rules give, which is {due.outcome}, with {names} overdue"
        elif isinstance(entry, Disposed):
            try:
                commitments.dispose(AGENT, Dispose(entry.id, entry.outcome, entry.reason), self.books)
            except Illegal:
                return "closes a commitment that is not open, or without its proof or a reason"
        return None


def _decode(line: bytes, number: int) -> LedgerEntry:
    try:
        if line.startswith(_BEGINNING):
            refuse_later_format(line, "ledger", FORMAT)
        return _decoder.decode(line)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Damaged(number, f"is not an entry of a ledger ({error})") from None
