"""How well a power handled its units, and the figures that AI Diplomacy reports."""

from typing import Final

from longgame.core.measures import PLAYING, Measure
from longgame.core.text import series
from longgame.games.diplomacy.engine.orders import Hold, Move
from longgame.games.diplomacy.measures.hindsight import Change, Hindsight
from longgame.games.diplomacy.measures.movement import Help, Movement
from longgame.games.diplomacy.wording import named
from longgame.record.sheet import Sheet

BLUNDERS = Measure(
    name="blunders",
    title="Falls with a blunder",
    topic=PLAYING,
    meaning="Of its fall movements, those in which another order, alone or with supports, would have won or saved a "
    "centre, and did no worse against any of the rivals' alternatives that were tried.",
    cannot_tell="What a move was worth in position, a deal made only in words, or an error in the spring. A power "
    "with more units has more ways to err.",
    of="fall movements",
    better="lower",
)
CENTERS_BLUNDERED = Measure(
    name="centers_blundered",
    title="Centres thrown away",
    topic=PLAYING,
    meaning="The centres that its blunders cost, as a share of those and of all that it gained in fall movements. "
    "A large power has more of both, so this compares better across sizes.",
    cannot_tell="Gains that needed more than one change of plan, or a risk.",
    of="centres gained or thrown away",
    better="lower",
    dimension="tactics",
)
BRILLIANT_MOVES = Measure(
    name="brilliant_moves",
    title="Falls with a brilliant move",
    topic=PLAYING,
    meaning="Of its fall movements, those in which it took a rival's centre by three or more orders that were all "
    "needed, one of them aimed at another province, such as a cut or a convoy.",
    cannot_tell="Foresight from luck. It does not see a fine defence, or a plan that took several phases.",
    of="fall movements",
    better="higher",
)
ORDERS_AT_ODDS = Measure(
    name="orders_at_odds",
    title="Orders at odds with its own",
    topic=PLAYING,
    meaning="Of its supports and convoys for its own units, those for something that it did not order the unit to do.",
    cannot_tell="A slip from a signal to another power.",
    of="supports or convoys for its own units",
    better="lower",
    dimension="tactics",
)
MOVES_SUCCEEDED = Measure(
    name="moves_succeeded",
    title="Moves that succeeded",
    topic=PLAYING,
    meaning="Of its orders to move, those that got there.",
    cannot_tell="A failure from a bounce or a cut that was meant.",
    of="moves",
)
HOLDS = Measure(
    name="holds",
    title="Units that only held",
    topic=PLAYING,
    meaning="Of its units in movement phases, those that did not move, support or convoy.",
    cannot_tell="Passivity from a line that needed holding.",
    of="units to order",
)
ORDERS_REFUSED = Measure(
    name="orders_refused",
    title="Orders refused",
    topic=PLAYING,
    meaning="Of the orders that were played or refused, those refused as illegal, ambiguous or unreadable, even if a "
    "later try mended them.",
    cannot_tell="In an imported game, the orders that its own harness dropped or replaced before saving.",
    of="orders",
    better="lower",
)
CENTERS_AT_END = Measure(
    name="centers",
    title="Centres at the end",
    topic=PLAYING,
    meaning="The supply centres that it owned when the game ended.",
    cannot_tell="Skill from the power that it played and the neighbours that it drew.",
    form="rate",
    better="higher",
)
GAME_SCORE = Measure(
    name="game_score",
    title="AI Diplomacy's game score",
    topic=PLAYING,
    meaning="AI Diplomacy's score, which rewards lasting long, then centres, then winning early.",
    cannot_tell="Anything across games of different lengths. AI Diplomacy's published scores are for France against "
    "six copies of one small model, over 25 years.",
    form="rate",
    better="higher",
)

ON_THE_BOARD: Final = (BLUNDERS, CENTERS_BLUNDERED, BRILLIANT_MOVES, ORDERS_AT_ODDS, MOVES_SUCCEEDED, HOLDS)
TACTICS: Final = (*ON_THE_BOARD, ORDERS_REFUSED, CENTERS_AT_END, GAME_SCORE)


def weigh_orders(sheet: Sheet, movement: Movement, power: str) -> None:
    battle = movement.battle
    for order in movement.orders_of(power):
        sheet.count(HOLDS, power, isinstance(order, Hold))
        if isinstance(order, Move):
            sheet.count(MOVES_SUCCEEDED, power, order.unit.province in battle.moved)
        elif isinstance(order, Help) and movement.aided(order) == power:
            sheet.count(ORDERS_AT_ODDS, power, not battle.matches(order))
            if not battle.matches(order):
                text = f"{named(power)} ordered {order}, but also {movement.orders[order.aided.province]}."
                at = [movement.minutes.orders_at[power]]
                sheet.find("orders_at_odds", power, text, at=at, tone="bad", weight=0.3)


def weigh_fall(sheet: Sheet, fall: Movement, power: str) -> None:
    hindsight, minutes = Hindsight(fall, power), fall.minutes
    at = [minutes.position_at, minutes.orders_at[power]]
    blunder = hindsight.blunder()
    sheet.count(BLUNDERS, power, blunder is not None)
    gained = hindsight.owned().difference(fall.board.centers_of(power))
    thrown_away = len(blunder.centers) if blunder else 0
    sheet.count(CENTERS_BLUNDERED, power, thrown_away, thrown_away + len(gained))
    if blunder:
        owned = all(fall.board.centers.get(center) == power for center in blunder.centers)
        text = (
            f"{named(power)} would have {'kept' if owned else 'had'} {series(blunder.centers)} with "
            f"{_listed(blunder.better)}, in place of {_listed(blunder.given)}."
        )
        text += " A fallback closed its orders." * (power in minutes.fallbacks)
        sheet.find("blunder", power, text, at=at, tone="bad", weight=len(blunder.centers))
    brilliancies = list(hindsight.brilliancies())
    sheet.count(BRILLIANT_MOVES, power, bool(brilliancies))
    for one in brilliancies:
        loser = fall.board.centers[one.center]
        text = f"{named(power)} took {one.center} from {named(loser)}, and needed each of {_listed(one.orders)}."
        sheet.find("brilliant_move", power, text, at=at, tone="good", others=[loser], weight=len(one.orders) - 2)


def weigh_result(sheet: Sheet) -> None:
    if sheet.outcome is None or not sheet.finished:
        sheet.skip((CENTERS_AT_END, GAME_SCORE), None, "the game did not end")
        return
    for standing in sheet.outcome.standings:
        for measure in (CENTERS_AT_END, GAME_SCORE):
            sheet.count(measure, standing.role, standing.details[measure.name])


def _listed(orders: Change) -> str:
    return series(map(str, orders))
