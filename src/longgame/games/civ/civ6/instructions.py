"""The rules and the playbook of `tools/texts`, with what is different in the real game."""

import re
import tomllib
from importlib.resources import files

from longgame.games.civ.civ6.settings import Civ6Settings
from longgame.games.civ.tools.manual import fill, read_text
from longgame.games.civ.tools.words import lines

_TEXTS = tomllib.loads(files(__package__).joinpath("instructions.toml").read_text(encoding="utf-8"))
SAY: dict[str, str] = _TEXTS["say"]


def rules_for(settings: Civ6Settings) -> str:
    """They are needed before the game is reached, so they say nothing that depends on the save."""
    return fill(
        "rules.md",
        own=_TEXTS["own"],
        victories=_TEXTS["victories"],
        world=_TEXTS["loading" if settings.loading else "no_loading"],
        sensorium=tomllib.loads(read_text("terms.toml"))["sensorium"][settings.sensorium],
        you=lines(_TEXTS["world"], settings.briefing),
    )


def playbook() -> str:
    """The real Congress does not show its agenda long ahead."""
    return re.sub(r" get_world_congress shows the agenda[^.]*\.", "", read_text("playbook.md"))
