"""Refuses rules data in which anything refers to what does not exist, or could never take effect."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, product

from longgame.games.civ.rules import kinds, society
from longgame.games.civ.rules.effects import Effect, clauses
from longgame.games.civ.rules.rulebase import Rules


class RulesError(Exception):
    pass


def validate(rules: Rules) -> None:
    problems = [f"{entry.id}: {problem}" for entry in rules.entries.values() for problem in _references(rules, entry)]
    if not problems:
        problems = [*_conditions(rules), *_research(rules), *_items(rules), *_gifts(rules)]
    if problems:
        raise RulesError("\n".join(problems))


def _references(rules: Rules, entry: kinds.Entry) -> Iterator[str]:
    same_kind = [key for key, other in rules.entries.items() if type(other) is type(entry)]
    targets: dict[str, Collection[str]] = {
        "needs": rules.research,
        "removal": rules.research,
        "era": rules.numbers.eras,
        "civ": rules.civilizations,
        "district": rules.districts,
        "improvement": rules.improvements,
        "resource": rules.resources,
        "unit_class": rules.unit_classes,
        "classes": rules.unit_classes,
        "grants": [*rules.units, *rules.weapons, *kinds.GIFTS],
        "unit": rules.units,
        "calling": rules.callings,
        "governor": rules.governors,
        "agenda": rules.agendas,
        "feat": rules.vocabulary.tallies,
        "rival_units": rules.units,
    } | dict.fromkeys(("after", "excludes", "obsolete_with", "replaces", "upgrade"), same_kind)
    if isinstance(entry, society.CityState):
        targets["kind"] = rules.city_state_kinds
    for field in targets.keys() & entry.__struct_fields__:
        value = getattr(entry, field)
        for name in [value] if isinstance(value, str) else value or ():
            if name not in targets[field]:
                yield f"{field} names {name}, which does not exist"


def subject_tags(rules: Rules) -> dict[str, set[str]]:
    """The tags that each kind of subject can have."""
    named: dict[str, set[str]] = {}
    for key in rules.vocabulary.tags:
        subject, _, tag = key.partition(":")
        named.setdefault(subject, set()).add(tag)
    tile = named["tile"].union(rules.terrains, rules.features, rules.resources, rules.improvements, rules.districts)
    units = set[str]().union(*(rules.item_tags[unit] for unit in rules.units))
    return named | {
        "empire": set(),
        "tile": tile,
        "site": tile,
        "neighbour": tile | {f"FOR_{district}" for district in rules.districts},
        "city": named["city"].union(rules.districts, rules.buildings),
        "item": set[str]().union(*rules.item_tags.values()),
        "unit": units,
        "fight": named["fight"] | units | {f"VS_{name}" for name in (*rules.unit_classes, "LAND", "SEA", "AIR")},
        "resource": set(rules.resources),
        "calling": set(rules.callings),
    }


def effects_in(entry: kinds.Entry) -> Iterator[Effect]:
    """Every effect that an entry can have, on anyone."""
    for field in ("effects", "empire", "adjacency", "rivals"):
        yield from getattr(entry, field, ())
    if isinstance(entry, society.CityStateKind):
        yield from chain(*entry.tiers)
    if isinstance(entry, society.Resolution):
        for option, target in product((1, 2), range(len(entry.choices) or 1)):
            yield from entry.effects_of(option, target)


def _conditions(rules: Rules) -> Iterator[str]:
    tags = subject_tags(rules)

    def unknown_tags(place: str, condition: str | None, subject: str) -> Iterator[str]:
        for _, options in clauses(condition or ""):
            yield from (f"{place}: no {subject} has the tag {tag}" for tag in sorted(options - tags[subject]))

    def bad_effects(place: str, effects: Iterable[Effect]) -> Iterator[str]:
        for effect in effects:
            if stat := rules.vocabulary.stats.get(effect.stat):
                yield from unknown_tags(place, effect.when, stat.subject)
            else:
                yield f"{place}: there is no stat {effect.stat}"

    yield from bad_effects("numbers", rules.numbers.common)
    for entry in rules.entries.values():
        yield from bad_effects(entry.id, effects_in(entry))
        for field, subject in (("site", "tile"), ("beside", "tile"), ("apart", "tile"), ("city", "city")):
            yield from unknown_tags(entry.id, getattr(entry, field, None), subject)


def _research(rules: Rules) -> Iterator[str]:
    countable = {*rules.vocabulary.tallies, *rules.items, *rules.improvements, *rules.research}
    countable |= {f"IMPROVED_{resource}" for resource in rules.resources} | {f"KILLS_BY_{u}" for u in rules.units}
    listed: set[str] = set()
    for research in rules.research.values():
        if research.boost and research.boost[0] not in countable:
            yield f"{research.id}: its boost counts {research.boost[0]}, which cannot be counted"
        if not (research.effects or rules.unlocks[research.id]):
            yield f"{research.id}: it has no effect and unlocks nothing"
        if later := [need for need in research.after if need not in listed]:
            yield f"{research.id}: it must be listed after {later[0]}, which it follows"
        if stray := [need for need in research.after if (need in rules.techs) != (research.id in rules.techs)]:
            yield f"{research.id}: it follows {stray[0]}, of the other tree"
        listed.add(research.id)


def _items(rules: Rules) -> Iterator[str]:
    for item in rules.items.values():
        if item.replaces and not item.civ:
            yield f"{item.id}: only a civilization's own item can replace another"
    for unit in rules.units.values():
        line = [unit.id]
        while (upgrade := rules.units[line[-1]].upgrade) and upgrade not in line:
            line.append(upgrade)
        if upgrade == unit.id:
            yield f"{unit.id}: its upgrades run in a circle"


def _gifts(rules: Rules) -> Iterator[str]:
    for grants in (rules.numbers.start_units, *rules.numbers.village_gifts):
        for gift in grants:
            if gift not in rules.units and gift not in kinds.GIFTS:
                yield f"numbers: a gift names {gift}, which does not exist"
