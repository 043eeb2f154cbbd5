"""The text files in `texts/`, with the rules' numbers filled in."""

from functools import cache
from importlib.resources import files

from longgame.games.civ.rules.shown import RULES


def read_text(name: str) -> str:
    return files(__package__).joinpath("texts", name).read_text(encoding="utf-8").strip()


def fill(name: str, **values: object) -> str:
    """In a text, `{n.city_reach}` is that number of the rules."""
    return read_text(name).format(n=RULES.numbers, **values)


def topics() -> dict[str, str]:
    if RULES.real:
        return {heading.lower(): f"{heading}: {body}" for heading, body in RULES.subjects}
    return _subjects()


@cache
def _subjects() -> dict[str, str]:
    """The sections of `subjects.md`, by their headings."""
    sections = (section.partition("\n") for section in ("\n" + fill("subjects.md")).split("\n## ")[1:])
    return {heading.lower(): f"{heading}: {' '.join(body.split())}" for heading, _, body in sections}
