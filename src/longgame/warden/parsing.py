"""Reads a ruleset from TOML, and refuses one that could not work."""

import re
from typing import Any

from longgame.core.errors import BadInput, Unreadable
from longgame.core.files import load_toml
from longgame.core.schema import read_struct
from longgame.warden.rules import Obligation, Ruleset


def parse_ruleset(text: str) -> Ruleset:
    """Raises `BadInput`."""
    values = load_toml(text)
    if "gate" not in map(str.lower, values):
        raise BadInput('It names no gated tool. Put gate = "TOOL" at the top, before any [table].')
    _refuse_strays(values)
    if isinstance(values.get("turn"), str):
        raise BadInput("`turn` must say which tool's result has it, as in turn = { end_turn = 'Turn (\\d+)' }.")
    if re.search(r"(?<!\\)\\x08", repr(values)):
        raise BadInput("In double quotes \\b is a backspace. Put a regular expression in 'single quotes'.")
    try:
        rules = read_struct(Ruleset, values)
    except Unreadable as error:
        raise BadInput(str(error).replace("Unknown name", "Unknown key")) from None
    for tool, pattern in rules.clocks.items():
        if pattern.groups != 1:
            raise BadInput(f"`turn.{tool}` needs exactly one (group), around the turn's number.")
    if rules.failed and rules.failed.search("any text") and rules.failed.search(""):
        raise BadInput("`failure` matches every result, so no look could ever count.")
    _name_obligations(rules.obligations)
    for number, obligation in enumerate(rules.obligations, 1):
        try:
            _check_obligation(obligation, rules)
        except BadInput as error:
            raise BadInput(f"Obligation {number} ({obligation.name}): {error}") from None
    return rules


def _refuse_strays(values: dict[str, Any]) -> None:
    """In TOML a key that is added at the end of a file belongs to the last table."""
    top = set(Ruleset.__struct_encode_fields__) - set(Obligation.__struct_encode_fields__)
    for value in values.values():
        for table in value if isinstance(value, list) else [value]:
            if isinstance(table, dict) and (strays := top & set(table)):
                raise BadInput(f"{min(strays)} belongs at the top of the file, before any [table].")


def _name_obligations(obligations: list[Obligation]) -> None:
    taken = [obligation.name for obligation in obligations]
    for number, obligation in enumerate(obligations, 1):
        if not obligation.name:
            usual = obligation.usual_name
            obligation.name = taken[number - 1] = f"{usual}_{number}" if usual in taken else usual
        if taken.count(obligation.name) > 1:
            raise BadInput(f"Two obligations are named {obligation.name}.")


def _check_obligation(obligation: Obligation, rules: Ruleset) -> None:
    obligation.check()
    for tool in obligation.look:
        if tool in rules.gate or tool in rules.own_tools:
            what = "is the gated tool, which has side effects" if tool in rules.gate else "is the warden's own tool"
            raise BadInput(f"{tool} {what}. A rule may demand a look, never a move.")
    if not (obligation.look or rules.commitments):
        raise BadInput("It is about commitments, and commitments = false takes their tools away.")
    if condition := obligation.condition:
        counts = dict.fromkeys(("turn", "open_commitments", "overdue_commitments", "turns_without_commitment"), 1)
        since = dict.fromkeys([*obligation.look, *condition.tools], 1)
        condition.check(counts | {"tool": rules.gate[0], "since": since, "notices": {}, "args": {}})
