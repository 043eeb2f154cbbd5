"""What a bot writes down with its orders."""

from collections.abc import Iterator

from longgame.games.diplomacy.bots.bonds import Plan, station
from longgame.games.diplomacy.bots.council import Council
from longgame.games.diplomacy.bots.wording import places, powers, promised, say
from longgame.games.diplomacy.engine.geography import PROVINCES
from longgame.games.diplomacy.engine.orders import Move
from longgame.games.diplomacy.press import breach
from longgame.games.diplomacy.tools import Relationship


def entry(council: Council, plan: Plan) -> str:
    """The promises that the plan breaks, or else the friends won and lost; then what the plan is after."""
    return " ".join([*(list(_confessions(council, plan)) or _news(council)), _aim(council, plan)])


def goals(council: Council) -> str:
    """Empty if they stand as last written."""
    relations = council.relations
    if relations.leader:
        text = say("goal_stop", council.random, power=relations.leader.title())
    elif relations.prey:
        text = say("goal_attack", council.random, power=relations.prey.title())
    else:
        text = say("goal_grow", council.random)
    if friends := list(filter(relations.is_friend, relations.rivals)):
        text += " " + say("goal_peace", council.random, powers=powers(friends))
    return "" if text == council.view.goals else text


def changed_relationships(council: Council) -> list[Relationship]:
    relations = council.relations
    return [Relationship(power, now) for power, now in relations.stances.items() if now != relations.former(power)]


def _confessions(council: Council, plan: Plan) -> Iterator[str]:
    for pledge in council.pledges:
        if deed := breach(pledge, council.board, plan.values()):
            yield say("diary_stab", council.random, power=pledge.to.title(), promise=promised(pledge), deed=deed)


def _news(council: Council) -> Iterator[str]:
    relations = council.relations
    for power, stance in relations.stances.items():
        if power in relations.grievances:
            yield say("diary_betrayed", council.random, power=power.title())
        elif stance == "ally" != relations.former(power):
            yield say("diary_ally", council.random, power=power.title())
        elif relations.is_former_friend(power):
            yield say("diary_rift", council.random, power=power.title())


def _aim(council: Council, plan: Plan) -> str:
    owners = council.board.centers
    stations = sorted({station(order) for order in plan.values()})
    prizes = [at for at in stations if PROVINCES[at].center and owners.get(at) != council.role]
    if attacks := [at for at in prizes if at not in plan]:
        return say("diary_attack", council.random, places=places(attacks[:3]))
    if prizes:
        return say("diary_keep", council.random, places=places(prizes[:3]))
    if moves := [station(order) for order in plan.values() if isinstance(order, Move)]:
        return say("diary_maneuver", council.random, places=places(moves[:2]))
    return say("diary_hold", council.random)
