"""The tools over a small hand-built game, called as a player writes them."""

from functools import cache
from random import Random

import pytest

from longgame.core.errors import Illegal
from longgame.core.tools import read_call
from longgame.games.civ.rulebook import RULEBOOK
from longgame.games.civ.tools import briefs
from longgame.games.civ.tools.desk import TOOLS, Desk
from longgame.games.civ.tools.diary import FIELDS, Diary
from longgame.games.civ.tools.guard import Guard
from longgame.testing.playthrough import new_game
from tests.games.civ.engine.helpers import GRID, Stage

NOTES = {field: f"My {field} note." for field in FIELDS}
SMALL = {"size": "duel", "civs": 3}


class Player(Stage):
    def __init__(self, *arguments, **setup):
        super().__init__(*arguments, **setup)
        self.desk = Desk(self.me, Diary(), Guard())

    def reply(self, tool, /, **arguments):
        return self.desk.call(read_call(TOOLS, tool, arguments))

    def __call__(self, tool, /, **arguments):
        return self.reply(tool, **arguments).text

    def order(self, unit, action, place=None, **arguments):
        return self("unit_action", unit_id=unit.id, action=action, **target(place), **arguments)

    def refusal(self, tool, /, **arguments):
        """The words in which a call is refused. Nothing may have changed."""
        before = self.world.snapshot(), repr(self.desk)
        with pytest.raises(Illegal) as refusal:
            self.reply(tool, **arguments)
        assert (self.world.snapshot(), repr(self.desk)) == before
        return str(refusal.value)

    def finish_turn(self, **notes):
        text = self("end_turn", **NOTES | notes, force=True)
        self.pass_to(self.player)
        self.desk = self.desk._replace(guard=Guard())
        self.desk.diary.take_post(self.me)
        return text

    def brief(self, sensorium="civbench", full=False):
        return briefs.brief(self.me, self.desk.diary, sensorium, full).text


@cache
def midgame():
    """A game that bots have played to turn 50. It is shared, so copy it before changing it."""
    game, random = new_game(RULEBOOK, SMALL, seed=3), Random(3)
    while game.turn < 50:
        [role] = game.pending()
        for call in RULEBOOK.bots[""](game.view(role), random):
            game.call(role, call)
    game.take_events()
    return game


def target(place):
    return {} if place is None else dict(zip(("target_x", "target_y"), GRID.xy(place), strict=True))
