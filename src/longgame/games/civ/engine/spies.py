"""Spies. They live unseen in cities, and their missions are the one thing in the game that is left to chance."""

from longgame.core.errors import Illegal
from longgame.core.streams import stream
from longgame.games.civ.api.affairs import Espionage, Spy
from longgame.games.civ.api.notices import Kind, Notice
from longgame.games.civ.api.views import Sighting
from longgame.games.civ.engine import diplomacy, units
from longgame.games.civ.engine.economy import harvest
from longgame.games.civ.engine.sabotage import carry_out
from longgame.games.civ.engine.state import City, Deed, Empire, Unit
from longgame.games.civ.engine.world import SPY, World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.society import Mission

NUMBERS = RULES.numbers.spies
_COUNTERSPY, _GAIN_SOURCES = "MISSION_COUNTERSPY", "MISSION_GAIN_SOURCES"


def _rank(spy: Unit) -> int:
    return min(spy.experience, NUMBERS.rank[1])


def _odds(world: World, spy: Unit, mission: Mission, place: int, defence: float = 0) -> int:
    if mission.odds is None:
        return 100
    skill = NUMBERS.rank[0] * _rank(spy) + NUMBERS.sources * (spy.has_sources and spy.at == place)
    least, most = NUMBERS.limits
    return int(max(least, min(most, mission.odds + skill + world.books[spy.owner].bonuses("spy_odds") - defence)))


def _suits(world: World, spy: Unit, mission: Mission, city: Sighting) -> bool:
    empire = world.empires[spy.owner]
    hosts = {"own": [empire.id], "rival": empire.relations, "city_state": empire.ties}[mission.owner]
    return city.owner in hosts and mission.district in (None, *map(RULES.base.__getitem__, city.districts))


def _require_city(world: World, spy: Unit, place: int) -> Sighting:
    if spy.kind != SPY:
        raise Illegal(f"{spy.kind} is not a spy.")
    if city := world.known_city(world.empires[spy.owner], place):
        return city
    raise Illegal(f"A spy goes to the centre of a city that you know, and you know none on {world.grid.label(place)}.")


def missions(world: World, spy: Unit, place: int) -> dict[str, int]:
    city = _require_city(world, spy, place)
    return {
        key: _odds(world, spy, each, place) for key, each in RULES.missions.items() if _suits(world, spy, each, city)
    }


def _where_possible(world: World, spy: Unit, mission: Mission, owner: int) -> str:
    theirs = (city for city in world.empires[spy.owner].sightings.values() if city.owner == owner)
    fit = [f"{city.name} {world.grid.label(city.at)}" for city in theirs if _suits(world, spy, mission, city)]
    need = f" That mission needs {mission.district}." * bool(mission.district)
    return need + f" Of the same owner's cities, these will do: {', '.join(fit)}." * bool(fit)


def send(world: World, spy: Unit, place: int, mission: str | None) -> Deed:
    city, possible = _require_city(world, spy, place), missions(world, spy, place)
    if mission is None and place == spy.at:
        raise Illegal(f"The spy is in {city.name} already.")
    if mission is not None and mission not in possible:
        listed = ", ".join(name.removeprefix("MISSION_") for name in possible) or "nothing"
        wanted = RULES.missions.get(mission)
        elsewhere = _where_possible(world, spy, wanted, city.owner) if wanted else ""
        raise Illegal(f"In {city.name}, as you last saw it, a spy can do: {listed}.{elsewhere}")

    def deed() -> None:
        spy.rest_orders()
        spy.order, spy.work = "spy", mission
        if place == spy.at:
            _begin(world, spy, city.name)
        else:
            spy.destination, spy.turns_left = place, NUMBERS.travel
            world.tell(spy.owner, Notice("spy_sent", mission or "", spy.turns_left, place, spy.id, city.name))

    return deed


def _tell(world: World, spy: Unit, kind: Kind, city: str, amount: int = 0, detail: str = "") -> None:
    world.tell(spy.owner, Notice(kind, spy.work or "", amount, spy.at, spy.id, city, detail=detail))


def _begin(world: World, spy: Unit, city: str) -> None:
    spy.turns_left = RULES.missions[spy.work or ""].turns
    _tell(world, spy, "spy_began", city, spy.turns_left)


def work(world: World, spy: Unit) -> None:
    """At the start of its owner's turn."""
    if not spy.turns_left:
        return
    spy.turns_left -= 1
    if spy.turns_left:
        return
    arriving = spy.destination is not None
    if spy.destination is not None:
        world.shift(spy, spy.destination)
        spy.destination, spy.has_sources = None, False
    city = world.cities.get(spy.at)
    if not spy.work:
        _tell(world, spy, "spy_arrived", city.name if city else "")
    elif not (city and _suits(world, spy, RULES.missions[spy.work], world.sighting(city))):
        _tell(world, spy, "spy_empty_handed", city.name if city else "")
    elif arriving:
        _begin(world, spy, city.name)
        return
    else:
        _attempt(world, spy, RULES.missions[spy.work], city)
    spy.rest_orders()


def _defence(world: World, city: City) -> float:
    guards = world.empires[city.owner].units.values()
    guarded = any(unit.at == city.at and unit.work == _COUNTERSPY and unit.destination is None for unit in guards)
    return NUMBERS.counterspy * guarded + world.books[city.owner].of_city(city)(
        "spy_defence", harvest(world, city).tags
    )


def _attempt(world: World, spy: Unit, mission: Mission, city: City) -> None:
    empire, random = world.empires[spy.owner], stream(world.seed, "spy", world.state.turn, spy.owner, spy.id)
    succeeds = random.randrange(100) < _odds(world, spy, mission, city.at, _defence(world, city))
    spy.has_sources = mission.id == _GAIN_SOURCES
    if spy.has_sources:
        _tell(world, spy, "spy_succeeded", city.name)
    elif not succeeds and random.randrange(100) < NUMBERS.caught_percent:
        _tell(world, spy, "spy_caught", city.name)
        world.tell(city.owner, Notice("spy_exposed", mission.id, at=city.at, city=city.name, other=empire.id))
        diplomacy.aggrieve(world, city.owner, empire.id, "spying")
        units.discharge(world, spy)
    elif not succeeds:
        _tell(world, spy, "spy_failed", city.name)
    elif spoils := carry_out(world, empire, mission, city):
        spy.experience += 1
        empire.tally("SPY_MISSIONS")
        _tell(world, spy, "spy_succeeded", city.name, *spoils)
        world.tell(city.owner, Notice("spied_on", mission.id, spoils[0], city.at, city=city.name, detail=spoils[1]))
    else:
        _tell(world, spy, "spy_empty_handed", city.name)


def view(world: World, empire: Empire) -> Espionage:
    spies = (unit for unit in empire.units.values() if unit.kind == SPY)
    return Espionage(
        int(world.books[empire.id].bonuses("spies")),
        tuple(Spy(s.id, s.at, _rank(s), s.destination, s.work, s.turns_left if s.order == "spy" else 0) for s in spies),
    )
