"""Brink's decisions a second beside PokerKit's, in one run: python benchmarks/brink_speed.py [--seconds N] [--seed N]

Both sides seat five players who choose evenly among the legal kinds of action. The clock is CPU time, and it covers
everything: setting up, shuffling, dealing, listing the legal actions, playing them, logging and the showdown. Only
players' decisions are counted. The sides take turns in short laps, so a busy machine slows both alike.

By default PokerKit lets no one fold who could check for nothing, and Brink does. That changes the length of a hand,
so the two are compared under each rule.
"""

import argparse
import random as global_random
import sys
import time
import warnings
from collections.abc import Callable
from random import Random
from statistics import median

from pokerkit import Automation, FixedLimitTexasHoldem, Mode

from longgame.core.playout import play_out
from longgame.games.brink.bots.aimless import random_move
from longgame.games.brink.bots.styles import Policy, silent
from longgame.games.brink.game import Brink
from longgame.games.brink.settings import BrinkSettings
from longgame.games.brink.tools import Act, Respond
from longgame.games.brink.view import View

REQUIRED = 5
LAPS = 10

Play = Callable[[Random], int]
"""Plays a hand or a tournament, and returns the number of decisions."""


def pokerkit(mode: Mode) -> Play:
    holdem = FixedLimitTexasHoldem(tuple(Automation), True, 0, (1, 2), 2, 4, mode=mode)

    def play(random: Random) -> int:
        state, decisions = holdem(200, 5), 0
        while state.status:
            actions: list[Callable[[], object]] = [state.check_or_call]
            if state.can_fold():
                actions.append(state.fold)
            if state.can_complete_bet_or_raise_to():
                actions.append(state.complete_bet_or_raise_to)
            random.choice(actions)()
            decisions += 1
        return decisions

    return play


def brink(policy: Policy) -> Play:
    bot = silent(policy)

    def play(random: Random) -> int:
        game = Brink(BrinkSettings(), random.getrandbits(48))
        return play_out(game, dict.fromkeys(game.roles, bot), random)

    return play


def no_needless_fold(view: View, random: Random) -> Act | Respond:
    while (move := random_move(view, random)).action == "fold" and not view.legal.price:
        pass
    return move


def rate(play: Play, seconds: float, random: Random) -> float:
    decisions, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        decisions += play(random)
    return decisions / spent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=4, help="CPU time for each figure")
    parser.add_argument("--seed", type=int, default=2026)
    arguments = parser.parse_args()
    random = Random(arguments.seed)
    global_random.seed(arguments.seed)  # PokerKit shuffles with the module's own generator.
    warnings.simplefilter("ignore")  # PokerKit warns of each needless fold.

    contests = {
        "fold only to a bet": (pokerkit(Mode.TOURNAMENT), brink(no_needless_fold)),
        "fold at any time": (pokerkit(Mode.CASH_GAME), brink(random_move)),
    }
    print(f"Decisions a second: the median of {LAPS} laps")
    print(f"{'random players':<20}{'PokerKit':>10}{'Brink':>10}{'times':>8}")
    passed = True
    for name, sides in contests.items():
        laps = [[rate(play, arguments.seconds / LAPS, random) for play in sides] for _ in range(LAPS)]
        theirs, ours = map(median, zip(*laps, strict=True))
        ratios = [lap[1] / lap[0] for lap in laps]
        spread = f"laps from {min(ratios):.1f} to {max(ratios):.1f}"
        print(f"{name:<20}{theirs:>10,.0f}{ours:>10,.0f}{median(ratios):>8.1f}   ({spread})")
        passed &= median(ratios) >= REQUIRED
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
