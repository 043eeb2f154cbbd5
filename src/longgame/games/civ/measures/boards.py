"""A frame as the measures read it. What an earlier rules version or an imported game lacks is None."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any

import msgspec
from msgspec import Struct

from longgame.core.game import Data

RACES = ("science", "culture", "religious", "diplomatic", "domination", "score")

_WATER = ("TERRAIN_COAST", "TERRAIN_OCEAN")
_DIPLOMATIC_THREAT = 15
_DOMINATION_THREAT = 0.6


class Civ(Struct, kw_only=True):
    player: int
    playing: bool = True
    score: float | None = None
    military: float | None = None
    cities: float | None = None
    population: float | None = None
    territory: float | None = None
    techs: float | None = None
    science: float | None = None
    culture: float | None = None
    tourism: float | None = None
    gold: float | None = None
    gold_per_turn: float | None = None
    faith_per_turn: float | None = None
    favor_per_turn: float | None = None
    diplomatic_points: float | None = None
    alliances: float | None = None
    suzerainties: float | None = None
    space_projects: float | None = None
    light_years: float | None = None
    capitals: float | None = None
    explored_percent: float | None = None
    explored: list[int] | None = None
    government: str | None = None
    research: list[str | None] = []
    city_list: list[list[Any]] = []
    units: dict[str, list[int]] = {}
    unit_counts: dict[str, int] = {}
    kit: list[str] | None = None
    met: list[int] | None = None
    wars: list[int] | None = None
    progress: dict[str, float] | None = None
    threats: list[str] | None = None
    seen_by: list[str] | None = None

    @property
    def yields(self) -> float | None:
        parts = [self.science, self.culture, self.gold_per_turn, self.faith_per_turn]
        return None if None in parts else sum(part or 0 for part in parts)

    @property
    def forces(self) -> dict[str, int]:
        """How many units of each kind it has."""
        return self.unit_counts or {kind: len(listed) // 2 for kind, listed in self.units.items()}

    def explored_places(self) -> Iterator[int]:
        ends = list(accumulate(self.explored or ()))
        for start, end in zip(ends[::2], ends[1::2], strict=False):
            yield from range(start, end)


@dataclass
class Board:
    """`clock` counts the turns played so far. It is `turn`, until a save is loaded or in a game that began late."""

    at: int
    turn: int
    clock: int
    civs: dict[str, Civ]
    enabled: Sequence[str]
    space_projects: int
    _figures: dict[str, dict[str, float]] = field(default_factory=dict)

    @cached_property
    def playing(self) -> dict[str, Civ]:
        return {role: civ for role, civ in self.civs.items() if civ.playing}

    def figures(self, name: str) -> Mapping[str, float]:
        """One figure of each civilization that is playing and has it."""
        if name not in self._figures:
            figures = ((role, getattr(civ, name)) for role, civ in self.playing.items())
            self._figures[name] = {role: figure for role, figure in figures if figure is not None}
        return self._figures[name]

    def sees(self, role: str, rival: str) -> bool | None:
        """Whether the role's victory report would show the rival."""
        own, other = self.civs.get(role), self.civs.get(rival)
        if own is None or other is None:
            return None
        if other.seen_by is not None:
            return role in other.seen_by
        return None if own.met is None else other.player in own.met

    def is_close(self, role: str, race: str) -> bool | None:
        """Whether the role is close to winning the race. A frame without `threats` is judged by its figures."""
        civ = self.civs.get(role)
        if civ is None:
            return None
        if civ.threats is not None:
            return race in civ.threats
        if race not in self.enabled or not civ.playing:
            return False
        match race:
            case "science" if civ.light_years is not None:
                return civ.light_years > 0 or (civ.space_projects or 0) >= self.space_projects - 1
            case "diplomatic" if civ.diplomatic_points is not None:
                return civ.diplomatic_points >= _DIPLOMATIC_THREAT
            case "domination" if civ.capitals is not None:
                return civ.capitals >= max(2, _DOMINATION_THREAT * len(self.civs))
        return None


class Ground:
    """The map, as the frames' changes add up. An imported game has none."""

    def __init__(self) -> None:
        self.width = self.height = 0
        self.land: set[int] = set()
        self.works: dict[int, set[str]] = {}
        """By player, every kind of improvement and district that has stood on its land."""
        self._owners: dict[int, int] = {}
        self._territory: Counter[int] = Counter()

    def read(self, frame: Data) -> dict[str, Civ]:
        self.width, self.height = frame.get("width", 0), frame.get("height", 0)
        for tile, places in frame.get("tiles", ()):
            owner = tile.get("owner", -1)
            if tile["terrain"] not in _WATER:
                self.land.update(places)
            self.works.setdefault(owner, set()).update(filter(None, (tile.get("improvement"), tile.get("district"))))
            self._territory.subtract(self._owners[place] for place in places if place in self._owners)
            self._territory[owner] += len(places)
            self._owners.update(dict.fromkeys(places, owner))
        civs = msgspec.convert(frame["civs"], dict[str, Civ])
        for civ in civs.values():
            if civ.territory is None and self._owners:
                civ.territory = self._territory[civ.player]
        return civs

    def explored_percent(self, civ: Civ) -> float | None:
        """Of the land, as CivBench counts it."""
        if civ.explored is None or not self.land:
            return civ.explored_percent
        return 100 * len(self.land.intersection(civ.explored_places())) // len(self.land)

    def xy(self, place: int) -> tuple[int, int]:
        return place % self.width, place // self.width
