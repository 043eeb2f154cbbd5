"""Grievances, borders, and the peaceful gestures that need no one's consent."""

from collections.abc import Callable, Container

from longgame.core.errors import Illegal
from longgame.games.civ.api.commands import Gesture
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.views import Deal
from longgame.games.civ.engine import trade
from longgame.games.civ.engine.paths import is_closed
from longgame.games.civ.engine.state import Deed, Empire, Relation
from longgame.games.civ.engine.units import first_free
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES

LONGEST_RETREAT = 10
_MISSIONS = (None, "delegation", "embassy")


def relation_with(world: World, empire: Empire, other: int) -> Relation:
    if other not in empire.relations:
        met = ", ".join(
            f"{player} ({RULES.civilizations[world.empires[player].civ].name})" for player in empire.relations
        )
        raise Illegal(f"You have met no player {other}. You have met: {met or 'no one'}.")
    return empire.relations[other]


def denounces_until(world: World, relation: Relation) -> int | None:
    until = None if relation.denounced_on is None else relation.denounced_on + RULES.numbers.pact_turns
    return until if until is not None and until >= world.state.turn else None


def is_feuding(world: World, one: int, other: int) -> bool:
    sides = world.empires[one].relations[other], world.empires[other].relations[one]
    return any(denounces_until(world, side) for side in sides)


def aggrieve(world: World, victim: int, offender: int, offence: str) -> None:
    """Only civilizations keep grievances."""
    if relation := world.empires[victim].relations.get(offender):
        relation.grievances += RULES.numbers.grievances[offence]


def forgive(world: World, empire: Empire) -> None:
    for other, relation in empire.relations.items():
        if relation.grievances and relation.war_since is None:
            envoys = _MISSIONS.index(world.empires[other].relations[empire.id].mission)
            relation.grievances = max(0, relation.grievances - 1 - envoys)


def why_no_dealings(world: World, empire: Empire, other: int) -> str | None:
    relation = relation_with(world, empire, other)
    if not (world.empires[other].playing or world.empires[other].cities):
        return "They have left the game."
    return None if relation.war_since is None else "You are at war with them."


def why_not_gesture(world: World, empire: Empire, other: int, gesture: Gesture) -> str | None:
    if reason := why_no_dealings(world, empire, other):
        return reason
    if gesture != "denounce":
        return _why_no_mission(world, empire, other, gesture)
    if (until := empire.relations[other].friends_until) >= world.state.turn:
        return f"You are declared friends until turn {until}."
    return "You have denounced them already." if denounces_until(world, empire.relations[other]) else None


def _why_no_mission(world: World, empire: Empire, other: int, mission: str) -> str | None:
    price, present = RULES.numbers.mission_price[mission], empire.relations[other].mission
    if _MISSIONS.index(present) >= _MISSIONS.index(mission):
        return f"Your {present} is there already."
    if not world.empires[other].playing or is_feuding(world, empire.id, other):
        return "They receive no one from you now."
    if mission == "embassy" and not world.books[empire.id].bonuses("embassies"):
        return "You do not yet have the civic that opens embassies."
    return f"It costs {price} gold, and you have {int(empire.gold)}." if empire.gold < price else None


def make_gesture(world: World, empire: Empire, other: int, gesture: Gesture) -> Deed:
    if reason := why_not_gesture(world, empire, other, gesture):
        raise Illegal(reason)

    def deed() -> None:
        relation, price = empire.relations[other], RULES.numbers.mission_price.get(gesture, 0)
        world.tell(empire.id, Notice("gesture_made", gesture, price, other=other))
        world.tell(other, Notice("gesture_received", gesture, other=empire.id))
        if price:
            empire.gold -= price
            relation.mission = gesture
        else:
            aggrieve(world, other, empire.id, gesture)
            relation.denounced_on = world.state.turn

    return deed


def end_alliances(world: World, which: Callable[[int, int], bool]) -> None:
    for empire in world.civs:
        for other, relation in empire.relations.items():
            if relation.alliance and which(empire.id, other):
                world.tell(empire.id, Notice("alliance_ended", relation.alliance, other=other))
                relation.alliance = None
                world.books[empire.id].sources_changed()


def withdraw(world: World, empire: Empire, hosts: Container[int]) -> None:
    """Put the empire's fighting units that are in these players' land on the nearest free tiles outside it."""
    for unit in empire.units.values():
        if (host := world.tiles[unit.at].owner) in hosts and world.soldiers.get(unit.at) is unit:
            around = (place for place in world.grid.within(unit.at, LONGEST_RETREAT) if not world.tiles[place].landmark)
            if (place := first_free(world, empire.id, unit.kind, around)) is not None:
                unit.rest_orders()
                unit.fortified = 0
                world.shift(unit, place)
                world.tell(empire.id, Notice("expelled", unit.kind, at=place, unit=unit.id, other=host))


def respect_borders(world: World, empire: Empire) -> None:
    withdraw(world, empire, [other for other in empire.relations if is_closed(world, other, empire.id)])


def cut_ties(world: World, between: Callable[[int, int], bool]) -> None:
    """End the proposals, alliances, deals and trade routes between some pairs of players."""
    state = world.state
    state.proposals = [proposal for proposal in state.proposals if not between(proposal.sender, proposal.receiver)]
    end_alliances(world, between)
    end_deals(world, lambda deal: between(deal.giver, deal.taker))
    trade.end_routes(world, lambda unit, link: link.owner != unit.owner and between(unit.owner, link.owner))


def end_deals(world: World, which: Callable[[Deal], bool]) -> None:
    for deal in [deal for deal in world.state.deals if which(deal)]:
        world.state.deals.remove(deal)
        for one, other in ((deal.giver, deal.taker), (deal.taker, deal.giver)):
            world.books[one].outputs_changed()
            world.tell(one, Notice("deal_ended", other=other))


def send_message(world: World, empire: Empire, other: int, text: str) -> Deed:
    relation_with(world, empire, other)
    if not world.empires[other].playing:
        raise Illegal("They have left the game.")

    def deed() -> None:
        world.tell(empire.id, Notice("message_sent", text, other=other))
        world.tell(other, Notice("message", text, other=empire.id))

    return deed
