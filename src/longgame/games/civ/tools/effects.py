"""Puts the rules data's effects, gifts and boosts into words."""

import re
from collections.abc import Iterable

from longgame.games.civ.rules.conditions import describe_condition
from longgame.games.civ.rules.effects import Effect
from longgame.games.civ.rules.kinds import Grants, Research, Yields
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.rules.society import Agenda, CityStateKind, Dedication, GreatPerson, Resolution
from longgame.games.civ.tools.words import bare, joined, name_of

_AMOUNT_OF_YIELD = re.compile(rf"\S+ ({'|'.join(Yields._fields)})\b")
_GIFTS = {
    "GOLD": "{} gold",
    "FAITH": "{} faith",
    "SCIENCE": "{} science",
    "CULTURE": "{} culture",
    "PRODUCTION": "{} production",
    "FAVOR": "{} favor",
    "ENVOYS": "envoys x{}",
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


def describe_gift(gift: str, amount: int) -> str:
    return _GIFTS[gift].format(amount) if gift in _GIFTS else f"{amount} {gift}"


def describe_grants(grants: Grants) -> str:
    return ", ".join(describe_gift(gift, amount) for gift, amount in grants.items())


def describe_person(person: GreatPerson) -> str:
    work = RULES.callings[person.calling].work
    made = work and f"{person.works} great works of {work.lower()}"
    return (
        joined(made, describe_grants(person.grants), describe_effects(person.effects), by="; ") or "founds a religion"
    )


def describe_agenda(agenda: Agenda) -> str:
    if RULES.real:
        return describe_effects(agenda.effects)
    return f"likes those {'below it' if agenda.jealous else 'who match it'} in {agenda.measure.replace('_', ' ')}"


def describe_feat(dedication: Dedication) -> str:
    if RULES.real:
        return dedication.feat
    return f"+{dedication.points} era score for each of: {RULES.vocabulary.tallies[dedication.feat]}"


def describe_tiers(kind: CityStateKind) -> str:
    tiers = zip(RULES.numbers.city_states.tiers, kind.tiers, strict=True)
    return "; ".join(f"at {needed}, {describe_effects(effects)}" for needed, effects in tiers)


def describe_option(resolution: Resolution, option: int, choice: int | None = None) -> str:
    """`choice` is the target, once a resolution that has choices has passed."""
    points = resolution.points and f"{resolution.points * (3 - 2 * option):+} diplomatic victory points"
    effects = describe_effects((resolution.a, resolution.b)[option - 1])
    if RULES.real:
        return effects
    if choice is not None:
        effects = describe_effects(resolution.effects_of(option, choice))
    return f"{'everyone' if resolution.choices else 'the target'} gets {joined(points, effects, by='; ')}"


def describe_boost(research: Research, so_far: int | None = None) -> str:
    """What earns the boost, and how far along the civilization is."""
    if not research.boost:
        return ""
    tally, needed = research.boost
    if RULES.real:
        return tally
    amount = needed if so_far is None else f"{so_far}/{needed}"
    if tally in RULES.research:
        return f"know {tally}"
    if tally.startswith("IMPROVED_"):
        return f"{amount} improved {name_of(bare(tally))}"
    if tally.startswith("KILLS_BY_"):
        return f"{amount} kills by a {name_of(tally.removeprefix('KILLS_BY_'))}"
    return f"{amount} {RULES.vocabulary.tallies.get(tally) or name_of(tally)}"
