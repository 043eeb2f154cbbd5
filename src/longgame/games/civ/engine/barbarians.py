"""Barbarian camps rise where no one is looking, and send out raiders. They batter cities but never take them."""

from random import Random

from longgame.core.streams import stream
from longgame.games.civ.api.tiles import BARBARIANS, NOBODY, is_land
from longgame.games.civ.engine import combat, movement, units, works
from longgame.games.civ.engine.going import Gait, costs_of, going_of
from longgame.games.civ.engine.paths import in_zone_of_control
from longgame.games.civ.engine.state import Unit
from longgame.games.civ.engine.strength import forecast
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES

_CAMP_TRIES = 4
_CAMP_SPACING = 6
_BAND = 3
"""A camp sends out no more units while this many are near it."""
_COSTS = costs_of(Gait())


def barbarian_turn(world: World) -> None:
    """Even with no camps there may be partisans."""
    random, state = stream(world.seed, "barbarians", world.state.turn), world.state
    if world.setup.barbarians:
        _raise_camp(world, random)
    horde = world.empires[BARBARIANS].units
    for camp, due in state.camps.items():
        if due <= state.turn:
            state.camps[camp] = state.turn + RULES.numbers.camp_pace
            band = sum(world.grid.distance(unit.at, camp) <= RULES.numbers.raid_reach for unit in horde.values())
            if band < _BAND:
                _send_out(world, camp, random.choice(("MELEE", "MELEE", "RANGED")))
    for unit in list(horde.values()):
        units.refresh(world, unit)
        _raid(world, unit, random)


def _raise_camp(world: World, random: Random) -> None:
    """Fewer camps stand as the land fills up."""
    grid, camps = world.grid, world.state.camps
    for _ in range(_CAMP_TRIES):
        place = random.randrange(grid.size)
        tile = world.tiles[place]
        if not is_land(tile) or tile.owner != NOBODY or tile.landmark or world.occupant(place):
            continue
        settlers = [unit.at for empire in world.civs if not empire.cities for unit in empire.units.values()]
        crowded = any(grid.distance(place, other) < _CAMP_SPACING for other in (*camps, *world.cities, *settlers))
        if crowded or any(chart.watchers[place] for chart in world.charts):
            continue
        wild = sum(1 for tile in world.tiles if tile.owner == NOBODY and is_land(tile))
        if len(camps) < wild // RULES.numbers.land_per_camp:
            camps[place] = world.state.turn + RULES.numbers.camp_pace
            world.change_tile(place, landmark="camp")
            _send_out(world, place, "ANTI_CAVALRY")
        return


def best_of(world: World, unit_class: str) -> str:
    """Barbarians have the best of a class that more than half the world knows, or else its first."""

    def is_common(needs: str | None) -> bool:
        return 2 * sum(world.books[empire.id].knows(needs) for empire in world.civs) > len(world.civs)

    line = [kind for kind in RULES.units.values() if kind.unit_class == unit_class and not kind.civ]
    return ([kind for kind in line if is_common(kind.needs)] or line[:1])[-1].id


def _send_out(world: World, camp: int, unit_class: str) -> None:
    kind = best_of(world, unit_class)
    if (place := units.birthplace(world, BARBARIANS, kind, camp)) is not None:
        units.raise_unit(world, BARBARIANS, kind, place)


def _raid(world: World, unit: Unit, random: Random) -> None:
    if unit.at in world.state.camps:
        unit.order = "fortify"
        return
    quarry = _quarry(world, unit)
    while unit.moves > 0:
        if works.can_pillage(world, unit, unit.at):
            works.pillage(world, unit)()
            return
        if _strike(world, unit) or unit.pinned or not _step(world, unit, quarry, random):
            return


def _strike(world: World, unit: Unit) -> bool:
    foes = [foe for place in combat.targets(world, unit) if (foe := combat.foe_at(world, BARBARIANS, place))]
    fights = [(forecast(world, unit, unit.at, foe), foe) for foe in foes if foe.health]
    fights = [
        (fight, foe) for fight, foe in fights if fight.attacker_health and fight.damage_taken < 2 * fight.damage_dealt
    ]
    if fights:
        combat.fight(world, unit, max(fights, key=lambda pair: pair[0].damage_dealt - pair[0].damage_taken)[1])
    return bool(fights)


def _quarry(world: World, unit: Unit) -> int | None:
    for place in world.grid.within(unit.at, RULES.numbers.raid_reach):
        other = world.soldiers.get(place) or world.civilians.get(place)
        if other and other.owner != BARBARIANS and place not in world.cities:
            return place
        if world.tiles[place].improvement and works.can_pillage(world, unit, place):
            return place
    return None


def _step(world: World, unit: Unit, quarry: int | None, random: Random) -> bool:
    grid, row = world.grid, _COSTS[going_of(world.tiles[unit.at])]
    free = (place for place in grid.neighbours[unit.at] if not world.occupant(place) and place not in world.cities)
    costs = {place: row[going_of(world.tiles[place])] for place in free}
    places = [place for place, cost in costs.items() if cost and (cost <= unit.moves or not unit.active)]
    if quarry is not None:
        nearest = min([grid.distance(place, quarry) for place in places] + [grid.distance(unit.at, quarry)])
        places = [place for place in places if grid.distance(place, quarry) == nearest]
    if not places:
        return False
    place = random.choice(places)
    unit.moves, unit.pinned = max(0, unit.moves - costs[place]), in_zone_of_control(world, unit, place)
    movement.enter(world, unit, place)
    return True
