"""The views of religion, great people, city-states, the Congress, loyalty, ages and spies."""

from typing import Literal

from longgame.games.civ.api.commands import Currency, Deliver, Launch, Vote
from longgame.games.civ.api.views import Victory, View

Age = Literal["dark", "normal", "golden", "heroic"]
Reasons = tuple[tuple[str, int], ...]
"""What a figure is made of."""


class Prospects(View, frozen=True):
    """What all who have met a civilization know of its chances, beside its `Standing`.

    `progress` runs from 0 to 1, which is the win, in each race but that for score. `converted_civs` counts those still
    playing, itself among them, in which more than half of the cities follow the religion that it founded.
    """

    player: int
    civ: str
    progress: dict[Victory, float]
    tourism: int
    domestic_tourists: int
    visiting_tourists: int
    tourists_needed: int
    tourists_per_turn: float
    great_works: int
    religion: str | None
    religion_cities: int
    converted_civs: int
    civs_playing: int
    follows: str | None
    diplomatic_points: int
    favor: int
    favor_per_turn: int
    suzerainties: int
    alliances: int
    age: Age
    era_score: int
    nuclear_devices: int


class Faith(View, frozen=True):
    """A religion. `founder` is NOBODY for a civilization that has not been met."""

    religion: str
    founder: int
    beliefs: tuple[str, ...]


class Faiths(View, frozen=True):
    """`may_found` is true once a prophet has been used. `places_left` is how many more prophets can be recruited."""

    founded: tuple[Faith, ...]
    may_found: bool
    places_left: int
    free_religions: tuple[str, ...]
    free_beliefs: tuple[str, ...]


class Congregation(View, frozen=True):
    """A city of one's own, or one in sight. In one's own, `pressure` is what each religion gains in a turn."""

    name: str
    owner: int
    at: int
    population: int
    religion: str | None
    followers: dict[str, int]
    pressure: dict[str, int]
    holy: bool


class Candidate(View, frozen=True):
    """The next great person of a calling. `rivals` has the points of each civilization met."""

    person: str
    cost: int
    points: int
    rate: float
    prices: dict[Currency, int]
    passed: bool
    rivals: dict[int, int]


class Gallery(View, frozen=True):
    """A city's great works, and its working slots for them, by kind."""

    city: int
    works: dict[str, int]
    slots: dict[str, int]
    tourism: int


class CityState(View, frozen=True):
    """`suzerain` is NOBODY for a civilization that has not been met. `most_envoys` is of any rival."""

    player: int
    id: str
    at: int | None
    conquered: bool
    at_war_since: int | None
    envoys: int
    most_envoys: int
    suzerain: int | None


class Embassies(View, frozen=True):
    city_states: tuple[CityState, ...]
    envoys: int
    influence: int
    influence_needed: int
    influence_per_turn: int


class Verdict(View, frozen=True):
    """A resolution that passed. `target` is as in a `Vote`, or NOBODY for a civilization that has not been met.

    `votes` are those for each option, and `backing` those of the winning option that named the target.
    """

    resolution: str
    option: int
    target: int
    votes: tuple[int, int] | None
    backing: int = 0


class Congress(View, frozen=True):
    """It sits at the end of the turn `next_session`. `ballot` is None until votes have been queued."""

    next_session: int | None
    agenda: tuple[str, ...]
    ballot: tuple[Vote, ...] | None
    in_force: tuple[Verdict, ...]
    favor: int
    favor_sources: Reasons


class Post(View, frozen=True):
    """An appointed governor. Its effects begin in `turns_left`. Without `offered`, the rules say what it may learn."""

    governor: str
    city: int | None
    turns_left: int
    promotions: tuple[str, ...]
    offered: tuple[str, ...] | None = None


class Governors(View, frozen=True):
    titles: int
    posts: tuple[Post, ...]
    barred: tuple[str, ...] = ()
    """Those who never serve this civilization."""


class Era(View, frozen=True):
    """The world's era, which ends between the two turns of `ends`, if it is not the last."""

    era: str
    ends: tuple[int, int] | None
    age: Age
    score: int
    normal_at: int
    golden_at: int
    dedications: tuple[str, ...]
    dedications_left: int
    offered: tuple[str, ...] | None = None
    """The dedications to choose from, if not all."""


class Spy(View, frozen=True):
    """While it travels, `mission` is what it will begin at its `destination`."""

    unit: int
    at: int
    rank: int
    destination: int | None
    mission: str | None
    turns_left: int


class Espionage(View, frozen=True):
    capacity: int
    spies: tuple[Spy, ...]


class Launcher(View, frozen=True):
    """A unit or a city's silo that could deliver a nuclear weapon."""

    id: int
    is_city: bool
    at: int
    range: int

    def aimed_at(self, target: int, weapon: str) -> Deliver | Launch:
        return Launch(self.id, target, weapon) if self.is_city else Deliver(self.id, target, weapon)


class Arsenal(View, frozen=True):
    weapons: dict[str, int]
    launchers: tuple[Launcher, ...]
