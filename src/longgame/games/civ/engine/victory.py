"""Scores, the races, and who has won."""

from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.views import Standing, Victory
from longgame.games.civ.engine.economy import income
from longgame.games.civ.engine.prospects import progress
from longgame.games.civ.engine.state import Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES


def score(empire: Empire) -> int:
    points = RULES.numbers.score
    total = points["tech"] * len(empire.techs.known) + points["civic"] * len(empire.civics.known)
    for city in empire.cities.values():
        total += points["city"] + points["citizen"] * city.population + points["district"] * len(city.districts)
        wonders = len(RULES.wonders.intersection(city.buildings))
        total += points["wonder"] * wonders + points["building"] * (len(city.buildings) - wonders)
    return total


def military(empire: Empire) -> int:
    total = 0
    for unit in empire.units.values():
        kind = RULES.units[unit.kind]
        total += max(kind.strength, kind.ranged) * unit.health
    return total // 100


def speed(world: World, empire: Empire) -> int:
    return int(world.books[empire.id].bonuses("light_years"))


def standing(world: World, empire: Empire) -> Standing:
    yields, cities = income(world, empire).yields, empire.cities.values()
    capitals = [city.founder for city in cities if city.original_capital]
    return Standing(
        player=empire.id,
        civ=empire.civ,
        playing=empire.playing,
        score=score(empire),
        military=military(empire),
        cities=len(cities),
        population=sum(city.population for city in cities),
        techs=len(empire.techs.known),
        civics=len(empire.civics.known),
        science=yields.science,
        culture=yields.culture,
        gold_per_turn=yields.gold,
        space_projects=tuple(filter(RULES.is_space_project, empire.projects)),
        light_years=empire.light_years,
        light_years_per_turn=speed(world, empire),
        capitals=len(capitals),
        has_own_capital=empire.id in capitals,
    )


def merits(world: World) -> dict[int, tuple[bool, bool, int, int]]:
    """For ranking: the winner, then those still playing by score, then the others by how long they lasted."""
    winner = world.state.winner
    return {e.id: (e.id == winner, e.playing, e.left_on or 0, score(e)) for e in world.civs}


def check_victory(world: World) -> None:
    """The last civilization left in play wins by domination, whichever victories are on."""
    if world.state.ending:
        return
    playing = [empire for empire in world.civs if empire.playing]
    if len(playing) == 1:
        _declare(world, playing[0], "domination")
        return
    # If several cross a line together, the one furthest past it wins.
    runs = [(race, empire) for race in world.setup.victories if race != "score" for empire in playing]
    if crossed := [(race, empire) for race, empire in runs if progress(world, empire, race) >= 1]:
        race, winner = max(crossed, key=lambda run: progress(world, run[1], run[0]))
        _declare(world, winner, race)


def end_by_score(world: World) -> None:
    """At the turn limit the highest score wins, whichever victories are on. A tie has no winner."""
    scores = {empire.id: score(empire) for empire in world.civs if empire.playing}
    best = [player for player in scores if scores[player] == max(scores.values())]
    _declare(world, world.empires[best[0]] if len(best) == 1 else None, "score")


def _declare(world: World, winner: Empire | None, kind: Victory) -> None:
    world.state.ending, world.state.winner = kind, winner.id if winner else None
    world.announce(Notice("victory", kind, other=world.state.winner))
