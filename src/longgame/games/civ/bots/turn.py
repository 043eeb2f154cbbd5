"""The main bot's turn, from first command to last."""

from collections.abc import Iterator
from random import Random

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.bots import army, civilians, envoy, industry, legal, statecraft
from longgame.games.civ.bots.outlook import Outlook


def play_turn(realm: Realm, random: Random) -> Iterator[c.Command]:
    yield from _commands(realm)
    yield c.EndTurn(regardless=bool(realm.blockers()))


def _commands(realm: Realm) -> Iterator[c.Command]:
    outlook = Outlook(realm)
    if realm.proposals():
        yield from envoy.answer_proposals(outlook)
        outlook = Outlook(realm)
    if hostility := envoy.start_war(outlook):
        yield hostility
        outlook = Outlook(realm)
    yield from envoy.make_overtures(outlook)
    yield from army.command_army(outlook)
    yield from civilians.command_civilians(outlook)

    if realm.overview().cities != len(outlook.cities):
        outlook = Outlook(realm)
    if not outlook.cities:
        return
    for city in outlook.cities:
        if city.fates:
            yield c.DecideFate(city.id, "keep")
        yield from industry.run_city(outlook, city)
    yield from industry.spend(outlook)
    yield from statecraft.govern(outlook)
    for blocker in realm.blockers():
        if blocker.kind in ("tech", "civic"):
            yield statecraft.study(outlook, blocker.kind)
        elif answer := next((idea for idea in legal.answers(realm, blocker) if not realm.obstacle(idea)), None):
            yield answer
