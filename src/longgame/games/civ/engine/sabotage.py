"""What each of a spy's missions does when it succeeds."""

from collections.abc import Callable

from longgame.games.civ.api.tiles import BARBARIANS, NOBODY, is_land
from longgame.games.civ.engine import barbarians, city_states, governors, great_people, research, units
from longgame.games.civ.engine.economy import output
from longgame.games.civ.engine.state import City, Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.society import Mission

NUMBERS = RULES.numbers.spies

Spoils = tuple[int, str] | None
"""How much of what was taken or ruined, or None if there was nothing."""


def _siphon_funds(world: World, thief: Empire, mission: Mission, city: City) -> Spoils:
    victim = world.empires[city.owner]
    gold = int(min(victim.gold, output(world, city).yields.gold * NUMBERS.siphon_turns))
    victim.gold -= gold
    thief.gold += gold
    return (gold, "gold") if gold else None


def _steal_boost(world: World, thief: Empire, mission: Mission, city: City) -> Spoils:
    wanted = (tech for tech in research.unknown_in(world, thief, RULES.techs) if tech not in thief.techs.boosted)
    tech = next((tech for tech in wanted if world.books[city.owner].knows(tech)), None)
    if tech:
        research.boost(world, thief, tech)
    return (1, f"boost for {tech}") if tech else None


def _wreck_district(world: World, thief: Empire, mission: Mission, city: City) -> Spoils:
    for name, place in city.districts.items():
        if RULES.base[name] == mission.district and not world.tiles[place].pillaged:
            world.change_tile(place, pillaged=True)
            return 1, f"{name} pillaged"
    return None


def _steal_work(world: World, thief: Empire, mission: Mission, city: City) -> Spoils:
    kind = next((kind for kind in sorted(city.works) if city.works[kind]), None)
    if kind is None:
        return None
    great_people.add_works(world, city, kind, -1)
    if home := next((own for own in thief.cities.values() if great_people.free_slots(world, own, kind)), None):
        great_people.add_works(world, home, kind, 1)
    return 1, f"great work of {kind.lower()}"


def _recruit_partisans(world: World, thief: Empire, mission: Mission, city: City) -> Spoils:
    around = ((place, world.tiles[place]) for place in world.grid.within(city.at, 2)[1:])
    free = [
        at for at, tile in around if is_land(tile) and tile.owner in (NOBODY, city.owner) and not world.occupant(at)
    ]
    for place in free[: NUMBERS.partisans]:
        units.raise_unit(world, BARBARIANS, barbarians.best_of(world, "MELEE"), place)
    return (len(free[: NUMBERS.partisans]), "partisans raised") if free else None


def _neutralize_governor(world: World, thief: Empire, mission: Mission, city: City) -> Spoils:
    if office := governors.office_in(world, city):
        governors.suspend(world, office, NUMBERS.neutralized_turns)
    return (NUMBERS.neutralized_turns, "turns without the governor") if office else None


def _fabricate_scandal(world: World, thief: Empire, mission: Mission, city: City) -> Spoils:
    rivals = (civ for civ in world.civs if civ is not thief and city.owner in civ.ties)
    victim = max(rivals, key=lambda civ: civ.ties[city.owner].envoys, default=None)
    if victim is None or not (envoys := victim.ties[city.owner].envoys):
        return None
    city_states.set_envoys(world, victim, city.owner, max(0, envoys - NUMBERS.scandal))
    return min(envoys, NUMBERS.scandal), "envoys sent home"


_OUTCOMES: dict[str, Callable[[World, Empire, Mission, City], Spoils]] = {
    "MISSION_SIPHON_FUNDS": _siphon_funds,
    "MISSION_STEAL_TECH_BOOST": _steal_boost,
    "MISSION_SABOTAGE_PRODUCTION": _wreck_district,
    "MISSION_DISRUPT_ROCKETRY": _wreck_district,
    "MISSION_GREAT_WORK_HEIST": _steal_work,
    "MISSION_RECRUIT_PARTISANS": _recruit_partisans,
    "MISSION_NEUTRALIZE_GOVERNOR": _neutralize_governor,
    "MISSION_FABRICATE_SCANDAL": _fabricate_scandal,
}


def carry_out(world: World, thief: Empire, mission: Mission, city: City) -> Spoils:
    return _OUTCOMES[mission.id](world, thief, mission, city)
