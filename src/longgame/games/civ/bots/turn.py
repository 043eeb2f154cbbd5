"""The main bot's turn, from first command to last."""

from collections.abc import Iterator
from random import Random

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.bots import agents, army, civilians, clergy, court, delegate, envoy, industry, legal, statecraft
from longgame.games.civ.bots.character import Character
from longgame.games.civ.bots.outlook import Outlook


def play_turn(character: Character, realm: Realm, random: Random) -> Iterator[c.Command]:
    yield from _commands(realm, character)
    yield c.EndTurn(regardless=bool(realm.blockers()))


def _commands(realm: Realm, character: Character) -> Iterator[c.Command]:
    outlook = Outlook(realm, character)
    if realm.proposals():
        yield from envoy.answer_proposals(outlook)
        outlook = Outlook(realm, character)
    if hostility := envoy.start_war(outlook):
        yield hostility
        outlook = Outlook(realm, character)
    yield from envoy.make_overtures(outlook)
    yield from army.command_army(outlook)
    yield from civilians.command_civilians(outlook)

    if realm.overview().cities != len(outlook.cities):
        outlook = Outlook(realm, character)
    if not outlook.cities:
        return
    yield from clergy.minister(outlook)
    yield from agents.dispatch(outlook)
    yield from court.attend(outlook)
    for city in outlook.cities:
        if city.fates:
            yield c.DecideFate(city.id, "keep")
        yield from industry.run_city(outlook, city)
    yield from industry.spend(outlook)
    yield from statecraft.govern(outlook)
    for blocker in realm.blockers():
        if blocker.kind in ("tech", "civic"):
            yield statecraft.study(outlook, blocker.kind)
        elif blocker.kind == "congress":
            yield delegate.ballot(outlook)
        else:
            yield from legal.first_legal(realm, legal.answers(realm, blocker))


def steward(realm: Realm) -> Iterator[c.Command]:
    """What is done for a seat whose tools do not reach it. It takes no notice of rivals, and buys no one."""
    outlook = Outlook(realm, Character("science", watchful=False))
    yield from court.attend(outlook, may_spend=False)
    yield from army.promote(outlook, [unit for unit in outlook.units if unit.moves > 0])
