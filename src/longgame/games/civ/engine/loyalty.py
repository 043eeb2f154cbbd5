"""Loyalty. A city that loses it all becomes a free city, and a free city joins whoever presses on it most."""

from collections import Counter

from longgame.games.civ.api.affairs import Reasons
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.tiles import FREE_CITIES
from longgame.games.civ.engine import conquest
from longgame.games.civ.engine.economy import PALACE, harvest, output
from longgame.games.civ.engine.governors import office_in
from longgame.games.civ.engine.state import City, Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES

NUMBERS = RULES.numbers.loyalty
_PRESSURE_SCALE = 8


def _pressures(world: World, city: City) -> Counter[int]:
    """Of each player's citizens, the city's own among them. City-states and those who have left press on no one."""
    pressures: Counter[int] = Counter()
    for other, distance in (*world.neighbours(city), (city, 0)):
        empire = world.empires[other.owner]
        if distance <= NUMBERS.reach and (other.owner == city.owner or (other.owner < world.majors and empire.playing)):
            weight = RULES.numbers.ages.pressure[empire.age]
            pressures[other.owner] += other.population * (NUMBERS.reach + 1 - distance) * weight
    return pressures


def _from_citizens(world: World, city: City) -> int:
    pressures = _pressures(world, city)
    own = pressures.pop(city.owner)
    foreign = pressures.total()
    lead = round(_PRESSURE_SCALE * (own - foreign) / max(1, min(own, foreign)))
    return max(-NUMBERS.most_pressure, min(NUMBERS.most_pressure, lead))


def changes(world: World, city: City) -> Reasons:
    empire, gains = world.empires[city.owner], NUMBERS.gains
    creed = "own_religion" if city.religion == empire.religion else "other_religion"
    reasons = (
        ("nearby citizens", _from_citizens(world, city)),
        ("mood", NUMBERS.moods.get(output(world, city).mood, 0)),
        ("governor", gains["governor"] * (office_in(world, city) is not None)),
        ("religion", gains[creed] if city.religion and empire.religion else 0),
        (
            "garrison and other effects",
            int(world.books[city.owner].of_city(city)("loyalty", harvest(world, city).tags)),
        ),
    )
    return tuple(reason for reason in reasons if reason[1])


def _shift(world: World, city: City, change: int) -> None:
    before, city.loyalty = city.loyalty, max(0, min(NUMBERS.full, city.loyalty + change))
    if city.loyalty != before:
        world.books[city.owner].outputs_changed()


def keep_or_lose(world: World, empire: Empire) -> None:
    """A capital may sulk, but never revolts."""
    for city in list(empire.cities.values()):
        _shift(world, city, sum([amount for _, amount in changes(world, city)]))
        if not city.loyalty and PALACE not in city.buildings:
            world.tell(empire.id, Notice("city_revolted", at=city.at, city=city.name))
            conquest.set_free(world, city)


def court_free_cities(world: World) -> None:
    for city in list(world.empires[FREE_CITIES].cities.values()):
        _shift(world, city, _from_citizens(world, city) + NUMBERS.gains["free_city"])
        pressures = _pressures(world, city)
        suitors = [player for player in sorted(pressures) if player != FREE_CITIES and player not in city.refused_by]
        if suitors and not city.loyalty:
            heir = world.empires[max(suitors, key=pressures.__getitem__)]
            conquest.hand_over(world, city, heir)
            city.taken_from, city.loyalty = FREE_CITIES, NUMBERS.full
            world.tell(heir.id, Notice("city_joined", at=city.at, city=city.name))
