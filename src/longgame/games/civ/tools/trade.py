"""The tools for deals and trade routes."""

from typing import Annotated, Literal

from msgspec import Meta

from longgame.core.errors import Illegal
from longgame.games.civ.api import commands
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.views import Route
from longgame.games.civ.rules.shown import RULES
from longgame.games.civ.tools.base import Action, Query
from longgame.games.civ.tools.diplomacy import describe_proposal
from longgame.games.civ.tools.reading import read_id, read_rival
from longgame.games.civ.tools.words import Peoples, at_most, joined, lines, listed, section, terms, turns, yields

_MOST_DESTINATIONS = 6
"""Of each of the two kinds."""

FIRST_PLAYER = -1
"""How a joint war names player 0, since there 0 means no one."""


class GetTradeOptions(Query):
    """What you and a civilization could each put in a deal, and the deals running between you."""

    other_player_id: int

    def answer(self, realm: Realm) -> str:
        rival, peoples = read_rival(realm, self.other_player_id), Peoples(realm)
        other, luxuries = rival.standing.player, realm.holdings().luxuries
        ours, theirs = realm.tradable(realm.player), realm.tradable(other)
        return lines(
            f"Trade with {peoples.label(other)}{'' if 'deal' in rival.proposals else ' is not possible now'}.",
            f"You could give up to: {terms(ours)}",
            listed("Your last copy of", (name for name in ours.resources if luxuries.get(name) == 1)),
            f"It could give up to: {terms(theirs)}",
            section("Running:", _deals(realm, peoples, other)),
        )


def _deals(realm: Realm, peoples: Peoples, other: int | None = None) -> list[str]:
    return [
        f"From {peoples.name(deal.giver)} to {peoples.name(deal.taker)} until turn {deal.until}: "
        + terms(deal.terms, begun=True)
        for deal in realm.deals()
        if other in (None, deal.giver, deal.taker)
    ]


class ProposeTrade(Action):
    """Offer a deal, which is answered in the rival's turn. Resources are ids joined by commas, with no amounts. test
    only checks that it is legal."""

    other_player_id: int
    offer_gold: int = 0
    offer_gold_per_turn: int = 0
    offer_resources: str = ""
    offer_favor: int = 0
    offer_open_borders: bool = False
    request_gold: int = 0
    request_gold_per_turn: int = 0
    request_resources: str = ""
    request_favor: int = 0
    request_open_borders: bool = False
    joint_war_target: Annotated[int, Meta(description=f"0 for none, so player 0 is {FIRST_PLAYER}.")] = 0
    mode: Literal["send", "test"] = "send"
    peace: Annotated[bool, Meta(description="At war: offer peace on these terms.")] = False

    def command(self, realm: Realm) -> commands.Propose:
        other = self.other_player_id
        offered, requested = (
            _resources(realm, realm.player, self.offer_resources),
            _resources(realm, other, self.request_resources),
        )
        give = commands.Terms(
            self.offer_gold, self.offer_gold_per_turn, offered, self.offer_open_borders, self.offer_favor
        )
        take = commands.Terms(
            self.request_gold, self.request_gold_per_turn, requested, self.request_open_borders, self.request_favor
        )
        enemy = 0 if self.joint_war_target == FIRST_PLAYER else self.joint_war_target or None
        return commands.Propose(other, "peace" if self.peace else "deal", give, take, joint_war=enemy)

    def carry_out(self, realm: Realm) -> str:
        if self.mode == "send":
            return super().carry_out(realm)
        deal = self.command(realm)
        if obstacle := realm.obstacle(deal):
            raise Illegal(obstacle)
        return f"TEST|legal, and not sent: you give {terms(deal.give)}, and get {terms(deal.take)}"


def _resources(realm: Realm, giver: int, written: str) -> tuple[str, ...]:
    def legal() -> tuple[str, ...]:
        return realm.tradable(giver).resources

    return tuple(
        read_id(name.strip(), RULES.resources, "resource", legal) for name in written.split(",") if name.strip()
    )


class GetPendingTrades(Query):
    """Deals offered to you, and those running."""

    def answer(self, realm: Realm) -> str:
        peoples = Peoples(realm)
        offers = [describe_proposal(proposal, peoples) for proposal in realm.proposals() if proposal.kind == "deal"]
        return lines(*offers or ["No deal is offered."], section("Running:", _deals(realm, peoples)))


class RespondToTrade(Action):
    """Accept or decline an offered deal."""

    other_player_id: int
    accept: bool

    def command(self, realm: Realm) -> commands.Command:
        return commands.Answer(self.other_player_id, "deal", self.accept)


class GetTradeRoutes(Query):
    """Route capacity, running routes and idle traders."""

    def answer(self, realm: Realm) -> str:
        trade, peoples = realm.trade(), Peoples(realm)
        return lines(
            f"Trade routes: {len(trade.routes)}/{trade.capacity}",
            *(
                joined(
                    f"[id:{route.unit}] {route.origin} to {_destination(realm, route, peoples)}",
                    not RULES.real and "free to change" + f" in {turns(route.turns_left)}" * bool(route.turns_left),
                )
                for route in trade.routes
            ),
            listed("Idle traders", (f"[id:{unit}]" for unit in trade.idle_traders), " "),
        )


def _destination(realm: Realm, route: Route, peoples: Peoples) -> str:
    owner = "" if route.owner == realm.player else f" of {peoples.name(route.owner)}"
    return f"{route.destination}{owner} {realm.grid.label(route.to)} {yields(route.yields)}"


class GetTradeDestinations(Query):
    """Where a trader can go, with yields. Start with unit_action trade_route."""

    unit_id: int

    def answer(self, realm: Realm) -> str:
        offers, peoples = realm.route_offers(self.unit_id), Peoples(realm)
        if not offers:
            reach = RULES.numbers.route_reach
            return (
                f"No destination. A trader starts in a city of yours, for a known city at peace within {reach} tiles."
            )
        offers = sorted(offers, key=lambda route: -sum(round(4 * amount) for amount in route.yields))

        def best(domestic: bool) -> list[str]:
            routes = (route for route in offers if (route.owner == realm.player) == domestic)
            return at_most(_MOST_DESTINATIONS, [_destination(realm, route, peoples) for route in routes])

        obstacle = realm.obstacle(commands.StartRoute(self.unit_id, offers[0].to))
        return lines(
            f"From {offers[0].origin}, a turn:",
            listed("Domestic", best(True), "; "),
            listed("International", best(False), "; "),
            obstacle and f"Not now: {obstacle}",
        )
