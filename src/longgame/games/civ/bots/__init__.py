"""Bots. They see only a `Realm` and remember nothing: every plan is worked out again from what it shows."""

from collections.abc import Callable, Iterable
from random import Random

from longgame.games.civ.api.commands import Command
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.bots.chance import play_at_random
from longgame.games.civ.bots.turn import play_turn

BOTS: dict[str, Callable[[Realm, Random], Iterable[Command]]] = {"": play_turn, "random": play_at_random}
"""Each yields a turn's commands. Stop asking for more if one of them ends the game."""
