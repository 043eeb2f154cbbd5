"""What a bot cares about, and which race it runs."""

import tomllib
from importlib.resources import files
from typing import NamedTuple

import msgspec
from msgspec import Struct

from longgame.games.civ.api.views import Victory


class Character(NamedTuple):
    """With no `ambition` it takes one that suits its civilization. Unless `watchful` it ignores rivals' races."""

    ambition: Victory | None = None
    watchful: bool = True


class Weights(Struct, forbid_unknown_fields=True):
    worths: dict[str, float]
    gold_when_short: float
    usual_temper: float
    tempers: dict[str, float]
    stats: dict[str, tuple[float, float]]
    leanings: dict[str, list[Victory]]
    ambitions: dict[Victory, dict[str, float]]
    alarms: dict[Victory, float]
    defences: dict[Victory, dict[str, float]]


WEIGHTS = msgspec.convert(tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8")), Weights)
