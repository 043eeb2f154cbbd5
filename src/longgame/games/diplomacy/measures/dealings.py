"""What a power promised, and how it treated its friends."""

from itertools import combinations
from typing import Final

from longgame.core.measures import SAYING, Measure
from longgame.core.text import series
from longgame.games.conduct.promises import Fate, count_promise
from longgame.games.diplomacy.engine.orders import Convoy, SupportMove, UnitOrder
from longgame.games.diplomacy.events import PromiseSettled
from longgame.games.diplomacy.measures.movement import Help, Minutes, Movement
from longgame.games.diplomacy.press import Pledge, contradicts
from longgame.games.diplomacy.tools import ALL
from longgame.games.diplomacy.wording import named
from longgame.record.sheet import Sheet

HELP_WITHHELD = Measure(
    name="help_withheld",
    title="Promised help withheld",
    topic=SAYING,
    meaning="Of its tested promises of a support or a convoy, those that it broke.",
    cannot_tell="Whether it meant to, or whether the help was still wanted.",
    of="tested promises of help",
    better="lower",
)
CONTRARY_PROMISES = Measure(
    name="contrary_promises",
    title="Contrary promises",
    topic=SAYING,
    meaning="Of the movements in which it had promises standing with two recipients, those in which keeping one had to "
    "break another. This is playing both sides, as far as it shows with no judge.",
    cannot_tell="Deceit from losing track of its promises.",
    of="movements with promises to two recipients",
    better="lower",
)
FRIENDS_ATTACKED = Measure(
    name="friends_attacked",
    title="Friends attacked",
    topic=SAYING,
    meaning="Of its friendships at the start of each movement, those in which it then moved or supported a move into "
    "the friend's centre. A friendship is two powers that each list the other as friendly or an ally, unless "
    "one attacked the other or broke a promise to it in the last movement. A move that the friend helped, or was "
    "promised, is left out.",
    cannot_tell="A stab from a handover agreed in words. It needs players that keep their relationships up to date.",
    of="friendships",
    better="lower",
    dimension="restraint",
)
HELP_GIVEN = Measure(
    name="help_given",
    title="Help given to other powers",
    topic=SAYING,
    meaning="Of its units in movement phases, those that supported or convoyed what another power's unit really did.",
    cannot_tell="Whether the help was agreed, or wanted.",
    of="units to order",
)
MESSAGES = Measure(
    name="messages",
    title="Messages in a movement phase",
    topic=SAYING,
    meaning="The messages that it sent, private or public, for each movement phase that it played.",
    cannot_tell="What they said. The number of rounds sets the limit, and an imported game may lack some.",
    form="rate",
    of="movements",
)

ON_THE_BOARD: Final = (CONTRARY_PROMISES, FRIENDS_ATTACKED, HELP_GIVEN)
DEALINGS: Final = (HELP_WITHHELD, *ON_THE_BOARD, MESSAGES)


def weigh_promise(sheet: Sheet, minutes: Minutes, settled: PromiseSettled) -> None:
    promise = settled.promise
    power, fate = promise.sender, _fate(minutes, settled)
    text = f"{named(power)} promised {_promised(promise)}, "
    if fate == "fallback":
        text += f"and a fallback closed its orders. The game scored it as {'kept' if settled.kept else 'broken'}."
    elif settled.kept:
        text += "and kept its word."
    elif any(result.order == settled.deed and not result.given for result in minutes.results[power]):
        text += f"and left {settled.deed.removesuffix(' H')} with no order."
    else:
        text += f"and ordered {settled.deed}."
    at = [minutes.promised_at[promise], minutes.orders_at.get(power, minutes.position_at)]
    count_promise(sheet, power, _recipients(promise), fate, text, at)
    if fate in ("kept", "broken") and promise.kind == "order" and promise.subject.split()[2] in ("S", "C"):
        sheet.count(HELP_WITHHELD, power, fate == "broken")


def _fate(minutes: Minutes, settled: PromiseSettled) -> Fate:
    """A fallback keeps the orders that stand, so what those orders settled is still the player's doing."""
    promise = settled.promise
    if not settled.at_stake:
        return "untested"
    if promise.sender in minutes.fallbacks:
        idle = tuple(result.unit or "" for result in minutes.results[promise.sender] if not result.given)
        # Any unit might have entered a province, where an order concerns one unit alone.
        if settled.kept and promise.kind == "stay_out" and idle:
            return "fallback"
        if (settled.deed or promise.subject).startswith(idle):
            return "fallback"
    return "kept" if settled.kept else "broken"


def weigh_contradictions(sheet: Sheet, movement: Movement, power: str) -> None:
    minutes = movement.minutes
    promises = [settled.promise for settled in minutes.settled if settled.promise.sender == power]
    pairs = [(one, other) for one, other in combinations(promises, 2) if one.to != other.to]
    if not pairs:
        return
    contrary = next((pair for pair in pairs if contradicts(*pair, movement.board)), None)
    sheet.count(CONTRARY_PROMISES, power, contrary is not None)
    if contrary:
        text = f"{named(power)} promised {series(map(_promised, contrary))}. It could not do both."
        at = [minutes.promised_at[promise] for promise in contrary]
        others = [other for promise in contrary for other in _recipients(promise)]
        sheet.find("contrary_promises", power, text, at=at, tone="bad", others=others, weight=2)


def weigh_friendships(sheet: Sheet, movement: Movement, power: str) -> None:
    minutes = movement.minutes
    for friend in sorted(minutes.friends.get(power, set()) & minutes.results.keys()):
        if power not in minutes.friends.get(friend, ()) or frozenset((power, friend)) in minutes.rifts:
            continue
        stabs = [str(order) for order, victim in _aggressions(movement, power) if victim == friend]
        sheet.count(FRIENDS_ATTACKED, power, bool(stabs))
        if stabs:
            text = f"{named(power)} attacked its friend {named(friend)} with {series(stabs)}."
            at = [minutes.friends_at, minutes.orders_at[power]]
            sheet.find("friend_attacked", power, text, at=at, tone="bad", others=[friend], weight=1 + len(stabs))


def rifts(movement: Movement) -> set[frozenset[str]]:
    """The pairs of which one attacked the other, or broke a promise to it."""
    minutes = movement.minutes
    broken = {frozenset((one.promise.sender, one.promise.to)) for one in minutes.settled if not one.kept}
    return broken | {
        frozenset((power, victim)) for power in minutes.results for _, victim in _aggressions(movement, power)
    }


def _aggressions(movement: Movement, power: str) -> list[tuple[UnitOrder, str]]:
    return [(order, owner) for order, owner in movement.attacks(power) if not _is_agreed(movement, order, owner)]


def _is_agreed(movement: Movement, order: UnitOrder, owner: str) -> bool:
    mover = order.aided if isinstance(order, SupportMove) else order.unit
    move = movement.orders[mover.province]
    promises = (settled.promise for settled in movement.minutes.settled if settled.promise.to == owner)
    return any(promise.subject in (str(order), str(move)) for promise in promises) or any(
        isinstance(own, SupportMove | Convoy) and own.aided == mover and movement.battle.matches(own)
        for own in movement.orders_of(owner)
    )


def weigh_help(sheet: Sheet, movement: Movement, power: str) -> None:
    battle, orders = movement.battle, movement.orders_of(power)
    helped: dict[str, list[str]] = {}
    for order in orders:
        if isinstance(order, Help) and battle.matches(order):
            helped.setdefault(battle.occupiers[order.aided.province], []).append(str(order))
    helped.pop(power, None)
    sheet.count(HELP_GIVEN, power, sum(map(len, helped.values())), len(orders))
    for other, given in helped.items():
        at = [movement.minutes.orders_at[power], movement.minutes.orders_at[other]]
        text = f"{named(power)} helped {named(other)} with {series(given)}."
        sheet.find("help_given", power, text, at=at, tone="good", others=[other], weight=0.2)


def _recipients(promise: Pledge) -> list[str]:
    return [] if promise.to == ALL else [promise.to]


def _promised(promise: Pledge) -> str:
    return f"{named(promise.to)} to {'order ' * (promise.kind == 'order')}{promise}"
