"""What a power can do. Every request carries these declarations, so their wording is short."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, field

from longgame.core.tools import Tool

ALL: Final = "all"
"""The recipient of a public message."""

MOST_MESSAGES: Final = 5
MOST_PROMISES: Final = 8
MOST_ORDERS: Final = 34

# A text past its limit costs a paid retry, so the limits are well above the lengths that the rules ask for.
TEXT_LIMIT: Final = 1500
DIARY_LIMIT: Final = 1900
GOALS_LIMIT: Final = 600

Stance = Literal["enemy", "unfriendly", "neutral", "friendly", "ally"]

_Diary = Annotated[str, Meta(max_length=DIARY_LIMIT)]


class Promise(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # Each is for the coming movement: `Promise(order="A PAR - BUR")` or `Promise(stay_out="MUN")`.
    order: Annotated[str, Meta(description="An order you will give")] = ""
    stay_out: Annotated[str, Meta(description="A province you will stay out of")] = ""


class Message(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    to: Annotated[str, Meta(description="One power, or all")]
    text: Annotated[str, Meta(max_length=TEXT_LIMIT)]
    promises: Annotated[list[Promise], Meta(max_length=MOST_PROMISES)] = []


class Relationship(Struct, frozen=True, forbid_unknown_fields=True):
    power: str
    stance: Stance


class Talk(Tool):
    """Send this round's messages, or [] to stay silent."""

    name = "talk"
    closing = True

    messages: Annotated[list[Message], Meta(max_length=MOST_MESSAGES)]
    diary: _Diary = ""


class SubmitOrders(Tool):
    """Give this phase's orders, and update your private memory."""

    name = "submit_orders"
    closing = True

    orders: Annotated[list[str], Meta(max_length=MOST_ORDERS)]
    diary: _Diary = ""
    draw: Annotated[bool | None, Meta(description="Vote for a draw, where allowed")] = None
    goals: Annotated[str, Meta(max_length=GOALS_LIMIT, description="Replaces your goals")] = ""
    relationships: Annotated[list[Relationship], Meta(max_length=7, description="Those that changed")] = field(
        default_factory=list
    )
    summary: Annotated[str, Meta(max_length=DIARY_LIMIT, description="Only when asked: replaces older diary")] = ""
    phase: Annotated[str, Meta(description="Like S1901M; refused if stale")] = ""


class TryOrders(Tool):
    """See how orders for any powers' units would resolve. Other units hold. Changes nothing."""

    name = "try_orders"
    read_only = True

    orders: Annotated[list[str], Meta(max_length=MOST_ORDERS)]


class LookUp(Tool):
    """Look up a phase (orders, your talks and diary), your dealings with a power, or a province's borders."""

    name = "look_up"
    read_only = True

    phase: Annotated[str, Meta(max_length=40)] = ""
    power: str = ""
    province: str = ""
