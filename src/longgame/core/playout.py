"""Plays bots against each other in memory, with no record: for audits, tests and benchmarks."""

from collections.abc import Mapping
from random import Random

from longgame.core.game import AnyGame
from longgame.core.rulebook import Bot


def play_out(game: AnyGame, bots: Mapping[str, Bot], random: Random) -> int:
    """Play to the end and return the number of decisions. The events stay with the game."""
    decisions = 0
    while pending := game.pending():
        for role in pending:
            for call in bots[role](game.view(role), random):
                game.call(role, call)
        decisions += len(pending)
    return decisions
