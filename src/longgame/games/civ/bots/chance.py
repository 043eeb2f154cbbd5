"""The bot that plays at random."""

from collections.abc import Iterable, Iterator
from random import Random

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.bots import legal

_WHIM = 0.05
"""How often, in a turn, a city or the empire does something that nothing asks of it."""


def play_at_random(realm: Realm, random: Random) -> Iterator[c.Command]:
    """A settler founds a city wherever it may, since a civilization with none is no opponent at all."""

    def one_of(ideas: Iterable[c.Command]) -> Iterator[c.Command]:
        shuffled = list(ideas)
        random.shuffle(shuffled)
        return legal.first_legal(realm, shuffled)

    for unit in realm.units():
        if not realm.obstacle(c.FoundCity(unit.id)):
            yield c.FoundCity(unit.id)
        elif unit.idle or (unit.order != "route" and random.random() < _WHIM):
            yield from one_of(legal.unit_ideas(realm, unit))
    for city in realm.cities():
        if random.random() < _WHIM:
            yield from one_of(legal.city_ideas(realm, city))
    if random.random() < _WHIM:
        yield from one_of(legal.empire_ideas(realm))
    # Settling one blocker can bring up another, or take its city away.
    while blockers := realm.blockers():
        settling = list(one_of(legal.answers(realm, blockers[0])))
        if not settling:
            break
        yield from settling
    yield c.EndTurn(regardless=bool(realm.blockers()))
