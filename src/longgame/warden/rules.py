"""A ruleset: the gated tool, how turns are told, and the obligations."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct, field

from longgame.core.errors import BadInput, unknown
from longgame.record.warding import Mode
from longgame.warden.conditions import Condition

Facts = dict[str, Any]

OWN_TOOLS = ("commit", "dispose", "ledger")


_Turns = Annotated[int, Meta(ge=1, le=1_000_000)]
_Name = Annotated[str, Meta(min_length=1, max_length=128)]


def _compile(key: str, pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.MULTILINE)
    except (re.error, RecursionError, OverflowError) as error:
        raise BadInput(f"`{key}` is not a valid regular expression: {error}.") from None


class Obligation(Struct, kw_only=True, dict=True, forbid_unknown_fields=True):
    """One `[[obligation]]`. It demands a look, the closing of overdue commitments, or an open commitment."""

    name: Annotated[str, Meta(max_length=128)] = ""
    look: list[_Name] = []
    arguments: dict[str, Any] = {}
    close: bool = False
    commit: bool = False
    every: _Turns | None = None
    after: str = ""
    sources: list[_Name] = field(default_factory=list, name="from")
    within: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    when: Annotated[str, Meta(max_length=2000)] = ""
    why: Annotated[str, Meta(max_length=500)] = ""

    @cached_property
    def condition(self) -> Condition | None:
        return Condition(self.when) if self.when else None

    @cached_property
    def notice(self) -> re.Pattern[str] | None:
        return _compile("after", self.after) if self.after else None

    @cached_property
    def looks(self) -> dict[str, str]:
        """For each tool that will do, the name under which such a call is remembered."""
        arguments = msgspec.json.encode(self.arguments, order="sorted").decode() if self.arguments else ""
        return {tool: tool + arguments for tool in self.look}

    @property
    def follows_notices(self) -> bool:
        return bool(self.after or self.sources)

    @property
    def usual_name(self) -> str:
        if not self.look:
            return "close_commitments" if self.close else "keep_a_commitment"
        return self.look[0] + ("_after_notice" if self.follows_notices else "_cadence" if self.every else "_needed")

    def check(self) -> None:
        if bool(self.look) + self.close + self.commit != 1:
            raise BadInput('It needs exactly one of look = "TOOL", close = true and commit = true.')
        if self.look and not (self.every or self.follows_notices or self.when):
            raise BadInput("It does not say when the look is due. Give `every`, `after`, `from` or `when`.")
        if not self.look and (self.follows_notices or self.arguments):
            raise BadInput("`after`, `from` and `arguments` go only with `look`.")
        if self.commit and not self.every:
            raise BadInput("commit = true needs `every`, a number of turns.")
        if self.close and self.every:
            raise BadInput("close = true takes no `every`: a commitment is overdue once its own turn has passed.")
        if self.within and not self.follows_notices:
            raise BadInput("`within` goes only with `after` or `from`.")
        if self.notice and self.notice.search(""):
            raise BadInput("`after` matches the empty text, and so every result.")


class Offer(NamedTuple):
    """What a game or a server says of one of its tools. `read_only` is None if it does not say."""

    read_only: bool | None
    schema: Mapping[str, Any]


Decide = Callable[[Facts], list[tuple[str, Obligation]]]
"""Finds what is overdue in place of the obligations' own terms: each name, with the obligation that clears it."""


class Ruleset(Struct, kw_only=True, dict=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=128)] = ""
    description: str = ""
    gate: Annotated[list[_Name], Meta(min_length=1)]
    mode: Mode = "enforce"
    turn: dict[str, str] = {}
    failure: str = r"\A(Error|ERR):"
    read_only: list[_Name] = []
    commitments: bool = True
    prefix: Annotated[str, Meta(pattern=r"^[a-z0-9_]{0,40}$")] = ""
    horizon: _Turns = 50
    refusals: Annotated[int, Meta(ge=1, le=20)] = 3
    obligations: Annotated[list[Obligation], Meta(max_length=100)] = field(default_factory=list, name="obligation")

    @cached_property
    def decide(self) -> Decide | None:
        """Set by the reader of a format that has its own logic."""
        return None

    @cached_property
    def clocks(self) -> dict[str, re.Pattern[str]]:
        return {tool: _compile(f"turn.{tool}", pattern) for tool, pattern in self.turn.items()}

    @cached_property
    def failed(self) -> re.Pattern[str] | None:
        return _compile("failure", self.failure) if self.failure else None

    @cached_property
    def conditions(self) -> list[Condition]:
        return [obligation.condition for obligation in self.obligations if obligation.condition]

    @cached_property
    def demanded(self) -> list[str]:
        return list(dict.fromkeys(tool for obligation in self.obligations for tool in obligation.look))

    @cached_property
    def watched(self) -> list[str]:
        """The tools whose last call is a fact."""
        return list(dict.fromkeys([*self.demanded, *(tool for c in self.conditions for tool in c.tools)]))

    @property
    def needed(self) -> list[str]:
        """The tools that an agent must have."""
        sources = [tool for obligation in self.obligations for tool in obligation.sources]
        return list(dict.fromkeys([*self.gate, *self.watched, *sources]))

    @property
    def own_tools(self) -> list[str]:
        return [self.prefix + name for name in OWN_TOOLS] if self.commitments else []

    def check_fit(self, tools: Mapping[str, Offer], mode: Mode, owner: str) -> None:
        """Raise `BadInput` if the rules cannot be used with these tools."""
        for misfit in self._misfits(tools, mode):
            raise BadInput(f"The rules do not fit {owner}. {misfit}")

    def _misfits(self, tools: Mapping[str, Offer], mode: Mode) -> Iterable[str]:
        for tool in self.needed:
            if tool not in tools:
                yield unknown("tool", tool, tools)
        if self.turn and tools.keys().isdisjoint(self.turn):
            yield f"The turn cannot be read. {unknown('tool', next(iter(self.turn)), tools)}"
        for obligation in self.obligations:
            for tool in filter(tools.__contains__, obligation.look):
                yield from self._misfits_of_look(obligation, tool, tools[tool])
        for tool in self.own_tools if mode != "observe" else ():
            if tool in tools:
                yield f'There is a tool named {tool} already. Rename the warden\'s own with prefix = "warden_".'

    def _misfits_of_look(self, obligation: Obligation, tool: str, offer: Offer) -> Iterable[str]:
        if offer.read_only is False:
            yield f"{obligation.name} demands {tool}, which has side effects. A rule may demand a look, never a move."
        elif offer.read_only is None and tool not in self.read_only:
            yield (
                f"{obligation.name} demands {tool}, which the server does not mark as read-only, so it may have side "
                f'effects. If it only looks, say so at the top of the rules: read_only = ["{tool}"]'
            )
        if wrong := unknown_argument(tool, obligation.arguments, offer):
            yield wrong


def unknown_argument(tool: str, arguments: Iterable[str], offer: Offer) -> str | None:
    """The complaint about the first argument that the tool does not have, if it lists those that it has."""
    known = offer.schema.get("properties")
    wrong = [name for name in arguments if isinstance(known, dict) and name not in known]
    return unknown(f"argument of {tool}", wrong[0], known or ()) if wrong else None
