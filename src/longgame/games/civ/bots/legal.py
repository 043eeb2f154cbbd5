"""Lists things that a civilization could do."""

from collections.abc import Iterator
from typing import get_args

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.views import Blocker, OwnCity, OwnUnit
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.kinds import Placed


def unit_ideas(realm: Realm, unit: OwnUnit) -> Iterator[c.Command]:
    """Commands for a unit, not all of them legal."""
    yield from (c.Move(unit.id, place) for place in realm.grid.neighbours[unit.at])
    yield from (c.Attack(unit.id, place) for place in realm.targets(unit.id))
    yield from (c.Hold(unit.id, stance) for stance in get_args(c.Stance))
    yield from (c.Improve(unit.id, work) for work in (*realm.works(unit.at), "build_route"))
    yield from (c.Promote(unit.id, promotion) for promotion in unit.promotion_choices)
    yield from (command(unit.id) for command in (c.FoundCity, c.Automate, c.Pillage, c.Upgrade))
    if unit.kind == "UNIT_TRADER":
        for route in realm.route_offers(unit.id):
            yield from (c.StartRoute(unit.id, route.to), c.MoveTrader(unit.id, route.to))


def production_ideas(realm: Realm, city: int) -> Iterator[c.Produce]:
    for option in realm.build_options(city):
        if not option.obstacle:
            yield produce(realm, city, option.item)


def produce(realm: Realm, city: int, item: str) -> c.Produce:
    """The command to build an item, on its best site if it takes one."""
    entry = RULES.items[item]
    return c.Produce(city, item, realm.sites(city, item)[0].at if isinstance(entry, Placed) and entry.site else None)


def city_ideas(realm: Realm, city: OwnCity) -> Iterator[c.Command]:
    yield from production_ideas(realm, city.id)
    for option in realm.build_options(city.id):
        yield from (c.Purchase(city.id, option.item, currency) for currency in option.prices)
    yield from (c.BuyTile(city.id, offer.at) for offer in realm.tile_offers(city.id))
    yield from (c.SetFocus(city.id, focus) for focus in get_args(c.Focus))
    yield from (c.Strike(city.id, place) for place in realm.strike_targets(city.id))


def empire_ideas(realm: Realm) -> Iterator[c.Command]:
    politics = realm.politics()
    yield from map(c.ChangeGovernment, politics.governments)
    yield from map(c.ChoosePantheon, politics.free_beliefs)
    for rival in realm.rivals():
        other = rival.standing.player
        yield from (c.MakeGesture(other, gesture) for gesture in rival.gestures)
        yield from (
            c.Propose(other, kind, c.Terms(gold=1) if kind == "deal" else c.Terms()) for kind in rival.proposals
        )
        yield c.SendMessage(other, "Greetings.")


def answers(realm: Realm, blocker: Blocker) -> Iterator[c.Command]:
    """Commands that settle a blocker, not all of them legal."""
    if blocker.kind in ("tech", "civic"):
        yield from (c.Study(subject.id) for subject in realm.studies(blocker.kind).open)
    elif blocker.kind == "policy":
        politics = realm.politics()
        empty = [index for index, (_, card) in enumerate(politics.slots) if card is None]
        yield from (c.SetPolicies({index: card}) for index in empty for card in politics.cards)
    elif blocker.other is not None and blocker.proposal:
        yield from (c.Answer(blocker.other, blocker.proposal, accept) for accept in (True, False))
    elif blocker.kind == "production" and blocker.city is not None:
        yield from production_ideas(realm, blocker.city)
    elif blocker.city is not None:
        yield from (c.DecideFate(blocker.city, fate) for fate in realm.city(blocker.city).fates)


def sample_commands(realm: Realm) -> list[c.Command]:
    """Legal commands that cover each kind of thing that can be done now. Conceding and disbanding are left out.

    Which unit or city is picked for a kind changes from turn to turn.
    """
    ideas: list[c.Command] = [c.EndTurn(), *empire_ideas(realm)]
    for blocker in realm.blockers():
        ideas += answers(realm, blocker)
    for unit in realm.units():
        ideas += unit_ideas(realm, unit)
    for city in realm.cities():
        ideas += city_ideas(realm, city)

    by_kind: dict[type[c.Command], list[c.Command]] = {}
    for idea in ideas:
        if not realm.obstacle(idea):
            by_kind.setdefault(type(idea), []).append(idea)
    places = (realm.turn * 7, realm.turn * 11 + 1)
    return [kind[index] for kind in by_kind.values() for index in sorted({place % len(kind) for place in places})]
