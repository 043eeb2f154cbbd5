"""Phases a second of `Board` and of the `diplomacy` package, in one run.

Each plays its own games of uniformly random legal orders to 1920 through its public string API. The CPU time of
listing the orders and of resolving them is counted, and the time to choose among them is not. `Board` starts with
empty tables, and the games alternate so that both meet the same load on the machine.

    python benchmarks/diplomacy_speed.py [--games 30] [--seed 0]
"""

import argparse
import gc
import sys
from dataclasses import dataclass
from random import Random
from time import process_time

from diplomacy import Game

from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.geography import POWERS

LAST_YEAR = 1920
REQUIRED_RATIO = 10


@dataclass
class Tally:
    phases: int = 0
    orders: int = 0
    listing: float = 0
    resolving: float = 0

    @property
    def rate(self) -> float:
        return self.phases / (self.listing + self.resolving)

    def line(self, name: str) -> str:
        listing, resolving = (1e6 * seconds / self.phases for seconds in (self.listing, self.resolving))
        return (
            f"{name:<10} {self.phases:>7} {self.orders / self.phases:>13.0f} "
            f"{listing:>11.0f} {resolving:>13.0f} {self.rate:>9.0f}"
        )


def choose(legal: dict[str, dict[str, list[str]]], due: dict[str, int], random: Random) -> dict[str, list[str]]:
    """An order for each unit or, in winter, for as many provinces as there are adjustments due."""
    orders = {}
    for power, listing in legal.items():
        provinces = random.sample(sorted(listing), min(due.get(power) or len(listing), len(listing)))
        orders[power] = [random.choice(sorted(listing[province])) for province in provinces]
    return orders


def count(legal: dict[str, dict[str, list[str]]]) -> int:
    return sum(len(orders) for listing in legal.values() for orders in listing.values())


def play_board(random: Random, tally: Tally) -> None:
    board = Board()
    while not board.is_over and board.phase.year <= LAST_YEAR:
        start = process_time()
        legal = {power: board.legal_orders(power) for power in POWERS}
        tally.listing += process_time() - start
        orders = choose(legal, {power: abs(board.adjustment(power)) for power in POWERS}, random)
        start = process_time()
        board = board.resolve(orders)
        tally.resolving += process_time() - start
        tally.phases += 1
        tally.orders += count(legal)


def play_package(random: Random, tally: Tally) -> None:
    game = Game()
    while not game.is_game_done and int(game.get_current_phase()[1:5]) <= LAST_YEAR:
        start = process_time()
        possible = game.get_all_possible_orders()
        legal = {power: {at: possible[at] for at in places} for power, places in game.get_orderable_locations().items()}
        tally.listing += process_time() - start
        due = {name: abs(len(power.centers) - len(power.units)) for name, power in game.powers.items()}
        orders = choose(legal, due if game.phase_type == "A" else {}, random)
        start = process_time()
        for power, given in orders.items():
            game.set_orders(power, given)
        game.process()
        tally.resolving += process_time() - start
        tally.phases += 1
        tally.orders += count(legal)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    ours, theirs = Tally(), Tally()
    for game in range(options.games):
        for play, tally in ((play_board, ours), (play_package, theirs)):
            gc.collect()  # Neither pays for the other's garbage.
            play(Random(f"{options.seed}/{game}"), tally)
    print("engine      phases  orders/phase  listing us  resolving us  phases/s")
    print(ours.line("Board"), theirs.line("diplomacy"), sep="\n")
    ratio = ours.rate / theirs.rate
    print(f"Board is {ratio:.1f} times as fast.")
    return 0 if ratio >= REQUIRED_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
