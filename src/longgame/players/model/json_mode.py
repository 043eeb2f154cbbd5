"""The schema under which a model that cannot call tools writes its decision."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import TypeVar

from longgame.core.game import Brief
from longgame.core.schema import Schema
from longgame.core.tools import Declaration

_T = TypeVar("_T")


def reply_schema(brief: Brief, tools: Sequence[Declaration], must_close: bool) -> Schema:
    """The closing tool's arguments, or a call of a tool that closes nothing, narrowed to what is legal now."""
    [closing] = (tool for tool in tools if tool.name == brief.tool)
    schema = narrowed(closing.parameters, brief)
    others = [_named_call(tool, brief) for tool in tools if not tool.closing and not must_close]
    return {"anyOf": [schema, *others]} if others else schema


def _named_call(tool: Declaration, brief: Brief) -> Schema:
    arguments = narrowed(tool.parameters, brief, tool.name)
    properties = {"tool": {"type": "string", "enum": [tool.name]}, "arguments": arguments}
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def narrowed(parameters: Schema, brief: Brief, other_tool: str = "") -> Schema:
    schema = deepcopy(parameters)
    for path, length in _of_tool(brief.lengths, other_tool):
        parent, name = _locate(schema, path)
        parent["properties"][name]["maxItems"] = length
    for path, slots in _of_tool(brief.slots, other_tool):
        parent, name = _locate(schema, path)
        field = parent["properties"][name]
        # `items` must go: where there are both, llama.cpp ignores `prefixItems`.
        item = field.pop("items")
        field.update(prefixItems=[_one_of(item, slot) for slot in slots], minItems=len(slots), maxItems=len(slots))
    for path, choices in _of_tool(brief.choices, other_tool):
        parent, name = _locate(schema, path)
        field = parent["properties"][name]
        if not choices:
            del parent["properties"][name]
        elif "items" in field:
            field["items"] = _one_of(field["items"], choices)
            field["maxItems"] = min(field.get("maxItems", len(choices)), len(choices))
        else:
            parent["properties"][name] = _one_of(field, choices)
    return schema


def _of_tool(by_key: Mapping[str, _T], tool: str) -> list[tuple[str, _T]]:
    """The longest paths go first, because a parameter of no use is removed with all that is under it."""
    keys = sorted(by_key, key=len, reverse=True)
    return [(key.rpartition(":")[2], by_key[key]) for key in keys if key.rpartition(":")[0] == tool]


def _one_of(field: Schema, choices: Sequence[str | int]) -> Schema:
    bounds = ("minimum", "maximum", "minLength", "maxLength", "default")
    return {key: value for key, value in field.items() if key not in bounds} | {"enum": list(choices)}


def _locate(schema: Schema, path: str) -> tuple[Schema, str]:
    *parents, name = path.split(".")
    for parent in parents:
        field = schema["properties"][parent]
        schema = field.get("items", field)
    return schema, name
