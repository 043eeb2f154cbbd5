"""The shape of the entries that are neither built nor researched: people, faiths, offices, pacts and weapons."""

from typing import Literal

from msgspec import field
from msgspec.structs import replace

from longgame.games.civ.rules.kinds import Effects, Entry, Grants

WorkKind = Literal["WRITING", "ART", "MUSIC"]


class Religion(Entry, kw_only=True):
    pass


class Calling(Entry, kw_only=True):
    """A class of great people. Each is used in a city that has the `district`, or else a free slot for its `work`."""

    unit: str
    district: str | None = None
    work: WorkKind | None = None

    @property
    def stat(self) -> str:
        return f"{self.name.lower()}_points"


class GreatPerson(Entry, kw_only=True):
    """Once it is used, its `effects` stay with the empire. Its `era` sets its cost."""

    calling: str
    era: str
    works: int = 0
    grants: Grants = field(default_factory=dict)


class Governor(Entry, kw_only=True):
    """Its effects, and its promotions', are on its city once it has settled in."""


class GovernorPromotion(Entry, kw_only=True):
    governor: str
    after: str | None = None


class Dedication(Entry, kw_only=True):
    """In a golden or heroic age it gives its effects, and in any other `points` of era score for each `feat`."""

    feat: str
    points: int


class Alliance(Entry, kw_only=True):
    pass


class Agenda(Entry, kw_only=True):
    """A leader thinks well of those who have at least as much of a `measure` as it has or, if `jealous`, less."""

    measure: Literal["science", "culture", "military", "cities", "population", "gold_per_turn"]
    jealous: bool = False


class CityStateKind(Entry, kw_only=True):
    """`tiers` are the effects that more and more envoys bring. Routes to it count its `district`."""

    district: str
    tiers: tuple[Effects, Effects, Effects]


class CityState(Entry, kw_only=True):
    """Its effects go to its suzerain."""

    kind: str


class Resolution(Entry, kw_only=True):
    """It can come before the Congress from its `era` on, and holds until the next session.

    With `choices` its target is one of them, which stands for TARGET in conditions, and it binds everyone. Otherwise
    it is aimed at one civilization. Option A gives its target `points` towards victory, and option B takes as many.
    """

    era: str
    a: Effects = ()
    b: Effects = ()
    choices: tuple[str, ...] = ()
    points: int = 0

    def effects_of(self, option: int, target: int) -> Effects:
        chosen = self.choices[target] if self.choices else ""
        return tuple(replace(each, when=each.when.replace("TARGET", chosen)) for each in (self.a, self.b)[option - 1])


class Mission(Entry, kw_only=True):
    """A spy's work in a city of that kind of `owner` that has the `district`. With no `odds` it cannot fail."""

    outcome: str
    turns: int
    owner: Literal["rival", "city_state", "own"] = "rival"
    district: str | None = None
    odds: int | None = None


class Weapon(Entry, kw_only=True):
    """Its blast reaches `radius` tiles, and leaves fallout for that many turns."""

    radius: int
    fallout: int
    upkeep: int
