"""`bot:random`: uniformly random legal orders, and promises that it gives no thought to."""

from collections.abc import Iterator
from random import Random

from longgame.core.tools import Tool
from longgame.games.diplomacy.bots.bonds import stay_out_pledges
from longgame.games.diplomacy.bots.borders import reach
from longgame.games.diplomacy.bots.wording import message, promised, say
from longgame.games.diplomacy.engine.geography import POWERS
from longgame.games.diplomacy.press import Pledge
from longgame.games.diplomacy.tools import ALL, Message, SubmitOrders, Talk
from longgame.games.diplomacy.view import View

_TALKATIVENESS = 0.25
_SMALL_TALK = 0.3


def aimless(view: View, random: Random) -> Iterator[Tool]:
    if view.talking:
        yield Talk([_chatter(view, random)] if random.random() < _TALKATIVENESS else [])
        return
    legal = list(view.board.legal_orders(view.role).values())
    if due := view.board.adjustment(view.role):
        legal = random.sample(legal, abs(due))
    vote = random.random() < 0.5 if view.may_vote else None
    yield SubmitOrders([random.choice(orders) for orders in legal], draw=vote)


def _chatter(view: View, random: Random) -> Message:
    board, role = view.board, view.role
    to = random.choice([ALL, *(power for power in POWERS if power != role and power not in board.eliminated)])
    orders = [Pledge(role, to, "order", random.choice(orders)) for orders in board.legal_orders(role).values()]
    pledges = [*orders, *stay_out_pledges(role, to, sorted(reach(board, role)))]
    if not pledges or random.random() < _SMALL_TALK:
        return message(to, say("small_talk", random))
    pledge = random.choice(pledges)
    return message(to, say("whim", random, promise=promised(pledge)), [pledge])
