"""What is worked out from an empire's state, kept until the state changes."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from longgame.games.civ.api.tiles import Tile
from longgame.games.civ.api.views import Task
from longgame.games.civ.engine.setup import Setup
from longgame.games.civ.engine.state import City, Empire, State, Unit
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import Bonuses, Effect, Tags
from longgame.games.civ.rules.kinds import Item, Yields

_bonuses_of = lru_cache(maxsize=512)(Bonuses)
"""Most changes leave a set of effects as it was, and then it keeps its answers."""


class Harvest(NamedTuple):
    """What a city's own land, citizens and buildings give, before its mood."""

    tags: Tags
    worked: tuple[int, ...]
    yields: Yields
    housing: float
    amenities: int
    upkeep: int
    deposits: tuple[str, ...]


class Output(NamedTuple):
    """What a city gives in the end, which depends on the luxuries that the whole empire shares out."""

    yields: Yields
    amenities: int
    amenities_needed: int
    mood: str
    food_surplus: float


class Renown(NamedTuple):
    """What a city gives a turn, beside yields, for as long as nothing is built, lost or converted in it."""

    tourism: int
    great_points: dict[str, float]
    pressure: int


class Chore(NamedTuple):
    """A task without its place."""

    what: str
    priority: Literal["URGENT", "HIGH", "NORMAL"]
    value: int


class Books:
    """Whoever changes the state says what is stale, with one of the methods that end in `_changed`."""

    def __init__(self, empire: Empire, state: State, setup: Setup, tiles: list[Tile]) -> None:
        self._empire = empire
        self._state = state
        self._setup = setup
        self._tiles = tiles
        self.known = {*empire.techs.known, *empire.civics.known}
        self.catalogue: list[Item] | None = None
        """What it knows how to make, which holds until it learns more."""
        self.harvests: dict[int, Harvest] = {}
        self.outputs: dict[int, Output] = {}
        self.totals: tuple[Yields, int] | None = None
        """The yields and the upkeep of all its cities, which hold as long as `outputs` does."""
        self.tasks: dict[int, list[Task]] = {}
        self.chores: dict[tuple[Tile, Bonuses, bool], Chore | None] = {}
        """By a tile, its city's effects on tiles and whether it is worked: these outlast any change to a city."""
        self.renowns: dict[int, Renown] = {}
        self._bonuses: Bonuses | None = None
        self._city_bonuses: dict[int, Bonuses] = {}
        self._unit_bonuses: dict[tuple[str, tuple[str, ...]], Bonuses] = {}

    def knows(self, research: str | None) -> bool:
        return research is None or research in self.known

    def learn(self, research: str) -> None:
        self.known.add(research)
        self.catalogue = None
        self.tasks.clear()
        self.chores.clear()

    def hidden_resources(self) -> frozenset[str]:
        return frozenset(resource.id for resource in RULES.resources.values() if not self.knows(resource.needs))

    def sources_changed(self) -> None:
        self._bonuses = None
        self.chores.clear()
        for kept in (self.harvests, self.outputs, self.tasks, self.renowns, self._city_bonuses, self._unit_bonuses):
            kept.clear()

    def effects_changed(self) -> None:
        """For a change in policies or envoys, which count only through the empire's effects, and often not at all."""
        before, self._bonuses = self._bonuses, None
        if self.bonuses is not before:
            self.sources_changed()

    def city_changed(self, city: City, built: bool = False) -> None:
        """`built` is for a change in its buildings, districts, works, religion or governor, which bring effects."""
        self.harvests.pop(city.at, None)
        self.tasks.pop(city.at, None)
        self.outputs.clear()
        if built:
            self._city_bonuses.pop(city.at, None)
            self.renowns.pop(city.at, None)

    def outputs_changed(self) -> None:
        """For a change in deals or in loyalty, which leaves every harvest as it is."""
        self.outputs.clear()

    @property
    def bonuses(self) -> Bonuses:
        if self._bonuses is None:
            self._bonuses = _bonuses_of(tuple(self._empire_effects()), None)
        return self._bonuses

    def of_city(self, city: City) -> Bonuses:
        bonuses = self._city_bonuses.get(city.at)
        if bonuses is None:
            items, ruins = [RULES.items[name] for name in (*city.districts, *city.buildings)], self.ruins(city)
            working = [item for item in items if (item.district or RULES.base[item.id]) not in ruins]
            sources = (*working, *map(RULES.entries.__getitem__, self._influences(city)))
            effects = [effect for source in sources for effect in source.effects]
            bonuses = self._city_bonuses[city.at] = _bonuses_of(tuple(effects), self.bonuses)
        return bonuses

    def _influences(self, city: City) -> Iterator[str]:
        """Its religion's follower belief, and its governor with its promotions."""
        for founder in self._state.empires.values() if city.religion else ():
            if founder.religion == city.religion:
                yield from (belief for belief in founder.beliefs if RULES.beliefs[belief].kind == "FOLLOWER")
        for governor, office in self._empire.governors.items():
            if office.at == city.at and not office.turns_left:
                yield from (governor, *office.promotions)

    def ruins(self, city: City) -> list[str]:
        """The city's pillaged districts, by base id. Nothing in them works, and nothing is built in them."""
        return [RULES.base[name] for name, place in city.districts.items() if self._tiles[place].pillaged]

    def of_unit(self, unit: Unit) -> Bonuses:
        bonuses = self._unit_bonuses.get((unit.kind, unit.promotions))
        if bonuses is None:
            sources = [RULES.class_of(unit.kind), *[RULES.entries[name] for name in (unit.kind, *unit.promotions)]]
            effects = [effect for source in sources for effect in source.effects]
            bonuses = self._unit_bonuses[unit.kind, unit.promotions] = _bonuses_of(tuple(effects), self.bonuses)
        return bonuses

    def unit_stat(self, unit: Unit, stat: str) -> float:
        return self.of_unit(unit).total(stat, RULES.item_tags[unit.kind])

    def _empire_effects(self) -> Iterator[Effect]:
        empire = self._empire
        if empire.civ not in RULES.civilizations:
            return
        yield from RULES.numbers.common
        difficulty = RULES.difficulties[self._setup.difficulty]
        yield from difficulty.rivals if empire.id else difficulty.effects
        chosen = [empire.civ, empire.government, empire.pantheon, *empire.policies, *empire.legacies]
        chosen += (belief for belief in empire.beliefs if RULES.beliefs[belief].kind != "FOLLOWER")
        chosen += empire.dedications if empire.is_golden else ()
        chosen += (relation.alliance for relation in empire.relations.values())
        for name in (*chosen, *empire.techs.known, *empire.civics.known, *empire.projects):
            if name:
                yield from RULES.entries[name].effects
        for city in empire.cities.values():
            for name in city.buildings:
                yield from RULES.buildings[name].empire
        yield from self._city_state_effects()
        for verdict in self._state.congress.in_force:
            resolution = RULES.resolutions[verdict.resolution]
            if resolution.choices or verdict.target == empire.id:
                yield from resolution.effects_of(verdict.option, verdict.target)

    def _city_state_effects(self) -> Iterator[Effect]:
        for player, tie in self._empire.ties.items():
            minor = self._state.empires[player]
            entry = RULES.city_states[minor.civ]
            tiers = zip(RULES.numbers.city_states.tiers, RULES.city_state_kinds[entry.kind].tiers, strict=True)
            yield from (effect for needed, effects in tiers if tie.envoys >= needed for effect in effects)
            if minor.suzerain == self._empire.id:
                yield from entry.effects
