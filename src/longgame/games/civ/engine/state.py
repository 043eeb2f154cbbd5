"""All that a saved game holds, but for its tiles. Whatever can be worked out from this is kept elsewhere."""

from collections.abc import Callable

from msgspec import Struct, field

from longgame.games.civ.api.affairs import Age, Verdict
from longgame.games.civ.api.commands import Focus, Vote
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.views import Deal, Proposal, Sighting, Victory
from longgame.games.civ.rules import RULES

FIRST_ID = 65536
"""Each empire numbers its own units and cities from here, so that an id says nothing of anyone else's."""

Deed = Callable[[], object]
"""A command that has passed its checks and has yet to change anything. Checks raise `Illegal` instead."""


class Link(Struct):
    """A trader's route. `districts` are the destination's, as they were last seen."""

    to: int
    name: str
    owner: int
    districts: tuple[str, ...]
    turns_left: int


class Unit(Struct, eq=False, omit_defaults=True):
    """`pinned` is stopped by a zone of control. `active` is whether it has moved or fought this turn.

    `identity` is a religious unit's religion, or who a great person is. A spy's task ends in `turns_left`.
    """

    id: int
    owner: int
    kind: str
    at: int
    sight: int = 0
    health: int = 100
    moves: float = 0.0
    attacks: int = 0
    pinned: bool = False
    active: bool = False
    charges: int = 0
    fortified: int = 0
    experience: int = 0
    promotions: tuple[str, ...] = ()
    order: str | None = None
    work: str | None = None
    path: list[int] = field(default_factory=list)
    destination: int | None = None
    link: Link | None = None
    identity: str | None = None
    turns_left: int = 0
    has_sources: bool = False

    def rest_orders(self) -> None:
        self.order = self.work = self.destination = None
        self.path = []


class City(Struct, eq=False, omit_defaults=True):
    """`districts` has places by the id of what was built. `taken_from` is set until a new owner decides its fate.

    `pressure` is what each religion has built up, and `holy` the one founded here. A free city does not turn again to
    those that it was `refused_by`, who turned it down or gave it away.
    """

    id: int
    owner: int
    name: str
    at: int
    founder: int
    health: int
    original_capital: bool = False
    population: int = 1
    food: float = 0.0
    culture: float = 0.0
    tiles_grown: int = 0
    focus: Focus = "default"
    tiles: list[int] = field(default_factory=list)
    buildings: list[str] = field(default_factory=list)
    districts: dict[str, int] = field(default_factory=dict)
    queue: list[tuple[str, int | None]] = field(default_factory=list)
    progress: dict[str, float] = field(default_factory=dict)
    spare_production: float = 0.0
    garrisoned: bool = False
    walls: int = 0
    full_walls: int = 0
    militia: int = 0
    fortification: int = 0
    attacked_on: int = 0
    has_struck: bool = False
    taken_from: int | None = None
    loyalty: int = RULES.numbers.loyalty.full
    refused_by: tuple[int, ...] = ()
    pressure: dict[str, int] = field(default_factory=dict)
    religion: str | None = None
    holy: str | None = None
    works: dict[str, int] = field(default_factory=dict)


class Tree(Struct):
    known: list[str] = field(default_factory=list)
    plan: list[str] = field(default_factory=list)
    progress: dict[str, float] = field(default_factory=dict)
    boosted: list[str] = field(default_factory=list)
    spare: float = 0.0


class Relation(Struct, omit_defaults=True):
    """One empire's side of its dealings with another. Each `..._until` is the last turn for which it holds."""

    war_since: int | None = None
    truce_until: int = 0
    friends_until: int = 0
    denounced_on: int | None = None
    borders_open_until: int = 0
    grievances: int = 0
    mission: str | None = None
    declined_on: int | None = None
    alliance: str | None = None
    tourism: int = 0


class Tie(Struct, omit_defaults=True):
    """An empire's dealings with a city-state."""

    envoys: int = 0
    war_since: int | None = None
    truce_until: int = 0


class Office(Struct):
    """A governor's. Its effects are on the city `at` a place once there are no `turns_left`."""

    at: int | None = None
    turns_left: int = 0
    promotions: list[str] = field(default_factory=list)


class Empire(Struct, eq=False, omit_defaults=True):
    """A civilization or, with few of these fields in use, a city-state, the Free Cities or the barbarians.

    It has met those in `relations` and `ties`. `tallies` counts its feats, and the items that it has made, by id.
    `envoys` and `diplomatic_points` are beside those that effects give. `heritage` is all the culture it ever made.
    """

    id: int
    civ: str
    playing: bool = True
    left_on: int | None = None
    gold: float = 0.0
    faith: float = 0.0
    era: int = 0
    techs: Tree = field(default_factory=Tree)
    civics: Tree = field(default_factory=Tree)
    government: str | None = None
    policies: list[str | None] = field(default_factory=list)
    may_reform: bool = False
    pantheon: str | None = None
    projects: list[str] = field(default_factory=list)
    light_years: int = 0
    stockpiles: dict[str, int] = field(default_factory=dict)
    tallies: dict[str, int] = field(default_factory=dict)
    best_melee: int = 0
    best_ranged: int = 0
    units: dict[int, Unit] = field(default_factory=dict)
    cities: dict[int, City] = field(default_factory=dict)
    next_unit: int = FIRST_ID
    next_city: int = FIRST_ID
    relations: dict[int, Relation] = field(default_factory=dict)
    sightings: dict[int, Sighting] = field(default_factory=dict)
    news: list[Notice] = field(default_factory=list)
    religion: str | None = None
    beliefs: list[str] = field(default_factory=list)
    holy_city: int | None = None
    """Where it has used a prophet."""
    great_points: dict[str, float] = field(default_factory=dict)
    passed_over: list[str] = field(default_factory=list)
    legacies: list[str] = field(default_factory=list)
    heritage: float = 0.0
    tourism_drawn: int = 0
    ties: dict[int, Tie] = field(default_factory=dict)
    suzerain: int | None = None
    influence: int = 0
    envoys: int = 0
    favor: int = 0
    diplomatic_points: int = 0
    governors: dict[str, Office] = field(default_factory=dict)
    age: Age = "normal"
    era_score: int = 0
    momentum: int = 0
    dedications: list[str] = field(default_factory=list)
    arsenal: dict[str, int] = field(default_factory=dict)

    @property
    def is_golden(self) -> bool:
        return self.age in ("golden", "heroic")

    def tally(self, feat: str) -> None:
        self.tallies[feat] = self.tallies.get(feat, 0) + 1
        self.era_score += RULES.numbers.ages.moments.get(feat, 0)
        for name in () if self.is_golden else self.dedications:
            self.era_score += RULES.dedications[name].points * (RULES.dedications[name].feat == feat)

    def gain(self, what: str, amount: float) -> None:
        """A lump of gold, faith, favor, envoys, science or culture. The last two go into research on the next turn."""
        if what in ("science", "culture"):
            (self.techs if what == "science" else self.civics).spare += amount
            self.heritage += amount * (what == "culture")
        else:
            setattr(self, what, getattr(self, what) + amount)


class Assembly(Struct):
    """The World Congress. `ballots` are secret."""

    next_session: int | None = None
    agenda: list[str] = field(default_factory=list)
    ballots: dict[int, tuple[Vote, ...]] = field(default_factory=dict)
    in_force: list[Verdict] = field(default_factory=list)


class State(Struct):
    """`camps` has the turn on which each barbarian camp next sends out a unit, and `fallout` when it clears."""

    width: int
    height: int
    empires: dict[int, Empire]
    turn: int = 1
    active: int = 0
    ending: Victory | None = None
    winner: int | None = None
    wonders: list[str] = field(default_factory=list)
    camps: dict[int, int] = field(default_factory=dict)
    proposals: list[Proposal] = field(default_factory=list)
    deals: list[Deal] = field(default_factory=list)
    era: int = 0
    era_began: int = 1
    recruited: list[str] = field(default_factory=list)
    congress: Assembly = field(default_factory=Assembly)
    fallout: dict[int, int] = field(default_factory=dict)
