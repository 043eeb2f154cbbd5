"""Puts the rules data's effects, conditions, gifts and boosts into words."""

import re
from collections.abc import Iterable

from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import Effect, clauses
from longgame.games.civ.rules.kinds import Grants, Research, Yields
from longgame.games.civ.tools.words import bare, name_of

_AMOUNT_OF_YIELD = re.compile(rf"\S+ ({'|'.join(Yields._fields)})\b")
_TAGGED_LIKE = {"neighbour": "tile", "site": "tile"}
_GIFTS = {
    "GOLD": "{} gold",
    "FAITH": "{} faith",
    "POPULATION": "{} population",
    "TECHS": "{} free technologies",
    "CIVICS": "{} free civics",
    "TECH_BOOSTS": "technology boosts x{}",
    "CIVIC_BOOSTS": "civic boosts x{}",
    "MAP": "the whole map",
}


def describe_effects(effects: Iterable[Effect]) -> str:
    """Effects that differ only in their yield are said together: `+2 food, +1 gold on tiles (Desert)`."""
    heads: dict[str, list[str]] = {}
    for effect in effects:
        stat = RULES.vocabulary.stats[effect.stat]
        phrase = stat.phrase.format(f"{effect.amount:+g}")
        if effect.when:
            phrase += f" ({describe_condition(effect.when, stat.subject)})"
        head = found[0] if (found := _AMOUNT_OF_YIELD.match(phrase)) else ""
        heads.setdefault(phrase.removeprefix(head), []).append(head)
    return "; ".join(", ".join(filter(None, amounts)) + tail for tail, amounts in heads.items())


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
    if tag.startswith("VS_"):
        return f"against {_tag(bare(tag), subject)}"
    if tag.startswith("FOR_"):
        return f"for {name_of(bare(tag))}"
    if tag.startswith("ERA_"):
        return f"{bare(tag).title()} era"
    if tag in RULES.entries:
        return f"with {name_of(tag)}" if subject == "city" else name_of(tag)
    return tag.lower()


def describe_gift(gift: str, amount: int) -> str:
    return _GIFTS[gift].format(amount) if gift in _GIFTS else f"{amount} {gift}"


def describe_grants(grants: Grants) -> str:
    return ", ".join(describe_gift(gift, amount) for gift, amount in grants.items())


def describe_boost(research: Research, so_far: int | None = None) -> str:
    """What earns the boost, and how far along the civilization is."""
    if not research.boost:
        return ""
    tally, needed = research.boost
    amount = needed if so_far is None else f"{so_far}/{needed}"
    if tally in RULES.research:
        return f"know {tally}"
    if tally.startswith("IMPROVED_"):
        return f"{amount} improved {name_of(bare(tally))}"
    if tally.startswith("KILLS_BY_"):
        return f"{amount} kills by a {name_of(tally.removeprefix('KILLS_BY_'))}"
    return f"{amount} {RULES.vocabulary.tallies.get(tally) or name_of(tally)}"
