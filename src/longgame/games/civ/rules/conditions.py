"""Puts the rules data's conditions into words, for the engine's refusals and the tools alike."""

from longgame.games.civ.rules.effects import clauses
from longgame.games.civ.rules.kinds import Placed
from longgame.games.civ.rules.shown import RULES

_TAGGED_LIKE = {"neighbour": "tile", "site": "tile"}


def describe_site(entry: Placed) -> str:
    parts = (("", entry.site), ("next to ", entry.beside), ("not next to ", entry.apart))
    return ", ".join(where + describe_condition(condition, "tile") for where, condition in parts if condition)


def describe_condition(condition: str, subject: str) -> str:
    """Commas part what must all hold, and slashes the alternatives."""
    subject = _TAGGED_LIKE.get(subject, subject)
    words = ", ".join(
        ("" if wanted else "not ") + "/".join(_tag(tag, subject) for tag in sorted(tags, key=condition.index))
        for wanted, tags in clauses(condition)
    )
    return words.replace(" era/", "/")


def _tag(tag: str, subject: str) -> str:
    if meaning := RULES.vocabulary.tags.get(f"{subject}:{tag}"):
        return meaning
    if tag == "TARGET":
        return "the target"
    prefix, _, rest = tag.partition("_")
    if prefix == "VS":
        return f"against {_tag(rest, subject)}"
    if prefix == "FOR":
        return f"for {RULES.entries[rest].name}"
    if prefix == "ERA":
        return f"{rest.title()} era"
    if tag in RULES.entries:
        return "with " * (subject == "city") + RULES.entries[tag].name
    return tag.lower()
