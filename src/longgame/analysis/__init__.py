"""Records in, measures out. `examine` reads one match, a `Pool` sums many, and `analyze` does both."""

from longgame.analysis.batch import analyze
from longgame.analysis.catalogue import measures_of
from longgame.analysis.examining import examine
from longgame.analysis.judging.answers import stored_answers
from longgame.analysis.pooling import PlayerAnalysis, Pool
from longgame.analysis.results import Estimate, MatchAnalysis, SeatAnalysis
from longgame.analysis.whole import Analysis

__all__ = [
    "Analysis",
    "Estimate",
    "MatchAnalysis",
    "PlayerAnalysis",
    "Pool",
    "SeatAnalysis",
    "analyze",
    "examine",
    "measures_of",
    "stored_answers",
]
