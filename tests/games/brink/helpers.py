"""Sets up Brink positions with chosen cards, and plays them."""

from random import Random

import msgspec

from longgame.core.events import hears
from longgame.core.playout import play_out
from longgame.games.brink import dealer
from longgame.games.brink.bots.styles import BOTS
from longgame.games.brink.cards import Deck
from longgame.games.brink.game import Brink
from longgame.games.brink.nations import ROLES
from longgame.games.brink.settings import BrinkSettings
from longgame.games.brink.tools import Act, Message, Respond

NA, SA, EU, AF, AS = ROLES

_CARDS = {
    "M": "missile_silo",
    "S": "ballistic_sub",
    "B": "strategic_bomber",
    "F": "first_strike",
    "A": "abm_shield",
    "Y": "spy_satellite",
    "D": "dud",
}


def stacked(*hands, influence=(), cities=(), crises=(), **settings):
    """A new game with a nation for each hand, such as "FMA" (the rest are duds). `influence` is before the ante."""
    game = Brink(BrinkSettings(nations=len(hands), **settings), seed=1)
    game.take_events()
    state, table = game.state, game.state.table
    for seat, nation in enumerate(table.nations.values()):
        nation.influence = influence[seat] if influence else 20
        nation.cities = cities[seat] if cities else 12
    places = {role: [_CARDS[letter] for letter in hand.ljust(5, "D")] for role, hand in zip(ROLES, hands, strict=False)}
    table.incident, table.order, state.log = 0, table.order[-1:] + table.order[:-1], []
    dealer.next_incident(state, Deck(places, [*crises, *["quiet_day"] * 3][:3], [0.0] * 15))
    for event in state.log:
        game.emit(event)
    return game


def play(game, *moves):
    """Play each move for whoever is next: a call, or words such as "raise 3". Returns the last reply."""
    for move in moves:
        if isinstance(move, str):
            action, *rest = move.split()
            if action in ("hold", "fire"):
                move = Respond(action, rest)
            else:
                move = Act(action, int(rest[0])) if action == "raise" and rest else Act(action, targets=rest)
        reply = game.call(game.pending()[0], move)
    return reply


def call_down(game):
    """Everyone calls or holds until the incident ends."""
    incident = game.turn
    while game.pending() and game.turn == incident:
        play(game, "hold" if game.state.table.launch else "call")


def at_brink(*hands, **position):
    """A one-incident game at DEFCON 1, with the first three cards dealt and the first nation to act."""
    game = stacked(*hands, **{"incidents": 1} | position)
    game.state.table.defcon = 1
    return game


def pledging(action, promise, to):
    return Act(action, hotline=[Message(to, "Trust us.", promise)])


def happened(game, kind):
    """The events of a kind since the game's events were last taken, without taking them."""
    return [event for event in game._events if isinstance(event, kind)]


def heard_by(game, role):
    return [event for event in game._events if hears(event.audience, role)]


def each(game, field):
    return [getattr(game.state.table.nations[role], field) for role in game.roles]


def legal(game):
    return game.view(game.pending()[0]).legal


def restored(game, snapshot=None, seed=None):
    """A copy that has been through JSON with its keys sorted."""
    stored = msgspec.json.decode(msgspec.json.encode(snapshot or game.snapshot(), order="sorted"))
    return Brink(game.settings, game.seed if seed is None else seed, stored)


def bot_game(seed, styles, **settings):
    game = Brink(BrinkSettings(nations=len(styles), **settings), seed)
    play_out(game, {role: BOTS[style] for role, style in zip(ROLES, styles, strict=False)}, Random(seed))
    return game
