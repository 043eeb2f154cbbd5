"""Writes a command as the tool call that gives it, so that a bot acts, and is recorded, as a model is."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import cast

import msgspec

from longgame.core.rulebook import Bot
from longgame.core.tools import Tool
from longgame.games.civ.api import commands
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools import (
    cities,
    city_states,
    congress,
    diplomacy,
    governors,
    great_people,
    learning,
    religion,
    spies,
    trade,
    units,
)
from longgame.games.civ.tools.base import YieldType
from longgame.games.civ.tools.desk import Concede, EndTurn
from longgame.games.civ.tools.words import bare


def through_tools(bot: Callable[[Realm, Random], Iterable[commands.Command]]) -> Bot:
    def decide(realm: Realm, random: Random) -> Iterator[Tool]:
        for command in bot(realm, random):
            yield call_for(realm, command)
            # Taking or freeing a city can end the game in the middle of a turn.
            if isinstance(command, commands.Attack | commands.DecideFate) and realm.obstacle(commands.EndTurn(True)):
                return

    return decide


def call_for(realm: Realm, command: commands.Command) -> Tool:
    match command:
        case commands.UnitCommand():
            return _unit_call(realm, command)
        case commands.CityCommand():
            return _city_call(realm, command)
        case commands.EndTurn(regardless):
            return EndTurn.unwritten(regardless)
        case commands.Study(subject, queue):
            return learning.SetResearch(subject, "tech" if subject in RULES.techs else "civic", queue)
        case commands.SetPolicies(cards):
            return learning.SetPolicies(",".join(f"{slot}={card or 'NONE'}" for slot, card in cards.items()))
        case commands.ChangeGovernment(government):
            return learning.ChangeGovernment(government)
        case commands.ChoosePantheon(belief):
            return religion.ChoosePantheon(belief)
        case commands.FoundReligion(name, follower, founder):
            return religion.FoundReligion(name, follower, founder)
        case commands.Recruit(person, None):
            return great_people.RecruitGreatPerson(great_people.people().index(person))
        case commands.Recruit(person, currency):
            return great_people.PatronizeGreatPerson(great_people.people().index(person), _yield_type(currency))
        case commands.PassOver(person):
            return great_people.RejectGreatPerson(great_people.people().index(person))
        case commands.AppointGovernor(governor):
            return governors.AppointGovernor(governor)
        case commands.PromoteGovernor(governor, promotion):
            return governors.PromoteGovernor(governor, promotion)
        case commands.Dedicate(dedication):
            return governors.ChooseDedication(governors.dedications().index(dedication))
        case commands.SendEnvoy(other):
            return city_states.SendEnvoy(other)
        case commands.QueueVotes(ballot):
            votes = [
                {"hash": congress.hash_of(v.resolution), "option": v.option, "target": v.target, "votes": v.votes}
                for v in ballot
            ]
            return congress.QueueWcVotes(msgspec.json.encode(votes).decode())
        case commands.MakeGesture(other, gesture):
            return diplomacy.SendDiplomaticAction(other, diplomacy.OVERTURES[gesture])
        case commands.Propose():
            return _proposal(command)
        case commands.Answer(other, "deal", accept):
            return trade.RespondToTrade(other, accept)
        case commands.Answer(other, _, accept):
            return diplomacy.RespondToDiplomacy(other, "POSITIVE" if accept else "NEGATIVE")
        case commands.SendMessage(other, text):
            return diplomacy.SendMessage(other, text)
        case commands.Concede():
            return Concede(RULES.civilizations[realm.civ].role)
    raise TypeError(f"No tool gives {command}")


def _unit_call(realm: Realm, command: commands.UnitCommand) -> Tool:
    def order(verb: units.Verb, place: int | None = None, improvement: str | None = None) -> Tool:
        return units.UnitAction(command.unit, verb, *_target(realm, place), improvement)

    match command:
        case commands.Move(_, to):
            return order("move", to)
        case commands.Attack(_, target):
            return order("attack", target)
        case commands.Hold(_, stance):
            return order(stance)
        case commands.Automate():
            return order("automate")
        case commands.FoundCity(_, at):
            return order("found_city", at)
        case commands.Improve(_, what, at):
            return order("improve", at, what) if what in RULES.improvements else order(cast(commands.Work, what), at)
        case commands.Pillage():
            return order("pillage")
        case commands.Disband():
            return order("delete")
        case commands.StartRoute(_, to):
            return order("trade_route", to)
        case commands.MoveTrader(_, to):
            return order("teleport", to)
        case commands.Upgrade(unit):
            return units.UpgradeUnit(unit)
        case commands.Promote(unit, promotion):
            return units.PromoteUnit(unit, promotion)
        case commands.Preach(_, at):
            return order("spread_religion", at)
        case commands.Activate(_, at):
            return order("activate", at)
        case commands.Perform(_, at):
            return order("concert", at)
        case commands.Sacrifice():
            return order("sacrifice_charges")
        case commands.Evangelize(unit, belief):
            return religion.EvangelizeBelief(unit, belief)
        case commands.SendSpy(unit, to, mission):
            return spies.SpyAction(unit, cast(spies.Errand, bare(mission) if mission else "travel"), *realm.grid.xy(to))
        case commands.Deliver(unit, target, weapon):
            return units.UnitAction(unit, "nuclear_strike", *realm.grid.xy(target), weapon=weapon)
    raise TypeError(f"No tool gives {command}")


def _city_call(realm: Realm, command: commands.CityCommand) -> Tool:
    match command:
        case commands.Produce(city, item, at, queue, clear):
            return cities.SetCityProduction(city, cities.item_type_of(item), item, *_target(realm, at), queue, clear)
        case commands.Purchase(city, item, currency):
            return cities.PurchaseItem(city, "UNIT" if item in RULES.units else "BUILDING", item, _yield_type(currency))
        case commands.BuyTile(city, at):
            return cities.PurchaseTile(city, *realm.grid.xy(at))
        case commands.SetFocus(city, focus):
            return cities.SetCityFocus(city, focus)
        case commands.Strike(city, target):
            return cities.CityAction(city, "attack", *realm.grid.xy(target))
        case commands.Launch(city, target, weapon):
            return cities.CityAction(city, "nuclear_strike", *realm.grid.xy(target), weapon)
        case commands.AssignGovernor(city, governor):
            return governors.AssignGovernor(governor, city)
        case commands.DecideFate(city, fate):
            return cities.CityAction(city, fate)
    raise TypeError(f"No tool gives {command}")


def _yield_type(currency: commands.Currency | None) -> YieldType:
    return "YIELD_FAITH" if currency == "faith" else "YIELD_GOLD"


def _target(realm: Realm, place: int | None) -> tuple[int | None, int | None]:
    return (None, None) if place is None else realm.grid.xy(place)


def _proposal(proposal: commands.Propose) -> Tool:
    other, give, take = proposal.other, proposal.give, proposal.take
    if proposal.kind == "friendship":
        return diplomacy.SendDiplomaticAction(other, "DECLARE_FRIENDSHIP")
    if proposal.alliance:
        return diplomacy.FormAlliance(other, cast(diplomacy.AllianceType, bare(proposal.alliance)))
    if proposal == commands.Propose(other, "peace"):
        return diplomacy.ProposePeace(other)
    return trade.ProposeTrade(
        other,
        offer_gold=give.gold,
        offer_gold_per_turn=give.gold_per_turn,
        offer_resources=",".join(give.resources),
        offer_open_borders=give.open_borders,
        request_gold=take.gold,
        request_gold_per_turn=take.gold_per_turn,
        request_resources=",".join(take.resources),
        request_open_borders=take.open_borders,
        offer_favor=give.favor,
        request_favor=take.favor,
        joint_war_target=0 if proposal.joint_war is None else proposal.joint_war or trade.FIRST_PLAYER,
        peace=proposal.kind == "peace",
    )
