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
    "sacrificed",  # what: the project; amount: production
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
    "age",  # what: the age; detail: the world's new era
    "dedicated",  # what: the dedication
    "governor_appointed",  # what: the governor, as for the next three
    "governor_assigned",  # amount: turns to settle in
    "governor_promoted",  # detail: the promotion
    "governor_established",
    "city_revolted",
    "city_joined",
    "city_rejected",
    # Religion. `what` is the religion.
    "prophet_used",
    "religion_founded",
    "belief_added",  # what: the belief
    "preached",  # amount: charges left; detail: the city's religion now
    "converted",  # one's own city; what: "" if it now has none
    "debated",  # what: the other unit's kind; `fight` has the rest
    "challenged",  # the same from the defender's side
    # Great people and culture. `what` is the person.
    "recruited",  # amount: the price, if any
    "passed_over",
    "activated",  # amount: great works made
    "concert",  # amount: tourists
    "concert_heard",
    # City-states and the Congress
    "met_city_state",  # amount: the envoys that being first gave
    "envoy_earned",
    "envoy_sent",  # amount: envoys there now
    "suzerain_gained",
    "suzerain_lost",
    "votes_queued",  # amount: the most favor that they can cost
    "congress_called",  # amount: the turn of its session
    "resolution_passed",  # what: the resolution; amount: the option; its target is `other`, or the choice in `detail`
    "resolution_tied",  # what: the resolution
    "diplomatic_points",  # amount: the change
    # Spies. `what` is the mission.
    "spy_sent",  # amount: turns
    "spy_arrived",
    "spy_began",  # amount: turns
    "spy_succeeded",  # detail and amount: what it gained
    "spy_empty_handed",
    "spy_failed",
    "spy_caught",
    "spied_on",  # detail and amount: what was lost
    "spy_exposed",
    # Nuclear weapons. `what` is the weapon.
    "nuclear_launch",  # amount: the foreign units in sight that it killed
    "nuclear_intercepted",  # launched by other, and stopped by third
    "city_devastated",  # amount: population left
    "irradiated",  # what: the unit's kind; amount: health left
    # Between civilizations. `what` is the gesture or the kind of proposal; amount: gold paid.
    "met",
    "gesture_made",
    "gesture_received",
    "war_declared",  # what: its cause, which is a `War`, "joint_war" or "defensive_war"
    "war_received",
    "alliance_ended",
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
    "nuclear_project",  # what: the project
    "nuclear_strike",  # what: the weapon; by other, on third
    "religion_born",  # what: the religion
    "great_person",  # what: the person
    "war_between",  # what: its cause; other declared it on third
    "peace_between",
    "capital_taken",  # other took third's
    "eliminated",
    "conceded",
    "victory",  # what: its kind
    # Only in the real game
    "announced",  # what: a notification, in the game's words
    "unconfirmed",  # what: the order
    "wounded",  # what: the unit's kind; amount: damage taken
    "done",  # what: an order whose outcome the game does not tell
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
    detail: str = ""
