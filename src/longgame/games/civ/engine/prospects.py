"""How far along each race a civilization is."""

from collections.abc import Callable

from longgame.games.civ.api.affairs import Prospects
from longgame.games.civ.api.views import Victory
from longgame.games.civ.engine import congress, religion, tourism
from longgame.games.civ.engine.state import Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES


def _science(world: World, empire: Empire) -> float:
    """The voyage counts as one more project."""
    done = sum([project in RULES.space_race for project in empire.projects])
    return (done + empire.light_years / RULES.numbers.light_years) / (len(RULES.space_race) + 1)


def _culture(world: World, empire: Empire) -> float:
    return tourism.visiting(world, empire) / tourism.needed(world, empire)


def _conversions(world: World, empire: Empire) -> list[tuple[int, int]]:
    """For each civilization in play: the cities won there, up to the number that makes a majority, and that number."""
    flocks, majorities = world.flocks(), {civ.id: len(civ.cities) // 2 + 1 for civ in world.civs if civ.playing}
    return [(min(flocks[player][empire.religion or ""], needed), needed) for player, needed in majorities.items()]


def _religious(world: World, empire: Empire) -> float:
    if not empire.religion:
        return 0
    won, needed = map(sum, zip(*_conversions(world, empire), strict=True))
    return won / needed


def _diplomatic(world: World, empire: Empire) -> float:
    return congress.points_of(world, empire) / RULES.numbers.congress.points


def _domination(world: World, empire: Empire) -> float:
    """Its share of the original capitals, counting those yet to be founded. One capital is no progress."""
    held = sum([city.original_capital for city in empire.cities.values()])
    if held < 2:
        return 0
    standing = sum(city.original_capital for city in world.cities.values())
    unfounded = sum(civ.playing and not civ.cities for civ in world.civs)
    return held / (standing + unfounded)


_RACES: dict[Victory, Callable[[World, Empire], float]] = {
    "science": _science,
    "culture": _culture,
    "religious": _religious,
    "diplomatic": _diplomatic,
    "domination": _domination,
}


def progress(world: World, empire: Empire, race: Victory) -> float:
    """1 or more is the win."""
    return _RACES[race](world, empire) if empire.playing else 0


def prospects(world: World, empire: Empire) -> Prospects:
    conversions = _conversions(world, empire)
    return Prospects(
        player=empire.id,
        civ=empire.civ,
        progress={race: min(1.0, int(1000 * progress(world, empire, race)) / 1000) for race in _RACES},
        tourism=tourism.tourism_of(world, empire),
        domestic_tourists=tourism.domestic(empire),
        visiting_tourists=tourism.visiting(world, empire),
        tourists_needed=tourism.needed(world, empire),
        tourists_per_turn=tourism.visitors_a_turn(world, empire),
        great_works=sum([sum(city.works.values()) for city in empire.cities.values() if city.works]),
        religion=empire.religion,
        religion_cities=sum([flock[empire.religion] for flock in world.flocks().values()]) if empire.religion else 0,
        converted_civs=sum([won == needed for won, needed in conversions]),
        civs_playing=len(conversions),
        follows=religion.prevailing(world, empire),
        diplomatic_points=congress.points_of(world, empire),
        favor=empire.favor,
        favor_per_turn=congress.favor_rate(world, empire),
        suzerainties=congress.suzerainties(world, empire),
        alliances=congress.alliances(empire),
        age=empire.age,
        era_score=empire.era_score,
        nuclear_devices=sum(empire.arsenal.values()),
    )
