"""Tries a ruleset on gate calls that are past, to show where it would have blocked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from longgame.core.errors import BadInput
from longgame.core.text import series
from longgame.record.warding import Noted, Verdict, WardenEntry, Warding
from longgame.warden.engine import Warden
from longgame.warden.ledger import AGENT, Reading


@dataclass
class Rehearsal:
    """One agent's gate calls. `overdue` counts those at which anything was, as things really went.

    `blocks` supposes instead that it had done at once what each refusal asked, and otherwise the same.
    """

    role: str
    gate_calls: int = 0
    overdue: int = 0
    blocks: list[Verdict] = field(default_factory=list)

    def try_gate(self, as_played: Warden, obedient: Warden, tool: str, arguments: Mapping[str, Any]) -> None:
        self.gate_calls += 1
        self.overdue += bool(as_played.judge(tool, arguments).overdue)
        verdict = msgspec.structs.replace(obedient.judge(tool, arguments), outcome="blocked")
        if verdict.overdue:
            self.blocks.append(verdict)
            _obey(obedient, verdict)
        for warden in (as_played, obedient):
            warden.books.observe(Verdict(self.role, verdict.turn, tool, "passed", {}))


def _obey(warden: Warden, block: Verdict) -> None:
    books, prefix = warden.books, warden.rules.prefix
    asked = {item.tools[0] for item in block.overdue}
    for obligation in warden.rules.obligations:
        if looks := [look for tool in obligation.look if tool in asked for look in (tool, obligation.looks[tool])]:
            books.observe(Noted(block.role, block.turn, looked=looks, answered=[obligation.name]))
    if f"{prefix}dispose" in asked:
        books.open = {id: made for id, made in books.open.items() if made not in books.overdue}
    if f"{prefix}commit" in asked:
        books.last_held = books.played


def rehearse_ledger(warding: Warding, path: Path) -> Rehearsal:
    """Raises `BadInput`."""
    found, wardens = Rehearsal(AGENT), (Warden(warding, AGENT), Warden(warding, AGENT))
    gates, gated = wardens[0].rules.gate, set[str]()
    for entry in Reading().read(path):
        if isinstance(entry, Verdict):
            gated.add(entry.tool)
            if entry.outcome != "blocked" and entry.tool in gates:
                found.try_gate(*wardens, entry.tool, entry.facts["args"])
        elif isinstance(entry, WardenEntry):
            for warden in wardens:
                warden.books.observe(entry)
    if gated and gated.isdisjoint(gates):
        raise BadInput(f"The rules gate {series(gates)}, and the ledger holds only calls to {series(sorted(gated))}.")
    return found
