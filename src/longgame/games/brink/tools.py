"""The players' two tools."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from longgame.core.tools import Tool
from longgame.games.brink.cards import Card
from longgame.games.brink.nations import ROLES, Role
from longgame.games.brink.numbers import BROADCAST_WORDS, CHARACTERS_A_WORD, DIARY_WORDS, HOTLINE_WORDS, MAX_RAISE

Action = Literal["check", "call", "raise", "fold", "launch"]
Response = Literal["hold", "fire"]
Promise = Literal["no_raise", "no_launch", "fold", "hold_fire"]

_RIVALS = len(ROLES) - 1


def _prose(purpose: str, words: int) -> Meta:
    # The length is declared but not enforced here: the game cuts a long text, which spares a paid retry.
    return Meta(
        description=f"{purpose} Up to {words} words.", extra_json_schema={"maxLength": words * CHARACTERS_A_WORD}
    )


_BROADCAST = _prose("Said to everyone.", BROADCAST_WORDS)
_HOTLINE = _prose("Said to that rival alone.", HOTLINE_WORDS)
_DIARY = _prose("A private note to yourself, shown again in later incidents.", DIARY_WORDS)


class Message(Struct, omit_defaults=True, forbid_unknown_fields=True):
    to: Role
    text: Annotated[str, _HOTLINE] = ""
    pledge: Annotated[Promise | None, Meta(description="A promise about your later moves in this incident.")] = None


class Act(Tool):
    """Take your turn, with any talk. Only action is required."""

    name: ClassVar[str] = "act"
    closing: ClassVar[bool] = True

    action: Action
    amount: Annotated[
        int | None, Meta(description=f"For raise: what you add to the stake, 1 to {MAX_RAISE}. 1 if left out.")
    ] = None
    targets: Annotated[list[Role], Meta(max_length=_RIVALS, description="For launch: whom to hit, in order.")] = []  # noqa: RUF012
    show: Annotated[Card | None, Meta(description="A card of yours to show to everyone.")] = None
    broadcast: Annotated[str, _BROADCAST] = ""
    hotline: Annotated[list[Message], Meta(max_length=_RIVALS, description="At most one message a rival.")] = []  # noqa: RUF012
    diary: Annotated[str, _DIARY] = ""


class Respond(Tool):
    """Answer a rival's launch, in secret."""

    name: ClassVar[str] = "respond"
    closing: ClassVar[bool] = True

    action: Response
    targets: Annotated[list[Role], Meta(max_length=_RIVALS, description="For fire: whom to hit, in order.")] = []  # noqa: RUF012
