"""Tells why a request failed. Servers agree on few codes, so much of it is read from their words."""

import json
import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from longgame.core.text import clip, one_line


class Kind(Enum):
    PASSING = auto()
    UNREACHABLE = auto()
    KEY = auto()
    CREDIT = auto()
    NOT_FOUND = auto()
    OVERFLOW = auto()
    NO_TOOLS = auto()
    FILTERED = auto()
    """A content filter stopped the request, which counts as the model's refusal."""
    GARBLED = auto()
    """The server could not read its own model's tool call, which counts as the model's empty reply."""
    REJECTED = auto()


@dataclass
class Exchange:
    """One request's fate on the wire, with credentials blotted out. `problem` says why there is no usable body."""

    sent: bool = False
    status: int | None = None
    headers: dict[str, str] = field(default_factory=dict)
    body: Any = None
    problem: str = ""
    seconds: float = 0.0

    @property
    def error_status(self) -> int | None:
        """The status if it is an error's. Routers send status 200 at once, and report an error in the body later."""
        if self.status is None or self.status >= 300:
            return self.status
        if not (isinstance(self.body, dict) and self.body.get("error")) or self.body.get("usage"):
            return None
        code = self.body["error"].get("code") if isinstance(self.body["error"], dict) else None
        return code if isinstance(code, int) and 400 <= code < 600 else 500

    @property
    def may_be_billed(self) -> bool:
        return self.sent and self.error_status is None


class Fault(Exception):
    """A failed request. `words` is all that the server said, in lower case, and `cause` is a short line for people."""

    def __init__(self, kind: Kind, cause: str, exchange: Exchange, words: str = "") -> None:
        super().__init__(cause)
        self.kind = kind
        self.cause = cause
        self.exchange = exchange
        self.words = words

    @property
    def retry_after(self) -> float:
        """The seconds that the server asks for, in a header or, as Gemini does, in the body."""
        from pydantic_ai.exceptions import ModelHTTPError

        asked = ModelHTTPError(429, "", headers=self.exchange.headers).retry_after
        fraction = re.fullmatch(r"(\d+\.\d+)", self.exchange.headers.get("retry-after", ""))
        found = fraction or re.search(r'"retrydelay": "(\d+(?:\.\d+)?)s"', self.words)
        return asked or (float(found[1]) if found else 0.0)

    @property
    def window(self) -> int | None:
        """The most tokens that the server says it takes."""
        found = next(filter(None, (pattern.search(self.words) for pattern in _WINDOW)), None)
        return int(found[1].replace(",", "")) if found else None

    @property
    def output_limit(self) -> int | None:
        """The longest reply that the server says it allows."""
        found = _OUTPUT_LIMIT.search(self.words) if self.kind in (Kind.REJECTED, Kind.OVERFLOW) else None
        return int(found[1]) - ("(exclusive)" in self.words) if found else None


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_CREDIT = _any_of(
    "insufficient[_ ](quota|balance|credits)",
    "billing_(hard_limit|error|not_active)",
    "credit[_ ]balance",
    "(spend|spending|usage)[_ ]limit",
    "exceeded_current_quota_error",
    "(purchase|available|any|prepayment) credits",
    "key limit exceeded",
    '"quotaid": "[^"]*perday',
    "models-per-day",
)
_KEY = _any_of("api[_ ]key[_ ](not valid|invalid|expired)", "(invalid|incorrect)[_ ]api[_ ]key")
_OVERFLOW = _any_of(
    "context[_ ](length|size|window|limit)",
    "prompt is too long",
    "maximum prompt length",
    "input token count",
    "model token limit",
    "reduce the length",
    "max_model_len",
)
_NEVER_FITS_RATE_LIMIT = _any_of("request too large for.{,200}tokens per min")
_FILTERED = _any_of(
    "content[_ ](filter|policy|management policy)", "invalid_prompt", "content exists risk", "flagged_input"
)
_GARBLED = _any_of("tool_use_failed", "json_validate_failed", "(error parsing|failed to parse) tool call")
_TOOLS = "(tools?|tool[_ ](choice|use|calling)|function[_ ]call(ing|s)?)"
_NO_TOOLS = _any_of(
    rf"(not support|found that support|unsupported|unrecognized|unknown)[^.]{{,40}}\b{_TOOLS}\b(?!\.\w|\[)",
    rf"\b{_TOOLS}\b[^.\[]{{,40}}(not (currently )?(supported|enabled|allowed|permitted)|unsupported|requires --)",
)
_WINDOW = [
    re.compile(before + r"(\d[\d,]{2,12})")
    for before in (
        r'"n_ctx": ',
        r"maximum (?:context|prompt) length (?:is|of) (?:only )?\(?",
        r"\d+ (?:tokens )?> ",
        r"tokens allowed \(?",
        r"(?:context (?:size|length|window)|token limit|configured limit)(?: of only| of| is|:)? \(?",
        r"\(tpm\): limit ",
    )
]
_OUTPUT_LIMIT = re.compile(
    r"max_?(?:output_?|completion_)?tokens.{,80}?"
    r"(?:at most|> |equal to|range.{,40}?\[1, |from 1 \(inclusive\) to )\W{,2}(\d{2,9})"
)


def diagnose(exchange: Exchange) -> Fault:
    status = exchange.error_status
    if status is None:
        kind = Kind.PASSING if exchange.sent else Kind.UNREACHABLE
        return Fault(kind, exchange.problem or "the server's answer was not a model's reply", exchange)
    if status < 400:
        target = _excerpt(exchange.headers.get("location", "").partition("?")[0])
        return Fault(
            Kind.REJECTED, f"HTTP {status}: a redirect to {target}, and keys do not follow redirects", exchange
        )
    words = json.dumps(exchange.body, ensure_ascii=False)[:20_000].lower()
    message = _excerpt(_message(exchange.body))
    return Fault(_kind(status, words), f"HTTP {status}: {message}" if message else f"HTTP {status}", exchange, words)


def _kind(status: int, words: str) -> Kind:
    if status == 402 or _CREDIT.search(words):
        return Kind.CREDIT
    if status == 413 or _NEVER_FITS_RATE_LIMIT.search(words):
        return Kind.OVERFLOW
    if status == 401 or (status < 429 and _KEY.search(words)):
        return Kind.KEY
    # Local servers answer 500 to requests that they will never accept.
    if status in (400, 403, 404, 422, 500, 501):
        for kind, pattern in [
            (Kind.GARBLED, _GARBLED),
            (Kind.OVERFLOW, _OVERFLOW),
            (Kind.FILTERED, _FILTERED),
            (Kind.NO_TOOLS, _NO_TOOLS),
        ]:
            if pattern.search(words):
                return kind
    if status in (408, 409, 425, 429, 499) or (status >= 500 and status != 501):
        return Kind.PASSING
    return {403: Kind.KEY, 404: Kind.NOT_FOUND}.get(status, Kind.REJECTED)


def _message(body: object) -> str:
    """The sentence in an error's body, wherever this server puts it."""
    if isinstance(body, list) and body:
        return _message(body[0])
    if not isinstance(body, dict):
        return re.sub(r"<[^<>]*>", " ", str(body or "")[:20_000])
    inner = next((body[name] for name in ("error", "message", "detail") if body.get(name)), None)
    from_upstream = body["metadata"].get("raw", "") if isinstance(body.get("metadata"), dict) else ""
    return f"{_message(inner) if inner else json.dumps(body)} {from_upstream}"


def _excerpt(text: str) -> str:
    return clip(one_line(text), 400).rstrip(".")
