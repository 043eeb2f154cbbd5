"""Pantheons, the founding of religions, and the pressure by which they spread."""

from collections import Counter

from longgame.core.errors import Illegal
from longgame.games.civ.api.affairs import Congregation, Faith, Faiths
from longgame.games.civ.api.commands import FoundReligion
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.engine.renown import renown
from longgame.games.civ.engine.state import City, Deed, Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES

NUMBERS = RULES.numbers.religion
PROPHET = "CALLING_PROPHET"


def free_beliefs(world: World, *kinds: str) -> list[str]:
    taken = [belief for empire in world.civs for belief in (empire.pantheon, *empire.beliefs)]
    return [belief.id for belief in RULES.beliefs.values() if belief.kind in kinds and belief.id not in taken]


def require_free(world: World, belief: str, kind: str) -> None:
    if belief not in (free := free_beliefs(world, kind)):
        raise Illegal(f"{belief} is not a free {kind.lower()} belief. Choose from: {', '.join(free) or 'none'}.")


def pantheon_price() -> int:
    return RULES.quick(RULES.numbers.pantheon_price)


def choose_pantheon(world: World, empire: Empire, belief: str) -> Deed:
    if empire.pantheon:
        raise Illegal(f"You already have a pantheon: {empire.pantheon}.")
    if empire.faith < pantheon_price():
        raise Illegal(f"A pantheon costs {pantheon_price()} faith, and you have {int(empire.faith)}.")
    require_free(world, belief, "PANTHEON")

    def deed() -> None:
        empire.faith -= pantheon_price()
        empire.pantheon = belief
        empire.tally("PANTHEONS")
        world.books[empire.id].sources_changed()
        world.tell(empire.id, Notice("pantheon", belief))

    return deed


# Founding


def prophets_left(world: World) -> int:
    """There is one for every two civilizations, and one more."""
    recruited = sum(RULES.great_people[person].calling == PROPHET for person in world.state.recruited)
    return world.majors // 2 + 1 - recruited


def _free_religions(world: World) -> list[str]:
    return [religion for religion in RULES.religions if all(civ.religion != religion for civ in world.civs)]


def _cradle(world: World, empire: Empire) -> City | None:
    """Where the empire can found a religion now: where it used its prophet or, if that is lost, its oldest city."""
    if empire.holy_city is None or empire.religion:
        return None
    return min(empire.cities.values(), key=lambda city: city.at != empire.holy_city, default=None)


def found_religion(world: World, empire: Empire, command: FoundReligion) -> Deed:
    holy_city, religion = _cradle(world, empire), command.religion
    if empire.religion:
        raise Illegal(f"You have founded {empire.religion} already.")
    if holy_city is None:
        raise Illegal("First recruit a great prophet, and activate it in a city with a holy site.")
    if religion not in (free := _free_religions(world)):
        raise Illegal(f"{religion} is not free. Choose from: {', '.join(free)}.")
    require_free(world, command.follower_belief, "FOLLOWER")
    require_free(world, command.founder_belief, "FOUNDER")

    def deed() -> None:
        empire.religion, empire.beliefs = religion, [command.follower_belief, command.founder_belief]
        holy_city.holy = religion
        empire.tally("RELIGIONS")
        for books in world.books.values():  # The follower belief holds in any city of the religion.
            books.sources_changed()
        world.tell(empire.id, Notice("religion_founded", religion, at=holy_city.at, city=holy_city.name))
        world.announce(Notice("religion_born", religion, other=empire.id), save=[empire.id])
        press(world, holy_city, religion, NUMBERS.founding, purge=100)
        for city in empire.cities.values():
            if city is not holy_city and any(RULES.base[name] == "DISTRICT_HOLY_SITE" for name in city.districts):
                press(world, city, religion, NUMBERS.founding // 4)

    return deed


# Pressure


def press(world: World, city: City, religion: str | None, amount: int, purge: float = 0) -> None:
    """Add to one religion's pressure, or take from it, and remove a share in percent of every other's."""
    kept = max(0, 100 - purge)
    left = {other: held if other == religion else int(held * kept / 100) for other, held in city.pressure.items()}
    if religion:
        left[religion] = left.get(religion, 0) + amount
    city.pressure = {other: held for other, held in left.items() if held > 0}
    _recount(world, city)


def _weight(city: City) -> int:
    base, each = NUMBERS.unbelief
    return sum(city.pressure.values()) + base + each * city.population


def _recount(world: World, city: City) -> None:
    weight = _weight(city)
    majority = next((religion for religion, held in city.pressure.items() if 2 * held > weight), None)
    if majority != city.religion:
        world.convert(city, majority)
        world.tell(city.owner, Notice("converted", majority or "", at=city.at, city=city.name))


def pressure_on(world: World, city: City) -> Counter[str]:
    gains: Counter[str] = Counter()
    for other, distance in (*world.neighbours(city), (city, 0)):
        if other.religion and distance <= NUMBERS.reach:
            gains[other.religion] += renown(world, other).pressure
    return gains


def spread_by_itself(world: World, empire: Empire) -> None:
    for city in empire.cities.values():
        for religion, gain in pressure_on(world, city).items():
            city.pressure[religion] = city.pressure.get(religion, 0) + gain
        if city.pressure:
            _recount(world, city)


def prevailing(world: World, empire: Empire) -> str | None:
    """The religion that more than half of the empire's cities follow."""
    flock = world.flocks()[empire.id]
    return next((religion for religion, cities in flock.items() if 2 * cities > len(empire.cities)), None)


# Views


def faiths(world: World, empire: Empire) -> Faiths:
    founders = (civ for civ in world.civs if civ.religion)
    founded = (Faith(civ.religion or "", world.as_known(empire, civ.id), tuple(civ.beliefs)) for civ in founders)
    return Faiths(
        founded=tuple(sorted(founded, key=lambda faith: faith.religion)),
        may_found=_cradle(world, empire) is not None,
        places_left=prophets_left(world),
        free_religions=tuple(_free_religions(world)),
        free_beliefs=tuple(free_beliefs(world, "FOLLOWER", "FOUNDER", "ENHANCER")),
    )


def congregations(world: World, empire: Empire) -> list[Congregation]:
    seen = (world.cities[place] for place in sorted(empire.sightings) if world.sees(empire.id, place))
    return [
        Congregation(
            name=city.name,
            owner=city.owner,
            at=city.at,
            population=city.population,
            religion=city.religion,
            followers={name: round(city.population * held / _weight(city)) for name, held in city.pressure.items()},
            pressure=dict(pressure_on(world, city)) if city.owner == empire.id else {},
            holy=city.holy is not None,
        )
        for city in (*empire.cities.values(), *seen)
    ]
