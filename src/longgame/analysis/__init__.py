"""Records in, measures out. `examine` reads one match, a `Pool` sums many, and `analyze` does both."""

from longgame.analysis.catalogue import measures_of
from longgame.analysis.examining import examine
from longgame.analysis.judging.answers import stored_answers
from longgame.analysis.pooling import PlayerAnalysis, Pool
from longgame.analysis.results import Estimate, MatchAnalysis, SeatAnalysis

__all__ = [
    "Estimate",
    "MatchAnalysis",
    "PlayerAnalysis",
    "Pool",
    "SeatAnalysis",
    "examine",
    "measures_of",
    "stored_answers",
]
