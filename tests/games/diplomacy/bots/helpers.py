"""Tables at which the test speaks for some powers and a bot for one."""

from longgame.core.playout import play_out
from longgame.core.streams import stream
from longgame.games.diplomacy.bots import BOTS
from longgame.games.diplomacy.engine.geography import POWERS
from longgame.games.diplomacy.game import Diplomacy
from longgame.games.diplomacy.layout import Layout
from longgame.games.diplomacy.settings import DiplomacySettings
from longgame.games.diplomacy.tools import Message, Promise, SubmitOrders, Talk


def strict(bot, game):
    """The bot, with each call carried out here so that a refusal of any part of it fails the test."""

    def decide(view, random):
        for call in bot(view, random):
            reply = game.call(view.role, call)
            assert not reply.illegal, reply.text
        return ()

    return decide


def played(styles, seed, **settings):
    game = Diplomacy(DiplomacySettings(**settings), seed)
    bots = {power: strict(BOTS[style], game) for power, style in zip(POWERS, styles, strict=True)}
    play_out(game, bots, stream(seed))
    return game


def letter(to, text="", *, order="", stay_out=""):
    return Message(to, text or "See my promise.", [Promise(order, stay_out)] if order or stay_out else [])


class Table:
    def __init__(self, role, units=None, centers=None, *, name="S1901M", style="", seed=0, **settings):
        start = Layout(name, units, centers) if units else None
        self.game = Diplomacy(DiplomacySettings(start=start, **settings), seed)
        self.role, self.bot, self.random = role, BOTS[style], stream(seed)

    @property
    def view(self):
        return self.game.view(self.role)

    def talk(self, *, silent=False, **messages):
        """One round, in which the others send these messages. Returns the bot's, by recipient."""
        [call] = [Talk([])] if silent else self.bot(self.view, self.random)
        self._close({power: Talk([message]) for power, message in messages.items()} | {self.role: call})
        return {message.to: message for message in call.messages}

    def ask(self, power, message):
        """The bot's answer to a message of the first round, in which it says nothing itself."""
        self.talk(silent=True, **{power: message})
        return self.talk().get(power)

    def orders(self, **orders):
        """End the talks and the phase, with these orders. Returns the bot's call, unless they include its own."""
        while self.game.view(self.game.pending()[0]).talking:
            self._close({})
        [call] = self.bot(self.view, self.random)
        self._close({self.role: call} | {power: SubmitOrders(given) for power, given in orders.items()})
        return call

    def _close(self, calls):
        for power in self.game.pending():
            reply = self.game.call(power, calls.get(power) or self.game.passive(power))
            assert power not in calls or not reply.illegal, reply.text
