"""How one of the bot's units fights, and how it closes in or falls back."""

from collections.abc import Iterator, Mapping

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.tiles import BARBARIANS, CITY_CENTER, is_water
from longgame.games.civ.api.views import ForeignUnit, OwnUnit, Sighting
from longgame.games.civ.bots.outlook import ROLES, Outlook
from longgame.games.civ.rules import RULES

_KILL, _CAPTURE = 45, 500
_FOES_WEIGHED = 5
_NEAR = 6
"""Within this many tiles of its goal a unit picks each step itself. Farther off it marches under a standing order."""
_STAGE = 9


class Field:
    """The enemies in sight, kept up to date as the fighting goes on."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.realm, self.grid = outlook, outlook.realm, outlook.grid
        self.units: list[ForeignUnit] = list(outlook.hostiles)
        self.cities = [city for city in outlook.foreign_cities if city.owner in outlook.enemies]

    def look_again(self) -> None:
        self.units = [unit for unit in self.realm.foreign_units() if unit.hostile]
        self.cities = [city for city in self.realm.foreign_cities() if city.owner in self.outlook.enemies]

    def foes_near(self, place: int, reach: float) -> list[ForeignUnit | Sighting]:
        # A city that was only remembered may have changed hands by the time that it comes into sight.
        if any(city.turn < self.outlook.turn and self.realm.in_sight(city.at) for city in self.cities):
            self.look_again()
        walled = {city.at for city in self.cities}
        foes: list[ForeignUnit | Sighting] = [*self.cities, *(unit for unit in self.units if unit.at not in walled)]
        near = (foe for foe in foes if self.grid.distance(place, foe.at) <= reach and self.realm.in_sight(foe.at))
        return sorted(near, key=lambda foe: self.grid.distance(place, foe.at))

    def danger(self, place: int) -> int:
        """How many enemies could soon hit the place."""
        distance = self.grid.distance
        units = sum(3 - gap for unit in self.units if (gap := distance(place, unit.at)) <= 2)
        return units + sum(1 for city in self.cities if city.walls and distance(place, city.at) <= 2)

    def cover(self, place: int) -> int:
        tile = self.realm.tiles[place]
        if tile is None or is_water(tile):
            return -8
        return tile.hills + bool(tile.feature) + 4 * (tile.district == CITY_CENTER)

    def attack(self, unit: OwnUnit, rooted: bool, bold: bool) -> Iterator[c.Command]:
        """The best attack worth making, if any. A `rooted` unit stays put, and only a `bold` one goes at cities."""
        foes = self.foes_near(unit.at, unit.range + (0 if rooted else unit.moves - 0.5))
        if not (foes and unit.can_attack):
            return
        stops = [unit.at] if rooted else [at for at, left in self.realm.reach(unit.id).items() if left > 0]
        stops = [at for at in stops if self.cover(at) >= 0 and self.realm.in_sight(at)]
        plans = []
        for foe in [foe for foe in foes if bold or isinstance(foe, ForeignUnit)][:_FOES_WEIGHED]:
            places = [at for at in stops if self.grid.distance(at, foe.at) <= unit.range]
            if places and (RULES.units[unit.kind].ranged or self.cover(foe.at) >= 0):
                place = max(places, key=lambda at: self.cover(at) - 2 * self.danger(at) + (at == unit.at))
                plans.append((self._gain(unit, foe, place), place, foe.at))
        gain, place, target = max(plans, default=(0, 0, 0))
        if gain > 0:
            if place != unit.at:
                yield c.Move(unit.id, place)
            if not self.realm.obstacle(c.Attack(unit.id, target)):
                yield c.Attack(unit.id, target)
            self.look_again()

    def _gain(self, unit: OwnUnit, foe: ForeignUnit | Sighting, place: int) -> float:
        fight, melee = self.realm.forecast(unit.id, foe.at, place), ROLES[unit.kind] == "line"
        if not fight.attacker_health:
            return 0
        if isinstance(foe, ForeignUnit):
            # Barbarians never heal, so even a losing trade wears them down.
            caution = 0.5 if foe.owner == BARBARIANS else 0.9
            exposed = 25 * (melee and fight.attacker_health < 35)
            return fight.damage_dealt - caution * fight.damage_taken + _KILL * (not fight.defender_health) - exposed
        if melee and not fight.defender_health:
            return _CAPTURE
        if melee:
            return fight.damage_dealt - fight.damage_taken / 2 if fight.attacker_health >= 40 else 0
        return 1.5 * (fight.damage_dealt + fight.wall_damage)

    def fall_back(self, unit: OwnUnit) -> Iterator[c.Command]:
        """Get out of harm's way, and then heal."""
        place = unit.at
        if self.danger(place) or self.cover(place) < 0:

            def safety(at: int) -> int:
                return self.cover(at) - 3 * self.danger(at) - self.outlook.from_home(at) + (at == unit.at)

            place = max(self.realm.reach(unit.id), key=safety, default=place)
        if place != unit.at:
            yield c.Move(unit.id, place)
        elif not self.realm.obstacle(c.Pillage(unit.id)):
            yield c.Pillage(unit.id)
        elif unit.order != "heal":
            yield c.Hold(unit.id, "heal")

    def advance(self, unit: OwnUnit, goal: int, gap: int) -> Iterator[c.Command]:
        """Go towards a goal, to stand about `gap` tiles from it."""
        distance = self.grid.distance(unit.at, goal)
        if distance > _NEAR:
            nearing = unit.destination is not None and self.grid.distance(unit.destination, goal) < distance
            if not (unit.order == "move" and nearing):
                yield from self._march(unit, goal)
            return
        place = unit.at
        if distance != gap or self.cover(unit.at) < 0:
            costs = self.realm.distances(unit.id, goal)
            place = min(self.realm.reach(unit.id), key=lambda at: self._shortfall(at, goal, gap, costs), default=place)
        if place != unit.at:
            yield c.Move(unit.id, place)
        else:
            yield from self.stand(unit)

    def _shortfall(self, place: int, goal: int, gap: int, costs: Mapping[int, float]) -> float:
        distance = self.grid.distance(place, goal)
        away = 6 + 2 * costs.get(place, 30) if distance > gap else 5 * (gap - distance)
        return away - self.cover(place) / 2 + self.danger(place) / 4

    def _march(self, unit: OwnUnit, goal: int) -> Iterator[c.Command]:
        way = self.realm.way(unit.id, goal)
        stages = way.steps[: min(_STAGE, len(way.steps) - _NEAR + 2)] if way else ()
        taken = {other.at for other in self.outlook.soldiers}
        for place in reversed(stages):
            if place not in taken and not self.realm.obstacle(c.Move(unit.id, place)):
                yield c.Move(unit.id, place)
                return
        yield from self.stand(unit)

    def stand(self, unit: OwnUnit) -> Iterator[c.Command]:
        if not self.realm.obstacle(c.Pillage(unit.id)):
            yield c.Pillage(unit.id)
        elif unit.order != "fortify" and not unit.embarked:
            yield c.Hold(unit.id, "fortify")
