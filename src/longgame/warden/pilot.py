"""Reads the JSON rulesets of the Seetrex Warden pilot: rules that set facts, until one sets `gate_blocks_turn`."""

import operator
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from longgame.core.errors import BadInput, unknown
from longgame.core.nesting import TOO_DEEP, is_too_deep
from longgame.warden.parsing import parse_ruleset
from longgame.warden.rules import Facts, Obligation, Ruleset

_BLOCKS = "gate_blocks_turn"
_CLEARED_BY = {
    "turns_since_status_check": "status",
    "threat_notice_present": "threat",
    "status_checked_since_threat": "threat",
    "overdue_commitments": "commitments",
}
"""The facts that rules start from, each with its obligation in `pilot.toml`."""

_OPERATORS: dict[str, Callable[[Any, Any], object]] = {
    "Eq": operator.eq,
    "Ne": operator.ne,
    "Lt": operator.lt,
    "Le": operator.le,
    "Gt": operator.gt,
    "Ge": operator.ge,
    "In": lambda fact, values: fact in values,
    "Range": lambda fact, ends: ends[0] <= fact <= ends[1],
    "Exists": lambda fact, _: True,
    "Matches": lambda fact, pattern: re.search(pattern, fact),
    "Contains": lambda fact, part: part in fact,
    "StartsWith": str.startswith,
    "EndsWith": str.endswith,
}
_MISFITS = (TypeError, LookupError, re.error, RecursionError, OverflowError)


class _Test(Struct, forbid_unknown_fields=True):
    fact_id: str
    operator: str
    value: Any = None
    negated: bool = False

    def holds(self, known: Facts) -> bool:
        fits = self.fact_id in known and bool(_OPERATORS[self.operator](known[self.fact_id], self.value))
        return fits != self.negated


class _Rule(Struct, forbid_unknown_fields=True):
    id: str
    consequent: str
    name: str = ""
    conditions: list[_Test] = []
    condition_groups: list[list[_Test]] = []
    antecedents: Annotated[list[str], Meta(max_length=0)] = []
    consequent_value: Any = True
    priority: int = 0

    @property
    def tests(self) -> list[_Test]:
        return [*self.conditions, *(test for group in self.condition_groups for test in group)]

    def fires(self, known: Facts) -> bool:
        groups = self.condition_groups or [[]]
        return any(all(test.holds(known) for test in (*self.conditions, *group)) for group in groups)


class _File(Struct):
    rules: list[_Rule]
    id: str = ""
    description: str = ""


def _chain(rules: list[_Rule], known: Facts) -> list[_Rule]:
    """The rules that fire, each once and the highest priority first, if they end by blocking the turn."""
    waiting, fired = sorted(rules, key=lambda rule: -rule.priority), []
    while rule := next((rule for rule in waiting if rule.fires(known)), None):
        waiting.remove(rule)
        fired.append(rule)
        known.setdefault(rule.consequent, rule.consequent_value)
    return fired if known.get(_BLOCKS) is True else []


def _starting_facts(since: int, noticed: bool, answered: bool, overdue: int) -> Facts:
    return dict(zip(_CLEARED_BY, (since, noticed, answered, overdue), strict=True))


def read_pilot(text: str) -> Ruleset:
    """Raises `BadInput`."""
    try:
        file = msgspec.json.decode(text, type=_File)
        if is_too_deep(msgspec.json.decode(text)):
            raise RecursionError
    except RecursionError:
        raise BadInput(f"It is {TOO_DEEP}.") from None
    except msgspec.DecodeError as error:
        raise BadInput(f"It is not a ruleset in the pilot's JSON format: {error}.") from None
    _check(file.rules)
    rules = parse_ruleset(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    rules.name, rules.description = file.id, file.description
    by_name = {obligation.name: obligation for obligation in rules.obligations}
    [status] = by_name["status"].look
    used = {_CLEARED_BY.get(test.fact_id) for rule in file.rules for test in rule.tests}
    rules.obligations = [obligation for obligation in rules.obligations if obligation.name in used]

    def decide(facts: Facts) -> list[tuple[str, Obligation]]:
        waited = facts["notices"].get("threat")
        since, overdue = facts["since"].get(status, 0), facts["overdue_commitments"]
        known = _starting_facts(since, waited is not None, waited is None, overdue)
        owed = {"status": since > 0, "threat": waited is not None, "commitments": overdue > 0}
        owed = {name: is_owed and name in used for name, is_owed in owed.items()}
        fired = _chain(file.rules, known)
        found = [
            (rule.id, by_name[name])
            for rule in fired
            for name in dict.fromkeys(_CLEARED_BY.get(test.fact_id, "") for test in rule.tests)
            if owed.get(name)
        ]
        # A rule may also block by what has not fired. Meeting all that is owed always opens the gate.
        return found or [(rule.id, by_name[name]) for rule in fired[-1:] for name in owed if owed[name]]

    rules.decide = decide
    return rules


def _check(rules: list[_Rule]) -> None:
    at_rest = _starting_facts(0, False, True, 0)
    for rule in rules:
        for test in rule.tests:
            values = [other.consequent_value for other in rules if other.consequent == test.fact_id]
            values += [at_rest[test.fact_id]] if test.fact_id in at_rest else []
            if not values:
                names = dict.fromkeys([*at_rest, *(other.consequent for other in rules)])
                raise BadInput(f"Rule {rule.id}: {unknown('fact', test.fact_id, names)}")
            if test.operator not in _OPERATORS:
                raise BadInput(f"Rule {rule.id}: {unknown('operator', test.operator, _OPERATORS)}")
            try:
                for value in values:
                    test.holds({test.fact_id: value})
                    if test.operator in ("Eq", "Ne"):
                        _ = value <= test.value  # A text would never equal a number, and the rule never fire.
                if test.operator == "Range":
                    _ = test.value[0] <= test.value[1]
            except _MISFITS:
                raise BadInput(f"Rule {rule.id}: {test.operator} {test.value!r} does not fit {test.fact_id}.") from None
    if fired := _chain(rules, at_rest):
        raise BadInput(f"Rule {fired[0].id} blocks the turn when nothing is left to look at or to close.")
