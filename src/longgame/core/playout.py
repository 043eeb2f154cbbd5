"""Plays bots against each other in memory, with no record: for audits, tests and benchmarks."""

from collections.abc import Mapping
from random import Random

from longgame.core.game import AnyGame
from longgame.core.rulebook import Bot


def play_out(game: AnyGame, bots: Mapping[str, Bot], random: Random) -> int:
    """Play to the end and return the number of decisions. The events stay with the game."""
    decisions, waiting, view, carry_out = 0, game.pending, game.view, game.call
    while pending := waiting():
        for role in pending:
            for call in bots[role](view(role), random):
                carry_out(role, call)
        decisions += len(pending)
    return decisions
