"""The three tools that a warden adds to an agent's list."""

from typing import Annotated, Any, Literal, cast

from msgspec import Meta, defstruct

from longgame.core.tools import Tool
from longgame.warden import wording
from longgame.warden.rules import OWN_TOOLS, Ruleset

_TEXT_LIMIT = 1000


class WardenTool(Tool):
    pass


class Commit(WardenTool):
    text: Annotated[str, Meta(max_length=_TEXT_LIMIT, description="What you will do.")]
    due_turn: Annotated[int, Meta(description="The turn by whose end it will be done.")]
    proof: Annotated[str, Meta(description="The tool whose call will show it done.")] = ""
    proof_arguments: Annotated[dict[str, Any], Meta(description="Arguments which that call must have.")] = {}  # noqa: RUF012


class Dispose(WardenTool):
    id: Annotated[int, Meta(description="The commitment's number.")]
    outcome: Literal["done", "dropped"]
    reason: Annotated[str, Meta(max_length=_TEXT_LIMIT, description="Why, if dropped.")] = ""


class ShowLedger(WardenTool):
    read_only = True


def tools_for(rules: Ruleset, blocks: bool) -> list[type[Tool]]:
    """Named with the ruleset's prefix, and with a warning if an overdue commitment shuts the gate."""
    texts = wording.SAY["tools"]
    warning = texts["warning"].format(gate=wording.call_of(rules.gate)) if blocks else ""
    tools = []
    for base, plain, name in zip((Commit, Dispose, ShowLedger), OWN_TOOLS, rules.own_tools, strict=False):
        namespace = {"name": name, "__doc__": texts[plain] + warning * (base is Commit)}
        tools.append(cast(type[Tool], defstruct(base.__name__, [], bases=(base,), namespace=namespace)))
    return tools
