"""The bots of Diplomacy, by style."""

from typing import Final

from longgame.core.rulebook import Bot
from longgame.games.diplomacy.bots.aimless import aimless
from longgame.games.diplomacy.bots.statesman import Statesman

BOTS: Final[dict[str, Bot]] = {"": Statesman(honest=True), "random": aimless, "liar": Statesman(honest=False)}

DEMO: Final = ("bot", "bot", "bot:liar", "bot", "bot:liar", "bot", "bot")
"""France and Italy lie, so that both the west and the east see betrayals."""
