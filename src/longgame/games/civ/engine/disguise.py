"""Redraws what one player cannot know, so that tests can show that none of it reaches that player."""

from random import Random

from longgame.core.game import Data
from longgame.games.civ.api.tiles import NOBODY, is_land
from longgame.games.civ.engine.diplomacy import LONGEST_RETREAT
from longgame.games.civ.engine.units import full_moves
from longgame.games.civ.engine.world import SPY, World

_LANDS = ("TERRAIN_GRASS", "TERRAIN_DESERT", "TERRAIN_SNOW")
_LONGEST_SIGHT = 5


def disguised(world: World, player: int, random: Random, within_reach: bool = False) -> Data:
    """A snapshot with other land and units under the fog, and other plans in rivals' heads.

    What the player's units could uncover this turn stays, unless `within_reach`: only queries stay the same then,
    and the resources that it has yet to understand move too.
    What every rival may know, such as scores and yields, stays too.
    """
    world = World.restore(world.setup, world.seed, world.snapshot())
    grid, empire = world.grid, world.empires[player]
    kept = {place for place in range(grid.size) if world.sees(player, place)}
    for unit in () if within_reach else empire.units.values():
        # On its way it may enter foreign land, and be put out of it by a war.
        steps = 2 * int(full_moves(world, unit))
        abroad = any(world.tiles[place].owner not in (NOBODY, player) for place in grid.within(unit.at, steps))
        kept.update(grid.within(unit.at, steps + LONGEST_RETREAT * abroad + unit.sight + 1))
    for city in () if within_reach else empire.cities.values():
        kept.update(grid.within(city.at, 5))

    def is_wild(place: int) -> bool:
        return all(world.tiles[near].owner == NOBODY for near in grid.within(place, 1))

    fog = [place for place in range(grid.size) if place not in kept and is_land(world.tiles[place]) and is_wild(place)]
    for place in fog:
        world.change_tile(place, terrain=random.choice(_LANDS), hills=random.random() < 0.5, resource=None)

    hidden = sorted(world.books[player].hidden_resources())
    for place, tile in enumerate(world.tiles) if within_reach and hidden else ():
        if tile.owner in (NOBODY, player) and is_land(tile) and tile.resource in (None, *hidden):
            secret = random.choice(hidden) if random.random() < 0.1 else None
            if secret != tile.resource and (place in kept or world.charts[player].seen[place] is None):
                world.change_tile(place, resource=secret)

    # A unit that could see the player from its new place would meet it, and the player would know.
    near_player = set[int]().union(*(grid.within(u.at, _LONGEST_SIGHT) for u in empire.units.values()))
    near_player.update(*(grid.within(city.at, _LONGEST_SIGHT + 3) for city in empire.cities.values()))
    for other in world.empires.values():
        if other is empire:
            continue
        met = other.id in empire.relations or other not in world.civs
        for unit in other.units.values():
            layer = world.layer_of(unit.kind)
            if layer is not None and unit.at not in kept and is_land(world.tiles[unit.at]) and fog:
                place = random.choice(fog)
                if not world.occupant(place) and (met or place not in near_player):
                    unit.rest_orders()
                    world.shift(unit, place)
        other.faith, other.news = float(random.randrange(500)), []
        world.state.congress.ballots.pop(other.id, None)
        other.influence, other.passed_over = random.randrange(10), []
        for spy in [unit for unit in other.units.values() if unit.kind == SPY]:
            spy.rest_orders()
        other.techs.plan, other.civics.plan = [], []
        for city in other.cities.values():
            city.queue, city.food = [], float(random.randrange(10))
    return world.snapshot()
