"""A game's own bot in a seat."""

from collections.abc import Iterator

from longgame.core.rulebook import Bot
from longgame.core.tools import Tool
from longgame.players.seat import Player, Seat


class BotPlayer(Player):
    def __init__(self, seat: Seat, bot: Bot) -> None:
        super().__init__(seat)
        self._bot = bot

    async def decide(self) -> None:
        self.seat.play(self._calls())

    def _calls(self) -> Iterator[Tool]:
        """A bot's bug would recur at every resume, so it costs the bot this decision and not the user the match."""
        try:
            yield from self._bot(self.seat.view(), self.seat.random())
        except Exception as bug:
            self.seat.notice(f"The bot of {self.seat.role} failed, so a fallback is played: {bug!r}")
