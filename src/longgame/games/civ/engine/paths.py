"""Finding ways across what an empire knows of the map."""

from collections.abc import Collection, Mapping
from heapq import heappop, heappush

from longgame.games.civ.api.tiles import BARBARIANS
from longgame.games.civ.engine.going import Gait, costs_of
from longgame.games.civ.engine.state import Unit
from longgame.games.civ.engine.units import full_moves, is_embarked
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES

_FAR = 1e9
_LONG_SEARCH = 400
_FIELD_REACH = 14


def gait_of(world: World, unit: Unit) -> Gait:
    bonuses, tags = world.books[unit.owner].of_unit(unit), RULES.item_tags[unit.kind]
    abilities = (bonuses(stat, tags) > 0 for stat in ("embark", "ocean", "pathfinder", "paved_roads"))
    return Gait("SEA" in tags, *abilities)


def is_closed(world: World, owner: int, to: int) -> bool:
    """Whether one empire's borders keep another's army out."""
    relation = world.empires[owner].relations.get(to)
    if relation is None or relation.war_since is not None or relation.borders_open_until >= world.state.turn:
        return False
    return world.books[owner].bonuses("closed_borders") > 0


def exerts_control(world: World, unit: Unit) -> bool:
    return RULES.class_of(unit.kind).attack == "melee" and not is_embarked(world, unit)


def in_zone_of_control(world: World, unit: Unit, place: int) -> bool:
    """Whether the unit would have to stop at the place, for an enemy city or melee unit in sight beside it."""
    for near in world.grid.neighbours[place]:
        other = world.cities.get(near) or world.soldiers.get(near)
        if other and other.owner != unit.owner and world.at_war(unit.owner, other.owner):
            controls = near in world.cities or (isinstance(other, Unit) and exerts_control(world, other))
            if controls and world.sees(unit.owner, near):
                return not world.books[unit.owner].unit_stat(unit, "ignore_control")
    return False


class Passage:
    """Where one unit may step, as far as its empire knows. A unit inside closed borders may move on through them."""

    def __init__(self, world: World, unit: Unit) -> None:
        assert unit.owner != BARBARIANS
        self.world, self.unit = world, unit
        empire, self.chart = world.empires[unit.owner], world.charts[unit.owner]
        self.costs = costs_of(gait_of(world, unit))
        self.full = full_moves(world, unit)
        self._cities = empire.sightings
        armed, host = "MILITARY" in RULES.item_tags[unit.kind], self.chart.owners[unit.at]
        self.closed = [
            other for other in empire.relations if armed and other != host and is_closed(world, other, empire.id)
        ]

    def is_barred(self, place: int) -> bool:
        if place in self._cities or self.chart.owners[place] in self.closed:
            return True
        other = self.world.soldiers.get(place) or self.world.civilians.get(place)
        return other is not None and other.owner != self.unit.owner and self.chart.watchers[place] > 0

    def cost(self, start: int, end: int) -> float:
        """The moves that a step takes, or 0 if it cannot be taken."""
        going = self.chart.going
        return 0 if self.is_barred(end) else self.costs[going[start]][going[end]]

    def is_taken(self, place: int) -> bool:
        """A unit can pass one of its own side and layer, but not stop on it."""
        other = (self.world.layer_of(self.unit.kind) or {}).get(place)
        return other is not None and other is not self.unit and other.owner == self.unit.owner

    def after_step(self, moves: float, cost: float) -> float | None:
        """The moves left, or None if the step must wait. A unit that has not moved can always take one."""
        return max(0, moves - cost) if cost <= moves or moves >= self.full else None

    def find(self, goal: int, avoid: Collection[int] = ()) -> list[int] | None:
        """The steps of the cheapest way. The goal itself may hold a foreign unit or city."""
        grid, going, costs, start = self.world.grid, self.chart.going, self.costs, self.unit.at
        if not any(costs[going[near]][going[goal]] for near in grid.neighbours[goal]):
            return None
        spent, came_from = {start: 0.0}, dict[int, int]()
        frontier, tried = [(0.0, 0, start)], 0
        while frontier:
            if (tried := tried + 1) == _LONG_SEARCH and self._is_walled_in(goal):
                break
            estimate, left, place = heappop(frontier)
            if place == goal:
                return trace(came_from, goal)
            if estimate > spent[place] + left:
                continue  # A cheaper way to this place was found later, and has been followed.
            row, so_far = costs[going[place]], spent[place]
            for near in grid.neighbours[place]:
                cost = row[going[near]]
                if not cost or so_far + cost >= spent.get(near, _FAR):
                    continue
                if near != goal and (near in avoid or self.is_barred(near)):
                    spent[near] = -1
                    continue
                spent[near], came_from[near] = so_far + cost, place
                left = grid.distance(near, goal)
                heappush(frontier, (so_far + cost + left, left, near))
        return None

    def _is_walled_in(self, goal: int) -> bool:
        """Whether the goal lies in a small pocket with no way in, which a search learns only by trying every tile."""
        going, pocket, known = self.chart.going, [goal], {goal}
        for place in pocket:
            for near in self.world.grid.neighbours[place]:
                if near not in known and self.costs[going[near]][going[place]]:
                    if near == self.unit.at or len(pocket) > _LONG_SEARCH:
                        return False
                    known.add(near)
                    if not self.is_barred(near):
                        pocket.append(near)
        return True

    def turns_along(self, steps: list[int]) -> int:
        turns, moves, place = 1, 0 if self.unit.pinned else self.unit.moves, self.unit.at
        going = self.chart.going
        for step in steps:
            cost = self.costs[going[place]][going[step]]
            left = self.after_step(moves, cost) if moves else None
            if left is None:
                turns, left = turns + 1, max(0, self.full - cost)
            moves, place = left, step
        return turns

    def reach(self) -> tuple[dict[int, float], dict[int, int]]:
        """The known places where the unit could stop this turn, with its moves left; and the step before each place."""
        unit, tiles = self.unit, self.chart.tiles
        best, came_from = {unit.at: unit.moves}, {}
        frontier = [] if unit.pinned else [(-unit.moves, unit.at)]
        while frontier:
            negated, place = heappop(frontier)
            moves = -negated
            if moves <= 0 or moves < best[place] or (place != unit.at and in_zone_of_control(self.world, unit, place)):
                continue
            for near in self.world.grid.neighbours[place]:
                cost = tiles[near] and self.cost(place, near)
                left = self.after_step(moves, cost) if cost else None
                if left is not None and left > best.get(near, -1):
                    best[near], came_from[near] = left, place
                    heappush(frontier, (-left, near))
        return {place: moves for place, moves in best.items() if not self.is_taken(place)}, came_from


def trace(came_from: Mapping[int, int], goal: int) -> list[int]:
    steps = []
    while goal in came_from:
        steps.append(goal)
        goal = came_from[goal]
    return steps[::-1]


def distances(world: World, player: int, gait: Gait, goal: int) -> Mapping[int, float]:
    """The moves to the goal from each known place around it, over the bare map."""
    chart = world.charts[player]
    if (gait, goal) not in chart.fields:
        going, costs, neighbours = chart.going, costs_of(gait), world.grid.neighbours
        standable = [any(row[code] for row in costs) for code in range(len(costs))]
        spent, frontier = {goal: 0.0}, [(0.0, goal)]
        while frontier:
            so_far, place = heappop(frontier)
            if so_far > spent[place] or so_far >= _FIELD_REACH:
                continue
            for near in neighbours[place]:
                code = going[near]
                cost = costs[code][going[place]] or place == goal
                if code and cost and standable[code] and so_far + cost < spent.get(near, _FAR):
                    spent[near] = so_far + cost
                    heappush(frontier, (so_far + cost, near))
        chart.fields[gait, goal] = spent
    return chart.fields[gait, goal]
