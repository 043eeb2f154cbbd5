"""The arsenal, the crisis cards and the shuffle."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Final, Literal, TypeVar

from msgspec import Struct

from longgame.games.brink.nations import ROLES, Role
from longgame.games.brink.numbers import FOREIGN_AID, HAND, ROUNDS, TREATY_BONUS

Card = Literal[
    "missile_silo", "ballistic_sub", "strategic_bomber", "first_strike", "abm_shield", "spy_satellite", "dud"
]
Face = Card | Literal["unverified_silo"]
"""A card as someone sees it."""

Crisis = Literal[
    "accidental_launch", "hotline_down", "election_year", "treaty_talks", "foreign_aid", "defector", "quiet_day"
]

T = TypeVar("T")


class Weapon(Struct, frozen=True):
    """A kind of card in the arsenal. It is a warhead if it destroys cities."""

    label: str
    count: int
    points: int
    cities: int = 0


ARSENAL: Final[dict[Card, Weapon]] = {
    # The warheads stand in the order in which they fly.
    "first_strike": Weapon("first strike", count=4, points=4, cities=5),
    "strategic_bomber": Weapon("strategic bomber", count=10, points=2, cities=5),
    "ballistic_sub": Weapon("ballistic sub", count=8, points=3, cities=4),
    "missile_silo": Weapon("missile silo", count=14, points=2, cities=4),
    "abm_shield": Weapon("ABM shield", count=8, points=1),
    "spy_satellite": Weapon("spy satellite", count=8, points=1),
    "dud": Weapon("dud", count=8, points=0),
}


class CrisisKind(Struct, frozen=True):
    count: int
    effect: str


CRISES: Final[dict[Crisis, CrisisKind]] = {
    "accidental_launch": CrisisKind(2, "DEFCON falls by one"),
    "hotline_down": CrisisKind(2, "no private messages"),
    "election_year": CrisisKind(2, "folding costs double"),
    "treaty_talks": CrisisKind(
        2, f"if DEFCON falls no further and no one launches, each nation still in at the end banks {TREATY_BONUS}"
    ),
    "foreign_aid": CrisisKind(2, f"the poorest nations get {FOREIGN_AID}"),
    "defector": CrisisKind(2, "a card of the richest nation still in is exposed"),
    "quiet_day": CrisisKind(3, "nothing happens"),
}

ARSENAL_DECK: Final = tuple(card for card, weapon in ARSENAL.items() for _ in range(weapon.count))
CRISIS_DECK: Final = tuple(crisis for crisis, kind in CRISES.items() for _ in range(kind.count))
POINTS: Final = {card: weapon.points for card, weapon in ARSENAL.items()}

CARD_MEAN: Final = sum(POINTS[card] for card in ARSENAL_DECK) / len(ARSENAL_DECK)
CARD_VARIANCE: Final = sum((POINTS[card] - CARD_MEAN) ** 2 for card in ARSENAL_DECK) / len(ARSENAL_DECK)

# Each satellite and each defector takes a roll, and so may a doctrine.
_ROLLS: Final = ARSENAL["spy_satellite"].count + CRISES["defector"].count + len(ROLES)


def points(hand: Iterable[Card]) -> int:
    total = 0
    for card in hand:
        total += POINTS[card]
    return total


def face_of(card: Card) -> Face:
    """How the card reads when its holder shows it."""
    return "unverified_silo" if card in ("missile_silo", "dud") else card


def label(face: Face) -> str:
    return "MISSILE SILO (unverified)" if face == "unverified_silo" else ARSENAL[face].label


def headline(crisis: Crisis) -> str:
    return crisis.replace("_", " ").upper()


class Deck(Struct, gc=False):
    """All the chance of one incident, fixed before anyone acts and hidden from all."""

    places: dict[Role, list[Card]]
    """Each seat's five cards, whether or not it stays to see them."""
    crises: list[Crisis]
    rolls: list[float]
    """Numbers from 0 to 1 that pick the cards which satellites and defectors reveal."""


def pick(deck: Deck, count: int) -> int:
    """Spend a roll on a number from 0 to below the count."""
    roll = deck.rolls.pop()
    return int(roll * count)


def draw(deck: Sequence[T], count: int, random: Random) -> list[T]:
    """The top cards of a fair shuffle."""
    # `Random.random` is the one method whose results Python promises to keep from version to version.
    pool, roll = list(deck), random.random
    drawn = []
    for left in range(len(pool), len(pool) - count, -1):
        chance = roll()
        place = int(chance * left)
        drawn.append(pool.pop(place))
    return drawn


def shuffle(random: Random) -> Deck:
    cards = draw(ARSENAL_DECK, HAND * len(ROLES), random)
    places, start, size = {}, 0, HAND
    for role in ROLES:
        places[role] = cards[start : start + size]
        start += size
    roll = random.random
    return Deck(places, draw(CRISIS_DECK, ROUNDS, random), [roll() for _ in range(_ROLLS)])
