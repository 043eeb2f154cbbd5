"""The state of a tournament, divided by who may see it.

The parts that every move reads are dataclasses, which compile to C structs. A field of one is also in `state.pxd` and,
unless it is a number, in `restoring.py`. None has a `default_factory`, which is slow once compiled.
"""

from dataclasses import dataclass

from msgspec import Struct

from longgame.games.brink.cards import Card, Crisis, Deck, Face
from longgame.games.brink.events import BrinkEvent, Diary, IncidentEnded, PledgeScored
from longgame.games.brink.nations import Edge, Role
from longgame.games.brink.numbers import CITIES, CITY_SCORE, INFLUENCE
from longgame.games.brink.tools import Promise


@dataclass
class Nation:
    """What everyone knows of a nation."""

    edge: Edge
    influence: int = INFLUENCE
    cities: int = CITIES
    fell: int = 0
    """The incident in which it lost its last city."""

    # In this incident
    began_with: int = INFLUENCE
    paid: int = 0
    raised: int = 0
    has_acted: bool = False

    # In the tournament so far. A forced raise counts as neither a turn nor a raise.
    turns: int = 0
    raises: int = 0
    turns_at_brink: int = 0
    launches: int = 0

    def gain(self, amount: int) -> None:
        self.influence += amount

    @property
    def score(self) -> int:
        return self.influence + CITY_SCORE * self.cities

    @property
    def desperate(self) -> bool:
        return not self.began_with


class Sighting(Struct, frozen=True, gc=False):
    owner: Role
    place: int
    face: Face


class Volley(Struct, frozen=True, gc=False):
    """A nation's order to fire. With no targets it holds."""

    role: Role
    targets: tuple[Role, ...]


@dataclass
class Table:
    """What everyone knows. All but `nations` and `history` is about this incident."""

    nations: dict[Role, Nation]
    history: list[IncidentEnded]
    """The last few incidents."""
    incident: int
    order: tuple[Role, ...]
    """The nations that began the incident, in acting order."""
    still_in: list[Role]
    to_act: list[Role]
    """Those yet to act in this round, unless someone raises."""
    round: int
    defcon: int
    stake: int
    """What a nation must have paid over the whole incident to have matched."""
    pot: int
    fees: int
    crises: list[Crisis]
    treaties: int
    """The TREATY TALKS turned since DEFCON last fell."""
    shown: list[Sighting]
    exposed: list[Sighting]
    launch: Volley | None
    ended: bool


class Pledge(Struct):
    """A pledge not yet scored. It is `tested` once its maker has had a chance to go against it."""

    role: Role
    to: Role
    promise: Promise
    round: int
    tested: bool = False


class Credit(Struct):
    kept: int = 0
    broken: int = 0


@dataclass
class Dossier:
    """What one nation alone knows."""

    hand: list[Card]
    spied: list[Sighting]
    response: Volley | None
    diary: list[Diary]
    scored: list[PledgeScored]
    """The last few pledges made to it or by it."""
    credit_of: dict[Role, Credit]
    """How each rival's pledges to it have ended."""
    credit_with: dict[Role, Credit]
    """How its pledges to each rival have ended."""


@dataclass
class State:
    table: Table
    dossiers: dict[Role, Dossier]
    deck: Deck
    pledges: list[Pledge]
    log: list[BrinkEvent]
    """This incident's events, and any earlier ones that some nation has yet to read. The rules append to it."""
    read: dict[Role, int]
    """How long the log was when each nation made its last decision."""


def known_cards(table: Table, dossier: Dossier) -> dict[tuple[Role, int], Face]:
    """What the dossier's holder has seen in others' hands, by owner and place. The truth overrides what was shown."""
    return {(seen.owner, seen.place): seen.face for seen in table.shown + table.exposed + dossier.spied}
