"""How a bot answers the private messages of the round before, from bots, models and people alike."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from longgame.games.diplomacy.bots.bonds import promised_order, station
from longgame.games.diplomacy.bots.council import Council
from longgame.games.diplomacy.bots.deals import backers, holder, order_pledge, reach, threatened
from longgame.games.diplomacy.bots.overtures import pact
from longgame.games.diplomacy.bots.wording import listed, message, place, say
from longgame.games.diplomacy.engine.geography import PROVINCE_OF, PROVINCES
from longgame.games.diplomacy.engine.orders import Convoy, Move, SupportMove, UnitOrder, Waive
from longgame.games.diplomacy.press import Letter, Pledge
from longgame.games.diplomacy.tools import Message

_FAVORS_WEIGHED = 4


class Favor(NamedTuple):
    """Promises that a letter calls for, the phrase that grants them, and the provinces that they concern."""

    pledges: list[Pledge]
    phrase: str
    provinces: list[str]


def answers(council: Council) -> Iterator[Message]:
    """At most one for each power that wrote."""
    view = council.view
    for power in council.relations.rivals:
        letters = [one for one in view.letters if (one.sender, one.to, one.round + 1) == (power, view.role, view.round)]
        if letters and (answer := _answer(council, power, letters)):
            yield answer


def _answer(council: Council, power: str, letters: list[Letter]) -> Message | None:
    relations, random = council.relations, council.random
    favors = _favors(council, power, letters)
    if not favors and any((one.sender, one.to) == (council.role, power) for one in council.view.letters):
        return None
    if not relations.will_deal_with(power) or relations.betrayal_of(power):
        return message(power, say(_rebuff(council, power), random))
    for favor in favors[:_FAVORS_WEIGHED]:
        if council.commit(power, favor.pledges):
            blanks = {"places": listed(map(place, favor.provinces)), "order": favor.pledges[0].subject}
            return message(power, say(favor.phrase, random, **blanks), favor.pledges)
    if favors:
        phrase = "decline_zone" if favors[0].pledges[0].kind == "stay_out" else "decline_order"
        return message(power, say(phrase, random, places=listed(map(place, favors[0].provinces))))
    if any(letter.pledges for letter in letters):
        return pact(council, power) or message(power, say("noted", random))
    return pact(council, power) or message(power, say("ask_for_terms", random))


def _rebuff(council: Council, power: str) -> str:
    relations = council.relations
    if relations.betrayal_of(power):
        return "excuse"
    if not relations.trusts(power):
        return "distrust"
    return "refuse_leader" if power == relations.leader else "refuse"


def _favors(council: Council, power: str, letters: list[Letter]) -> list[Favor]:
    """The ways to oblige the writer, for each thing that it asks and has not yet been promised."""
    given = {pledge.subject for pledge in council.pledges if pledge.to == power}
    text = " ".join(letter.text for letter in letters)
    pledges = [pledge for letter in letters for pledge in letter.pledges]
    wishes = [[_order_favor(council, power, order)] for order in _orders_named(council, text)]
    wishes += [_counterparts(council, pledge) for pledge in pledges]
    if not pledges and not wishes and not given and not _wrote_to(council, power):
        wishes = [[_stay_out(council, power, [province], "accept_zone")] for province in _places_named(council, text)]
    unmet = [ways for ways in wishes if not any(pledge.subject in given for way in ways for pledge in way.pledges)]
    return [favor for ways in unmet for favor in ways]


def _wrote_to(council: Council, power: str) -> bool:
    return any((one.sender, one.to) == (council.role, power) for one in council.view.letters)


def _counterparts(council: Council, pledge: Pledge) -> list[Favor]:
    """The bot's possible halves of the deal that a promise begins."""
    board, role, power = council.board, council.role, pledge.sender
    match promised_order(board, pledge):
        case None if holder(board, pledge.subject) == role or board.centers.get(pledge.subject) == role:
            centers = threatened(board, role, power)[:2]
            return [_stay_out(council, power, centers, "accept_spare")] if centers else []
        case None if pledge.subject in reach(board, role):
            return [_stay_out(council, power, [pledge.subject], "accept_zone")]
        case Move() as move:
            supports = [SupportMove(unit, move.unit, station(move)) for unit in backers(board, role, station(move))]
            return [_order_favor(council, power, order) for order in supports if order in _legal(council)]
        case SupportMove() | Convoy() as aid:
            return [
                _order_favor(council, power, order)
                for order in _legal(council)
                if isinstance(order, Move)
                and (order.unit, order.via) == (aid.aided, isinstance(aid, Convoy))
                and aid.destination in (order.destination, station(order))
            ]
    return []


def _legal(council: Council) -> list[UnitOrder]:
    listing = council.board.options(council.role).values()
    return [order for orders in listing for order in orders if not isinstance(order, Waive)]


def _orders_named(council: Council, text: str) -> list[UnitOrder]:
    """The bot's legal orders that the text spells out in full."""
    shouted = text.upper()
    found = [order for order in _legal(council) if str(order) in shouted]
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
        return Favor(pledges, "grant_support", [PROVINCE_OF[order.destination]])
    return Favor(pledges, "grant_move" if isinstance(order, Move) else "grant_order", [station(order)])


def _stay_out(council: Council, power: str, provinces: list[str], phrase: str) -> Favor:
    return Favor([Pledge(council.role, power, "stay_out", province) for province in provinces], phrase, provinces)
