"""What an outside program has besides the game's tools: two more, and the form of every answer."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from longgame.core.tools import Tool

WAIT_SECONDS = 20
"""The longest that a call waits. Clients commonly give up after 30 or 60 seconds."""

Status = Literal["your_turn", "waiting", "finished", "paused"]


class Answer(NamedTuple):
    text: str
    status: Status
    refused: bool = False


class WaitForTurn(Tool):
    """Wait until you must decide, and get your brief. Call it first, and whenever a reply has no brief in it."""

    name = "wait_for_turn"
    read_only = True

    full: Annotated[bool, Meta(description="Get the brief that stands alone, if you have lost track.")] = False
    seconds: Annotated[float, Meta(ge=0, description=f"The longest to wait, up to {WAIT_SECONDS}.")] = WAIT_SECONDS


class ReadRules(Tool):
    """Read the rules of the game and how to play your seat."""

    name = "read_rules"
    read_only = True


SEAT_TOOLS = (WaitForTurn, ReadRules)
