"""Standing orders. Each is begun when it is given, and carried on at the end of its owner's later turns."""

from collections import deque
from typing import Literal

from longgame.core.errors import Illegal
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.tiles import is_land
from longgame.games.civ.engine import advisors, cities, great_people, movement, preaching, tourism, trade, works
from longgame.games.civ.engine.going import UNKNOWN
from longgame.games.civ.engine.paths import Passage, trace
from longgame.games.civ.engine.production import SETTLER
from longgame.games.civ.engine.state import Deed, Unit
from longgame.games.civ.engine.world import SPY, World

_GOALS_WEIGHED = 8
_TASKS_TRIED = 3
_VILLAGE_PULL = 30
_DANGER_REACH = 2
_CHECKS = {
    "activate": great_people.why_not_activate,
    "preach": preaching.why_not_preach,
    "concert": tourism.why_not_perform,
}


def move(world: World, unit: Unit, to: int) -> Deed:
    if world.layer_of(unit.kind) is None:
        return relocate(world, unit, to)
    if to == unit.at:
        raise Illegal("The unit is there already.")
    return _errand(world, unit, "move", None, to)


def relocate(world: World, unit: Unit, to: int) -> Deed:
    if unit.kind == SPY:
        raise Illegal("A spy travels with spy_action.")
    if world.layer_of(unit.kind) is not None:
        raise Illegal(f"{unit.kind} walks or sails. Only traders and aircraft go straight from city to city.")
    trade.require_free(unit)
    rebase = movement.rebase(world, unit, to)

    def deed() -> None:
        trade.end_route(world, unit)
        rebase()

    return deed


def found_city(world: World, unit: Unit, at: int | None) -> Deed:
    if unit.kind != SETTLER:
        raise Illegal(f"{unit.kind} is not a settler.")
    return _errand(world, unit, "found_city", None, unit.at if at is None else at)


def improve(world: World, unit: Unit, what: str, at: int | None) -> Deed:
    return _errand(world, unit, "improve", what, unit.at if at is None else at)


def activate(world: World, unit: Unit, at: int | None) -> Deed:
    """Sent to one of its cities, it stops at the nearest free tile of that city's land."""
    place = unit.at if at is None else at
    if (city := world.cities.get(place)) and city.owner == unit.owner:
        passage = Passage(world, unit)
        free = (t for t in city.tiles if is_land(world.tiles[t]) and not (passage.is_taken(t) or passage.is_barred(t)))
        place = min(free, key=lambda tile: world.grid.distance(unit.at, tile), default=place)
    return _errand(world, unit, "activate", None, place)


def visit(world: World, unit: Unit, order: Literal["preach", "concert"], at: int | None) -> Deed:
    """Work on a city from beside it."""
    beside = (place for place in world.grid.within(unit.at, 1) if place in world.cities)
    return _errand(world, unit, order, None, next(beside, unit.at) if at is None else at)


def _why_pointless(world: World, unit: Unit, order: str | None, work: str | None, place: int) -> str | None:
    if order in _CHECKS:
        return _CHECKS[order](world, unit, place)
    if order == "found_city":
        return cities.why_not_found(world, world.empires[unit.owner], place)
    return works.why_not_work(world, unit, work, place) if work else None


def _errand(world: World, unit: Unit, order: str, work: str | None, place: int) -> Deed:
    if reason := _why_pointless(world, unit, order, work, place):
        raise Illegal(reason)
    steps = (movement.plan_approach if order in ("preach", "concert") else movement.plan_way)(world, unit, place)

    def deed() -> None:
        unit.order, unit.work, unit.destination, unit.path = order, work, place, steps
        _run_errand(world, unit, report=True)

    return deed


def _run_errand(world: World, unit: Unit, report: bool) -> None:
    """Walk on and, on arriving with a move to spare, do what the unit came for."""
    assert unit.destination is not None
    automatic = unit.order == "work"
    travelled = bool(unit.path)
    stopped = movement.walk(world, unit)
    if report and (travelled or unit.moves <= 0):
        turns = Passage(world, unit).turns_along(unit.path) - 1 if unit.path else 0
        waits = not stopped and unit.order != "move" and unit.moves <= 0
        reason = "out_of_moves" if waits else stopped
        world.tell(unit.owner, Notice("moved", reason, max(turns, 1 if reason else 0), unit.at, unit.id))

    problem = _why_pointless(world, unit, unit.order, unit.work, unit.destination)
    if stopped in ("blocked", "enemy_seen", "control"):
        problem = "Its way is blocked." if stopped == "blocked" else "An enemy is near."
    if problem:
        unit.rest_orders()
        if not automatic:
            world.tell(unit.owner, Notice("order_ended", problem, at=unit.at, unit=unit.id))
    elif not unit.path and (unit.order == "move" or unit.moves > 0):
        _finish_errand(world, unit, unit.destination)
    if automatic:
        unit.order = "work"


def _finish_errand(world: World, unit: Unit, place: int) -> None:
    order, work = unit.order, unit.work
    unit.rest_orders()
    if order == "found_city":
        cities.found(world, unit)
    elif order == "activate":
        great_people.activate(world, unit)
    elif order == "concert":
        tourism.perform(world, unit, place)
    elif order == "preach" and preaching.preach(world, unit, place):
        unit.order, unit.destination = order, place
    elif work:
        works.do_work(world, unit, work)


def automate(world: World, unit: Unit) -> Deed:
    if world.layer_of(unit.kind) is None or unit.kind == SETTLER:
        raise Illegal(f"{unit.kind} cannot be automated. Builders can work by themselves, and other units explore.")

    def deed() -> None:
        unit.rest_orders()
        unit.order = "work" if unit.kind == works.BUILDER else "explore"
        world.tell(unit.owner, Notice("automated", unit.order, at=unit.at, unit=unit.id))
        carry_on(world, unit)

    return deed


def carry_on(world: World, unit: Unit) -> None:
    if unit.order == "skip":
        unit.order = None
    elif unit.moves <= 0 or unit.order == "spy":
        return
    elif unit.order == "explore":
        _explore(world, unit)
    elif unit.order == "work":
        _work(world, unit)
    elif unit.destination is not None:
        _run_errand(world, unit, report=False)


def _danger(world: World, unit: Unit) -> set[int]:
    """The places near the enemies that are in sight around the unit."""
    nearby = (world.soldiers.get(place) for place in world.grid.within(unit.at, 5))
    enemies = (o for o in nearby if o and world.at_war(unit.owner, o.owner) and world.sees(unit.owner, o.at))
    return set[int]().union(
        *(world.grid.within(enemy.at, _DANGER_REACH - (unit.order == "explore")) for enemy in enemies)
    )


def _work(world: World, builder: Unit) -> None:
    empire, grid, danger = world.empires[builder.owner], world.grid, _danger(world, builder)
    if builder.destination in danger or builder.destination is None:
        builder.work = builder.destination = None
        builder.path = []
        taken = danger.union(unit.destination or -1 for unit in empire.units.values())
        taken.update(unit.at for unit in empire.units.values() if world.civilians.get(unit.at) not in (None, builder))
        tasks = [task for task in advisors.tasks(world, empire) if task.at not in taken]
        tasks.sort(key=lambda task: -task.value / (4 + grid.distance(builder.at, task.at)))
        passage = Passage(world, builder)
        for task in tasks[:_TASKS_TRIED]:
            steps = [] if task.at == builder.at else not passage.is_barred(task.at) and passage.find(task.at, danger)
            if isinstance(steps, list):
                builder.work, builder.destination, builder.path = task.what, task.at, steps
                break
    if builder.destination is not None:
        _run_errand(world, builder, report=False)
    elif builder.at in danger and empire.cities:
        _take_shelter(world, builder)


def _take_shelter(world: World, unit: Unit) -> None:
    cities_ = world.empires[unit.owner].cities.values()
    home = min(cities_, key=lambda city: world.grid.distance(unit.at, city.at))
    unit.path = Passage(world, unit).find(home.at) or []
    movement.walk(world, unit)
    unit.path = []


def _explore(world: World, unit: Unit) -> None:
    while unit.moves > 0 and not unit.pinned:
        start = unit.at
        if not unit.path or not _promise(world, unit, unit.path[-1]):
            unit.path = _way_to_the_unknown(world, unit)
            if not unit.path:
                unit.rest_orders()
                world.tell(unit.owner, Notice("order_ended", "It can reach nothing new.", at=unit.at, unit=unit.id))
                return
        if movement.walk(world, unit) in ("blocked", "enemy_seen", "control"):
            unit.path = []
        if unit.at == start:
            return


def _promise(world: World, unit: Unit, place: int) -> int:
    """How much there is to find by going to a place."""
    chart = world.charts[unit.owner]
    unseen = sum(chart.going[near] == UNKNOWN for near in world.grid.within(place, 2))
    return unseen + _VILLAGE_PULL * (chart.landmarks.get(place) == "village")


def _way_to_the_unknown(world: World, unit: Unit) -> list[int]:
    passage, danger, neighbours = Passage(world, unit), _danger(world, unit), world.grid.neighbours
    going, costs, landmarks = passage.chart.going, passage.costs, passage.chart.landmarks
    came_from: dict[int, int] = {}
    steps, queue, goals = {unit.at: 0}, deque([unit.at]), list[int]()
    while queue and len(goals) < _GOALS_WEIGHED:
        place = queue.popleft()
        at_the_edge = False
        for near in neighbours[place]:
            if going[near] == UNKNOWN:
                at_the_edge = True
            elif near not in steps and costs[going[place]][going[near]]:
                steps[near] = steps[place] + 1
                if near not in danger and not passage.is_barred(near):
                    came_from[near] = place
                    queue.append(near)
        if (at_the_edge or landmarks.get(place) == "village") and place != unit.at and not passage.is_taken(place):
            goals.append(place)
    best = max(goals, key=lambda goal: _promise(world, unit, goal) - 2 * steps[goal], default=None)
    return [] if best is None else trace(came_from, best)
