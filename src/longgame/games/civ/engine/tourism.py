"""Tourism, the tourists that it draws from abroad, and those whom culture keeps at home."""

from typing import get_args

from longgame.games.civ.api.affairs import Gallery
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.engine import units
from longgame.games.civ.engine.diplomacy import denounces_until
from longgame.games.civ.engine.economy import slots_for
from longgame.games.civ.engine.renown import renown
from longgame.games.civ.engine.state import Empire, Unit
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.society import WorkKind

NUMBERS = RULES.numbers.tourism


def tourism_of(world: World, empire: Empire) -> int:
    return sum([renown(world, city).tourism for city in empire.cities.values()])


def _per_tourist(world: World) -> int:
    return NUMBERS.tourism_per_tourist * (world.majors - 1)


def _welcome(world: World, empire: Empire, host: Empire) -> float:
    """The share of the empire's tourism that reaches a rival."""
    theirs, terms = host.relations[empire.id], NUMBERS.welcome
    percent = 100 + world.books[host.id].bonuses("visitor_percent")
    percent += terms["war"] * (theirs.war_since is not None) + terms["denounced"] * bool(denounces_until(world, theirs))
    percent += terms["open_borders"] * (theirs.borders_open_until >= world.state.turn)
    if any(unit.link and unit.link.owner == host.id for unit in empire.units.values()):
        percent += terms["trade_route"]
    return max(0, percent) / 100


def draw_tourists(world: World, empire: Empire) -> None:
    rate, drawn = tourism_of(world, empire), 0
    for other, relation in empire.relations.items() if rate else ():
        if world.empires[other].playing:
            reaching = round(rate * _welcome(world, empire, world.empires[other]))
            relation.tourism += reaching
            drawn += reaching
    empire.tourism_drawn = drawn


def visiting(world: World, empire: Empire) -> int:
    return sum([relation.tourism for relation in empire.relations.values()]) // _per_tourist(world)


def visitors_a_turn(world: World, empire: Empire) -> float:
    """At last turn's rate."""
    return round(empire.tourism_drawn / _per_tourist(world), 2)


def domestic(empire: Empire) -> int:
    return NUMBERS.homebodies + int(empire.heritage) // NUMBERS.culture_per_tourist


def needed(world: World, empire: Empire) -> int:
    """More than any rival still playing has at home."""
    return 1 + max([domestic(civ) for civ in world.civs if civ.playing and civ is not empire], default=0)


def scare_away(empire: Empire, share: float) -> None:
    for relation in empire.relations.values():
        relation.tourism -= round(relation.tourism * share)


def galleries(world: World, empire: Empire) -> list[Gallery]:
    kinds = get_args(WorkKind)
    return [
        Gallery(
            city.id,
            {kind: city.works[kind] for kind in kinds if city.works.get(kind)},
            {kind: slots for kind in kinds if (slots := slots_for(world, city, kind))},
            renown(world, city).tourism,
        )
        for city in empire.cities.values()
    ]


# Concerts


def why_not_perform(world: World, unit: Unit, place: int) -> str | None:
    empire = world.empires[unit.owner]
    city = world.known_city(empire, place)
    if not units.stat(world, unit, "concert"):
        return f"{unit.kind} is not a rock band."
    if city is None or city.owner not in empire.relations or not world.empires[city.owner].playing:
        return "A band plays in a rival civilization's city. Stand beside one, or give one as the target."
    return "No band can play in an enemy's city." if world.at_war(unit.owner, city.owner) else None


def perform(world: World, unit: Unit, place: int) -> None:
    empire, city = world.empires[unit.owner], world.cities[place]
    venue = 1 + sum(NUMBERS.venues.get(RULES.base[name], 0) for name in city.districts) / 100
    tourists = round(units.stat(world, unit, "concert") * venue * _welcome(world, empire, world.empires[city.owner]))
    empire.relations[city.owner].tourism += tourists * _per_tourist(world)
    unit.moves, unit.active, unit.charges = 0, True, unit.charges - 1
    world.tell(empire.id, Notice("concert", amount=tourists, at=place, unit=unit.id, city=city.name))
    world.tell(city.owner, Notice("concert_heard", amount=tourists, at=place, city=city.name, other=empire.id))
    if not unit.charges:
        world.remove(unit)
