"""Hands each command to the rule that checks it."""

from longgame.core.errors import Illegal
from longgame.games.civ.api import commands as c
from longgame.games.civ.api.views import Proposal
from longgame.games.civ.engine import (
    ages,
    building,
    cities,
    city_states,
    combat,
    congress,
    conquest,
    diplomacy,
    government,
    governors,
    great_people,
    nuclear,
    orders,
    preaching,
    proposals,
    religion,
    research,
    spies,
    trade,
    turns,
    units,
    wars,
    works,
)
from longgame.games.civ.engine.state import City, Deed, Empire, Unit
from longgame.games.civ.engine.world import World

_MOST_LISTED = 12


def find_unit(empire: Empire, unit: int) -> Unit:
    if unit not in empire.units:
        if len(empire.units) > _MOST_LISTED:
            raise Illegal(f"You have no unit {unit} among your {len(empire.units)}.")
        listed = ", ".join(f"{each.id} {each.kind}" for each in empire.units.values()) or "none"
        raise Illegal(f"You have no unit {unit}. Your units: {listed}.")
    return empire.units[unit]


def find_city(empire: Empire, city: int) -> City:
    if city not in empire.cities:
        listed = ", ".join(f"{each.id} {each.name}" for each in empire.cities.values()) or "none"
        raise Illegal(f"You have no city {city}. Your cities: {listed}.")
    return empire.cities[city]


def require_place(world: World, place: int | None) -> None:
    if place is not None and not 0 <= place < world.grid.size:
        raise Illegal(f"That is off the map, which runs from (0,0) to {world.grid.label(world.grid.size - 1)}.")


def check(world: World, empire: Empire, command: c.Command) -> Deed:
    """The one legality check. Raises `Illegal`, or returns the deed that carries the command out."""
    if world.state.ending or world.state.active != empire.id:
        raise Illegal("The game is over." if world.state.ending else "It is not your turn.")
    for field in ("to", "target", "at"):
        require_place(world, getattr(command, field, None))
    if isinstance(command, c.UnitCommand):
        return _check_unit(world, find_unit(empire, command.unit), command)
    if isinstance(command, c.CityCommand):
        return _check_city(world, find_city(empire, command.city), command)
    return _check_empire(world, empire, command)


def _check_unit(world: World, unit: Unit, command: c.UnitCommand) -> Deed:
    match command:
        case c.Move():
            return orders.move(world, unit, command.to)
        case c.Attack() if preaching.is_religious(unit):
            return preaching.debate(world, unit, command.target)
        case c.Attack():
            return combat.attack(world, unit, command.target)
        case c.Hold():
            if unit.link:
                raise Illegal(f"The trader is on its route to {unit.link.name}, and needs no orders.")
            return units.hold(world, unit, command.stance)
        case c.Automate():
            return orders.automate(world, unit)
        case c.FoundCity():
            return orders.found_city(world, unit, command.at)
        case c.Improve():
            return orders.improve(world, unit, command.what, command.at)
        case c.Pillage():
            return works.pillage(world, unit)
        case c.Disband():
            return units.disband(world, unit)
        case c.Upgrade():
            return units.upgrade(world, unit)
        case c.Promote():
            return units.promote(world, unit, command.promotion)
        case c.StartRoute():
            return trade.start_route(world, unit, command.to)
        case c.MoveTrader():
            return orders.relocate(world, unit, command.to)
        case c.Preach():
            return orders.visit(world, unit, "preach", command.at)
        case c.Perform():
            return orders.visit(world, unit, "concert", command.at)
        case c.Activate():
            return orders.activate(world, unit, command.at)
        case c.Evangelize():
            return preaching.evangelize(world, unit, command.belief)
        case c.Sacrifice():
            return works.sacrifice(world, unit)
        case c.SendSpy():
            return spies.send(world, unit, command.to, command.mission)
        case c.Deliver():
            return nuclear.strike(world, unit, command.target, command.weapon)
    raise TypeError(command)


def _check_city(world: World, city: City, command: c.CityCommand) -> Deed:
    match command:
        case c.Produce():
            return building.produce(world, city, command.item, command.at, command.queue, command.clear)
        case c.Purchase():
            return building.purchase(world, city, command.item, command.currency)
        case c.BuyTile():
            return cities.buy_tile(world, city, command.at)
        case c.SetFocus():
            return cities.set_focus(world, city, command.focus)
        case c.Strike():
            return combat.strike(world, city, command.target)
        case c.Launch():
            return nuclear.strike(world, city, command.target, command.weapon)
        case c.AssignGovernor():
            return governors.assign(world, city, command.governor)
        case c.DecideFate():
            return conquest.decide_fate(world, city, command.fate)
    raise TypeError(command)


def _check_empire(world: World, empire: Empire, command: c.Command) -> Deed:
    match command:
        case c.EndTurn():
            return turns.end_turn(world, empire, command.regardless)
        case c.Study():
            return research.study(world, empire, command.subject, command.queue)
        case c.SetPolicies():
            return government.set_policies(world, empire, command.cards)
        case c.ChangeGovernment():
            return government.change_government(world, empire, command.government)
        case c.ChoosePantheon():
            return religion.choose_pantheon(world, empire, command.belief)
        case c.FoundReligion():
            return religion.found_religion(world, empire, command)
        case c.Recruit():
            return great_people.recruit(world, empire, command.person, command.currency)
        case c.PassOver():
            return great_people.pass_over(world, empire, command.person)
        case c.AppointGovernor():
            return governors.appoint(world, empire, command.governor)
        case c.PromoteGovernor():
            return governors.promote(world, empire, command.governor, command.promotion)
        case c.Dedicate():
            return ages.dedicate(world, empire, command.dedication)
        case c.SendEnvoy():
            return city_states.send_envoy(world, empire, command.other)
        case c.QueueVotes():
            return congress.queue_votes(world, empire, command.ballot)
        case c.MakeGesture(other, gesture):
            if gesture in ("delegation", "embassy", "denounce"):
                return diplomacy.make_gesture(world, empire, other, gesture)
            return wars.declare(world, empire, other, gesture)
        case c.Propose(other, kind, give, take):
            proposal = Proposal(empire.id, other, kind, give, take, command.alliance, command.joint_war)
            return proposals.propose(world, empire, proposal)
        case c.Answer():
            return proposals.answer(world, empire, command.other, command.kind, command.accept)
        case c.SendMessage():
            return diplomacy.send_message(world, empire, command.other, command.text)
        case c.Concede():
            return turns.concede(world, empire)
    raise TypeError(command)
