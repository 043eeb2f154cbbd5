"""One-off gifts, from wonders, projects, great people and tribal villages."""

from longgame.games.civ.api.notices import Notice
from longgame.games.civ.engine import research
from longgame.games.civ.engine.state import Empire
from longgame.games.civ.engine.units import birthplace, raise_unit
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.kinds import LUMPS, Grants


def grant(world: World, empire: Empire, grants: Grants, near: int) -> None:
    """Citizens, production and units go to the nearest city. Research goes to the cheapest subjects open to it."""
    city = min(empire.cities.values(), key=lambda city: world.grid.distance(city.at, near), default=None)
    for gift, amount in grants.items():
        if gift in LUMPS:
            empire.gain(gift.lower(), amount)
        elif gift in RULES.weapons:
            empire.arsenal[gift] = empire.arsenal.get(gift, 0) + amount
        elif gift == "PRODUCTION":
            if city:
                city.spare_production += amount
        elif gift == "MAP":
            world.reveal_map(empire)
        elif gift == "POPULATION":
            if city:
                city.population += amount
                world.books[empire.id].city_changed(city)
        else:
            for _ in range(amount):
                _grant_one(world, empire, gift, city.at if city else near)


def _grant_one(world: World, empire: Empire, gift: str, near: int) -> None:
    table = RULES.techs if gift.startswith("TECH") else RULES.civics
    if gift in RULES.units:
        kind = RULES.versions[empire.civ][gift]
        if (place := birthplace(world, empire.id, kind, near)) is not None:
            raise_unit(world, empire.id, kind, place)
    elif gift.endswith("_BOOSTS"):
        unknown = research.unknown_in(world, empire, table)
        if subjects := [s for s in unknown if table[s].boost and s not in research.tree_of(empire, s).boosted]:
            research.boost(world, empire, min(subjects, key=research.cost_of))
    elif subjects := research.open_subjects(world, empire, table):
        research.learn(world, empire, min(subjects, key=research.cost_of))


def village_gift(world: World, empire: Empire, place: int) -> None:
    gifts = RULES.numbers.village_gifts
    grants = gifts[empire.tallies.get("VILLAGES", 0) % len(gifts)]
    empire.tally("VILLAGES")
    for gift, amount in grants.items():
        world.tell(empire.id, Notice("village", gift, amount, place))
    grant(world, empire, grants, place)
