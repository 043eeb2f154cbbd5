"""Counts what an empire has and has done, and gives the boosts that this earns."""

from collections import Counter

from longgame.games.civ.engine import research
from longgame.games.civ.engine.economy import harvest, specialties
from longgame.games.civ.engine.state import Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES


def census(world: World, empire: Empire) -> Counter[str]:
    """Everything that a boost can count: see `[tallies]` in the rules data."""
    counted = [*empire.techs.known, *empire.civics.known]
    for unit in empire.units.values():
        tags = RULES.item_tags[unit.kind]
        counted.append(RULES.base[unit.kind])
        if "MILITARY" in tags and "AIR" not in tags:
            counted.append("LAND_UNITS" if "LAND" in tags else "SHIPS")
        if unit.link:
            counted.append("TRADE_ROUTES")
    cities = list(empire.cities.values())
    for city in cities:
        gathered = harvest(world, city)
        counted += [RULES.base[name] for name in (*city.districts, *city.buildings)]
        counted += ["WONDERS"] * len(RULES.wonders.intersection(city.buildings))
        improvements = [name for place in city.tiles if (name := world.tiles[place].improvement)]
        counted += improvements + ["TILES_IMPROVED"] * len(improvements)
        counted += [f"IMPROVED_{name}" for name in gathered.deposits] + ["RESOURCES_IMPROVED"] * len(gathered.deposits)
        counted += ["COASTAL_CITIES"] * ("COASTAL" in gathered.tags) + ["SPECIALTY_DISTRICTS"] * specialties(city)

    counts = Counter(counted)
    counts.update({feat: count for feat, count in empire.tallies.items() if feat not in RULES.items})
    counts.update(
        CITIES=len(cities),
        POPULATION=sum(city.population for city in cities),
        LARGEST_CITY=max((city.population for city in cities), default=0),
        TILES_SEEN=world.charts[empire.id].explored,
        POLICY_SLOTS=len(empire.policies),
        PANTHEON=empire.pantheon is not None,
        CIVS_MET=len(empire.relations),
    )
    return counts


def award_boosts(world: World, empire: Empire) -> None:
    known = world.books[empire.id].known
    if known.issuperset(RULES.research):
        return
    counts = census(world, empire)
    for subject in RULES.research.values():
        earned = subject.boost and subject.id not in known and counts.get(subject.boost[0], 0) >= subject.boost[1]
        if earned and subject.id not in research.tree_of(empire, subject.id).boosted:
            research.boost(world, empire, subject.id)
