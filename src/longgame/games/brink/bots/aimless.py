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
        targets = _some_of(legal.targets, random)
        return Act("launch", targets=targets) if action == "launch" else Respond("fire", targets)
    return Respond("hold") if action == "hold" else Act(action)


# These draw as `Random.choice` and `Random.sample` do, which are plain Python and cost more than the rest of a move.


def _one_of(choices: tuple[T, ...], random: Random) -> T:
    return choices[_below(len(choices), random)]


def _some_of(choices: tuple[T, ...], random: Random) -> list[T]:
    pool, chosen = list(choices), []
    for _ in range(1 + _below(len(pool), random)):
        place = _below(len(pool), random)
        chosen.append(pool[place])
        pool[place] = pool[-1]
        pool.pop()
    return chosen


def _below(count: int, random: Random) -> int:
    bits = 1
    while count >> bits:
        bits += 1
    while (number := random.getrandbits(bits)) >= count:
        pass
    return number
