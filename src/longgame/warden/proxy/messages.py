"""JSON-RPC messages, each kept with the bytes that it came as."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterable
from typing import Any, NamedTuple

from longgame.core.mcp import VERSION_KEY
from longgame.core.nesting import DEEPEST, TOO_DEEP, is_too_deep

LIMIT = 64 << 20
TOO_LONG = f"A message is longer than the warden's limit of {LIMIT >> 20} MB."
DEEPEST_FROM_SERVER = 500
"""A server's message is not refused, and past this it is passed on unread, since the stack could not write it again."""

PARSE_ERROR, INVALID_REQUEST, INTERNAL_ERROR, CONNECTION_CLOSED = -32700, -32600, -32603, -32000
CANCELLED = "notifications/cancelled"

Id = str | int | float
Json = dict[str, Any]

_ROUTING_KEYS = frozenset({"id", "method", "params", "name", "arguments"})


def as_object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def as_id(value: object) -> Id | None:
    return value if isinstance(value, str | int | float) and not isinstance(value, bool) else None


class Message(NamedTuple):
    """`raw` is one line, without its ending. `body` is empty if that is not a JSON object."""

    raw: bytes
    body: Json

    @classmethod
    def of(cls, body: Json) -> "Message":
        return cls(json.dumps(body, separators=(",", ":")).encode(), body)

    @property
    def id(self) -> Id | None:
        return as_id(self.body.get("id"))

    @property
    def method(self) -> str:
        method = self.body.get("method")
        return method if isinstance(method, str) else ""

    @property
    def params(self) -> Json:
        return as_object(self.body.get("params"))

    @property
    def meta(self) -> Json:
        return as_object(self.params.get("_meta"))

    @property
    def result(self) -> Json:
        return as_object(self.body.get("result"))

    @property
    def is_request(self) -> bool:
        return bool(self.method) and self.id is not None

    @property
    def is_response(self) -> bool:
        return not self.method and ("result" in self.body or "error" in self.body)

    @property
    def is_modern(self) -> bool:
        """Whether it is of the era with no handshake, in which each request names its protocol version."""
        return VERSION_KEY in self.meta

    @property
    def cancels(self) -> Id | None:
        return as_id(self.params.get("requestId")) if self.method == CANCELLED else None


def error(id: Id | None, code: int, text: str) -> Message:
    return Message.of({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": text}})


def tool_result(request: Message, text: str, refused: bool) -> Message:
    """An error result is valid with no structured content, whatever output schema its tool declares."""
    result: Json = {"content": [{"type": "text", "text": text}], "isError": refused}
    if request.is_modern:
        result["resultType"] = "complete"
    return Message.of({"jsonrpc": "2.0", "id": request.id, "result": result})


def batch_of(replies: Iterable[Message]) -> Message:
    return Message(b"[%s]" % b",".join(reply.raw for reply in replies), {})


def text_of(result: Json) -> str:
    """All that a tool's result says: its text, and then its structured content as JSON."""
    content = result.get("content")
    blocks = map(as_object, content if isinstance(content, list) else ())
    texts = [block.get("text", as_object(block.get("resource")).get("text")) for block in blocks]
    if (structured := result.get("structuredContent")) is not None:
        texts.append(wrapped_text(result) or json.dumps(structured, ensure_ascii=False))
    return "\n".join(dict.fromkeys(text for text in texts if isinstance(text, str)))


def wrapped_text(result: Json) -> str | None:
    """Python's servers give a plain text as the structured content `{"result": TEXT}`."""
    structured = as_object(result.get("structuredContent"))
    text = structured.get("result")
    return text if isinstance(text, str) and len(structured) == 1 else None


class Malformed(Exception):
    def __init__(self, code: int, text: str, id: Id | None = None) -> None:
        self.reply = error(id, code, text)


def _one_line(raw: bytes) -> bytes:
    """In valid JSON a line break is only spacing, but a server would take it for the end of a message."""
    return raw.strip().replace(b"\r", b" ").replace(b"\n", b" ")


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    built = dict(pairs)
    if len(built) < len(pairs):
        raise KeyError
    return built


_lenient = json.JSONDecoder(strict=False)
_wary = json.JSONDecoder(object_pairs_hook=_without_repeats)


def _shallow(value: Any, raw: bytes, limit: int) -> Any:
    """Raises `RecursionError`, as the parser does further down. Counting brackets spares most messages the walk."""
    if raw.count(b"[") + raw.count(b"{") > limit and is_too_deep(value, limit):
        raise RecursionError
    return value


def read_server(raw: bytes) -> Message:
    try:
        value = _lenient.decode(raw.decode(errors="replace"))
        return Message(_one_line(raw), as_object(_shallow(value, raw, DEEPEST_FROM_SERVER)))
    except (ValueError, RecursionError):
        return Message(raw.rstrip(b"\r\n"), {})


def read_client(raw: bytes) -> Message | list[Message]:
    """A message or a batch. Raises `Malformed` for what a server might read as another call than the warden does."""
    raw = raw.removeprefix(BOM_UTF8)
    try:
        try:
            value, repeats = _wary.decode(raw.decode()), False
        except KeyError:
            # Readers differ on which of two equal keys counts, so the server gets the message as it is read here.
            value, repeats = json.loads(raw.decode()), True
        _shallow(value, raw, DEEPEST)
    except RecursionError:
        raise Malformed(PARSE_ERROR, f"The message is {TOO_DEEP}.") from None
    except ValueError as problem:
        raise Malformed(PARSE_ERROR, f"Parse error: {problem}") from None
    if not (isinstance(value, list) and value):
        return _checked(Message.of(value) if repeats else Message(_one_line(raw), value))
    batch = [_checked(Message.of(item)) for item in value]
    ids = [message.id for message in batch if message.is_request]
    if len(set(ids)) < len(ids):
        raise Malformed(INVALID_REQUEST, "Two requests of a batch have the same id.")
    return batch


def _checked(message: Message) -> Message:
    if not isinstance(message.body, dict):
        raise Malformed(INVALID_REQUEST, "A message must be a JSON object.")
    # Go's JSON reader, for one, ignores the case of keys.
    for key in (*message.body, *message.params):
        if key not in _ROUTING_KEYS and key.casefold() in _ROUTING_KEYS:
            raise Malformed(INVALID_REQUEST, f"The key {key!r} must be in lower case.", message.id)
    if "method" in message.body and not message.method:
        raise Malformed(INVALID_REQUEST, "A method must be a string.", message.id)
    if message.method == "tools/call" and not (message.is_request and isinstance(message.params.get("name"), str)):
        raise Malformed(INVALID_REQUEST, "A tool call needs an id, and the tool's name as a string.", message.id)
    return message
