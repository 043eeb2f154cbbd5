"""Brink's entry point."""

from longgame.core.rulebook import Rulebook
from longgame.games.brink.bots.aimless import random_move
from longgame.games.brink.game import Brink
from longgame.games.brink.settings import BrinkSettings
from longgame.games.brink.texts import read_text

RULEBOOK = Rulebook(
    name="brink",
    summary="Nuclear poker for two to five nations, with a shared escalation ladder and a private hotline.",
    version=1,
    game=Brink,
    settings=BrinkSettings,
    bots=dict.fromkeys(["", "random"], lambda view, random: [random_move(view, random)]),
    playbook=read_text("playbook.md").strip(),
)
