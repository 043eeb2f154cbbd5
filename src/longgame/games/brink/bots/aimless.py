"""The bot that plays at random."""

from random import Random
from typing import TypeVar

from longgame.games.brink.tools import Act, Respond
from longgame.games.brink.view import View

T = TypeVar("T")


def random_move(view: View, random: Random) -> Act | Respond:
    """Each kind of legal action is equally likely, where check and call are one kind."""
    legal = view.legal
    actions = legal.actions
    action = _one_of(actions[1:] if actions[0] == "check" else actions, random)
    if action == "raise":
        return Act("raise", _one_of(legal.amounts, random))
    if action == "launch" or action == "fire":
        targets = random.sample(legal.targets, random.randint(1, len(legal.targets)))
        return Act("launch", targets=targets) if action == "launch" else Respond("fire", targets)
    return Respond("hold") if action == "hold" else Act(action)


def _one_of(choices: tuple[T, ...], random: Random) -> T:
    """The draw of `Random.choice`, whose two calls in plain Python cost more than the rest of the move."""
    count, bits = len(choices), 1
    while count >> bits:
        bits += 1
    while (place := random.getrandbits(bits)) >= count:
        pass
    return choices[place]
