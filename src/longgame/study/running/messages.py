"""What a coordinator and a worker say to each other, one JSON object a line, over any kind of link."""

from typing import Literal

import msgspec
from msgspec import Struct

from longgame.record.entries import SeatOptions, Start

REPLY_SECONDS = 300.0
"""How long a `Stop` waits for the replies in flight. A model may think for minutes, and a lost one is paid twice."""


class Message(Struct, tag=str.lower, omit_defaults=True):
    pass


# To a worker


class Check(Message):
    """Find out whether these players, as typed and by name, can play there. `home` is where commands run."""

    players: list[tuple[str, str, SeatOptions]]
    home: str | None


class Play(Message):
    """Begin the match that `start` describes or, if it has a record, resume it on those terms.

    A worker that shares the coordinator's disk is given `folder`. Any other is given the `record` so far.
    """

    match: str
    start: Start
    typed: dict[str, str]
    folder: str | None = None
    record: bytes = b""
    starting_point: bytes = b""


class Go(Message):
    """The answer to an `Ask` or a `Keep`."""

    ticket: int
    refusal: str = ""


class Stop(Message):
    """Pause every match, as Ctrl-C does. A second one gives up the replies in flight."""


# To the coordinator


class Hello(Message):
    """A worker's first line, which is the same in every release."""

    release: str
    cores: int


class Checked(Message):
    problems: list[str]


class Ask(Message):
    """May a request be made, which could cost `amount`?"""

    match: str
    ticket: int
    server: str
    amount: float
    tokens: int


class Done(Message):
    """The request is over or was given up. `wait` is what its server asked for, if it said that it has too many."""

    match: str
    ticket: int
    spent: float
    progress: float
    tokens: int
    answered: bool
    wait: float | None = None


class Grew(Message):
    """A file of the match now has these bytes from `offset` on."""

    match: str
    name: str
    offset: int
    data: bytes


class Keep(Message):
    """Answer once all that the match has sent is on the coordinator's disk."""

    match: str
    ticket: int


class Beat(Struct, array_like=True):
    turn: int
    progress: float
    calls: int


class Pulse(Message):
    matches: dict[str, Beat]


class Notice(Message):
    match: str
    text: str


class Stopped(Message):
    match: str
    status: Literal["finished", "paused", "failed"]
    reason: str
    spent: float | None = None
    """None if the match was never opened."""
    at_cap: float | None = None
    """The match's cap, if that is what it paused at."""


Order = Check | Play | Go | Stop
News = Hello | Checked | Ask | Done | Grew | Keep | Pulse | Notice | Stopped

ORDERS: msgspec.json.Decoder[Order] = msgspec.json.Decoder(Order)
NEWS: msgspec.json.Decoder[News] = msgspec.json.Decoder(News)


def as_line(message: Message) -> bytes:
    return msgspec.json.encode(message) + b"\n"
