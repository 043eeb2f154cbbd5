"""The entries that account for requests to a model. Each `Sent` is settled by one `Answered` or `Failed`."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from longgame.record.base import SeatEntry

Finish = Literal["done", "cut_off", "refused"]


class ModelOptions(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a model is asked. Each is `--set [ROLE.]NAME=VALUE`."""

    effort: Annotated[
        Literal["none", "minimal", "low", "medium", "high", "xhigh"] | None, Meta(description="How hard it thinks.")
    ] = None
    temperature: Annotated[float, Meta(ge=0, le=2, description="The sampling temperature.")] | None = None
    max_output: Annotated[int, Meta(ge=16, description="Most tokens in a reply, thinking included.")] | None = None
    window: Annotated[int, Meta(ge=1024, description="Its context window, in tokens.")] | None = None
    price: Annotated[str | None, Meta(description="USD per million tokens as IN/OUT[/CACHED], or 0 if free.")] = None
    key: Annotated[str | None, Meta(description="NAME, where LONGGAME_KEY_NAME holds the seat's key.")] = None
    timeout: Annotated[float, Meta(gt=0, description="Seconds to wait for a reply.")] | None = None


class Tokens(Struct, omit_defaults=True):
    """`input` includes `cached` and `cache_written`; `output` includes `reasoning`."""

    input: int = 0
    cached: int = 0
    cache_written: int = 0
    output: int = 0
    reasoning: int = 0


class ToolCall(Struct):
    """A call as the model wrote it. `arguments` should be a JSON object, and may be anything."""

    id: str
    name: str
    arguments: str


class Sent(SeatEntry):
    """A request is about to leave, with `reserved` USD of the cap set aside. Never settled, it counts as spent."""

    reserved: float


class Failed(SeatEntry):
    """A request brought no reply. `charge` is what stays counted against the cap, in case it was billed."""

    cause: str
    charge: float = 0.0


class Answered(SeatEntry):
    """A model's reply. `message` is what the provider must be sent back, reasoning blocks included.

    `cost` is in USD, or None where the price is unknown. `charge` is what counts against the cap either way.
    `estimated` marks `tokens` that are our own count, since the server reported none.
    """

    model: str
    text: str
    calls: list[ToolCall]
    finish: Finish
    tokens: Tokens
    cost: float | None
    charge: float
    seconds: float
    message: dict[str, Any]
    thinking: str = ""
    estimated: bool = False
