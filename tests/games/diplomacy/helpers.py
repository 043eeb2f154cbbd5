import msgspec

from longgame.core.events import hears
from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.geography import POWERS
from longgame.games.diplomacy.game import Diplomacy
from longgame.games.diplomacy.layout import Layout
from longgame.games.diplomacy.settings import DiplomacySettings
from longgame.games.diplomacy.tools import ALL, Message, Promise, Relationship, SubmitOrders, Talk
from longgame.record.entries import Happened


def new_game(board=None, **settings):
    game = Diplomacy(DiplomacySettings(start=board and Layout.of(board), **settings), seed=0)
    game.take_events()
    return game


def restored(game):
    return Diplomacy(game.settings, game.seed, msgspec.json.decode(msgspec.json.encode(game.snapshot())))


def promise(to, *orders, stay_out="", text="Trust me."):
    return Message(to, text, [*map(Promise, orders), *[Promise(stay_out=stay_out)] * bool(stay_out)])


def hold_round(game, **messages):
    """Each pending power sends its messages, or nothing. Returns the replies."""
    return {power: game.call(power, Talk(messages.get(power, []))) for power in game.pending()}


def play_phase(game, **orders):
    """Skip what is left of the talks and play the orders: a call, or a text with commas between orders."""
    while game.view(game.pending()[0]).talking:
        hold_round(game)
    calls = {
        power: SubmitOrders(given.split(", ")) if isinstance(given, str) else given for power, given in orders.items()
    }
    return {power: game.call(power, calls.get(power, SubmitOrders([]))) for power in game.pending()}


def taken(game, kind):
    return [event for event in game.take_events() if isinstance(event, kind)]


def all_seen(game, power, events=()):
    """Everything that the power is shown now, and has heard of these events."""
    heard = [(event, event.text()) for event in events if hears(event.audience, power)]
    return repr((game.brief(power, True), game.brief(power, False), game.view(power), game.table(), heard))


def happenings(match, *kinds, role=None):
    events = (entry for entry in match.entries(role) if isinstance(entry, Happened))
    return [entry for entry in events if not kinds or entry.event in kinds]


def scripted(view, random):
    """A bot that uses every part of the tools, and whose play no tuning will change."""
    board = view.board
    other = random.choice([power for power in POWERS if power != view.role and power not in board.eliminated])
    options = board.legal_orders(view.role).values()
    orders = [random.choice([order for order in some[:6] if " S " not in order] or some) for some in options]
    orders = orders[: abs(board.adjustment(view.role)) or None]
    if view.talking:
        messages = [promise(other, *orders[:1], text=f"Round {view.round}."), promise(ALL, stay_out="BEL")]
        yield Talk(messages[: random.randrange(3)], diary=f"I wrote to {other}." * random.randrange(2))
    else:
        stance = Relationship(other, random.choice(["enemy", "neutral", "ally"]))
        summary = f"All before {board.name}." * view.summary_due
        draw = view.may_vote and random.random() < 0.5
        yield SubmitOrders(orders, f"{board.name} went by. " * 40, draw, f"Beat {other}.", [stance], summary)


def without(*powers):
    """The opening, with these powers gone."""
    state = Board().to_dict()
    for power in powers:
        state["units"][power.upper()] = state["centers"][power.upper()] = []
    return Board.from_dict(state)
