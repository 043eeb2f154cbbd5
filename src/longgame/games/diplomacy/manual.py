"""Fills in the texts that players read."""

import tomllib
from functools import cache
from pathlib import Path

from longgame.core.text import counted
from longgame.games.diplomacy.settings import DiplomacySettings
from longgame.games.diplomacy.tools import MOST_MESSAGES
from longgame.games.diplomacy.wording import named


@cache
def read_text(name: str) -> str:
    return (Path(__file__).parent / "texts" / name).read_text(encoding="utf-8")


_PHRASES: dict[str, str] = tomllib.loads(read_text("phrases.toml"))


def phrase(name: str, **values: object) -> str:
    return _PHRASES[name].format(**values)


def rules_for(role: str, settings: DiplomacySettings) -> str:
    talks = read_text("talks.md").format(rounds=counted(settings.rounds, "round") + " of talks", messages=MOST_MESSAGES)
    rules = read_text("rules.md").format(
        last_year=settings.last_year,
        draws=phrase("draws") if settings.draws else "",
        talks=talks if settings.rounds else phrase("no_talks"),
        name=named(role),
    )
    return rules.strip()
