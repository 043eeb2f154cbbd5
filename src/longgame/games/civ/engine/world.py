"""The true state of a game, with the indexes that follow it. Tiles, units and sight change only through here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from longgame.core.game import Data
from longgame.games.civ.api.grid import grid_of
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.tiles import FREE_CITIES, NOBODY, Tile
from longgame.games.civ.api.views import Sighting
from longgame.games.civ.engine.books import Books
from longgame.games.civ.engine.chart import Chart
from longgame.games.civ.engine.setup import Setup
from longgame.games.civ.engine.state import City, Empire, Relation, State, Tie, Unit
from longgame.games.civ.rules import RULES

TRADER, SPY = "UNIT_TRADER", "UNIT_SPY"
_NEIGHBOURHOOD = max(RULES.numbers.religion.reach, RULES.numbers.loyalty.reach)


class _Memory(Struct):
    """`explored` has a 1 or a 0 for each place, and `stale` the tiles that have changed since they were seen."""

    explored: str
    stale: dict[int, Tile]


class _Save(Struct):
    """A map has few different tiles, so `tiles` holds indexes into a `palette` of them."""

    state: State
    palette: list[Tile]
    tiles: list[int]
    memories: list[_Memory]


class World:
    def __init__(self, setup: Setup, seed: int, state: State, tiles: list[Tile]) -> None:
        self.setup, self.seed, self.state, self.tiles = setup, seed, state, tiles
        self.grid = grid_of(state.width, state.height)
        self.empires = state.empires
        self.civs = [state.empires[player] for player in range(len(setup.civs))]
        self.majors = len(self.civs)
        """The players from this number up are no civilizations: they have no chart, news or turn of their own."""
        self.city_states = [empire for player, empire in state.empires.items() if self.majors <= player < FREE_CITIES]
        self.books = {player: Books(empire, state, setup, tiles) for player, empire in state.empires.items()}
        self.charts = [Chart(self.grid, self.books[empire.id].hidden_resources()) for empire in self.civs]
        self.cities: dict[int, City] = {}
        self.claims: dict[int, City] = {}
        """The city that each owned place belongs to."""
        self.soldiers: dict[int, Unit] = {}
        self.civilians: dict[int, Unit] = {}
        self.results: list[Notice] | None = None
        """While a command is carried out, what its player is told goes here and not to its news."""
        self._log: list[tuple[int, int, Notice]] = []
        self._neighbours: dict[int, list[tuple[City, int]]] = {}
        self._flocks: dict[int, Counter[str]] = {}

    # Saving

    def snapshot(self) -> Data:
        palette: dict[Tile, int] = {}
        tiles = [palette.setdefault(tile, len(palette)) for tile in self.tiles]
        memories = [
            _Memory(
                "".join(["1" if tile else "0" for tile in chart.seen]),
                {place: tile for place, tile in enumerate(chart.seen) if tile and tile != self.tiles[place]},
            )
            for chart in self.charts
        ]
        # Read back once, so that a whole number in a field of floats is saved as it would be after a resume.
        state = msgspec.convert(msgspec.to_builtins(self.state), State)
        saved: Data = msgspec.to_builtins(_Save(state, list(palette), tiles, memories), str_keys=True)
        return saved

    @classmethod
    def restore(cls, setup: Setup, seed: int, snapshot: Data) -> "World":
        save = msgspec.convert(snapshot, _Save, str_keys=True)
        world = cls(setup, seed, save.state, [save.palette[index] for index in save.tiles])
        for empire in world.empires.values():
            for city in empire.cities.values():
                world.cities[city.at] = city
                world.claims.update(dict.fromkeys(city.tiles, city))
            for unit in empire.units.values():
                if (layer := world.layer_of(unit.kind)) is not None:
                    layer[unit.at] = unit
        for empire, chart, memory in zip(world.civs, world.charts, save.memories, strict=True):
            for place, explored in enumerate(memory.explored):
                if explored == "1":
                    chart.learn(place, memory.stale.get(place) or world.tiles[place])
            eyes = [(unit.at, unit.sight) for unit in empire.units.values()]
            for place, radius in eyes + [(place, 1) for city in empire.cities.values() for place in city.tiles]:
                for seen in world.grid.within(place, radius):
                    chart.watchers[seen] += 1
        return world

    # Telling

    def tell(self, player: int, notice: Notice) -> None:
        if player >= self.majors:
            return
        self._log.append((self.state.turn, player, notice))
        if self.results is not None and player == self.state.active:
            self.results.append(notice)
        elif self.empires[player].playing:
            self.empires[player].news.append(notice)

    def announce(self, notice: Notice, save: Iterable[int] = ()) -> None:
        """Tell the world but for those in `save`. Each is given only the names that it knows."""
        for empire in self.civs:
            if empire.playing and empire.id not in save:
                other, third = (p if p is None else self.as_known(empire, p) for p in (notice.other, notice.third))
                self.tell(empire.id, replace(notice, other=other, third=third))

    def as_known(self, empire: Empire, player: int) -> int:
        """The player or, if the empire has not met it, NOBODY."""
        known = player == empire.id or player in empire.relations or player in empire.ties or player >= FREE_CITIES
        return player if known else NOBODY

    def take_log(self) -> list[tuple[int, int, Notice]]:
        """Each notice since the last time, after the turn in which it was given and the player who was told."""
        log, self._log = self._log, []
        return log

    def at_war(self, player: int, other: int) -> bool:
        """Barbarians and Free Cities fight every civilization, and no one else."""
        if player > other:
            player, other = other, player
        if other >= FREE_CITIES or player >= self.majors:
            return player < self.majors
        empire = self.empires[player]
        relation = empire.relations.get(other) or empire.ties.get(other)
        return relation is not None and relation.war_since is not None

    def meet(self, player: int, other: int) -> None:
        if other in (player, NOBODY) or other >= FREE_CITIES or other in self.empires[player].relations:
            return
        if other >= self.majors:
            self._meet_city_state(self.empires[player], self.empires[other])
            return
        for one, two in ((player, other), (other, player)):
            self.empires[one].relations[two] = Relation()
            self.empires[one].tally("FIRST_CONTACTS")
            self.tell(one, Notice("met", other=two))

    def _meet_city_state(self, empire: Empire, minor: Empire) -> None:
        """The first to come is given an envoy there."""
        if minor.id not in empire.ties:
            envoys = int(all(minor.id not in civ.ties for civ in self.civs))
            empire.ties[minor.id] = Tie(envoys)
            self.books[empire.id].sources_changed()
            self.tell(empire.id, Notice("met_city_state", amount=envoys, other=minor.id))

    # Cities

    def cities_changed(self) -> None:
        """A city has been founded, razed or handed over."""
        self._neighbours.clear()
        self._flocks.clear()

    def neighbours(self, city: City) -> list[tuple[City, int]]:
        """The cities near enough to press on it, with their distances."""
        if city.at not in self._neighbours:
            gaps = ((self.cities[at], self.grid.distance(city.at, at)) for at in sorted(self.cities) if at != city.at)
            self._neighbours[city.at] = [(other, gap) for other, gap in gaps if gap <= _NEIGHBOURHOOD]
        return self._neighbours[city.at]

    def flocks(self) -> dict[int, Counter[str]]:
        """How many of each player's cities follow each religion."""
        if not self._flocks:
            for player, empire in self.empires.items():
                self._flocks[player] = Counter(city.religion for city in empire.cities.values() if city.religion)
        return self._flocks

    def convert(self, city: City, religion: str | None) -> None:
        city.religion = religion
        self._flocks.clear()
        self.books[city.owner].city_changed(city, built=True)

    # Tiles

    def change_tile(self, place: int, **changes: Any) -> None:
        self.tiles[place] = replace(self.tiles[place], **changes)
        for empire, chart in zip(self.civs, self.charts, strict=True):
            if chart.watchers[place]:
                self._behold(empire, place)
        # A tile counts for its neighbours' adjacency too.
        for near in self.grid.within(place, 1):
            if city := self.claims.get(near):
                self.books[city.owner].city_changed(city, built=self.tiles[place].district is not None)

    def claim(self, place: int, city: City | None) -> None:
        """Give a tile to a city, or to no one."""
        before = self.claims.pop(place, None)
        if before:
            before.tiles.remove(place)
            self.books[before.owner].city_changed(before)
        if city:
            self.claims[place] = city
            city.tiles.append(place)
            self._light(city.owner, self.grid.within(place, 1))
        landmark = self.tiles[place].landmark
        if city and self.state.camps.pop(place, None) is not None:
            landmark = None
        losing = self.tiles[place].owner
        self.change_tile(place, owner=city.owner if city else NOBODY, landmark=landmark)
        if before:
            self._dim(losing, self.grid.within(place, 1))

    # Units

    def layer_of(self, kind: str) -> dict[int, Unit] | None:
        """A tile holds one unit of each layer. Aircraft, traders and spies stay inside cities, and are in none."""
        unit_class = RULES.class_of(kind)
        if unit_class.domain == "AIR" or kind in (TRADER, SPY):
            return None
        return self.soldiers if unit_class.attack else self.civilians

    def occupant(self, place: int) -> Unit | None:
        """The unit that would defend the place."""
        return self.soldiers.get(place) or self.civilians.get(place)

    def put(self, unit: Unit) -> None:
        self.empires[unit.owner].units[unit.id] = unit
        self._arrive(unit)
        self._light(unit.owner, self.grid.within(unit.at, unit.sight))

    def remove(self, unit: Unit) -> None:
        del self.empires[unit.owner].units[unit.id]
        self._leave(unit)
        self._dim(unit.owner, self.grid.within(unit.at, unit.sight))

    def shift(self, unit: Unit, to: int) -> list[int]:
        """Move a unit, and return the places that this brings into its empire's sight."""
        start = unit.at
        self._leave(unit)
        unit.at = to
        self._arrive(unit)
        lit = self._light(unit.owner, self.grid.fringe(to, start, unit.sight))
        self._dim(unit.owner, self.grid.fringe(start, to, unit.sight))
        return lit

    def set_sight(self, unit: Unit, sight: int) -> None:
        self._light(unit.owner, self.grid.within(unit.at, sight))
        self._dim(unit.owner, self.grid.within(unit.at, unit.sight))
        unit.sight = sight

    def _arrive(self, unit: Unit) -> None:
        if (layer := self.layer_of(unit.kind)) is None:
            return
        layer[unit.at] = unit
        for player, chart in enumerate(self.charts):
            if chart.watchers[unit.at] and player != unit.owner:
                self.meet(player, unit.owner)

    def _leave(self, unit: Unit) -> None:
        if (layer := self.layer_of(unit.kind)) is not None:
            del layer[unit.at]

    # Sight

    def sees(self, player: int, place: int) -> bool:
        return player >= self.majors or self.charts[player].watchers[place] > 0

    def known_tiles(self, player: int) -> Sequence[Tile | None]:
        return self.charts[player].tiles if player < self.majors else self.tiles

    def city_strength(self, city: City) -> int:
        garrison = self.soldiers.get(city.at)
        return max(city.militia, RULES.units[garrison.kind].strength if garrison else 0) + city.fortification

    def sighting(self, city: City) -> Sighting:
        return Sighting(
            name=city.name,
            owner=city.owner,
            at=city.at,
            turn=self.state.turn,
            population=city.population,
            health=city.health,
            walls=city.walls,
            strength=self.city_strength(city),
            original_capital=city.original_capital,
            districts=tuple(city.districts),
            founder=city.founder,
            religion=city.religion,
            great_works=sum(city.works.values()),
        )

    def known_city(self, empire: Empire, place: int) -> Sighting | None:
        """The city at a place, as far as the empire knows."""
        if self.sees(empire.id, place):
            return self.sighting(self.cities[place]) if place in self.cities else None
        return empire.sightings.get(place)

    def reveal_map(self, empire: Empire) -> None:
        for place in range(self.grid.size):
            self._behold(empire, place)

    def _light(self, player: int, places: Iterable[int]) -> list[int]:
        lit: list[int] = []
        if player < self.majors:
            watchers = self.charts[player].watchers
            for place in places:
                watchers[place] += 1
                if watchers[place] == 1:
                    lit.append(place)
            for place in lit:
                self._behold(self.empires[player], place)
        return lit

    def _dim(self, player: int, places: Iterable[int]) -> None:
        if player < self.majors:
            watchers = self.charts[player].watchers
            for place in places:
                watchers[place] -= 1
                if not watchers[place] and place in self.cities:
                    self._note_city(self.empires[player], place)

    def _behold(self, empire: Empire, place: int) -> None:
        chart, tile = self.charts[empire.id], self.tiles[place]
        if chart.seen[place] is not tile:
            if tile.landmark == "camp" and chart.landmarks.get(place) != "camp" and chart.watchers[place]:
                self.tell(empire.id, Notice("camp_seen", at=place))
            chart.learn(place, tile)
            self.meet(empire.id, tile.owner)
        if unit := self.soldiers.get(place) or self.civilians.get(place):
            self.meet(empire.id, unit.owner)
        if tile.district or place in empire.sightings:
            self._note_city(empire, place)

    def _note_city(self, empire: Empire, place: int) -> None:
        city = self.cities.get(place)
        if city and city.owner != empire.id:
            empire.sightings[place] = self.sighting(city)
        else:
            empire.sightings.pop(place, None)
