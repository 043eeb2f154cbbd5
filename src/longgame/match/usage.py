"""What each seat cost, and how reliably it played."""

from msgspec import Struct, field

from longgame.record.base import SeatEntry
from longgame.record.entries import Called, Rejected
from longgame.record.requests import Answered, Failed
from longgame.record.warding import Verdict


class Usage(Struct):
    """Totals for a seat or a match. `cost` is in USD, and None if any reply had no known price."""

    models: list[str] = field(default_factory=list)
    """The models that really answered, as their servers named them."""
    decisions: int = 0
    fallbacks: int = 0
    unreadable: int = 0
    illegal: int = 0
    cut_off: int = 0
    refused: int = 0
    blocked: int = 0
    """Gate calls that a warden refused."""
    warden_stops: int = 0
    replies: int = 0
    failed_requests: int = 0
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    reasoning_tokens: int = 0
    cost: float | None = 0.0
    seconds: float = 0.0

    def observe(self, entry: SeatEntry) -> None:
        if isinstance(entry, Called | Rejected) and entry.fault:
            setattr(self, entry.fault, getattr(self, entry.fault) + 1)
        match entry:
            case Called():
                self.decisions += entry.closes
                self.fallbacks += entry.fallback
            case Verdict():
                self.blocked += entry.outcome == "blocked"
                self.warden_stops += entry.outcome == "stopped"
            case Failed():
                self.failed_requests += 1
            case Answered():
                self._add_reply(entry)

    def _add_reply(self, reply: Answered) -> None:
        if reply.model not in self.models:
            self.models.append(reply.model)
        self.replies += 1
        self.input_tokens += reply.tokens.input
        self.cached_tokens += reply.tokens.cached
        self.output_tokens += reply.tokens.output
        self.reasoning_tokens += reply.tokens.reasoning
        self.cost = None if self.cost is None or reply.cost is None else self.cost + reply.cost
        self.seconds += reply.seconds
