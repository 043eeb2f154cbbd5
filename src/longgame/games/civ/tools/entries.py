"""Puts each entry of the rules data into words. It is all made from the data, so it cannot go stale."""

from collections.abc import Iterator

from longgame.games.civ.rules import kinds, society
from longgame.games.civ.rules.conditions import describe_condition, describe_site
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.effects import (
    describe_agenda,
    describe_boost,
    describe_effects,
    describe_feat,
    describe_grants,
    describe_option,
    describe_person,
    describe_tiers,
)
from longgame.games.civ.tools.reading import spelling
from longgame.games.civ.tools.words import bare, joined, listed, name_of, named_yields

_SCOPES: dict[type[kinds.Entry], tuple[str, str]] = {
    kinds.Building: ("in its city", " in cities"),
    kinds.District: ("in its city", " in cities"),
    kinds.Improvement: ("on its tile", " on tiles"),
    kinds.Difficulty: ("the first seat", ""),
    society.Governor: ("in its city", " in cities"),
    society.GovernorPromotion: ("in its city", " in cities"),
    society.Dedication: ("in a golden age", ""),
    society.CityState: ("its suzerain", ""),
}
"""Whom an entry's effects reach, if not the whole empire, and the words of a stat that would then mislead."""


def is_open_to(entry: kinds.Entry, civ: str) -> bool:
    if isinstance(entry, kinds.Item):
        return RULES.versions[civ].get(RULES.base[entry.id]) == entry.id
    return not isinstance(entry, kinds.Unlockable) or entry.civ in (None, civ)


def unlocked_by(research: str, civ: str) -> list[str]:
    keys = (key for key in RULES.unlocks[research] if is_open_to(RULES.entries[key], civ))
    return [f"clearing {name_of(key)}" if key in RULES.features else key for key in keys]


def describe_entry(key: str, civ: str) -> str:
    """An entry as the civilization would have it. Costs are at the game's speed."""
    entry = RULES.entries[key]
    title = key if spelling(entry.name) in spelling(key) else f"{key} ({entry.name})"
    if isinstance(entry, society.GreatPerson):
        return joined(title, f"{name_of(entry.calling)} of the {bare(entry.era).title()} era", describe_person(entry))
    return joined(title, *_availability(entry, civ), *_particulars(entry, civ), *_society(entry), _own_effects(entry))


def _own_effects(entry: kinds.Entry) -> str:
    effects = describe_effects(entry.effects)
    if not effects or type(entry) not in _SCOPES or (RULES.real and isinstance(entry, kinds.Unlockable)):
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
            yield listed("holds", (b.id for b in RULES.buildings.values() if b.district == home and is_open_to(b, civ)))
        case kinds.Building():
            yield RULES.is_wonder(entry.id) and "wonder: one in the world"
            yield listed("after", entry.after, " or ")
            yield entry.excludes and f"not with {entry.excludes}"
            yield entry.grants and f"grants {describe_grants(entry.grants)}"
            yield entry.empire and f"whole empire: {describe_effects(entry.empire)}"
        case kinds.Project():
            yield entry.after and f"after {entry.after}"
            yield "once" * entry.once
            yield entry.resource and f"uses {RULES.quick(RULES.numbers.resource_cost)} {entry.resource}"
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
            yield listed("its own", (unique.id for unique in uniques_of(entry.id)))
            yield f"agenda {entry.agenda}"
            yield entry.ability
        case kinds.Belief():
            yield f"{entry.kind.lower()} belief"
        case kinds.Difficulty():
            yield entry.rivals and f"rivals of the first seat: {describe_effects(entry.rivals)}"
            yield entry.rival_units and f"they start with {describe_grants(entry.rival_units)} more"
            yield not (entry.effects or entry.rivals) and "no bonuses for anyone"


def _society(entry: kinds.Entry) -> Iterator[object]:
    match entry:
        case society.Religion():
            yield "a name for a religion, with no effect of its own"
        case society.Calling():
            yield f"{entry.unit}, used in a city with {entry.district or f'a free slot for {entry.work}'.lower()}"
        case society.GovernorPromotion():
            yield joined(f"for {entry.governor}", entry.after, by=", after ")
        case society.Dedication():
            yield f"outside a golden age: {describe_feat(entry)}"
        case society.Agenda() if not RULES.real:
            yield describe_agenda(entry)
        case society.CityState():
            yield entry.kind
        case society.CityStateKind():
            yield f"envoys give: {describe_tiers(entry)}"
        case society.Resolution():
            yield f"from the {bare(entry.era).title()} era"
            yield from (f"option {option}: {describe_option(entry, option)}" for option in (1, 2))
            yield listed("targets", entry.choices)
        case society.Mission():
            place = {"own": "a city of yours", "rival": "a rival's city", "city_state": "a city-state"}[entry.owner]
            yield joined(f"in {place}", entry.district, by=" with ")
            yield joined(entry.turns and f"{entry.turns} turns", entry.odds and f"{entry.odds}% chance", by=", ")
            yield entry.outcome
        case society.Weapon():
            yield f"blast radius {entry.radius}, fallout for {entry.fallout} turns, upkeep {entry.upkeep}"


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
    yield unit.faith_only and f"never built, but bought for {RULES.numbers.price['faith']} faith a point of its cost"
    yield unit.cost_step and f"each one made adds {RULES.quick(unit.cost_step)} to the cost"
    yield unit.resource and f"uses {RULES.quick(RULES.numbers.resource_cost)} {unit.resource}"
    yield unit.upgrade and f"upgrades to {unit.upgrade}"
    yield describe_effects(RULES.class_of(unit.id).effects)


def _ground(ground: kinds.Ground) -> Iterator[object]:
    if isinstance(ground, kinds.Terrain) and ground.kind == "IMPASSABLE":
        yield "impassable"
        return
    yield f"{named_yields(ground.yields)}, move cost {ground.move:+}, defence {ground.defence:+}"
    if isinstance(ground, kinds.Feature) and ground.removal:
        yield f"removed with {ground.removal}, for {named_yields(ground.harvest)} or more"


def uniques_of(civ: str) -> list[kinds.Unlockable]:
    return RULES.uniques.get(civ, [])
