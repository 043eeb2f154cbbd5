"""Tells a person what to type, from the same declarations that the shorthand is read by."""

from collections.abc import Iterator, Sequence

from longgame.core.game import Brief
from longgame.core.schema import Schema
from longgame.core.tools import Declaration
from longgame.players.terminal.shorthand import DONE, is_gathered, is_plain, loose_keys, required, unnamed_fields

_MOST_IN_PROMPT = 6


def how_to_type(tool: Declaration) -> str:
    """The lines that make a closing call."""
    schema = tool.parameters
    fields = schema.get("properties", {})
    if is_gathered(tool):
        listed = required(schema)[:1]
        lines = [f"Type your {name}, one to a line: {_form(name, fields[name])}" for name in listed]
        lines.append(f"Nothing is sent until you type `{DONE}`, which makes the call to {tool.name}.")
    else:
        listed = [
            name
            for name in fields
            if name in required(schema) or (is_plain(fields[name]) and "enum" not in fields[name])
        ]
        lines = [f"Type your move: {_forms(schema, listed)}"]
    if others := [f"  {name} {_form(name, field)}" for name, field in fields.items() if name not in listed]:
        lines += ["Before that you may add any of these, each on a line of its own:", *others]
    return "\n".join(lines)


def prompt_for(role: str, tool: Declaration, brief: Brief) -> str:
    if is_gathered(tool):
        return f"{role} ({', '.join([*required(tool.parameters)[:1], DONE])})> "
    moves = brief.choices.get(required(tool.parameters)[0], ())
    return f"{role} ({', '.join(map(str, moves))})> " if 0 < len(moves) <= _MOST_IN_PROMPT else f"{role}> "


def vocabulary(tools: Sequence[Declaration], brief: Brief) -> set[str]:
    """The words that the Tab key completes."""
    closing = next(tool for tool in tools if tool.name == brief.tool)
    choices = (choice for values in brief.choices.values() for choice in values if isinstance(choice, str))
    return {
        *(tool.name for tool in tools if not tool.closing),
        *_names(closing.parameters),
        *(choice for choice in choices if " " not in choice),
    }


def _names(schema: Schema) -> Iterator[str]:
    schema = schema.get("items", schema)
    yield from map(str, schema.get("enum", ()))
    for name, field in schema.get("properties", {}).items():
        yield name
        yield from _names(field)


def _form(name: str, field: Schema) -> str:
    item = field.get("items", field)
    if "enum" in item:
        return _choices(item)
    if "properties" not in item:
        return {"boolean": "yes|no", "string": "TEXT"}.get(item.get("type"), name.upper())
    fields, unnamed = item["properties"], unnamed_fields(item, open_ended=True)
    named = {key: fields[key] for key in fields if key not in unnamed and "items" not in fields[key]}
    named |= dict.fromkeys(loose_keys(item), {})  # noqa: RUF024
    return " ".join([*map(str.upper, unnamed), *(f"[{key}={_choices(inner)}]" for key, inner in named.items())])


def _forms(schema: Schema, names: Sequence[str]) -> str:
    forms = []
    for name in names:
        field = schema["properties"][name]
        if name in required(schema):
            forms.append(_choices(field) if "enum" in field else name.upper())
        else:
            forms.append(f"[{name.upper()}...]" if "items" in field else f"[{name.upper()}]")
    return " ".join(forms)


def _choices(field: Schema) -> str:
    return "|".join(map(str, field.get("enum", ['"..."'])))
