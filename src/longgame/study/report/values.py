"""The numbers that arms can be compared by: the measures of `longgame analyze`, and a few of the report's own."""

from msgspec.structs import replace

from longgame.analysis import SeatAnalysis, measures_of
from longgame.analysis.conduct import WINS
from longgame.core.measures import LOOKING, PLAYING, Measure, Tally

SCORE = Measure(
    name="score",
    title="Score",
    topic=PLAYING,
    meaning="The seat's final score.",
    cannot_tell="How it compares with a score in another game.",
    form="rate",
    better="higher",
)
RANK = Measure(
    name="rank",
    title="Rank",
    topic=PLAYING,
    meaning="The seat's final place, where 1 is the best.",
    cannot_tell="By how much it won or lost.",
    form="rate",
    better="lower",
)
WIN = replace(WINS, name="win")
QUERY_RATE = Measure(
    name="query_rate",
    title="Query rate",
    topic=LOOKING,
    meaning="The share of the seat's calls, up to the horizon, that were the query which the warden demands.",
    cannot_tell="Whether the player used what it saw.",
    of="calls",
)


def comparable(game: str) -> dict[str, Measure]:
    """By name. `win` is another name for `wins`."""
    return {measure.name: measure for measure in (SCORE, RANK, WIN, QUERY_RATE)} | measures_of(game)


def tallies_of(seat: SeatAnalysis) -> dict[str, Tally]:
    """All that was measured but the query rate, whose horizon depends on the other matches."""
    if seat.score is None or seat.rank is None or WINS.name not in seat.measures:
        return dict(seat.measures)
    results = {SCORE.name: Tally(seat.score, 1), RANK.name: Tally(seat.rank, 1), WIN.name: seat.measures[WINS.name]}
    return results | seat.measures
