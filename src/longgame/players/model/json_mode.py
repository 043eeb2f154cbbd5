"""The schema under which a model that cannot call tools writes its decision."""

from collections.abc import Sequence
from copy import deepcopy

from longgame.core.game import Brief
from longgame.core.schema import Schema
from longgame.core.tools import Declaration


def reply_schema(brief: Brief, tools: Sequence[Declaration], must_close: bool) -> Schema:
    """The closing tool's arguments, narrowed to what is legal now, or a call of a tool that closes nothing."""
    [closing] = (tool for tool in tools if tool.name == brief.tool)
    schema = narrowed(closing.parameters, brief)
    others = [_named_call(tool) for tool in tools if not tool.closing and not must_close]
    return {"anyOf": [schema, *others]} if others else schema


def _named_call(tool: Declaration) -> Schema:
    properties = {"tool": {"type": "string", "enum": [tool.name]}, "arguments": tool.parameters}
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def narrowed(parameters: Schema, brief: Brief) -> Schema:
    schema = deepcopy(parameters)
    for path, length in brief.lengths.items():
        parent, name = _locate(schema, path)
        parent["properties"][name]["maxItems"] = length
    # The longest paths go first, because a parameter of no use is removed with all that is under it.
    for path in sorted(brief.choices, key=len, reverse=True):
        parent, name = _locate(schema, path)
        if choices := list(brief.choices[path]):
            field = parent["properties"][name]
            values = field.get("items", field)
            for bound in ("minimum", "maximum", "minLength", "maxLength", "default"):
                values.pop(bound, None)
            values["enum"] = choices
            if "items" in field:
                field["maxItems"] = min(field.get("maxItems", len(choices)), len(choices))
        else:
            del parent["properties"][name]
    return schema


def _locate(schema: Schema, path: str) -> tuple[Schema, str]:
    *parents, name = path.split(".")
    for parent in parents:
        field = schema["properties"][parent]
        schema = field.get("items", field)
    return schema, name
