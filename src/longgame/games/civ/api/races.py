"""When a civilization is close to winning. The tools, the bots and the record's frames all judge it here."""

from collections.abc import Iterable

from longgame.games.civ.api.affairs import Prospects
from longgame.games.civ.api.views import Victory

_CLOSE: dict[Victory, float] = {"science": 0.6, "culture": 0.7, "religious": 0.8, "diplomatic": 0.75, "domination": 0.6}
_LAST_TURNS = 20


def threats(prospects: Prospects, victories: Iterable[Victory]) -> list[Victory]:
    """The races, of those in play, that it is close to winning. Score is not among them."""
    return [race for race in victories if race in _CLOSE and prospects.progress[race] >= _CLOSE[race]]


def leads_at_the_last(score: int, best: int, turn: int, turns: int) -> bool:
    return score >= best and turn > turns - _LAST_TURNS
