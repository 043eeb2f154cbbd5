"""Brink's decisions a second beside PokerKit's.

Both sides seat five players who choose evenly among the legal kinds of action. The clock is CPU time, and it covers
everything: setting up, shuffling, dealing, listing the legal actions, playing them, logging and the showdown. Only
players' decisions are counted. The sides take turns in short laps, so a busy machine slows both alike, and each
figure is the median lap.

By default PokerKit lets no one fold who could check for nothing, and Brink does. That changes the length of a hand,
so the two are compared under each rule.
"""

import random as global_random
import time
import warnings
from collections.abc import Callable, Iterator
from random import Random
from statistics import median

from pokerkit import Automation, FixedLimitTexasHoldem, Mode

from benchmarks.speed.measuring import Row, Run, against
from longgame.core.playout import play_out
from longgame.games.brink.bots.aimless import random_move
from longgame.games.brink.bots.styles import Policy, silent
from longgame.games.brink.game import Brink
from longgame.games.brink.settings import BrinkSettings
from longgame.games.brink.tools import Act, Respond
from longgame.games.brink.view import View

GOAL = 15
LAPS, LAP_SECONDS = 10, 0.3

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


def rate(play: Play, random: Random) -> float:
    decisions, start = 0, time.process_time()
    while (spent := time.process_time() - start) < LAP_SECONDS:
        decisions += play(random)
    return decisions / spent


def rows(run: Run) -> Iterator[Row]:
    random = Random(run.seed)
    global_random.seed(run.seed)  # PokerKit shuffles with the module's own generator.
    warnings.filterwarnings("ignore", module="pokerkit")  # It warns of each needless fold.
    contests = {
        "only to a bet": (pokerkit(Mode.TOURNAMENT), brink(no_needless_fold)),
        "at any time": (pokerkit(Mode.CASH_GAME), brink(random_move)),
    }
    for folding, sides in contests.items():
        laps = [[rate(play, random) for play in sides] for _ in range(LAPS)]
        theirs, ours = map(median, zip(*laps, strict=True))
        ratio = median(lap[1] / lap[0] for lap in laps)
        work = f"Brink, decisions a second, folding {folding}"
        yield against(work, f"{ours:,.0f}", f"PokerKit, {theirs:,.0f}", ratio, GOAL)
