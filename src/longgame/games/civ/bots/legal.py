"""Lists things that a civilization could do."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import get_args

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.realm import Realm
from longgame.games.civ.api.views import Blocker, OwnCity, OwnUnit
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.kinds import Placed


def first_legal(realm: Realm, ideas: Iterable[c.Command]) -> Iterator[c.Command]:
    if command := next((idea for idea in ideas if not realm.obstacle(idea)), None):
        yield command


def unit_ideas(realm: Realm, unit: OwnUnit) -> Iterator[c.Command]:
    """Commands for a unit, not all of them legal."""
    yield from (c.Move(unit.id, place) for place in realm.grid.neighbours[unit.at])
    yield from (c.Attack(unit.id, place) for place in realm.targets(unit.id))
    yield from (c.Hold(unit.id, stance) for stance in get_args(c.Stance))
    yield from (c.Improve(unit.id, work) for work in (*realm.works(unit.at), "build_route"))
    yield from (c.Promote(unit.id, promotion) for promotion in unit.promotion_choices)
    yield from (command(unit.id) for command in (c.FoundCity, c.Automate, c.Pillage, c.Upgrade))
    yield from (command(unit.id) for command in (c.Preach, c.Activate, c.Perform, c.Sacrifice))
    unit_class = RULES.units[unit.kind].unit_class
    if unit_class in ("RELIGIOUS", "GREAT_PERSON", "MUSICAL", "ESPIONAGE"):
        for place in _nearest_cities(realm, unit.at):
            yield from (command(unit.id, place) for command in (c.Preach, c.Activate, c.Perform, c.SendSpy))
            missions = realm.missions(unit.id, place) if unit_class == "ESPIONAGE" else ()
            yield from (c.SendSpy(unit.id, place, mission) for mission in missions)
    if unit_class == "RELIGIOUS":
        yield from (c.Evangelize(unit.id, belief) for belief in realm.faiths().free_beliefs)
    if unit.kind == "UNIT_TRADER":
        for route in realm.route_offers(unit.id):
            yield from (c.StartRoute(unit.id, route.to), c.MoveTrader(unit.id, route.to))


def _nearest_cities(realm: Realm, place: int) -> list[int]:
    """Two of one's own and two of others'."""
    known = ([city.at for city in cities] for cities in (realm.cities(), realm.foreign_cities()))
    return [at for places in known for at in sorted(places, key=lambda at: realm.grid.distance(place, at))[:2]]


def production_ideas(realm: Realm, city: int) -> Iterator[c.Produce]:
    for option in realm.build_options(city):
        if option.buildable and not option.obstacle:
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
    yield from (c.AssignGovernor(city.id, post.governor) for post in realm.governors().posts)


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
        if "alliance" in rival.proposals:
            yield from (c.Propose(other, "alliance", alliance=kind) for kind in RULES.alliances)
        yield from (c.Propose(other, "deal", joint_war=third) for third in rival.wars)
        yield c.SendMessage(other, "Greetings.")
    yield from _affairs_ideas(realm)


def _affairs_ideas(realm: Realm) -> Iterator[c.Command]:
    faiths, arsenal = realm.faiths(), realm.arsenal()
    if faiths.may_found:
        free = {RULES.beliefs[belief].kind: belief for belief in faiths.free_beliefs}
        yield c.FoundReligion(faiths.free_religions[0], free["FOLLOWER"], free["FOUNDER"])
    for candidate in realm.candidates():
        yield from (c.Recruit(candidate.person, currency) for currency in (None, *candidate.prices))
        yield c.PassOver(candidate.person)
    yield from map(c.AppointGovernor, RULES.governors)
    for post in realm.governors().posts:
        yield from (c.PromoteGovernor(post.governor, p) for p in RULES.next_promotions(post.governor, post.promotions))
    for minor in realm.embassies().city_states:
        yield from (
            c.SendEnvoy(minor.player),
            c.MakeGesture(minor.player, "surprise_war"),
            c.Propose(minor.player, "peace"),
        )
    yield from _ballots(realm)
    for launcher, weapon, city in product(arsenal.launchers, arsenal.weapons, realm.foreign_cities()):
        yield launcher.aimed_at(city.at, weapon)


def _ballots(realm: Realm) -> Iterator[c.Command]:
    agenda = realm.congress().agenda
    for option in (1, 2):
        targets = [0 if RULES.resolutions[name].choices else realm.player for name in agenda]
        yield c.QueueVotes(tuple(c.Vote(name, option, target, 2) for name, target in zip(agenda, targets, strict=True)))


def answers(realm: Realm, blocker: Blocker) -> Iterator[c.Command]:
    """Commands that settle a blocker, not all of them legal."""
    if blocker.kind in ("tech", "civic"):
        yield from (c.Study(subject.id) for subject in realm.studies(blocker.kind).open)
    elif blocker.kind == "policy":
        politics = realm.politics()
        empty = [index for index, (_, card) in enumerate(politics.slots) if card is None]
        yield from (c.SetPolicies({index: card}) for index in empty for card in politics.cards)
    elif blocker.kind == "dedication":
        yield from map(c.Dedicate, RULES.dedications)
    elif blocker.kind == "congress":
        yield from _ballots(realm)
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
