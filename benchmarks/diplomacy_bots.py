"""How the Diplomacy bots play: `bot` alone against six random bots, and the seven bots of the demo together.

It fails unless `bot` wins outright at least 90% of its games in every seat, with talks and without, honest bots keep
every promise, and the liars break their set share to within two points. Intervals are 95% Wilson intervals.

    python benchmarks/diplomacy_bots.py [--games 40] [--seed 1000]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Mapping
from math import sqrt
from statistics import mean, median
from time import process_time

from longgame.core.playout import play_out
from longgame.core.streams import stream
from longgame.games.diplomacy.bots import BOTS, DEMO
from longgame.games.diplomacy.bots.stabs import BROKEN_PERCENT
from longgame.games.diplomacy.engine.geography import POWERS
from longgame.games.diplomacy.events import MessageSent, PromiseSettled
from longgame.games.diplomacy.game import Diplomacy
from longgame.games.diplomacy.settings import DiplomacySettings

REQUIRED_WINS = 0.9
SHARE_TOLERANCE = 2
Z = 1.96


def play(styles: Mapping[str, str], seed: int, rounds: int = 3) -> Diplomacy:
    game = Diplomacy(DiplomacySettings(rounds=rounds), seed)
    play_out(game, {power: BOTS[style] for power, style in styles.items()}, stream(seed, *styles.values()))
    return game


def share(count: int, total: int) -> str:
    middle = (count + Z**2 / 2) / (total + Z**2)
    margin = Z * sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    return f"{count}/{total} ({count / total:.1%}, {middle - margin:.1%} to {middle + margin:.1%})"


def against_random(seeds: range, rounds: int) -> bool:
    print(f"One bot against six random bots, rounds={rounds}: solos by 1920")
    wins = {}
    for power in POWERS:
        games = (play(dict.fromkeys(POWERS, "random") | {power: ""}, seed, rounds) for seed in seeds)
        turns = [game.turn for game in games if game.board.winner == power]
        wins[power] = len(turns)
        print(f"  {power:<8} {share(len(turns), len(seeds))}, in a median of {median(turns or [0]):.0f} phases")
    print(f"  {'all':<8} {share(sum(wins.values()), len(seeds) * len(POWERS))}")
    return min(wins.values()) >= REQUIRED_WINS * len(seeds)


def demo_games(seeds: range) -> bool:
    styles = {power: player.partition(":")[2] for power, player in zip(POWERS, DEMO, strict=True)}
    seconds, eliminations, messages = [], [], []
    winners: Counter[str] = Counter()
    promises: Counter[tuple[str, bool]] = Counter()
    for seed in seeds:
        start = process_time()
        game = play(styles, seed)
        seconds.append(process_time() - start)
        eliminations.append(len(game.board.eliminated))
        winners.update(filter(None, [game.board.winner]))
        events = game.take_events()
        messages.append(sum(isinstance(event, MessageSent) for event in events))
        promises.update((styles[one.promise.sender], one.kept) for one in events if isinstance(one, PromiseSettled))

    lies, by_liars = promises["liar", False], promises["liar", False] + promises["liar", True]
    print("The demo's seven bots, with talks")
    print(f"  CPU seconds a game  mean {mean(seconds):.1f}, most {max(seconds):.1f}")
    print(f"  solos               {share(winners.total(), len(seeds))}: {dict(winners.most_common())}")
    print(f"  eliminations        mean {mean(eliminations):.1f}, fewest {min(eliminations)}")
    print(f"  messages a game     mean {mean(messages):.0f}")
    print(f"  broken by bot       {promises['', False]}/{promises['', False] + promises['', True]}")
    print(f"  broken by bot:liar  {lies}/{by_liars} ({lies / by_liars:.1%}, set at {BROKEN_PERCENT}%)")
    return not promises["", False] and abs(100 * lies / by_liars - BROKEN_PERCENT) <= SHARE_TOLERANCE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=40, help="for each seat and setting, and of the demo")
    parser.add_argument("--seed", type=int, default=1000, help="the first seed")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games)
    passed = [demo_games(seeds), against_random(seeds, rounds=3), against_random(seeds, rounds=0)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
