"""Reads loosely written values into typed structs: tool arguments from models and shells, settings from users."""

import json
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from longgame.core.errors import Unreadable, unknown
from longgame.core.nesting import TOO_DEEP, is_too_deep
from longgame.core.text import printable, slug

Schema = dict[str, Any]
StructT = TypeVar("StructT", bound=Struct)

_NOISE = {"$defs", "title"}


@cache
def schema_of(struct: type[Struct]) -> Schema:
    """The struct's JSON schema with no references or nullable unions, the form that every provider accepts."""
    full = msgspec.json.schema(struct)
    schema = _flatten(full, full["$defs"])
    schema.pop("description", None)
    return schema


def _flatten(node: Schema, definitions: dict[str, Schema]) -> Schema:
    if "$ref" in node:
        target = definitions[node["$ref"].rpartition("/")[2]]
        return _flatten(target | {key: value for key, value in node.items() if key != "$ref"}, definitions)
    options = [option for option in node.get("anyOf", ()) if option != {"type": "null"}]
    if len(options) == 1:
        return _flatten(options[0] | {key: value for key, value in node.items() if key != "anyOf"}, definitions)

    flat = {key: value for key, value in node.items() if key not in _NOISE}
    if flat.get("default") in (None, "", [], {}):
        flat.pop("default", None)
    if "enum" in flat and all(isinstance(choice, str) for choice in flat["enum"]):
        flat["type"] = "string"
    if "properties" in flat:
        flat["properties"] = {name: _flatten(field, definitions) for name, field in flat["properties"].items()}
    for inner in ("items", "additionalProperties"):
        if isinstance(flat.get(inner), dict):
            flat[inner] = _flatten(flat[inner], definitions)
    return flat


def read_struct(struct: type[StructT], values: object) -> StructT:
    """Build the struct from values whose meaning is plain, however they are spelled.

    Letter case, numbers in strings, JSON in strings, null for "not given" and one item for a list are all read.
    Raises `Unreadable`, naming the field, for anything that would take a guess.
    """
    try:
        return msgspec.convert(_tidy(_shallow(values), schema_of(struct), "name"), struct, strict=False)
    except msgspec.ValidationError as error:
        raise Unreadable(str(error).replace("`$.", "`") + ".") from None


def _tidy(value: object, schema: Schema, name: str) -> object:
    kind = schema.get("type")
    if isinstance(value, str) and kind in ("array", "object") and value.lstrip().startswith(("[", "{")):
        value = _decode(value)
    if isinstance(value, list | dict) and kind == "string" and schema.get("description", "").startswith("JSON"):
        # A parameter that wants JSON inside a string is often given the JSON itself.
        value = json.dumps(value)
    if kind == "object" and isinstance(value, dict):
        return _tidy_fields(value, schema)
    if kind == "array" and "items" in schema:
        return [_tidy(item, schema["items"], name) for item in _as_list(value, schema["items"])]
    if "enum" in schema and kind == "string":
        return _choose(value, schema["enum"], name)
    if kind == "boolean" and isinstance(value, str):
        return {"on": True, "yes": True, "off": False, "no": False}.get(slug(value), value)
    return printable(value) if isinstance(value, str) else value


def _decode(text: str) -> object:
    try:
        return _shallow(msgspec.json.decode(printable(text)))
    except msgspec.DecodeError as error:
        raise Unreadable(f"That is not valid JSON: {error}.") from None
    except RecursionError:
        raise Unreadable(f"That is {TOO_DEEP}.") from None


def _shallow(value: object) -> object:
    if is_too_deep(value):
        raise Unreadable(f"That is {TOO_DEEP}.")
    return value


def _as_list(value: object, items: Schema) -> list[object]:
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, str) and ("enum" in items or not value.strip()):
        return [part for part in value.split(",") if part.strip()]
    return [value]


def _tidy_fields(values: dict[object, object], schema: Schema) -> dict[str, object]:
    fields = schema.get("properties")
    tidied: dict[str, object] = {}
    for key, value in values.items():
        name = printable(str(key)) if fields is None else _choose(key, list(fields), "name")
        field = schema.get("additionalProperties", {}) if fields is None else fields[name]
        if name in tidied:
            raise Unreadable(f"{name} is given twice.")
        if not _is_left_out(value, field):
            tidied[name] = _tidy(value, field, name)
    return tidied


def _is_left_out(value: object, field: Schema) -> bool:
    """Models fill a parameter that they have no use for with whatever means nothing."""
    if not isinstance(value, str):
        return value is None or (value == {} and field.get("type") == "array")
    choices = field.get("items", field).get("enum")
    if choices and slug(value) in ("none", "null"):
        return slug(value) not in choices
    return value == "" and (field.get("type") != "string" or "enum" in field)


def _choose(given: object, choices: list[str], what: str) -> str:
    wanted = slug(given) if isinstance(given, str) else None
    for choice in choices:
        if slug(choice) == wanted:
            return choice
    raise Unreadable(unknown(what, given, choices))
