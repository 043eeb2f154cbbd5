"""What a city gives beside its yields: tourism, points towards great people, and religious pressure."""

from longgame.games.civ.engine.books import Renown
from longgame.games.civ.engine.economy import city_tags, from_works
from longgame.games.civ.engine.state import City
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES

_POINT_STATS = {calling.id: calling.stat for calling in RULES.callings.values()}


def renown(world: World, city: City) -> Renown:
    kept = world.books[city.owner].renowns
    if city.at not in kept:
        kept[city.at] = _work_out(world, city)
    return kept[city.at]


def _work_out(world: World, city: City) -> Renown:
    books, tags = world.books[city.owner], city_tags(world, city)
    bonuses, ruins = books.of_city(city), books.ruins(city)
    wonders = len(RULES.wonders.intersection(city.buildings))
    tourism = bonuses("tourism", tags) + from_works(world, city, "work_tourism") + wonders * bonuses("wonder_tourism")
    points = {calling: amount for calling, stat in _POINT_STATS.items() if (amount := bonuses(stat, tags))}
    sources = [
        "CITY",
        *(tag for tag in tags if tag not in ruins and (tag != "HOLY_CITY" or city.holy == city.religion)),
    ]
    pressure = max(RULES.numbers.religion.pressure.get(source, 0) for source in sources)
    return Renown(
        0 if world.tiles[city.at].fallout else round(tourism * bonuses.factor("tourism_percent", tags)),
        points,
        round(pressure * bonuses.factor("pressure_percent", tags)),
    )
