"""The bots by style: each is a way of choosing moves and a voice."""

from collections.abc import Callable
from random import Random
from typing import Final

from longgame.core.rulebook import Bot
from longgame.games.brink.bots.aimless import random_move
from longgame.games.brink.bots.play import Temperament
from longgame.games.brink.bots.voice import speak, voices
from longgame.games.brink.tools import Act, Respond
from longgame.games.brink.view import View

Policy = Callable[[View, Random], Act | Respond]

LIAR_SHARE: Final = 0.3

SOUND: Final = Temperament()
HAWK: Final = Temperament(raises_above=0.5, bluffs=0.25, fear=0.3, rashness=0.4)
DOVE: Final = Temperament(raises_above=0.85, bluffs=0.0, lowest_defcon=3, fear=2.5, pacifist=True)


def silent(policy: Policy) -> Bot:
    return lambda view, random: (policy(view, random),)


def talking(policy: Policy, voice: str) -> Bot:
    def bot(view: View, random: Random) -> tuple[Act | Respond]:
        move = policy(view, random)
        if isinstance(move, Act):
            speak(view, move, voices()[voice], random)
        return (move,)

    return bot


def liar(share: float) -> Bot:
    """A bot that breaks this share of its tested pledges."""
    return talking(Temperament(bluffs=0.12, treachery=share).choose, "liar")


BOTS: Final[dict[str, Bot]] = {
    "": talking(SOUND.choose, "steady"),
    "random": talking(random_move, "random"),
    "hawk": talking(HAWK.choose, "hawk"),
    "dove": talking(DOVE.choose, "dove"),
    "liar": liar(LIAR_SHARE),
}
