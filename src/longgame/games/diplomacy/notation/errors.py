"""The three ways in which a written order fails."""

from collections.abc import Iterable
from typing import ClassVar

from longgame.core.errors import Illegal, LongGameError, Unreadable
from longgame.core.text import clip, one_line, quote

_SHOWN = 120


class OrderError(LongGameError, ValueError):
    """`text` is what was written, made safe to show. `nearest` are the legal orders most like it, best first."""

    _verdict: ClassVar[str] = "refused"
    _offer: ClassVar[str] = "Nearest legal orders"

    def __init__(self, text: str, reason: str, nearest: Iterable[str] = ()) -> None:
        self.text = one_line(clip(text, _SHOWN))
        self.reason = reason
        self.nearest = tuple(nearest)
        super().__init__(self.text, self.reason, self.nearest)

    def __str__(self) -> str:
        return f"{quote(self.text)} is {self.advice}"

    @property
    def advice(self) -> str:
        """The message without the order's own text."""
        offer = f" {self._offer}: {'; '.join(self.nearest)}." if self.nearest else ""
        return f"{self._verdict}: {self.reason}.{offer}"


class MalformedOrder(OrderError, Unreadable):
    """The text is no order."""

    _verdict = "unreadable"


class AmbiguousOrder(OrderError, Unreadable):
    """The text could be more than one legal order. `nearest` lists them."""

    _verdict = "ambiguous"
    _offer = "Choose one"


class IllegalOrder(OrderError, Illegal):
    """The text is an order, but not one that this power can give now."""

    _verdict = "illegal"
