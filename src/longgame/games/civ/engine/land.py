"""What tiles yield, and what districts gain from their neighbours."""

from functools import cache, lru_cache

from longgame.games.civ.api.tiles import CITY_CENTER, Tile, grounds_of, tags_of
from longgame.games.civ.engine.state import City
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import Bonuses, Tags, shared_bonuses
from longgame.games.civ.rules.kinds import Yields


def yields_from(bonuses: Bonuses, prefix: str, tags: Tags) -> Yields:
    """The six stats of a family, such as `tile_food` to `tile_faith`."""
    return tuple.__new__(Yields, [bonuses.total(stat, tags) for stat in _family(prefix)])


@cache
def _family(prefix: str) -> list[str]:
    return [prefix + name for name in Yields._fields]


class Land(dict[Tile, Yields]):
    """The yields of tiles under one set of tile effects, worked out as they are asked for."""

    def __init__(self, bonuses: Bonuses) -> None:
        self._bonuses = bonuses

    def __missing__(self, tile: Tile) -> Yields:
        total = Yields()
        if tile.district in (None, CITY_CENTER) and not (tile.wonder or tile.fallout):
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
    return _land_under(bonuses.part("tile_"))


def improvement_stat(tile: Tile, stat: str) -> float:
    return RULES.own_bonuses[tile.improvement](stat, tags_of(tile)) if tile.improvement and not tile.pillaged else 0


def adjacency(world: World, city: City, district: str, place: int) -> Yields:
    """What a district yields, or would yield, at a place in the city."""
    tiles, bonuses = world.known_tiles(city.owner), world.books[city.owner].of_city(city)
    site = tiles[place]
    assert site is not None
    around = tuple(filter(None, map(tiles.__getitem__, world.grid.neighbours[place])))
    return _adjacency(district, site, around, bonuses.part("adjacen", "district_"))


@lru_cache(maxsize=1 << 14)
def _adjacency(district: str, site: Tile, around: tuple[Tile, ...], under: Bonuses) -> Yields:
    bonuses = shared_bonuses(RULES.districts[district].adjacency, under)
    site_tags = tags_of(site).union((district, RULES.base[district]))
    gains = [yields_from(bonuses, "district_", site_tags), *(_gain_from(tile, district, bonuses) for tile in around)]
    factor = bonuses.factor("adjacency_percent", site_tags)
    return Yields._make([max(0, int(sum(amounts))) * factor for amounts in zip(*gains, strict=True)])


@lru_cache(maxsize=1 << 14)
def _gain_from(neighbour: Tile, district: str, bonuses: Bonuses) -> Yields:
    marks = f"FOR_{district}", f"FOR_{RULES.base[district]}"
    return yields_from(bonuses, "adjacent_", tags_of(neighbour).union(marks))
