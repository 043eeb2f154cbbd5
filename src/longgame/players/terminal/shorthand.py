"""Reads what a person types into a tool's arguments, from the tool's declaration alone.

A value that can be told by its look (one of a list of names, or a number) needs no `NAME=`. Free text does, unless
the tool requires it. Nothing is guessed: a word that fits nowhere is an error.
"""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from longgame.core.errors import Unreadable, unknown
from longgame.core.game import Brief
from longgame.core.schema import Schema
from longgame.core.text import slug
from longgame.core.tools import Declaration
from longgame.players.terminal.words import Word, free_text, split_words

Arguments = dict[str, Any]
Choices = Mapping[str, Sequence[str | int]]

DONE = "done"

_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_LONGEST_NAME = 4
"""In words, as in `north america`."""


class Command(NamedTuple):
    """Unless it is `ready`, the arguments are a part of the closing call, to be kept until that is made."""

    tool: Declaration
    arguments: Arguments
    ready: bool


def read_shorthand(line: str, tools: Sequence[Declaration], brief: Brief) -> Command:
    """Read a line that is not blank. With no tool's name in front, it is for the brief's. Raises `Unreadable`."""
    words = split_words(line)
    by_name = {tool.name: tool for tool in tools}
    closing = by_name[brief.tool]
    first = _name(words[0])
    if tool := by_name.get(first, closing if first == DONE else None):
        reader = _Reader(brief.choices if tool is closing else {})
        return Command(tool, reader.fields(words[1:], tool.parameters, "", open_ended=not tool.closing), True)

    reader, fields = _Reader(brief.choices), closing.parameters.get("properties", {})
    if name := _field_named(first, fields):
        arguments = {name: reader.value(words[1:], fields[name], name)}
    elif required(closing.parameters) or words[0].key:
        arguments = reader.fields(words, closing.parameters, "", open_ended=False)
    else:
        raise Unreadable(unknown("tool", words[0].text, by_name))
    return Command(closing, arguments, not is_gathered(closing) and required(closing.parameters)[0] in arguments)


def required(schema: Schema) -> list[str]:
    names: list[str] = schema.get("required", [])
    return names


def is_gathered(tool: Declaration) -> bool:
    """Whether a closing call is put together line by line and sent with `done`, as a list of orders is."""
    return not any("items" not in tool.parameters["properties"][name] for name in required(tool.parameters)[:1])


def combine(tool: Declaration, parts: Sequence[Arguments]) -> Arguments:
    """The arguments of a call from its parts: lists grow, and any other value replaces the one before."""
    fields = tool.parameters.get("properties", {})
    arguments: Arguments = {name: [] for name in required(tool.parameters) if "items" in fields[name]}
    for part in parts:
        for name, value in part.items():
            _add(arguments, name, value)
    _check_complete(arguments, tool.parameters, tool.name)
    return arguments


def is_plain(field: Schema) -> bool:
    """Whether its values can be told by their look."""
    return "enum" in field.get("items", field) or field.get("type") in ("integer", "number")


def open_fields(schema: Schema, open_ended: bool) -> list[str]:
    """The fields of free text, or lists of it, that need no name."""
    free = [name for name, field in schema.get("properties", {}).items() if not is_plain(field)]
    return [name for name in free if name in required(schema)] or (free[:1] if open_ended else [])


def unnamed_fields(schema: Schema, open_ended: bool) -> list[str]:
    """The fields up to the last that is required or open. Only that one's free text may run to the end of the line."""
    names = list(schema.get("properties", ()))
    last = max(map(names.index, [*required(schema), *open_fields(schema, open_ended)]), default=-1)
    return names[: last + 1]


def loose_keys(schema: Schema) -> dict[str, str]:
    """`KEY=VALUE` words that each add an item to a list of objects with no required field, and that list's name."""
    lists = {name: field["items"] for name, field in schema.get("properties", {}).items() if "items" in field}
    return {key: name for name, item in lists.items() if not required(item) for key in item.get("properties", ())}


class _Reader:
    def __init__(self, choices: Choices) -> None:
        self._choices = choices

    def value(self, words: Sequence[Word], field: Schema, path: str) -> object:
        """A field's value, from all of the words."""
        kind, name = field.get("type"), path.rpartition(".")[2]
        if not words:
            if kind == "boolean":
                return True
            raise Unreadable(f"Type what {name} should be after it.")
        if kind == "object":
            arguments = self.fields(words, field, f"{path}.", open_ended=True)
            _check_complete(arguments, field, name)
            return arguments
        if is_plain(field):
            value, rest = _take_plain(words, field)
            if rest:
                raise _misfit(rest[0], field, name)
            return value
        if kind != "array":
            return free_text(words)
        if "properties" in field["items"]:
            return [self.value(words, field["items"], path)]
        texts = [word.text for word in words] if all(w.quoted and not w.key for w in words) else [free_text(words)]
        return [item.strip() for text in texts for item in re.split("[;,]", text) if item.strip()]

    def fields(self, words: Sequence[Word], schema: Schema, prefix: str, open_ended: bool) -> Arguments:
        fields = schema.get("properties", {})
        arguments, rest = self._take_named(words, schema, prefix)
        opens, last = open_fields(schema, open_ended), unnamed_fields(schema, open_ended)[-1:]
        for name, field in fields.items():
            if name in arguments or not rest:
                continue
            if name in opens and name in last:
                arguments[name], rest = self.value(rest, field, prefix + name), []
            elif name in opens and prefix + name not in self._choices:
                arguments[name], rest = free_text(rest[:1]).rstrip(":,"), rest[1:]
            elif name in opens or is_plain(field):
                known = field if is_plain(field) else {"enum": self._choices[prefix + name]}
                value, left = _take_plain(rest[1:] if rest[1:] and _name(rest[0]) == name else rest, known)
                if value is not None:
                    arguments[name], rest = value, left
                elif name in required(schema) and not rest[0].key:
                    raise _misfit(rest[0], known, name)
        if rest:
            raise _left_over(rest[0], fields)
        return {name: arguments[name] for name in fields if name in arguments}

    def _take_named(self, words: Sequence[Word], schema: Schema, prefix: str) -> tuple[Arguments, list[Word]]:
        fields, loose = schema.get("properties", {}), loose_keys(schema)
        arguments: Arguments = {}
        rest = []
        for word in words:
            key = slug(word.key or "")
            if name := _field_named(key, fields):
                if name in arguments and "items" not in fields[name]:
                    raise Unreadable(f"{name} is given twice.")
                _add(arguments, name, self._named_value(word, fields[name], prefix + name))
            elif key in loose:
                _add(arguments, loose[key], [{key: word.text}])
            else:
                rest.append(word)
        return arguments, rest

    def _named_value(self, word: Word, field: Schema, path: str) -> object:
        if field.get("type") not in ("array", "object") and not is_plain(field):
            return word.text
        if not word.text.startswith(("[", "{")):
            return self.value(split_words(word.text), field, path)
        try:
            value = json.loads(word.text)
        except (ValueError, RecursionError):
            raise Unreadable(f"What follows {word.key}= begins like JSON, and is not valid JSON.") from None
        return [value] if "items" in field and not isinstance(value, list) else value


def _name(word: Word) -> str:
    """The word as it is compared with names. Nothing in quotes or after an equals sign is a command."""
    return "" if word.key or word.quoted else slug(word.text.rstrip(":,"))


def _field_named(name: str, fields: Mapping[str, Schema]) -> str | None:
    return next((field for field in (name, f"{name}s") if name and field in fields), None)


def _take_plain(words: Sequence[Word], field: Schema) -> tuple[object, list[Word]]:
    """The value with which the words begin, or None, and the words after it."""
    if "items" in field:
        pieces = [piece for word in words for piece in _split_at_commas(word)]
        items = []
        while (taken := _take_plain(pieces, field["items"]))[0] is not None:
            items.append(taken[0])
            pieces = taken[1]
        return (items, pieces) if items else (None, list(words))
    if "enum" not in field:
        if words and not words[0].key and _NUMBER.fullmatch(number := words[0].text.rstrip(",")):
            return number, list(words[1:])
        return None, list(words)
    names = {slug(str(choice)): choice for choice in field["enum"]}
    for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
        name = slug(" ".join(word.text for word in words[:length]).rstrip(":,"))
        if name in names and not any(word.key for word in words[:length]):
            return names[name], list(words[length:])
    return None, list(words)


def _split_at_commas(word: Word) -> list[Word]:
    if word.key or word.quoted:
        return [word]
    return [Word(None, piece, False, f" {piece}") for piece in re.findall("[^,]+,?", word.text)]


def _add(arguments: Arguments, name: str, value: object) -> None:
    before = arguments.get(name)
    arguments[name] = [*before, *value] if isinstance(before, list) and isinstance(value, list) else value


def _check_complete(arguments: Arguments, schema: Schema, what: str) -> None:
    for name in required(schema):
        if name not in arguments:
            choices = schema["properties"][name].get("enum")
            raise Unreadable(f"{what} needs its {name}" + (f": {', '.join(map(str, choices))}." if choices else "."))


def _misfit(word: Word, field: Schema, name: str) -> Unreadable:
    if choices := field.get("items", field).get("enum"):
        return Unreadable(unknown(f"value for `{name}`:", word.typed.strip(), map(str, choices)))
    return Unreadable(f"{name} is one number, so {word.typed.strip()[:40]!r} does not fit.")


def _left_over(word: Word, fields: Mapping[str, Schema]) -> Unreadable:
    if word.key:
        return Unreadable(unknown("name", word.key, fields))
    if name := _field_named(_name(word), fields):
        return Unreadable(f'Put {name} on a line of its own before your move, or write {name}="...".')
    return Unreadable(f'{word.text[:40]!r} fits nowhere. Text of several words goes in quotes, as NAME="...".')
