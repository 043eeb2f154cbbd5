"""How a game is scored."""

import math

from longgame.core.game import Standing, rank
from longgame.games.diplomacy.engine.geography import CENTERS_TO_WIN, FIRST_YEAR, POWERS
from longgame.games.diplomacy.state import State

POT = 100


def standings(state: State, years: int) -> list[Standing]:
    centers = {power: len(state.board.centers_of(power)) for power in POWERS}
    scores = sum_of_squares(centers, state.board.winner)
    # Of those with equal scores, which is all but the winner after a solo, the longer-lived rank higher.
    merits = {power: (scores[power], state.eliminated.get(power, math.inf)) for power in POWERS}
    return [
        Standing(
            power, place, scores[power], {"centers": centers[power], "game_score": game_score(state, power, years)}
        )
        for power, place in rank(merits).items()
    ]


def sum_of_squares(centers: dict[str, int], winner: str | None) -> dict[str, float]:
    """The pot is shared by the square of each power's centres, unless one has won outright and takes it all."""
    weights = {power: int(power == winner) if winner else count**2 for power, count in centers.items()}
    return {power: POT * weight / (sum(weights.values()) or 1) for power, weight in weights.items()}


def game_score(state: State, power: str, years: int) -> int:
    """AI Diplomacy's score, which rewards lasting long, then centres, then winning early."""
    if power in state.eliminated:
        return _years_until(state.eliminated[power])
    if power == state.board.winner:
        return years + (years - _years_until(state.pages[-2].board.phase.year)) + CENTERS_TO_WIN
    return years + len(state.board.centers_of(power))


def _years_until(year: int) -> int:
    return year - FIRST_YEAR + 1
