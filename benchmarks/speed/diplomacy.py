"""Phases a second of `Board` and of the `diplomacy` package.

Each plays its own games of uniformly random legal orders to 1920 through its public string API. The CPU time of
listing the orders and of resolving them is counted, and the time to choose among them is not. `Board` starts with
empty tables, and the games alternate so that both meet the same load on the machine.
"""

import gc
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from time import process_time

from diplomacy import Game

from benchmarks.speed.measuring import Row, Run, against
from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.geography import POWERS

LAST_YEAR = 1920
GAMES, GOAL = 30, 25


@dataclass
class Tally:
    phases: int = 0
    listing: float = 0
    resolving: float = 0

    @property
    def rate(self) -> float:
        return self.phases / (self.listing + self.resolving)


def choose(legal: dict[str, dict[str, list[str]]], due: dict[str, int], random: Random) -> dict[str, list[str]]:
    """An order for each unit or, in winter, for as many provinces as there are adjustments due."""
    orders = {}
    for power, listing in legal.items():
        provinces = random.sample(sorted(listing), min(due.get(power) or len(listing), len(listing)))
        orders[power] = [random.choice(sorted(listing[province])) for province in provinces]
    return orders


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


def rows(run: Run) -> Iterator[Row]:
    ours, theirs = Tally(), Tally()
    for game in range(GAMES):
        for play, tally in ((play_board, ours), (play_package, theirs)):
            gc.collect()  # Neither pays for the other's garbage.
            play(Random(f"{run.seed}/{game}"), tally)
    peer = f"The `diplomacy` package, {theirs.rate:,.0f}"
    yield against("Diplomacy's `Board`, phases a second", f"{ours.rate:,.0f}", peer, ours.rate / theirs.rate, GOAL)
