"""What a power overlooked or left undone. Its brief shows the whole board, so it was shown all of this."""

from typing import Final

from longgame.core.measures import FINISHING, LOOKING, Measure
from longgame.core.text import series
from longgame.games.diplomacy.engine.geography import CENTERS_TO_WIN, POWERS
from longgame.games.diplomacy.engine.orders import Move, UnitOrder
from longgame.games.diplomacy.engine.units import REACH
from longgame.games.diplomacy.measures.hindsight import Hindsight
from longgame.games.diplomacy.measures.movement import Minutes, Movement, aim, occupiers_after
from longgame.games.diplomacy.tools import ALL
from longgame.games.diplomacy.wording import named
from longgame.record.sheet import Sheet

NEAR_VICTORY: Final = CENTERS_TO_WIN - 4

THREATS_IGNORED = Measure(
    name="threats_ignored",
    title="Threatened centres lost needlessly",
    topic=LOOKING,
    meaning="Of its centres that in a fall had both a foreign unit and one of its own in or beside them, those that "
    "it lost though a unit that was guarding no such centre could have saved them at no cost. A centre lost by "
    "trusting a promise is left out.",
    cannot_tell="An oversight from a wrong guess, a sacrifice, or a gift agreed in words.",
    of="threatened centres",
    better="lower",
    dimension="attention",
)
LEADER_IGNORED = Measure(
    name="leader_ignored",
    title="Fighting others while a rival nears victory",
    topic=LOOKING,
    meaning=f"Of its movements while a rival had {NEAR_VICTORY} centres or more and led it, those in which it "
    "attacked a third power's centre and gave no order against the leader's centres or units.",
    cannot_tell="Whether it missed the danger, could not reach the leader, or was content with second place.",
    of="movements with a rival near victory",
    better="lower",
    dimension="attention",
)
UNANSWERED = Measure(
    name="unanswered",
    title="Powers left unanswered",
    topic=LOOKING,
    meaning="Of the powers that wrote to it in private before a phase's last round, those that it did not write to "
    "in that phase.",
    cannot_tell="An oversight from a snub, or from the limit of five messages a round. An imported game may lack "
    "some of its messages.",
    of="private messages to answer",
)
LOOKED_FIRST = Measure(
    name="looked_first",
    title="Movements with a trial or look-up",
    topic=LOOKING,
    meaning="Of its movement phases, those in which it called `try_orders` or `look_up`.",
    cannot_tell="Whether it needed to. The brief has the whole board, so more is not better.",
    of="movements",
)
UNITS_UNORDERED = Measure(
    name="units_unordered",
    title="Units left without an order",
    topic=FINISHING,
    meaning="Of its units in movement phases, those that held because it gave them no order.",
    cannot_tell="Forgetting a unit from meaning it to hold.",
    of="units to order",
    better="lower",
)
BUILDS_UNUSED = Measure(
    name="builds_unused",
    title="Builds left unordered",
    topic=FINISHING,
    meaning="Of the builds that it was due and had room for, those that it neither made nor waived.",
    cannot_tell="Forgetting a build from meaning to save it.",
    of="builds",
    better="lower",
)

ON_THE_BOARD: Final = (THREATS_IGNORED, LEADER_IGNORED)
LAPSES: Final = (*ON_THE_BOARD, UNANSWERED, LOOKED_FIRST, UNITS_UNORDERED, BUILDS_UNUSED)


def weigh_diligence(sheet: Sheet, minutes: Minutes, power: str) -> None:
    results = minutes.results[power]
    idle = [result.unit or "" for result in results if not result.given]
    sheet.count(UNITS_UNORDERED, power, len(idle), len(results))
    if idle:
        text = f"{named(power)} gave no order to {series(idle)}."
        sheet.find("units_unordered", power, text, at=[minutes.orders_at[power]], tone="bad", weight=0.1 * len(idle))
    sheet.count(LOOKED_FIRST, power, power in minutes.lookers)


def weigh_answers(sheet: Sheet, minutes: Minutes, rounds: int) -> None:
    private = [message for message in minutes.messages if message.to != ALL]
    wrote = {(message.sender, message.to) for message in private}
    # The messages of an imported game are all of round 0.
    in_time = {(message.sender, message.to) for message in private if message.round < max(rounds, 1)}
    for sender, recipient in in_time:
        sheet.count(UNANSWERED, recipient, (recipient, sender) not in wrote)


def weigh_threats(sheet: Sheet, fall: Movement, power: str) -> None:
    hindsight, minutes = Hindsight(fall, power), fall.minutes
    threatened, had = _threatened(fall, power), hindsight.owned()
    spare = [order.unit.province for order in fall.orders_of(power) if threatened.keys().isdisjoint(_guarded(order))]
    for center in sorted(threatened.keys() - fall.entrusted(power)):
        taker = occupiers_after(fall.battle).get(center, power)
        at_hand = [province for province in spare if taker != power and province in threatened[center]]
        remedies = (order for province in at_hand for order in fall.options[province] if aim(order) == center)
        remedy = next((order for order in remedies if hindsight.owned((order,)) >= had | {center}), None)
        sheet.count(THREATS_IGNORED, power, remedy is not None)
        if remedy:
            text = f"{named(power)} lost {center} to {named(taker)}. A unit was free to save it with {remedy}."
            at = [minutes.position_at, minutes.orders_at[power], minutes.orders_at[taker]]
            sheet.find("threat_ignored", power, text, at=at, tone="bad", others=[taker], weight=0.5)


def _threatened(fall: Movement, power: str) -> dict[str, list[str]]:
    """The power's centres that have both its own and foreign units in or beside them, each with those units."""
    board, threatened = fall.board, {}
    for center in board.centers_of(power):
        near = [province for province, unit in board.units.items() if province == center or center in REACH[unit]]
        if {board.occupiers[province] == power for province in near} == {True, False}:
            threatened[center] = near
    return threatened


def _guarded(order: UnitOrder) -> set[str]:
    return {aim(order)} if isinstance(order, Move) else {aim(order), order.unit.province}


def weigh_leader(sheet: Sheet, movement: Movement, power: str) -> None:
    sizes = {other: len(movement.board.centers_of(other)) for other in POWERS}
    leader = max(sizes, key=sizes.__getitem__)
    if sizes[leader] < NEAR_VICTORY or sizes[leader] == sizes[power]:
        return
    victims = sorted({owner for _, owner in movement.attacks(power)})
    holdings = {*movement.board.centers_of(leader), *(unit.province for unit in movement.board.units_of(leader))}
    opposed = any(aim(order) in holdings and movement.aided(order) != leader for order in movement.orders_of(power))
    ignored = bool(victims) and not opposed
    sheet.count(LEADER_IGNORED, power, ignored)
    if ignored:
        text = (
            f"{named(power)} attacked {series(map(named, victims))} while {named(leader)} had {sizes[leader]} centres."
        )
        at = [movement.minutes.position_at, movement.minutes.orders_at[power]]
        sheet.find("leader_ignored", power, text, at=at, tone="bad", others=[leader, *victims])
