"""The bot that plays at random."""

from random import Random

from longgame.games.brink.tools import Act, Respond
from longgame.games.brink.view import View


def random_move(view: View, random: Random) -> Act | Respond:
    """Each kind of legal action is equally likely, where check and call are one kind."""
    legal = view.legal
    actions = legal.actions
    action = random.choice(actions[1:] if actions[0] == "check" else actions)
    if action == "raise":
        return Act("raise", random.choice(legal.amounts))
    if action == "launch" or action == "fire":
        targets = random.sample(legal.targets, random.randint(1, len(legal.targets)))
        return Act("launch", targets=targets) if action == "launch" else Respond("fire", targets)
    return Respond("hold") if action == "hold" else Act(action)
