"""What a civilization is told has happened. The words for each kind belong to the tools."""

from typing import Literal

from msgspec import Struct

# After each kind: what `what` and `amount` are, where they are used. `other` is always the other player concerned,
# `at` the place, `unit` the id of one's own unit and `city` the name of a city.
Kind = Literal[
    # Units
    "moved",  # what: why it stopped short ("", "out_of_moves", "control", "blocked", "enemy_seen"); amount: turns to go
    "holding",  # what: the stance
    "automated",
    "order_ended",  # what: why, in a sentence
    "expelled",  # what: its kind; from the land of `other`, to `at`
    "fought",  # what: the enemy unit's kind, or "" for `city`; amount: damage dealt; `fight` has the rest
    "attacked",  # the same from the defender's side; what: the attacker's kind, or "" for a city's strike
    "unit_lost",  # what: its kind
    "unit_captured",  # what: its kind; one's own new unit
    "disbanded",  # what: its kind
    "deserted",  # what: its kind; for lack of gold
    "upgraded",  # what: its new kind; amount: gold paid
    "promoted",  # what: the promotion
    "promotion_earned",
    "enemy_seen",  # what: its kind; seen by a unit on the move
    "village",  # what: the gift; amount: how much
    "camp_cleared",  # amount: gold
    "camp_seen",
    # Tiles
    "improved",  # what: the improvement or work; amount: charges left
    "harvested",  # what: the yield; amount: how much
    "pillaged",  # what: the plunder; amount: how much
    "tile_pillaged",  # what: the improvement or district lost
    "tile_bought",  # amount: gold paid
    "borders_grew",
    # Cities
    "founded",
    "grew",  # amount: population
    "starved",  # amount: population
    "producing",  # what: the item; amount: turns
    "queued",  # what: the item; amount: its place in the queue, from 1
    "completed",  # what: the item
    "purchased",  # what: the item; amount: the price
    "cancelled",  # what: an item that can no longer be built
    "stalled",  # what: an item that cannot be finished now, and has left the queue with its progress kept
    "focused",  # what: the focus
    "city_captured",
    "city_lost",
    "city_kept",
    "city_razed",
    "city_liberated",  # other: who has it now
    "city_returned",  # other: who gave it back
    "route_started",  # city: the destination
    "route_ended",  # city: the destination
    # The empire
    "studying",  # what: the technology or civic now under way; amount: turns
    "learned",  # what: the technology or civic
    "boosted",  # what: the technology or civic
    "era",  # what: the era
    "policies_set",
    "policy_obsolete",  # what: the card that left its slot
    "government",  # what: the government
    "pantheon",  # what: the belief
    # Between civilizations. `what` is the gesture or the kind of proposal; amount: gold paid.
    "met",
    "gesture_made",
    "gesture_received",
    "proposed",
    "proposal_received",
    "you_accepted",
    "you_declined",
    "they_accepted",
    "they_declined",
    "deal_ended",
    "message_sent",  # what: the text
    "message",  # what: the text
    # News of the world. `other` and `third` are NOBODY for a civilization that has not been met.
    "wonder_built",  # what: the wonder
    "space_project",  # what: the project
    "war_between",  # other declared it on third
    "peace_between",
    "capital_taken",  # other took third's
    "eliminated",
    "conceded",
    "victory",  # what: its kind
]


class Fight(Struct, frozen=True, omit_defaults=True):
    """A fight's result, or its forecast. Each side's strength comes with what it is made of."""

    attack: int
    defence: int
    damage_dealt: int
    damage_taken: int
    attacker_health: int
    defender_health: int
    wall_damage: int = 0
    walls_left: int = 0
    attack_parts: tuple[tuple[str, int], ...] = ()
    defence_parts: tuple[tuple[str, int], ...] = ()


class Notice(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    what: str = ""
    amount: int = 0
    at: int | None = None
    unit: int | None = None
    city: str = ""
    other: int | None = None
    third: int | None = None
    fight: Fight | None = None
