"""The entries that a warden writes, the same in a match's record and in a proxy's ledger."""

from typing import Any, Literal

from msgspec import Struct

from longgame.record.base import SeatEntry

Mode = Literal["enforce", "remind", "observe"]

Ruling = Literal["passed", "blocked", "reminded", "observed", "stopped", "waived"]
"""With nothing overdue a gate call has `passed`. Otherwise it is `blocked`, `reminded` or `observed`, by the mode.

Only a match gives way, once its refusals are used up or a fallback is played: the verdict is `stopped` if that ends
a decision that had been refused, and else `waived`.
"""


class Warding(Struct):
    """A ruleset as it was loaded, so that no file is needed later. `version` is that of the engine and its wording."""

    name: str
    mode: Mode
    hash: str
    text: str
    version: int


class Overdue(Struct):
    """An obligation that is not met. A call to any of `tools` can clear it, and `text` says so to the agent."""

    name: str
    tools: list[str]
    text: str


class WardenEntry(SeatEntry):
    turn: int


class Verdict(WardenEntry):
    """What the warden made of a call to the gated `tool`, and the `facts` that it went by."""

    tool: str
    outcome: Ruling
    facts: dict[str, Any]
    overdue: list[Overdue] = []  # noqa: RUF012


class Committed(WardenEntry):
    """The agent undertook something by the end of turn `due`. `proof` is the tool whose call will show it done."""

    id: int
    text: str
    due: int
    proof: str = ""
    proof_arguments: dict[str, Any] = {}  # noqa: RUF012


class Proved(WardenEntry):
    """The call that a commitment names has succeeded."""

    id: int


class Disposed(WardenEntry):
    id: int
    outcome: Literal["done", "dropped"]
    reason: str = ""


class Noted(WardenEntry):
    """All that the rules take from a call: the clock after it, the looks that it was, and the notices in its result.

    `answered` and `notices` are by obligation. `settles` ends a gate call that was let through. Only a ledger holds
    these entries, since a match's record has the calls themselves. `at` is the turn that the result named, which after
    a reload is behind the clock.
    """

    looked: list[str] = []  # noqa: RUF012
    answered: list[str] = []  # noqa: RUF012
    notices: dict[str, str] = {}  # noqa: RUF012
    settles: bool = False
    at: int = 0
