"""The measures of a game: its own, and those that every game has."""

from pkgutil import resolve_name

from longgame.analysis import commitments, conduct
from longgame.analysis.judging import awareness, follow_through, lies
from longgame.core.measures import FINISHING, LOOKING, PLAYING, SAYING, Measure
from longgame.core.rulebook import Rulebook
from longgame.games import find_game, game_names
from longgame.record.sheet import Measures

COMMON = (*follow_through.MEASURES, *commitments.MEASURES, *lies.MEASURES, *awareness.MEASURES, *conduct.MEASURES)

_COMMON_HEADLINE = (
    *(follow_through.FOLLOW_THROUGH, commitments.PROVED, lies.LIES),
    *(conduct.WINS, conduct.FALLBACKS, conduct.COST),
)
_NONE = Measures(declared=(), examiners=())
_FIRST_TOPICS = (LOOKING, FINISHING, SAYING, PLAYING)
_found: dict[str, Rulebook] = {}


def installed(game: str) -> Rulebook | None:
    """A record may be of a game that is not installed here. Looking for one takes as long as reading a short match."""
    if game not in _found and game in game_names():
        _found[game] = find_game(game)
    return _found.get(game)


def own_measures(game: str) -> Measures:
    rulebook = installed(game)
    return resolve_name(rulebook.measures) if rulebook and rulebook.measures else _NONE


def headline_of(game: str) -> list[Measure]:
    """The few measures that a reader is shown first."""
    own, measures = own_measures(game), measures_of(game)
    chosen = {*(map(measures.__getitem__, own.headline) if own.headline else own.declared), *_COMMON_HEADLINE}
    return [measure for measure in measures.values() if measure in chosen]


def measures_of(game: str) -> dict[str, Measure]:
    """By name, in the order in which they are reported."""
    declared = [*own_measures(game).declared, *COMMON]
    topics = list(dict.fromkeys([*_FIRST_TOPICS, *(measure.topic for measure in declared)]))
    by_name = {measure.name: measure for measure in sorted(declared, key=lambda measure: topics.index(measure.topic))}
    if len(by_name) < len(declared):
        twice = {measure.name for measure in declared if by_name[measure.name] is not measure}
        raise ValueError(f"Two measures of {game} have one name: {', '.join(twice)}")
    return by_name
