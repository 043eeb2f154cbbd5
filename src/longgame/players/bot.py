"""A game's own bot in a seat."""

from longgame.core.rulebook import Bot
from longgame.players.seat import Player, Seat


class BotPlayer(Player):
    def __init__(self, seat: Seat, bot: Bot) -> None:
        super().__init__(seat)
        self._bot = bot

    async def decide(self) -> None:
        self.seat.play(self._bot(self.seat.view(), self.seat.random()))
