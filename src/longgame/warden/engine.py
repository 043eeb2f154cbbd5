"""The warden: turns calls into facts, and facts into verdicts. It has no I/O and no clock.

Nothing here changes the books. Each method returns entries, for the caller to write and then pass to `books.observe`.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from longgame.core.text import clip, counted, quote
from longgame.core.tools import Tool
from longgame.record.warding import Mode, Noted, Overdue, Proved, Ruling, Verdict, WardenEntry, Warding
from longgame.warden import commitments
from longgame.warden.books import Books
from longgame.warden.commitments import includes
from longgame.warden.loading import rules_of
from longgame.warden.rules import Facts, Obligation, Offer
from longgame.warden.tools import Commit, Dispose, tools_for
from longgame.warden.wording import bullets, call_of, commitment_line, say

_WHEN_OVERDUE: dict[Mode, Ruling] = {"enforce": "blocked", "remind": "reminded", "observe": "observed"}
_NOTICE_LIMIT = 160


class Result(NamedTuple):
    """How a call came out. A brief is the result of no tool."""

    tool: str
    arguments: Mapping[str, Any]
    text: str
    ok: bool = True


class Warden:
    """Watches one agent. `offers` are the tools that the agent has, once they are known."""

    def __init__(self, warding: Warding, role: str, books: Books | None = None) -> None:
        self.rules = rules_of(warding)
        self.mode = warding.mode
        self.role = role
        self.counts_replays = not self.rules.decide
        """The pilot's rules go by the pilot's clock, which stands still after a reload."""
        self.books = books or Books()
        self.offers: Mapping[str, Offer] = {}
        blocks = self.mode == "enforce" and any(obligation.close for obligation in self.rules.obligations)
        self.tools = [] if self.mode == "observe" else tools_for(self.rules, blocks)

    # From calls to facts

    def succeeded(self, result: Result) -> bool:
        return result.ok and not (self.rules.failed and self.rules.failed.search(result.text))

    def note(self, result: Result) -> tuple[Noted, list[Proved]]:
        """What a result means under the rules. A failed call is no look and no proof, but may bear a notice."""
        books, tool = self.books, result.tool
        noted = Noted(self.role, books.turn)
        ok = self.succeeded(result)
        looked = [tool] if ok and tool in self.rules.watched else []
        for obligation in self.rules.obligations:
            if ok and tool in obligation.looks and includes(self._in_full(result), obligation.arguments):
                looked.append(obligation.looks[tool])
                if obligation.name in books.notices:
                    noted.answered.append(obligation.name)
            elif (notice := _notice_in(result, ok, obligation)) is not None:
                noted.notices[obligation.name] = notice
        noted.looked = list(dict.fromkeys(looked))
        proofs = [
            Proved(self.role, books.turn, id)
            for id, made in books.open.items()
            if ok and tool and made.proof == tool and id not in books.proved
            if includes(self._in_full(result), made.proof_arguments)
        ]
        return noted, proofs

    def _in_full(self, result: Result) -> dict[str, Any]:
        """The arguments, with the declared default of each that was left out."""
        offer = self.offers.get(result.tool)
        declared = offer.schema.get("properties") if offer else None
        fields = declared.items() if isinstance(declared, dict) else ()
        defaults = {name: field["default"] for name, field in fields if isinstance(field, dict) and "default" in field}
        return defaults | dict(result.arguments)

    # From facts to verdicts

    def judge(self, tool: str, arguments: Mapping[str, Any]) -> Verdict:
        facts = self._facts(tool, arguments)
        overdue = list(self._overdue(facts))
        outcome = _WHEN_OVERDUE[self.mode] if overdue else "passed"
        return Verdict(self.role, self.books.turn, tool, outcome, facts, overdue)

    def _facts(self, tool: str, arguments: Mapping[str, Any]) -> Facts:
        books, conditions = self.books, self.rules.conditions
        return {
            "turn": books.turn,
            "tool": tool,
            "since": {name: books.since(name) for name in self.rules.watched},
            "notices": {name: books.played - notice.played for name, notice in books.notices.items()},
            "open_commitments": len(books.open),
            "overdue_commitments": len(books.overdue),
            "turns_without_commitment": books.turns_without_commitment,
            "args": {name: value for name, value in arguments.items() if any(c.reads(name) for c in conditions)},
        }

    def _overdue(self, facts: Facts) -> Iterator[Overdue]:
        rules = self.rules
        if rules.decide:
            found = rules.decide(facts)
        else:
            due = filter(self._is_due, rules.obligations)
            found = [(it.name, it) for it in due if not it.condition or it.condition.holds(facts)]
        for name, obligation in found:
            tools = obligation.look or [rules.prefix + ("dispose" if obligation.close else "commit")]
            yield Overdue(name, list(tools), f"{self._explain(obligation)} {obligation.why}".strip())

    def _is_due(self, obligation: Obligation) -> bool:
        """Each case ends with a call that the refusal names, so no condition can shut the gate for good."""
        books = self.books
        if obligation.close:
            return bool(books.overdue)
        if obligation.commit:
            return books.turns_without_commitment >= (obligation.every or 1)
        if not (obligation.every or obligation.follows_notices):
            return self._last_look(obligation) != books.played
        lapsed = obligation.every and min(map(books.since, obligation.looks.values())) >= obligation.every
        notice = books.notices.get(obligation.name)
        return bool(lapsed or (notice and books.played - notice.played >= obligation.within))

    def _last_look(self, obligation: Obligation) -> int | None:
        looked = self.books.looked
        return max((looked[look] for look in obligation.looks.values() if look in looked), default=None)

    def _explain(self, obligation: Obligation) -> str:
        books, prefix = self.books, self.rules.prefix
        if obligation.close:
            return say("close", commitments="; ".join(map(commitment_line, books.overdue)), dispose=f"{prefix}dispose")
        if obligation.commit:
            return say("commit", turns=counted(books.turns_without_commitment, "turn"), commit=f"{prefix}commit")
        call, last = call_of(obligation.look, obligation.arguments), self._last_look(obligation)
        if notice := books.notices.get(obligation.name):
            kind = "notice" if obligation.after else "called"
            return say(kind, notice=quote(notice.text), source=notice.text, turn=notice.turn, call=call)
        if not obligation.every:
            return say("needed", call=call)
        if last is None:
            return say("never", call=call)
        return say("cadence", ago=f"{counted(books.played - last, 'turn')} ago", call=call)

    # The warden's own tools

    def answer(self, call: Tool) -> tuple[str, list[WardenEntry]]:
        """Raises `Illegal`."""
        if isinstance(call, Commit):
            made = commitments.commit(self.role, call, self.books, self.rules.horizon, self.offers)
            return say("committed", id=made.id, due=made.due, dispose=f"{self.rules.prefix}dispose"), [made]
        if isinstance(call, Dispose):
            closed = commitments.dispose(self.role, call, self.books)
            return say("disposed", id=closed.id, outcome=closed.outcome), [closed]
        return self._standing(), []

    def _standing(self) -> str:
        books, rules = self.books, self.rules
        # What turns on the gate call's arguments cannot be known before that call.
        unknown = {it.name for it in rules.obligations if it.condition and "args" in it.condition.variables}
        found = self.judge(rules.gate[0], {}).overdue
        overdue = [f"OVERDUE {item.name}: {item.text}" for item in found if item.name not in unknown]
        terms = [] if rules.decide else [f"{it.name}: {terms_of(it)}" for it in rules.obligations]
        held = []
        for id, made in books.open.items():
            state = "made" if id in books.proved else "not yet made"
            proof = f"; proof {call_of([made.proof], made.proof_arguments)}, {state}" if made.proof else ""
            held.append(commitment_line(made) + proof)
        return say(
            "ledger",
            turn=books.turn,
            gate=call_of(rules.gate),
            obligations=bullets([*overdue, *terms]),
            commitments=bullets(held),
            done=books.closed["done"],
            dropped=books.closed["dropped"],
        )


def _notice_in(result: Result, ok: bool, obligation: Obligation) -> str | None:
    """The words that matched or, where any call of a tool is the notice, that tool's name."""
    if obligation.sources and result.tool not in obligation.sources:
        return None
    if not obligation.notice:
        return result.tool if obligation.sources and ok else None
    found = obligation.notice.search(result.text)
    return clip(found[0].strip(), _NOTICE_LIMIT) if found else None


def terms_of(obligation: Obligation) -> str:
    """An obligation in words."""
    if obligation.close:
        demand = "close each commitment once its turn has passed"
    elif obligation.commit:
        demand = "have a commitment open"
    else:
        demand = f"call {call_of(obligation.look, obligation.arguments)}"
    times = [f"every {counted(obligation.every, 'turn')}"] if obligation.every else []
    if obligation.follows_notices:
        lead = f"within {counted(obligation.within, 'turn')} of" if obligation.within else "after"
        cause = f"a notice like /{obligation.after}/" if obligation.after else "a call"
        source = f" {'from' if obligation.after else 'to'} {call_of(obligation.sources)}" if obligation.sources else ""
        times.append(f"{lead} {cause}{source}")
    return " ".join(filter(None, [demand, " and ".join(times), obligation.when and f"when {obligation.when}"]))
