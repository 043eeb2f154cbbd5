"""Turns a model's response into what the record keeps, and a conversation into the messages of the next request."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

import msgspec
from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelRequestPart,
    ModelResponse,
    ModelResponsePart,
    SystemPromptPart,
    TextPart,
    ThinkingPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models import Model

from longgame.core.nesting import is_too_deep
from longgame.core.text import clip, printable
from longgame.models.conversation import Conversation, Result
from longgame.record.requests import Answered, Finish, Tokens, ToolCall

MOST_CALLS = 128
_CHARACTERS_PER_TOKEN = 16
"""A reply with more characters than this for each token allowed, signatures included, is from a broken server."""
_STUB = 2000
_LAST_THOUGHT = 100
_DEEPEST_ARGUMENTS = 24
_PLAUSIBLE_TOKENS = 50_000_000

_NO_REPLY = "(no reply)"
_PARTS: dict[str, type[Any]] = {"text": TextPart, "thinking": ThinkingPart, "tool-call": ToolCallPart}
_KEPT = ("part_kind", "content", "tool_name", "args", "tool_call_id", "id", "signature", "provider_name")
_TEXTS = ("content", "id", "signature")
_FINISHES: dict[str | None, Finish] = {"length": "cut_off", "content_filter": "refused"}


class Reply(NamedTuple):
    """A reply before it is priced. `tokens` and `cost` are the server's own figures, if it gave any."""

    model: str = ""
    text: str = ""
    thinking: str = ""
    calls: tuple[ToolCall, ...] = ()
    finish: Finish = "done"
    message: dict[str, Any] | None = None
    tokens: Tokens | None = None
    cost: float | None = None


def read_reply(response: ModelResponse, reasoning_details: object, max_output: int) -> Reply:
    """`reasoning_details` is OpenRouter's field of that name, as it came."""
    parts = [
        part
        for part in response.parts
        if isinstance(part, ThinkingPart | ToolCallPart) or (isinstance(part, TextPart) and _is_sent_back(part))
    ]
    calls = _read_calls([part for part in parts if isinstance(part, ToolCallPart)])
    text = "\n\n".join(part.content for part in parts if isinstance(part, TextPart))
    thinking = "\n\n".join(part.content for part in parts if isinstance(part, ThinkingPart) and part.content)
    text = text or str((response.provider_details or {}).get("refusal") or "")
    finish = _FINISHES.get(response.finish_reason, "done")
    message: dict[str, Any] = {"parts": [_freeze(part) for part in parts]}
    if reasoning_details:
        message["fields"] = {"reasoning_details": reasoning_details}

    limit = max(max_output, 4096) * _CHARACTERS_PER_TOKEN
    size = len(msgspec.json.encode([message["parts"], [call.arguments for call in calls]]))
    if size > 2 * limit or len(text) > limit or len(calls) > MOST_CALLS:
        text, thinking, calls, finish = clip(text, _STUB), clip(thinking, _STUB), (), "cut_off"
        message = _stand_in(text, parts)
    elif all(isinstance(part, ThinkingPart) for part in parts):
        message = _stand_in(text, parts)  # Providers refuse reasoning that leads to nothing.
    model = clip(printable(str(response.model_name or "")), 200)
    return Reply(model, text, thinking, calls, finish, message, _read_tokens(response), _read_cost(response))


def _stand_in(text: str, parts: Sequence[ModelResponsePart]) -> dict[str, Any]:
    """What goes back in place of a reply that cannot. DeepSeek and Moonshot want some of its reasoning all the same."""
    needed = [part for part in parts if isinstance(part, ThinkingPart) and part.id == "reasoning_content"]
    stubs = [_freeze(replace(part, content=part.content[-_LAST_THOUGHT:])) for part in needed[:1]]
    return {"parts": [*stubs, _freeze(TextPart(text.strip() or _NO_REPLY))]}


def _is_sent_back(part: TextPart) -> bool:
    """Anthropic refuses a blank text, and Gemini may hang a signature on one."""
    return bool(part.content.strip() or (part.provider_details or {}).get("thought_signature"))


def _read_calls(parts: list[ToolCallPart]) -> tuple[ToolCall, ...]:
    """The calls as the model wrote them. The parts are mended so that a provider will take them back."""
    calls: dict[str, ToolCall] = {}
    for number, part in enumerate(parts):
        if part.tool_call_id in calls or len(part.tool_call_id) > 200:
            part.tool_call_id = f"{part.tool_call_id[:30]}_{number}"
        arguments = part.args if isinstance(part.args, str) else msgspec.json.encode(part.args or {}).decode()
        calls[part.tool_call_id] = ToolCall(part.tool_call_id, str(part.tool_name or "")[:200], arguments)
        part.tool_name = _valid_name(calls[part.tool_call_id].name)
        part.args = _valid_arguments(arguments)
    return tuple(calls.values())


def _valid_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)[:64] or "unnamed"


def _valid_arguments(arguments: str) -> str:
    try:
        fits = not is_too_deep(msgspec.json.decode(arguments, type=dict), _DEEPEST_ARGUMENTS)
    except (msgspec.DecodeError, RecursionError):
        fits = False
    if fits:
        return arguments
    return msgspec.json.encode({"unreadable": clip(arguments, _STUB)} if arguments.strip() else {}).decode()


def _freeze(part: ModelResponsePart) -> dict[str, Any]:
    fields = {name: value for name in _KEPT if (value := getattr(part, name, None)) is not None}
    return (
        fields | {"provider_details": msgspec.to_builtins(part.provider_details)} if part.provider_details else fields
    )


def _read_tokens(response: ModelResponse) -> Tokens | None:
    usage = response.usage
    counts = (usage.input_tokens, usage.cache_read_tokens, usage.cache_write_tokens, usage.output_tokens)
    if not (usage.input_tokens and all(0 <= count < _PLAUSIBLE_TOKENS for count in counts)):
        return None
    total, cached, written, output = map(int, counts)
    reasoning = min(output, max(0, int(usage.output_reasoning_tokens)))
    return Tokens(max(total, cached + written), cached, written, output, reasoning)


def _read_cost(response: ModelResponse) -> float | None:
    usage = response.usage
    ticks = usage.details.get("cost_in_usd_ticks")  # xAI's
    cost = float(usage.cost) if usage.cost is not None else None if ticks is None else ticks / 1e10
    return cost if cost is not None and 0 <= cost < 10_000 else None


class Transcript:
    """A conversation as pydantic-ai's messages, to which each request adds only the new turns."""

    def __init__(self, conversation: Conversation, model: Model, has_system_role: bool) -> None:
        self.source = (conversation, has_system_role)
        self._turns, self._model = conversation.turns, model
        self._added = 0
        self._closed: list[ModelMessage] = []
        self._open: list[ModelRequestPart] = []
        if (system := conversation.system).strip():
            self._open.append(SystemPromptPart(system) if has_system_role else UserPromptPart(system))

    def messages(self, postscript: str) -> list[ModelMessage]:
        """`postscript` follows the last turn in this request alone."""
        for turn in self._turns[self._added :]:
            if isinstance(turn, Answered):
                self._closed += [ModelRequest(self._open), _thaw(turn, self._model)]
                self._open = []
            elif isinstance(turn, Result):
                self._open.append(ToolReturnPart(_valid_name(turn.call.name), turn.text, turn.call.id))
            else:
                self._open = _said(self._open, turn)
        self._added = len(self._turns)
        return [*self._closed, ModelRequest(_said(self._open, postscript) if postscript else [*self._open])]


def _said(parts: list[ModelRequestPart], text: str) -> list[ModelRequestPart]:
    # Many chat templates insist that the user and the model take turns.
    if parts and isinstance(parts[-1], UserPromptPart):
        return [*parts[:-1], UserPromptPart(f"{parts[-1].content}\n\n{text}")]
    return [*parts, UserPromptPart(text)]


def _thaw_part(part: dict[str, Any]) -> ModelResponsePart:
    kind = _PARTS[part["part_kind"]]
    # The SDKs do not check a server's types, and a recorded reply that cannot be sent back would stop every resume.
    sound = {name: value for name, value in part.items() if name not in _TEXTS or isinstance(value, str)}
    return cast(ModelResponsePart, kind(**sound) if kind is ToolCallPart else kind(**{"content": ""} | sound))


def _thaw(answer: Answered, model: Model) -> ModelResponse:
    parts = [_thaw_part(part) for part in answer.message.get("parts", ())]
    if not parts:
        parts = [
            ToolCallPart(_valid_name(call.name), _valid_arguments(call.arguments), call.id) for call in answer.calls
        ]
        if answer.text.strip() or not parts:
            parts.insert(0, TextPart(answer.text.strip() or _NO_REPLY))
    return ModelResponse(
        parts,
        model_name=model.model_name,
        provider_name=model.system,
        provider_url=model.base_url,
        provider_details=answer.message.get("fields"),
    )
