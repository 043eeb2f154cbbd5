"""The shape of each kind of entry in the rules data. Costs are given at Standard speed."""

from typing import Literal, NamedTuple

from msgspec import Struct

from longgame.games.civ.rules.effects import Effect

YieldName = Literal["food", "production", "gold", "science", "culture", "faith"]
Slot = Literal["MILITARY", "ECONOMIC", "DIPLOMATIC", "WILDCARD"]
Effects = tuple[Effect, ...]

Grants = dict[str, int]
"""One-off gifts: units and weapons by id, or any of `GIFTS`."""

LUMPS = ("GOLD", "FAITH", "SCIENCE", "CULTURE", "FAVOR", "ENVOYS")
GIFTS = (*LUMPS, "PRODUCTION", "POPULATION", "TECHS", "CIVICS", "TECH_BOOSTS", "CIVIC_BOOSTS", "MAP")


class Yields(NamedTuple):
    food: float = 0
    production: float = 0
    gold: float = 0
    science: float = 0
    culture: float = 0
    faith: float = 0

    def plus(self, other: "Yields") -> "Yields":
        a, b = self, other
        return tuple.__new__(Yields, (a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4], a[5] + b[5]))

    def times(self, factor: float) -> "Yields":
        return tuple.__new__(Yields, [amount * factor for amount in self])


class Entry(Struct, kw_only=True, forbid_unknown_fields=True):
    """`id` is the entry's key in its file, and `name` is made from it unless it is given."""

    id: str = ""
    name: str = ""
    effects: Effects = ()


class Unlockable(Entry, kw_only=True):
    """`needs` is a technology or a civic. With `civ` only that civilization has it, in place of what it `replaces`."""

    needs: str | None = None
    civ: str | None = None
    replaces: str | None = None


class Ground(Entry, kw_only=True):
    """A terrain or a feature. `move` and `defence` add up over a tile's terrain, hills and feature."""

    yields: dict[YieldName, int] = {}
    move: int = 0
    defence: int = 0


class Terrain(Ground, kw_only=True):
    kind: Literal["LAND", "WATER", "IMPASSABLE"] = "LAND"


class Feature(Ground, kw_only=True):
    """A builder can remove it once `removal` is known, for the `harvest`."""

    removal: str | None = None
    harvest: dict[YieldName, int] = {}


class Resource(Entry, kw_only=True):
    """It is hidden until `needs` is known. `site` is the condition on the tiles where it occurs."""

    kind: Literal["BONUS", "LUXURY", "STRATEGIC"]
    yields: dict[YieldName, int]
    improvement: str
    site: str
    needs: str | None = None


class Improvement(Unlockable, kw_only=True):
    """Built on its resources, and on tiles with no resource that meet `site`. Its effects are on its own tile."""

    site: str | None = None
    plunder: Literal["gold", "science", "faith", "healing"] = "gold"


class Research(Entry, kw_only=True):
    """A technology or a civic. `boost` is what must be counted, and how many: see `[tallies]` in `stats.toml`."""

    era: str
    cost: int
    after: tuple[str, ...] = ()
    boost: tuple[str, int] | None = None


class Item(Unlockable, kw_only=True):
    """Something that a city builds, if it has the `district` and its tags meet `city`. A cost of 0 bars building it.

    With `grows` its cost rises as the empire's research advances.
    """

    cost: int
    grows: bool = False
    upkeep: int = 0
    district: str | None = None
    city: str = ""


class UnitClass(Entry, kw_only=True):
    domain: Literal["LAND", "SEA", "AIR"] = "LAND"
    attack: Literal["melee", "ranged", "siege"] | None = None
    """None for civilians and support, which share a tile with one fighting unit."""


class UnitKind(Item, kw_only=True):
    """`cost_step` is added for each one already made. With `faith_only` it is bought with faith, and never built."""

    unit_class: str
    moves: int = 2
    strength: int = 0
    ranged: int = 0
    range: int = 0
    sight: int = 2
    charges: int = 0
    cost_step: int = 0
    resource: str | None = None
    upgrade: str | None = None
    faith_only: bool = False


class Promotion(Entry, kw_only=True):
    classes: tuple[str, ...]
    level: int = 1
    """It takes this many promotions, counting itself."""


class Placed(Item, kw_only=True):
    """With a `site` it takes a tile that meets it, with a neighbour that meets `beside` and none that meets `apart`."""

    site: str | None = None
    beside: str | None = None
    apart: str | None = None


class Building(Placed, kw_only=True):
    """`effects` are on its city and `empire` on all. It follows any one of `after`. A wonder is one with a `site`."""

    after: tuple[str, ...] = ()
    excludes: str | None = None
    empire: Effects = ()
    grants: Grants = {}


class District(Placed, kw_only=True):
    """`effects` are on its city and `adjacency` on itself. It adds `domestic` or `foreign` to routes that end here."""

    grows: bool = True
    specialty: bool = True
    adjacency: Effects = ()
    domestic: dict[YieldName, int] = {}
    foreign: dict[YieldName, int] = {}
    plunder: Literal["gold", "science", "culture", "faith", "healing"] = "gold"


class Project(Item, kw_only=True):
    """`converts` gives a share, in percent, of its cost as other yields. `effects` stay with the empire."""

    after: str | None = None
    resource: str | None = None
    once: bool = False
    converts: dict[YieldName, int] = {}
    grants: Grants = {}


class Government(Unlockable, kw_only=True):
    slots: dict[Slot, int]


class Policy(Unlockable, kw_only=True):
    slot: Slot
    obsolete_with: str | None = None
    """The policy that takes its place."""


class Belief(Entry, kw_only=True):
    """A follower belief acts on each city of its religion, whoever owns it. The others act on the founder."""

    kind: Literal["PANTHEON", "FOLLOWER", "FOUNDER", "ENHANCER"] = "PANTHEON"


class Civilization(Entry, kw_only=True):
    leader: str
    ability: str
    agenda: str
    cities: tuple[str, ...]

    @property
    def role(self) -> str:
        return self.id.removeprefix("CIVILIZATION_").lower()


class Difficulty(Entry, kw_only=True):
    """`effects` go to the first seat; `rivals` and `rival_units` to each of the others."""

    rivals: Effects = ()
    rival_units: Grants = {}


class Stat(Struct, array_like=True):
    """What kind of subject it is asked about, and its wording, where `{}` is the signed amount."""

    subject: str
    phrase: str


class Vocabulary(Struct, forbid_unknown_fields=True):
    stats: dict[str, Stat]
    tags: dict[str, str]
    tallies: dict[str, str]
