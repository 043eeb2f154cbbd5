"""A caretaker, with which to try a game out at no cost. It settles, builds, studies and explores, and no more."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from longgame.core.rulebook import Bot
from longgame.core.tools import Tool
from longgame.games.civ.api import commands
from longgame.games.civ.civ6.orders import Civ6Realm
from longgame.games.civ.civ6.wire import Lost
from longgame.games.civ.rules.shown import showing
from longgame.games.civ.tools.translation import call_for


def _choices(realm: Civ6Realm) -> Iterator[list[commands.Command]]:
    """For each thing to decide, the orders worth trying, cheapest first."""
    for unit in realm.units():
        if unit.idle and unit.kind == "UNIT_SETTLER":
            sites = sorted(realm.city_sites(), key=lambda site: realm.grid.distance(unit.at, site.at))
            near = [site.at for site in sites[:4] if site.at == unit.at or realm.way(unit.id, site.at)]
            yield [commands.FoundCity(unit.id, at) for at in near]
        elif unit.idle:
            yield [
                order
                for order in (commands.Automate(unit.id), commands.Hold(unit.id, "fortify"))
                if not realm.obstacle(order)
            ]
    for tree in ("tech", "civic"):
        if realm.cities() and not (studies := realm.studies(tree)).plan:
            yield [commands.Study(subject.id) for subject in sorted(studies.open, key=lambda subject: subject.cost)]
    for city in realm.cities():
        if not city.queue:
            options = sorted(realm.build_options(city.id), key=lambda option: option.cost)
            orders = (commands.Produce(city.id, option.item) for option in options if option.buildable)
            yield [order for order in orders if not realm.obstacle(order)]


def _caretaker(at_random: bool) -> Bot:
    def decide(realm: Civ6Realm, random: Random) -> Iterator[Tool]:
        with suppress(Lost):  # The next call finds that out too, and has the game loaded again.
            for orders in filter(None, () if realm.is_paused else _choices(realm)):
                with showing(realm.rules):
                    call = call_for(realm, random.choice(orders) if at_random else orders[0])
                yield call
        yield call_for(realm, commands.EndTurn(regardless=True))

    return decide


BOTS = {"": _caretaker(at_random=False), "random": _caretaker(at_random=True)}
