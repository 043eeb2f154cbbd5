"""The warden and its ledger, as all of a proxy's connections share them."""

import asyncio
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from longgame.core.errors import Illegal, Unreadable
from longgame.core.text import printable, slug
from longgame.core.tools import declare, read_call
from longgame.record.warding import Noted, Verdict, Warding
from longgame.warden.engine import Result, Warden
from longgame.warden.ledger import AGENT
from longgame.warden.proxy.messages import Json, as_object, text_of
from longgame.warden.rules import Offer
from longgame.warden.wording import say
from longgame.warden.writing import LedgerWriter

Ending = Literal["answered", "failed", "unknown"]
"""How a call ended. One that was cancelled, cut off or made a task may or may not have been carried out."""

_TURN_DIGITS = 15
MOST_UNREAD = 10
"""After so many gate calls with no word of the turn, each counts as one. A wrong pattern must not stop the clock."""


@dataclass(eq=False)
class Call:
    tool: str
    arguments: Json
    began: int
    verdict: Verdict | None = None
    """Of a gate call that was let through and has not ended."""
    over: asyncio.Event = field(default_factory=asyncio.Event)


def offers_in(tools: object) -> dict[str, Offer]:
    """The tools of a `tools/list` result."""
    offers = {}
    for tool in map(as_object, tools if isinstance(tools, list) else ()):
        hints = as_object(tool.get("annotations"))
        read_only = hints.get("readOnlyHint", False if hints.get("destructiveHint") is True else None)
        schema = as_object(tool.get("inputSchema"))
        offers[str(tool.get("name"))] = Offer(read_only if isinstance(read_only, bool) else None, schema)
    return offers


def _storable(arguments: Json) -> Json:
    """The arguments as the ledger will read them back, which has no place for a lone surrogate or a NaN."""
    text = json.dumps(arguments, ensure_ascii=False).encode(errors="replace")
    return as_object(json.loads(text, parse_constant=str, parse_float=lambda number: _finite(float(number))))


def _finite(number: float) -> float | str:
    return number if abs(number) < float("inf") else str(number)


class Keeper:
    def __init__(self, warding: Warding, ledger: LedgerWriter) -> None:
        self.warden = Warden(warding, AGENT, ledger.books)
        self.rules = rules = self.warden.rules
        self.ledger = ledger
        self.own_tools = {tool.name: tool for tool in self.warden.tools}
        self.knows_tools = False
        self._gates = {slug(tool): tool for tool in rules.gate}
        noticing = [obligation for obligation in rules.obligations if obligation.follows_notices]
        self._all_matter = any(not obligation.sources for obligation in noticing)
        self._matter = {*rules.gate, *rules.turn, *(tool for obligation in noticing for tool in obligation.sources)}
        self._under_way: dict[Call, None] = {}
        """The calls whose result could make something overdue."""
        self._moments = count()
        self._noticed_at: dict[str, int] = {}

    # Tools

    def learn_tools(self, offers: dict[str, Offer]) -> None:
        """Take in the server's whole list. Raises `BadInput` if the rules cannot be used with it."""
        offers = {**self.warden.offers, **offers}
        self.rules.check_fit(offers, self.warden.mode, "this server")
        self.warden.offers, self.knows_tools = offers, True

    def declarations(self) -> Iterable[Json]:
        for tool in map(declare, self.own_tools.values()):
            hints = {"readOnlyHint": tool.read_only, "destructiveHint": False, "openWorldHint": False}
            schema = tool.parameters
            yield {"name": tool.name, "description": tool.description, "inputSchema": schema, "annotations": hints}

    def answer(self, call: Call) -> tuple[str, bool]:
        """The reply to one of the warden's own tools, and whether it is a refusal."""
        try:
            text, entries = self.warden.answer(read_call(self.warden.tools, call.tool, _storable(call.arguments)))
            if entries:
                self.ledger.write(entries)
        except (Illegal, Unreadable) as refusal:
            return str(refusal), True
        except OSError as error:
            return say("unwritable", tool=call.tool, cause=error.strerror), True
        return text, False

    # Calls

    def begin(self, name: str, arguments: object) -> Call:
        # Some servers ignore the case and spacing of a name.
        tool = name if name in self.warden.offers else self._gates.get(slug(name), name)
        call = Call(tool, as_object(arguments), next(self._moments))
        if self._all_matter or tool in self._matter:
            self._under_way[call] = None
        return call

    def ahead_of(self, gate: Call) -> Call | None:
        """An earlier call that the gate must wait for, or its verdict could be on facts that are about to change."""
        first = next(iter(self._under_way), gate)
        return first if first is not gate and self.warden.mode == "enforce" else None

    def judge(self, gate: Call) -> Verdict:
        return self.warden.judge(gate.tool, _storable(gate.arguments) if self.rules.conditions else {})

    def enter(self, gate: Call, verdict: Verdict) -> None:
        """Raises `OSError`, and then the gate must stay shut."""
        self.ledger.write([verdict])
        gate.verdict = None if verdict.outcome == "blocked" else verdict

    def end(self, call: Call, ending: Ending) -> None:
        """The call has ended with no result."""
        self.hear(call, {}, ending)

    def hear(self, call: Call, result: Json, ending: Ending = "answered", seen: bool = True) -> None:
        """Enter what a result means. One that the agent has not `seen` is no look."""
        ok = ending == "answered" and not result.get("isError")
        heard = Result(call.tool, call.arguments, text_of(result), ok)
        noted, proofs = self.warden.note(heard)
        noted.notices = {name: printable(text) for name, text in noted.notices.items()}
        # A look that set out before a notice came cannot be the answer to it.
        noted.answered = [name for name in noted.answered if seen and self._noticed_at.get(name, -1) < call.began]
        noted.looked = noted.looked if seen else []
        self._noticed_at |= dict.fromkeys(noted.notices, next(self._moments))

        turn = noted.turn
        succeeded = self.warden.succeeded(heard)
        noted.settles, call.verdict = call.verdict is not None, None
        if named := succeeded and self._turn_in(heard):
            noted.turn = max(turn, named)
            noted.at = named if self.warden.counts_replays else 0
        elif noted.settles and (ending == "unknown" or (succeeded and self._counts_gate_calls)):
            noted.turn += 1
        if proofs or noted != Noted(AGENT, turn):
            self.ledger.keep([*proofs, noted])
        self._under_way.pop(call, None)
        call.over.set()

    @property
    def _counts_gate_calls(self) -> bool:
        warden = self.warden
        return not self.rules.turn or (warden.counts_replays and warden.books.unread >= MOST_UNREAD)

    def _turn_in(self, result: Result) -> int:
        pattern = self.rules.clocks.get(result.tool)
        found = pattern and pattern.search(result.text)
        digits = (found[1] or "").strip().replace(",", "") if found else ""
        return int(digits) if digits.isdecimal() and len(digits) <= _TURN_DIGITS else 0
