"""How a bot answers the private messages of the round before, from bots, models and people alike."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from longgame.games.diplomacy.bots.bonds import legal_orders, order_pledge, promised_order, station, stay_out_pledges
from longgame.games.diplomacy.bots.borders import holder, reach, threatened
from longgame.games.diplomacy.bots.council import Council
from longgame.games.diplomacy.bots.overtures import pact
from longgame.games.diplomacy.bots.wording import message, places, say
from longgame.games.diplomacy.engine.geography import PROVINCE_OF, PROVINCES
from longgame.games.diplomacy.engine.orders import Convoy, Move, SupportMove, UnitOrder
from longgame.games.diplomacy.press import Letter, Pledge
from longgame.games.diplomacy.tools import Message

_FAVORS_WEIGHED = 4
_DENIAL = re.compile(r"\b(NOT|NEVER|AVOID)\b|N['’]T\b")


class Favor(NamedTuple):
    """Promises that would oblige a power, the provinces that they concern, and the phrases for yes and no."""

    pledges: list[Pledge]
    provinces: list[str]
    yes: str
    no: str


Wish = list[Favor]
"""Something that a letter asks for, as the favours of which any one would do."""


def answers(council: Council) -> Iterator[Message]:
    """At most one for each power that wrote."""
    view = council.view
    for power in council.relations.rivals:
        letters = [one for one in view.letters if (one.sender, one.to, one.round + 1) == (power, view.role, view.round)]
        if letters and (answer := _answer(council, power, letters)):
            yield answer


def _answer(council: Council, power: str, letters: list[Letter]) -> Message | None:
    """A letter that asks nothing new in a talk already under way gets no answer, so that bots stop talking."""
    random = council.random
    under_way = any((one.sender, one.to) == (council.role, power) for one in council.view.letters)
    text = " ".join(letter.text for letter in letters)
    pledges = [pledge for letter in letters for pledge in letter.pledges]
    wishes = [[_order_favor(council, power, order)] for order in _orders_named(council, text)]
    wishes += [_counterparts(council, pledge) for pledge in pledges]
    if not wishes and not under_way:
        wishes = [[_stay_out_favor(council, power, [at], "accept_zone")] for at in _places_named(council, text)]
    favors = [favor for wish in wishes if not _is_granted(council, wish) for favor in wish]

    if under_way and not favors:
        return None
    if phrase := _rebuff(council, power):
        return message(power, say(phrase, random))
    for favor in favors[:_FAVORS_WEIGHED]:
        if council.commit(favor.pledges):
            text = say(favor.yes, random, places=places(favor.provinces), order=favor.pledges[0].subject)
            return message(power, text, favor.pledges)
    if favors:
        return message(power, say(favors[0].no, random, places=places(favors[0].provinces)))
    return pact(council, power) or message(power, say("noted" if pledges else "ask_for_terms", random))


def _rebuff(council: Council, power: str) -> str | None:
    """The phrase for a power with which it will not deal."""
    relations = council.relations
    if relations.betrayal(council.role, power):
        return "excuse"
    if power in relations.grievances or not relations.trusts(power):
        return "distrust"
    if relations.will_deal_with(power):
        return None
    return "refuse_leader" if power == relations.leader else "refuse"


def _is_granted(council: Council, wish: Wish) -> bool:
    return any(pledge in council.pledges for favor in wish for pledge in favor.pledges)


def _counterparts(council: Council, pledge: Pledge) -> Wish:
    """The bot's possible halves of the deal that a promise begins."""
    board, role, power = council.board, council.role, pledge.sender
    theirs = promised_order(board, pledge)
    if theirs:
        return [_order_favor(council, power, mine) for mine in legal_orders(board, role) if _go_together(mine, theirs)]
    if role in (holder(board, pledge.subject), board.centers.get(pledge.subject)):
        centers = threatened(board, role, power)
        return [_stay_out_favor(council, power, centers, "accept_spare")] if centers else []
    if pledge.subject in reach(board, role):
        return [_stay_out_favor(council, power, [pledge.subject], "accept_zone")]
    return []


def _go_together(mine: UnitOrder, theirs: UnitOrder) -> bool:
    """Whether one is a move, and the other its support or convoy. A support alone gets no army to sea."""
    move, aid = (mine, theirs) if isinstance(mine, Move) else (theirs, mine)
    if not (isinstance(move, Move) and isinstance(aid, SupportMove | Convoy)):
        return False
    fits = move.via if isinstance(aid, Convoy) else move is theirs or not move.via
    return fits and aid.aided == move.unit and aid.destination in (move.destination, station(move))


def _orders_named(council: Council, text: str) -> list[UnitOrder]:
    """The bot's legal orders that the text spells out in the canonical notation, in a sentence with no denial."""
    sentences = re.split(r"[.!?;\n]", text.upper())
    shouted = ". ".join(sentence for sentence in sentences if not _DENIAL.search(sentence))
    found = [order for order in legal_orders(council.board, council.role) if str(order) in shouted]
    return [order for order in found if re.search(rf"\b{order}(?!\w|/| - | VIA)", shouted)]


def _places_named(council: Council, text: str) -> list[str]:
    """The provinces that the bot could enter and the text names, in full or by a code in capitals."""
    return [
        province
        for province in sorted(reach(council.board, council.role))
        if re.search(rf"\b({province}|(?i:{re.escape(PROVINCES[province].name)}))\b", text)
    ]


def _order_favor(council: Council, power: str, order: UnitOrder) -> Favor:
    pledges = [order_pledge(council.role, power, order)]
    if isinstance(order, SupportMove):
        target = PROVINCE_OF[order.destination]
        refusal = "defy" if holder(council.board, target) == council.role else "decline_order"
        return Favor(pledges, [target], "grant_support", refusal)
    return Favor(pledges, [station(order)], "grant_move" if isinstance(order, Move) else "grant_order", "decline_order")


def _stay_out_favor(council: Council, power: str, provinces: list[str], yes: str) -> Favor:
    return Favor(stay_out_pledges(council.role, power, provinces), provinces, yes, "decline_zone")
