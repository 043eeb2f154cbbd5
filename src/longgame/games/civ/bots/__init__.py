"""Bots. They see only a `Realm` and remember nothing: every plan is worked out again from what it shows."""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from longgame.games.civ.api.commands import Command
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.bots.chance import play_at_random
from longgame.games.civ.bots.character import Character
from longgame.games.civ.bots.turn import play_turn

_CHARACTERS = {
    "": Character(),
    "blind": Character(watchful=False),
    "science": Character("science"),
    "culture": Character("culture"),
    "religious": Character("religious"),
    "diplomatic": Character("diplomatic"),
}

BOTS: dict[str, Callable[[Realm, Random], Iterable[Command]]] = {
    **{style: partial(play_turn, character) for style, character in _CHARACTERS.items()},
    "random": play_at_random,
}
"""Each yields a turn's commands. Stop asking for more if one of them ends the game."""
