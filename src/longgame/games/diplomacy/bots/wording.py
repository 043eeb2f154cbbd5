"""Puts a bot's messages and diary into words."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from random import Random

import msgspec

from longgame.core.text import series
from longgame.games.diplomacy.engine.geography import PROVINCES, SEAS
from longgame.games.diplomacy.press import Pledge
from longgame.games.diplomacy.tools import Message, Promise


@cache
def phrases() -> Mapping[str, list[str]]:
    return msgspec.toml.decode(Path(__file__).with_name("phrases.toml").read_bytes(), type=dict[str, list[str]])


def say(phrase: str, random: Random, **blanks: object) -> str:
    """One of the phrase's wordings, with its blanks filled."""
    text = random.choice(phrases()[phrase]).format(**blanks)
    return text[0].upper() + text[1:]


def message(to: str, text: str, pledges: Iterable[Pledge] = ()) -> Message:
    promises = [Promise(order=one.subject) if one.kind == "order" else Promise(stay_out=one.subject) for one in pledges]
    return Message(to, text, promises)


def places(provinces: Iterable[str]) -> str:
    """`Paris and the North Sea`."""
    return series(("the " if province in SEAS else "") + PROVINCES[province].name for province in provinces)


def powers(names: Iterable[str]) -> str:
    return series(map(str.title, names))


def promised(pledge: Pledge) -> str:
    """What follows "promised to"."""
    return f"order {pledge.subject}" if pledge.kind == "order" else f"stay out of {places([pledge.subject])}"
