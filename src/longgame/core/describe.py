"""Puts tools and settings into plain words, from the same schemas that models are given."""

from longgame.core.schema import Schema
from longgame.core.tools import Declaration


def describe_fields(schema: Schema, indent: str = "  ") -> str:
    """A line for each field of an object's schema: its name, its values and what it is for."""
    lines = []
    for name, field in schema.get("properties", {}).items():
        notes = [_values(field)]
        if name in schema.get("required", ()):
            notes.append("required")
        if "default" in field:
            notes.append(f"default {str(field['default']).lower()}")
        lines.append(f"{indent}{name} ({'; '.join(notes)}) {field.get('description', '')}".rstrip())
        if inner := describe_fields(field.get("items", field), indent + "  "):
            lines.append(inner)
    return "\n".join(lines)


def describe_tool(tool: Declaration) -> str:
    return f"{tool.name}: {tool.description}\n{describe_fields(tool.parameters)}".rstrip()


def _values(field: Schema) -> str:
    if "enum" in field:
        return " | ".join(map(str, field["enum"]))
    if "items" in field:
        return f"list of {_values(field['items'])}"
    if "minimum" in field and "maximum" in field:
        return f"{field['minimum']} to {field['maximum']}"
    kind: str = field.get("type", "any")
    return {"string": "text", "boolean": "true | false"}.get(kind, kind)
