"""The rules look-up. All that it says of an entry is made from the rules data, so it cannot go stale."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Meta

from longgame.core.errors import Illegal
from longgame.core.text import quote
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.rules import RULES, kinds
from longgame.games.civ.rules.conditions import describe_condition, describe_site
from longgame.games.civ.tools.base import Query
from longgame.games.civ.tools.effects import describe_boost, describe_effects, describe_grants
from longgame.games.civ.tools.manual import topics
from longgame.games.civ.tools.reading import look_up, nearest, spelling
from longgame.games.civ.tools.words import bare, joined, lines, listed, name_of, named_yields

_MOST_TOPICS = 10
_SHORTEST_WORD = 3
_SCOPES: dict[type[kinds.Entry], tuple[str, str]] = {
    kinds.Building: ("in its city", " in cities"),
    kinds.District: ("in its city", " in cities"),
    kinds.Improvement: ("on its tile", " on tiles"),
    kinds.Difficulty: ("the first seat", ""),
}
"""Whom an entry's effects reach, if not the whole empire, and the words of a stat that would then mislead."""

LISTS: dict[str, Mapping[str, kinds.Entry]] = {
    "units": RULES.units,
    "districts": RULES.districts,
    "buildings": {key: entry for key, entry in RULES.buildings.items() if not RULES.is_wonder(key)},
    "wonders": {key: entry for key, entry in RULES.buildings.items() if RULES.is_wonder(key)},
    "projects": RULES.projects,
    "improvements": RULES.improvements,
    "resources": RULES.resources,
    "terrains": RULES.terrains,
    "features": RULES.features,
    "techs": RULES.techs,
    "civics": RULES.civics,
    "governments": RULES.governments,
    "policies": RULES.policies,
    "beliefs": RULES.beliefs,
    "promotions": RULES.promotions,
    "classes": RULES.unit_classes,
    "civilizations": RULES.civilizations,
    "difficulties": RULES.difficulties,
}


class GetRules(Query):
    """Look up any id or name (UNIT_ARCHER, Petra), a list (units, wonders, techs) or a subject (combat, growth). No
    topic gives the index."""

    topic: Annotated[str, Meta(description="Several may be joined by commas.")] = ""

    def answer(self, realm: Realm) -> str:
        wanted = [topic.strip()[:80] for topic in self.topic.split(",") if topic.strip()]
        if len(wanted) > _MOST_TOPICS:
            raise Illegal(f"Ask for at most {_MOST_TOPICS} topics at once.")
        answers = {topic: _explain(topic, realm.civ) for topic in wanted}
        if wanted and not any(answers.values()):
            raise Illegal(lines(*map(_unknown, wanted), _index()))
        return lines(*(answer or _unknown(topic) for topic, answer in answers.items())) or _index()


def _index() -> str:
    return lines(listed("Subjects", topics()), listed("Lists", LISTS), "Or give any id or name.")


def _unknown(topic: str) -> str:
    stem = spelling(bare(topic) or topic)[:4]
    alike = [key for key in RULES.entries if stem and stem in bare(key)]
    return joined(f"Unknown topic {quote(topic)}.", alike and nearest(topic, alike), by=" ")


def _explain(topic: str, civ: str) -> str:
    word = topic.lower()
    if word in topics():
        return topics()[word]
    if word in LISTS:
        return listed(word.title(), (key for key, entry in LISTS[word].items() if _is_open_to(entry, civ)), " ")
    # A bare name can mean several things: RANGER is both a unit and a promotion.
    found = (look_up(topic, table) for table in LISTS.values())
    return lines(*(describe_entry(key, civ) for key in found if key)) or _subjects_that_mention(word)


def _subjects_that_mention(word: str) -> str:
    stem = word.removesuffix("s").removesuffix("ing")
    if len(stem) < _SHORTEST_WORD:
        return ""
    mention = re.compile(rf"\b{re.escape(stem)}", re.IGNORECASE)
    ranked = sorted(topics().values(), key=lambda text: -len(mention.findall(text)))
    return lines(*filter(mention.search, ranked[:2]))


def _is_open_to(entry: kinds.Entry, civ: str) -> bool:
    if isinstance(entry, kinds.Item):
        return RULES.versions[civ].get(RULES.base[entry.id]) == entry.id
    return not isinstance(entry, kinds.Unlockable) or entry.civ in (None, civ)


def unlocked_by(research: str, civ: str) -> list[str]:
    keys = (key for key in RULES.unlocks[research] if _is_open_to(RULES.entries[key], civ))
    return [f"clearing {name_of(key)}" if key in RULES.features else key for key in keys]


def describe_entry(key: str, civ: str) -> str:
    """An entry as the civilization would have it. Costs are at the game's speed."""
    entry = RULES.entries[key]
    title = key if spelling(entry.name) in spelling(key) else f"{key} ({entry.name})"
    return joined(title, *_availability(entry, civ), *_particulars(entry, civ), _own_effects(entry))


def _own_effects(entry: kinds.Entry) -> str:
    effects = describe_effects(entry.effects)
    if not effects or type(entry) not in _SCOPES:
        return effects
    scope, needless = _SCOPES[type(entry)]
    return f"{scope}: {effects.replace(needless, '')}"


def _availability(entry: kinds.Entry, civ: str) -> Iterator[object]:
    if isinstance(entry, kinds.Unlockable):
        yield entry.civ and f"only {name_of(entry.civ)}" + (f", in place of {entry.replaces}" if entry.replaces else "")
        yield entry.needs and f"needs {entry.needs}"
    if isinstance(entry, kinds.Item):
        own = RULES.versions[civ].get(entry.id, entry.id)
        yield own != entry.id and f"you build {own} instead"
        yield (
            f"cost {RULES.quick(entry.cost)}{', rising with research' * entry.grows}"
            if entry.cost
            else "cannot be built"
        )
        yield entry.upkeep and f"upkeep {entry.upkeep}"
        yield entry.district and f"in a city with {entry.district}"
        yield entry.city and f"in a city {describe_condition(entry.city, 'city')}"
    if isinstance(entry, kinds.Placed) and entry.site is not None:
        yield f"tile: {describe_site(entry)}"


def describe_government(government: kinds.Government) -> str:
    return joined(_slots(government), describe_effects(government.effects))


def _slots(government: kinds.Government) -> str:
    return listed("slots", (f"{amount} {kind.lower()}" for kind, amount in government.slots.items()))


def _particulars(entry: kinds.Entry, civ: str) -> Iterator[object]:
    match entry:
        case kinds.UnitKind():
            yield from _unit(entry)
        case kinds.District():
            yield "specialty" * entry.specialty
            yield entry.adjacency and f"adjacency: {describe_effects(entry.adjacency)}"
            yield entry.domestic and f"routes here: {named_yields(entry.domestic)} domestic"
            yield entry.foreign and f"{named_yields(entry.foreign)} international"
            home = RULES.base[entry.id]
            yield listed(
                "holds", (b.id for b in RULES.buildings.values() if b.district == home and _is_open_to(b, civ))
            )
        case kinds.Building():
            yield RULES.is_wonder(entry.id) and "wonder: one in the world"
            yield listed("after", entry.after, " or ")
            yield entry.excludes and f"not with {entry.excludes}"
            yield entry.grants and f"grants {describe_grants(entry.grants)}"
            yield entry.empire and f"whole empire: {describe_effects(entry.empire)}"
        case kinds.Project():
            yield entry.after and f"after {entry.after}"
            yield "once" * entry.once
            yield listed("gives", (f"{share}% of its cost as {name}" for name, share in entry.converts.items()))
            yield entry.grants and f"grants {describe_grants(entry.grants)}"
        case kinds.Research():
            yield f"{bare(entry.era).title()} era, cost {RULES.quick(entry.cost)}"
            yield listed("after", entry.after)
            yield entry.boost and f"boost: {describe_boost(entry)}"
            yield listed("unlocks", unlocked_by(entry.id, civ))
            yield listed("leads to", (later.id for later in RULES.research.values() if entry.id in later.after))
        case kinds.Ground():
            yield from _ground(entry)
        case kinds.Resource():
            yield f"{entry.kind.lower()}, {named_yields(entry.yields)}, improved by {entry.improvement}"
            yield entry.needs and f"revealed by {entry.needs}"
        case kinds.Improvement():
            yield entry.site and f"tile: {describe_condition(entry.site, 'tile')}"
            yield listed("on", (bare(r.id) for r in RULES.resources.values() if r.improvement == entry.id))
            yield f"pillaged for {entry.plunder}"
        case kinds.Government():
            yield _slots(entry)
        case kinds.Policy():
            yield f"{entry.slot.lower()} slot"
            yield entry.obsolete_with and f"replaced by {entry.obsolete_with}"
        case kinds.Promotion():
            yield f"for {', '.join(entry.classes)}, from promotion number {entry.level}"
        case kinds.UnitClass():
            yield f"{entry.domain.lower()} class, {f'{entry.attack} attack' if entry.attack else 'unarmed'}"
        case kinds.Civilization():
            yield f"led by {entry.leader}"
            yield listed("its own", uniques_of(entry.id))
            yield entry.ability
        case kinds.Difficulty():
            yield entry.rivals and f"rivals of the first seat: {describe_effects(entry.rivals)}"
            yield entry.rival_units and f"they start with {describe_grants(entry.rival_units)} more"
            yield not (entry.effects or entry.rivals) and "no bonuses for anyone"


def _unit(unit: kinds.UnitKind) -> Iterator[object]:
    yield joined(
        unit.unit_class,
        unit.strength and f"CS:{unit.strength}",
        unit.ranged and f"RS:{unit.ranged}",
        unit.range and f"range:{unit.range}",
        f"moves:{unit.moves} sight:{unit.sight}",
        unit.charges and f"charges:{unit.charges}",
        by=" ",
    )
    yield unit.cost_step and f"each one made adds {RULES.quick(unit.cost_step)} to the cost"
    yield unit.resource and f"uses {RULES.numbers.resource_cost} {unit.resource}"
    yield unit.upgrade and f"upgrades to {unit.upgrade}"
    yield describe_effects(RULES.class_of(unit.id).effects)


def _ground(ground: kinds.Ground) -> Iterator[object]:
    if isinstance(ground, kinds.Terrain) and ground.kind == "IMPASSABLE":
        yield "impassable"
        return
    yield f"{named_yields(ground.yields)}, move cost {ground.move:+}, defence {ground.defence:+}"
    if isinstance(ground, kinds.Feature) and ground.removal:
        yield f"removed with {ground.removal}, for {named_yields(ground.harvest)} or more"


def uniques_of(civ: str) -> list[str]:
    return [key for key, entry in RULES.entries.items() if isinstance(entry, kinds.Unlockable) and entry.civ == civ]
