"""Finds the calls that a model's reply asks for. Prose is never searched for a move."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from longgame.core.errors import Unreadable
from longgame.core.text import slug
from longgame.core.tools import Declaration
from longgame.record.requests import Answered

# Where a model began an object, whether or not it went on to write valid JSON.
_OBJECT_START = re.compile(r"""\{\s*(?:["'“]|\w+\s*:)""")
_THINKING = "(?:think|thinking|thought|reasoning)"
_THINKING_STARTS = re.compile(rf"<{_THINKING}>|\[THINK]|◁think▷")
_THINKING_ENDS = re.compile(rf"</{_THINKING}>|\[/THINK]|◁/think▷")
_MOST_OBJECTS = 200
_NAME_KEYS = ("tool", "name", "function")
_ARGUMENT_KEYS = ("arguments", "parameters", "input", "args")

# Not strict, because models put real line breaks inside strings.
_decoder = json.JSONDecoder(strict=False)


class Intent(NamedTuple):
    tool: str
    arguments: object


def read_intents(answer: Answered, tools: Sequence[Declaration], closing: str) -> list[Intent]:
    """The reply's tool calls or, if it has none, the call written as JSON in its text. Raises `Unreadable`."""
    if not answer.calls:
        return [_intent_in_text(answer.text, {tool.name: tool for tool in tools}, closing)]
    if len({call.arguments for call in answer.calls if slug(call.name) == closing}) > 1:
        raise Unreadable(f"It calls `{closing}` more than once, and one call must hold the whole decision.")
    return [Intent(call.name, call.arguments) for call in answer.calls]


def _intent_in_text(text: str, tools: dict[str, Declaration], closing: str) -> Intent:
    """The last call wins, since a model that writes two has changed its mind. So a broken last one spoils them all."""
    text = _THINKING_STARTS.split(_THINKING_ENDS.split(text)[-1])[0]
    intent: Intent | None = None
    stray: dict[str, Any] | None = None
    problem = None
    position = 0
    for _ in range(_MOST_OBJECTS):
        start = _OBJECT_START.search(text, position)
        if start is None:
            break
        try:
            value, position = _decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            intent, problem = None, f"Its JSON is broken: {error.msg} near {text[error.pos : error.pos + 30]!r}."
            position = max(error.pos, start.end())
        except (RecursionError, ValueError):
            raise Unreadable("Its JSON is nested too deeply or holds too long a number.") from None
        else:
            if found := _as_intent(value, tools, closing):
                intent, problem = found, None
            else:
                stray = value
    else:
        raise Unreadable(f"It holds more than {_MOST_OBJECTS} JSON objects.")

    if intent:
        return intent
    if stray is not None and problem is None:
        # The tool's own check then names the key that is wrong or missing.
        return Intent(closing, stray)
    if text.strip(" \n`").removeprefix("json").strip() == "{}":
        return Intent(closing, {})
    raise Unreadable(problem or "It holds no call.")


def _as_intent(value: dict[str, Any], tools: dict[str, Declaration], closing: str) -> Intent | None:
    parameters = tools[closing].parameters["properties"]
    if value.get("type") == "function" and "type" not in parameters:
        # The chat API's own envelope, which Llama and others write out as text.
        inner = value.get("function")
        value = inner if isinstance(inner, dict) else {k: v for k, v in value.items() if k not in ("type", "id")}
    for name_key in _NAME_KEYS:
        name = value.get(name_key)
        if isinstance(name, str) and name_key not in parameters and (name_key == "tool" or slug(name) in tools):
            rest = {key: item for key, item in value.items() if key != name_key}
            wrapped = [rest[key] for key in _ARGUMENT_KEYS if key in rest and len(rest) == 1]
            return Intent(name, wrapped[0] if wrapped else rest)
    if any(slug(key) in parameters for key in value):
        return Intent(closing, value)
    if len(value) == 1:
        [(name, arguments)] = value.items()
        if slug(name) in tools:
            return Intent(name, arguments)
    return None
