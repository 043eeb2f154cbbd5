"""Recruiting great people, and what they leave behind."""

from collections import Counter

from longgame.core.errors import Illegal
from longgame.games.civ.api.affairs import Candidate
from longgame.games.civ.api.commands import Currency
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.engine import units
from longgame.games.civ.engine.economy import PALACE, slots_for
from longgame.games.civ.engine.gifts import grant
from longgame.games.civ.engine.religion import PROPHET, prophets_left
from longgame.games.civ.engine.renown import renown
from longgame.games.civ.engine.state import City, Deed, Empire, Unit
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.society import GreatPerson

NUMBERS = RULES.numbers.great_people
_LINES = {key: [each for each in RULES.great_people.values() if each.calling == key] for key in RULES.callings}


def rates(world: World, empire: Empire) -> dict[str, float]:
    """The points that it makes a turn, by calling."""
    made: Counter[str] = Counter()
    for city in empire.cities.values():
        made.update(renown(world, city).great_points)
    factor = world.books[empire.id].bonuses.factor
    return {key: round(4 * made[key] * factor("great_points_percent", frozenset([key]))) / 4 for key in made}


def earn_points(world: World, empire: Empire) -> None:
    for calling, amount in rates(world, empire).items():
        empire.great_points[calling] = empire.great_points.get(calling, 0.0) + amount


def _on_offer(world: World, empire: Empire) -> list[GreatPerson]:
    """The next of each calling. A civilization gets only one prophet."""
    recruited = Counter(RULES.great_people[person].calling for person in world.state.recruited)
    no_prophet = empire.tallies.get(PROPHET) or prophets_left(world) <= 0
    open_lines = (key for key, line in _LINES.items() if recruited[key] < len(line))
    return [_LINES[key][recruited[key]] for key in open_lines if not (key == PROPHET and no_prophet)]


def _cost(person: GreatPerson) -> int:
    return RULES.quick(NUMBERS.costs[RULES.numbers.eras.index(person.era)])


def _prices(empire: Empire, person: GreatPerson) -> dict[Currency, int]:
    missing = max(0, _cost(person) - int(empire.great_points.get(person.calling, 0)))
    currencies: tuple[Currency, ...] = ("gold", "faith")
    return {name: NUMBERS.patronage[name][0] + NUMBERS.patronage[name][1] * missing for name in currencies}


def candidates(world: World, empire: Empire) -> list[Candidate]:
    made, rivals = rates(world, empire), [world.empires[other] for other in sorted(empire.relations)]
    return [
        Candidate(
            person=person.id,
            cost=_cost(person),
            points=int(empire.great_points.get(person.calling, 0)),
            rate=made.get(person.calling, 0.0),
            prices=_prices(empire, person),
            passed=person.id in empire.passed_over,
            rivals={civ.id: int(civ.great_points.get(person.calling, 0)) for civ in rivals if civ.playing},
        )
        for person in _on_offer(world, empire)
    ]


def _require_offered(world: World, empire: Empire, name: str) -> GreatPerson:
    offered = {person.id: person for person in _on_offer(world, empire)}
    if name not in offered:
        raise Illegal(f"That person is not on offer to you. These are: {', '.join(p.name for p in offered.values())}.")
    if name in empire.passed_over:
        raise Illegal("You have passed on that person. The next comes once a rival has taken this one.")
    return offered[name]


def recruit(world: World, empire: Empire, name: str, currency: Currency | None) -> Deed:
    person = _require_offered(world, empire, name)
    points, kind = empire.great_points.get(person.calling, 0.0), RULES.callings[person.calling].unit
    price = _prices(empire, person)[currency] if currency and points < _cost(person) else 0
    if currency is None and points < _cost(person):
        raise Illegal(f"{person.name} takes {_cost(person)} points, and you have {int(points)}.")
    if currency and getattr(empire, currency) < price:
        raise Illegal(f"{person.name} costs {price} {currency}, and you have {int(getattr(empire, currency))}.")
    homes = sorted(
        empire.cities.values(), key=lambda c: (_why_unfit(world, c, person) is not None, PALACE not in c.buildings)
    )
    places = (units.birthplace(world, empire.id, kind, city.at) for city in homes)
    place = next((place for place in places if place is not None), None)
    if place is None:
        raise Illegal("None of your cities has room for a great person, in it or near it.")

    def deed() -> None:
        empire.gain(currency or "gold", -price)
        empire.great_points[person.calling] = max(0.0, points - _cost(person))
        empire.tally("GREAT_PEOPLE")
        empire.tally(person.calling)
        world.state.recruited.append(name)
        unit = units.raise_unit(world, empire.id, kind, place)
        unit.identity, unit.charges = name, person.works
        units.refresh(world, unit)
        world.tell(empire.id, Notice("recruited", name, price, place, unit.id))
        world.announce(Notice("great_person", name, other=empire.id), save=[empire.id])

    return deed


def pass_over(world: World, empire: Empire, name: str) -> Deed:
    _require_offered(world, empire, name)

    def deed() -> None:
        empire.passed_over.append(name)
        world.tell(empire.id, Notice("passed_over", name))

    return deed


# Using them


def free_slots(world: World, city: City, kind: str) -> int:
    return max(0, slots_for(world, city, kind) - city.works.get(kind, 0))


def add_works(world: World, city: City, kind: str, count: int) -> None:
    city.works[kind] = city.works.get(kind, 0) + count
    world.books[city.owner].city_changed(city, built=True)


def _why_unfit(world: World, city: City, person: GreatPerson) -> str | None:
    calling = RULES.callings[person.calling]
    if calling.work:
        return None if free_slots(world, city, calling.work) else f"a free slot for {calling.work.lower()}"
    standing = ("DISTRICT_CITY_CENTER", *map(RULES.base.__getitem__, city.districts))
    works = calling.district in standing and calling.district not in world.books[city.owner].ruins(city)
    return None if works else f"a working {calling.district}"


def _person_of(unit: Unit) -> GreatPerson:
    if unit.identity not in RULES.great_people:
        raise Illegal(f"{unit.kind} is not a great person.")
    return RULES.great_people[unit.identity]


def venues(world: World, unit: Unit) -> list[City]:
    person = _person_of(unit)
    fit = (city for city in world.empires[unit.owner].cities.values() if not _why_unfit(world, city, person))
    return sorted(fit, key=lambda city: world.grid.distance(city.at, unit.at))


def why_not_activate(world: World, unit: Unit, place: int) -> str | None:
    if unit.identity not in RULES.great_people:
        return f"{unit.kind} is not a great person."
    person, city = _person_of(unit), world.claims.get(place)
    lack = _why_unfit(world, city, person) if city and city.owner == unit.owner else "that tile in its borders"
    if lack is None:
        return None
    listed = ", ".join(f"{each.name} {world.grid.label(each.at)}" for each in venues(world, unit)[:4]) or "none yet"
    return f"{person.name} needs a city of yours with {lack}. Cities that will do: {listed}."


def activate(world: World, unit: Unit) -> None:
    """A maker of works fills what slots there are, and lives on until all its works are made."""
    empire, person, city = world.empires[unit.owner], _person_of(unit), world.claims[unit.at]
    kind, made = RULES.callings[person.calling].work, 0
    if kind:
        made = min(unit.charges, free_slots(world, city, kind))
        unit.charges, unit.moves = unit.charges - made, 0
        add_works(world, city, kind, made)
        for _ in range(made):
            empire.tally("GREAT_WORKS")
    world.tell(empire.id, Notice("activated", person.id, made, unit.at, unit.id, city.name))
    if not unit.charges:
        world.remove(unit)
    if person.calling == PROPHET:
        empire.holy_city = city.at
        world.tell(empire.id, Notice("prophet_used", at=city.at, city=city.name))
    if person.effects:
        empire.legacies.append(person.id)
        world.books[empire.id].sources_changed()
    grant(world, empire, person.grants, city.at)
