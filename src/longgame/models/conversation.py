"""What a model has been told and has answered. The same calls always make the same request."""

import string
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from longgame.core.text import clip, printable
from longgame.core.tools import Declaration
from longgame.record.requests import Answered, ToolCall

RESULT_LIMIT = 120_000
"""Most characters of one tool result."""

_NOTHING = "(nothing)"

# Allowances in tokens for what a chat template puts around a request, a list of tools and each message.
_AROUND_REQUEST = 100
_AROUND_TOOLS = 400
_AROUND_MESSAGE = 16
_STAND_IN = 400
"""Most tokens in what is sent back in place of an empty reply."""

_LOWER = (string.ascii_lowercase + " ").encode()
_UPPER = string.ascii_uppercase.encode()


class Size(NamedTuple):
    """A count of tokens: `safe` is above what real text takes, and `most` is above what any text could."""

    safe: int = 0
    most: int = 0

    def plus(self, text: str, around: int = _AROUND_MESSAGE) -> "Size":
        """Words take under a third of a token a letter. Any other byte may be a token of its own."""
        encoded = text.encode(errors="replace")
        not_lower = encoded.translate(None, _LOWER)
        others = len(not_lower.translate(None, _UPPER))
        safe = 0.28 * (len(encoded) - len(not_lower)) + 0.65 * (len(not_lower) - others) + others
        return Size(self.safe + round(safe) + around, self.most + len(encoded) + around)


class Result(NamedTuple):
    call: ToolCall
    text: str


class Conversation:
    """A fixed prefix, and then turns that only grow. Every call of an answer needs its result before anything else."""

    def __init__(self, system: str, tools: Sequence[Declaration]) -> None:
        self.system = printable(system)
        self.tools = tuple(tools)
        self.turns: list[str | Answered | Result] = []
        self.size = Size().plus(self.system, _AROUND_REQUEST)
        if self.tools:
            self.size = self.size.plus(msgspec.json.encode(self.tools).decode(), _AROUND_TOOLS)
        self._characters = len(self.system)

    @property
    def tokens(self) -> int:
        """A safe estimate of the next request's input: the last reported usage and an allowance for the rest."""
        return self.size.safe

    def say(self, text: str) -> None:
        self.turns.append(self._count(text))

    def add_result(self, call: ToolCall, text: str) -> None:
        self.turns.append(Result(call, self._count(clip(text, RESULT_LIMIT))))

    def add_answer(self, answer: Answered) -> None:
        self.turns.append(answer)
        # Some servers leave cached tokens out of their count, and no tokenizer packs eight characters into a token.
        if not answer.estimated and answer.tokens.input >= self._characters // 8:
            self.size = Size(answer.tokens.input, answer.tokens.input)
        written = answer.text + "".join(call.name + call.arguments for call in answer.calls)
        self._characters += len(written)
        # Reasoning goes back with what it led to, and is left out where it led to nothing.
        reasoning = answer.tokens.reasoning if written else 0
        counted = max(answer.tokens.output if written else 0, reasoning + len(written) // 4)
        around = _AROUND_MESSAGE * (1 + len(answer.calls))
        self.size = Size(self.size.safe + counted + around, self.size.most + counted + around + _STAND_IN)

    def _count(self, text: str) -> str:
        """The text as it is sent. Providers refuse an empty message."""
        text = printable(text)
        text = text if text.strip() else _NOTHING
        self.size = self.size.plus(text)
        self._characters += len(text)
        return text
