"""Brink's decisions a second beside PokerKit's, in one run: python benchmarks/brink_speed.py [--seconds N] [--seed N]

Both sides seat five players who choose evenly among the legal kinds of action. The clock is CPU time, and it covers
everything: setting up, shuffling, dealing, listing the legal actions, playing them, logging and the showdown. Only
players' decisions are counted. The sides take turns in short laps, so a busy machine slows both alike.
"""

import argparse
import random as global_random
import sys
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

from pokerkit import Automation, FixedLimitTexasHoldem

from longgame.core.playout import play_out
from longgame.core.rulebook import Bot
from longgame.games.brink.bots.aimless import random_move
from longgame.games.brink.bots.styles import BOTS, silent
from longgame.games.brink.game import Brink
from longgame.games.brink.settings import BrinkSettings

REQUIRED = 5
LAPS = 10

_HOLDEM = FixedLimitTexasHoldem(tuple(Automation), True, 0, (1, 2), 2, 4)


def pokerkit_hand(random: Random) -> int:
    state = _HOLDEM(200, 5)
    decisions = 0
    while state.status:
        actions: list[Callable[[], object]] = [state.check_or_call]
        if state.can_fold():
            actions.append(state.fold)
        if state.can_complete_bet_or_raise_to():
            actions.append(state.complete_bet_or_raise_to)
        random.choice(actions)()
        decisions += 1
    return decisions


def brink_tournament(bot: Bot, random: Random) -> int:
    game = Brink(BrinkSettings(), random.getrandbits(48))
    return play_out(game, dict.fromkeys(game.roles, bot), random)


def rate(play: Callable[[Random], int], seconds: float, random: Random) -> float:
    decisions, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        decisions += play(random)
    return decisions / spent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=4, help="CPU time for each row")
    parser.add_argument("--seed", type=int, default=2026)
    arguments = parser.parse_args()
    random = Random(arguments.seed)
    global_random.seed(arguments.seed)  # PokerKit shuffles with the module's own generator.

    sides: dict[str, Callable[[Random], int]] = {
        "PokerKit, random players": pokerkit_hand,
        "Brink, random players": partial(brink_tournament, silent(random_move)),
        "Brink, bot:random, which also talks": partial(brink_tournament, BOTS["random"]),
        "Brink, bot, which thinks and talks": partial(brink_tournament, BOTS[""]),
    }
    laps = [[rate(play, arguments.seconds / LAPS, random) for play in sides.values()] for _ in range(LAPS)]
    print(f"{'':<38}{'decisions/s':>12}{'times PokerKit':>16}   (median of {LAPS} laps, and their range)")
    ratios = [[lap[side] / lap[0] for lap in laps] for side in range(len(sides))]
    for side, name in enumerate(sides):
        speed, times = median(lap[side] for lap in laps), ratios[side]
        print(f"{name:<38}{speed:>12,.0f}{median(times):>16.1f}   ({min(times):.1f} to {max(times):.1f})")
    return 0 if median(ratios[1]) >= REQUIRED else 1


if __name__ == "__main__":
    sys.exit(main())
