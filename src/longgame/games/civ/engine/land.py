"""What tiles yield, and what districts gain from their neighbours."""

from functools import lru_cache

from longgame.games.civ.api.tiles import CITY_CENTER, Tile, grounds_of, tags_of
from longgame.games.civ.engine.state import City
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import Bonuses, Effect, Tags
from longgame.games.civ.rules.kinds import Yields


def yields_from(bonuses: Bonuses, prefix: str, tags: Tags) -> Yields:
    """The six stats of a family, such as `tile_food` to `tile_faith`."""
    return Yields(*[bonuses(prefix + name, tags) for name in Yields._fields])


class Land(dict[Tile, Yields]):
    """The yields of tiles under one set of tile effects, worked out as they are asked for."""

    def __init__(self, effects: tuple[Effect, ...]) -> None:
        self._bonuses = Bonuses(effects)

    def __missing__(self, tile: Tile) -> Yields:
        total = Yields()
        if tile.district in (None, CITY_CENTER) and not tile.wonder:
            tags = tags_of(tile)
            total = yields_from(self._bonuses, "tile_", tags)
            for ground in grounds_of(tile):
                total = total.plus(Yields(**ground.yields))
            if tile.resource:
                total = total.plus(Yields(**RULES.resources[tile.resource].yields))
            if tile.improvement and not tile.pillaged:
                total = total.plus(yields_from(RULES.own_bonuses[tile.improvement], "tile_", tags))
            floor = Yields(**RULES.numbers.centre_floor) if tile.district else Yields()
            total = Yields(*map(max, total, floor))
        self[tile] = total
        return total


_land_under = lru_cache(maxsize=512)(Land)


def land_of(bonuses: Bonuses) -> Land:
    """Few changes to an empire touch its tiles, so the yields already worked out mostly carry over."""
    return _land_under(bonuses.starting("tile_"))


def improvement_stat(tile: Tile, stat: str) -> float:
    return RULES.own_bonuses[tile.improvement](stat, tags_of(tile)) if tile.improvement and not tile.pillaged else 0


def adjacency(world: World, city: City, district: str, place: int) -> Yields:
    """What a district yields, or would yield, at a place in the city."""
    tiles, bonuses = world.charts[city.owner].tiles, world.books[city.owner].of_city(city)
    site = tiles[place]
    assert site is not None
    around = tuple(tile for near in world.grid.neighbours[place] if (tile := tiles[near]))
    return _adjacency(district, site, around, (*bonuses.starting("adjacen"), *bonuses.starting("district_")))


@lru_cache(maxsize=1 << 14)
def _adjacency(district: str, site: Tile, around: tuple[Tile, ...], effects: tuple[Effect, ...]) -> Yields:
    bonuses, names = _district_bonuses(district, effects), (district, RULES.base[district])
    site_tags, marks = tags_of(site).union(names), [f"FOR_{name}" for name in names]
    total = yields_from(bonuses, "district_", site_tags)
    for tile in around:
        total = total.plus(yields_from(bonuses, "adjacent_", tags_of(tile).union(marks)))
    factor = bonuses.factor("adjacency_percent", site_tags)
    return Yields(*[max(0, int(amount)) * factor for amount in total])


@lru_cache(maxsize=512)
def _district_bonuses(district: str, effects: tuple[Effect, ...]) -> Bonuses:
    return Bonuses(effects, RULES.own_bonuses[district])
