"""What each order must be seen to have done. The game answers no order, so only a later look can confirm one."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from longgame.core.errors import Illegal
from longgame.games.civ.api import commands
from longgame.games.civ.api.notices import Fight, Notice
from longgame.games.civ.api.views import OwnCity, OwnUnit
from longgame.games.civ.civ6.realm import Lookout
from longgame.games.civ.rules.voting import price_of

Receipt = Callable[[], list[Notice] | None]
"""Made before the order is sent. It gives None until the order's effect shows."""

_SHOWN_AS = {"fortify": "alert", "alert": "fortify", "sleep": "fortify", "heal": "fortify"}
"""The game does not always show a stance as the one that was ordered."""


def receipt_for(realm: Lookout, command: commands.Command) -> Receipt:
    match command:
        case commands.Attack(unit, target):
            forecast = None
            with suppress(Illegal):
                forecast = realm.forecast(unit, target)
            return _fight(realm, target, forecast, realm.unit(unit))
        case commands.Strike(city, target):
            return _fight(realm, target, realm.strike_targets(city).get(target), None)
        case commands.Deliver(_, target, weapon) | commands.Launch(_, target, weapon):
            held = realm.arsenal().weapons.get(weapon, 0)
            launch = Notice("nuclear_launch", weapon, at=target, other=realm.owner_of(target))
            return _when(lambda: realm.arsenal().weapons.get(weapon, 0) < held, lambda: launch)
        case commands.UnitCommand():
            return _of_unit(realm, command, realm.unit(command.unit))
        case commands.CityCommand():
            return _of_city(realm, command, realm.city(command.city))
    return _of_empire(realm, command)


def _when(done: Callable[[], object], notice: Callable[[], Notice]) -> Receipt:
    return lambda: [notice()] if done() else None


def _find(realm: Lookout, unit: int) -> OwnUnit | None:
    return next((each for each in realm.units() if each.id == unit), None)


def _newcomers(realm: Lookout) -> Callable[[], list[OwnUnit]]:
    before = {unit.id for unit in realm.units()}
    return lambda: [unit for unit in realm.units() if unit.id not in before]


def _spending(realm: Lookout, currency: commands.Currency = "gold") -> Callable[[], int]:
    before: int = getattr(realm.purse(), currency)
    return lambda: before - int(getattr(realm.purse(), currency))


# Fights


class _Foe(NamedTuple):
    kind: str
    city: str
    owner: int
    health: int
    walls: int


def _foe(realm: Lookout, place: int) -> _Foe | None:
    for city in realm.foreign_cities():
        if city.at == place:
            return _Foe("", city.name, city.owner, city.health, city.walls)
    there = [unit for unit in realm.foreign_units() if unit.at == place]
    unit = max(there, key=lambda unit: realm.rules.units[unit.kind].strength, default=None)
    return _Foe(unit.kind, "", unit.owner, unit.health, 0) if unit else None


def _fight(realm: Lookout, place: int, forecast: Fight | None, attacker: OwnUnit | None) -> Receipt:
    """The damage is what the board shows afterwards. Only the strengths come from the forecast."""
    foe, newcomers = _foe(realm, place), _newcomers(realm)

    def receipt() -> list[Notice] | None:
        ours, theirs = attacker and _find(realm, attacker.id), _foe(realm, place)
        lost = [Notice("unit_lost", attacker.kind, at=attacker.at, unit=attacker.id)] if attacker and not ours else []
        if foe is None or not realm.in_sight(place):
            return lost or ([Notice("done", "attack")] if ours and not ours.can_attack else None)
        if any(city.at == place for city in realm.cities()):
            return [Notice("city_captured", at=place, city=foe.city, other=foe.owner)]
        if theirs == foe:
            return None
        taken = [Notice("unit_captured", unit.kind, at=unit.at, unit=unit.id) for unit in newcomers()]
        if not forecast:
            return taken or [Notice("done", "attack")]
        health, walls = (theirs.health, theirs.walls) if theirs and theirs.kind == foe.kind else (0, 0)
        left = ours.health if ours else 0
        suffered = attacker.health - left if attacker else 0
        fight = Fight(
            forecast.attack, forecast.defence, foe.health - health, suffered, left, health, foe.walls - walls, walls
        )
        fought = Notice("fought", foe.kind, fight.damage_dealt, place, city=foe.city, other=foe.owner, fight=fight)
        return [fought, *taken, *lost]

    return receipt


# Units


def _of_unit(realm: Lookout, command: commands.UnitCommand, before: OwnUnit) -> Receipt:
    unit, here = before.id, before.at

    def now() -> OwnUnit | None:
        return _find(realm, unit)

    def charges() -> int:
        return found.charges if (found := now()) else 0

    def shows(test: Callable[[OwnUnit], object]) -> Callable[[], object]:
        return lambda: (found := now()) and test(found)

    match command:
        case commands.Move(_, to) | commands.MoveTrader(_, to):
            return lambda: _moved(realm, before, now(), to)
        case commands.Hold(_, stance):
            held = shows(lambda u: not u.idle if stance == "skip" else u.order in (stance, _SHOWN_AS[stance]))
            return _when(held, lambda: Notice("holding", stance, at=here, unit=unit))
        case commands.Automate():
            return _when(shows(lambda u: u.order == "explore"), lambda: Notice("automated", "explore", unit=unit))
        case commands.FoundCity():
            return lambda: [Notice("founded", at=here, city=c.name) for c in realm.cities() if c.at == here] or None
        case commands.Improve(_, what):
            tile = realm.tiles[here]
            return _when(lambda: realm.tiles[here] != tile, lambda: Notice("improved", what, charges(), here, unit))
        case commands.Pillage():
            tile = realm.tiles[here]
            return _when(lambda: realm.tiles[here] != tile, lambda: Notice("done", "pillage", at=here, unit=unit))
        case commands.Disband():
            return _when(lambda: not now(), lambda: Notice("disbanded", before.kind))
        case commands.Upgrade():
            # The game makes a new unit, with another id.
            offer, spent, newcomers = realm.upgrade_offer(unit), _spending(realm), _newcomers(realm)
            kind = offer.kind if offer else ""

            def upgraded() -> list[Notice] | None:
                heir = next((u for u in (now(), *newcomers()) if u and u.kind == kind), None)
                told = heir and heir.id != unit and Notice("done", "it has a new id,", at=heir.at, unit=heir.id)
                return [Notice("upgraded", kind, spent()), *([told] if told else [])] if heir else None

            return upgraded
        case commands.Promote(_, promotion):
            return _when(shows(lambda u: promotion in u.promotions), lambda: Notice("promoted", promotion))
        case commands.StartRoute(_, to):
            started = Notice("route_started", at=to, city=realm.city_name(to))
            return _when(shows(lambda u: u.order == "route"), lambda: started)
        case commands.Preach(_, at):
            return _when(lambda: charges() < before.charges, lambda: _preached(realm, at or here, unit, charges()))
        case commands.Evangelize(_, belief):
            return _when(lambda: belief not in realm.faiths().free_beliefs, lambda: Notice("belief_added", belief))
        case commands.Activate() if before.kind == realm.rules.callings["CALLING_PROPHET"].unit:
            return _when(lambda: realm.faiths().may_found, lambda: Notice("prophet_used", city=realm.city_name(here)))
        case commands.Activate():
            realm.learn_gifts()
            used = Notice("activated", before.identity or "", city=realm.city_name(here))
            return _when(lambda: now() != before, lambda: used)
        case commands.Perform():
            tourists, host = realm.standing().visiting_tourists, realm.city_name(realm.stages(unit).get(here))
            return _when(
                lambda: now() != before,
                lambda: Notice("concert", amount=realm.standing().visiting_tourists - tourists, at=here, city=host),
            )
        case commands.SendSpy(_, to):
            spies = realm.espionage().spies
            return lambda: _spying(realm, unit, to) if realm.espionage().spies != spies else None
    return _when(lambda: now() != before, lambda: Notice("done", "sacrifice_charges"))


def _moved(realm: Lookout, before: OwnUnit, now: OwnUnit | None, to: int) -> list[Notice] | None:
    if now is None:
        return [Notice("unit_lost", before.kind, at=before.at, unit=before.id)]
    if now.at == to:
        return [Notice("moved", at=to, unit=now.id)]
    if now.destination == to and (now.at != before.at or not before.moves or now.moves):
        way = realm.way(now.id, to)
        return [Notice("moved", "out_of_moves", max(0, way.turns - 1) if way else 0, now.at, now.id)]
    return [Notice("moved", "blocked", at=now.at, unit=now.id)] if now.at != before.at else None


def _preached(realm: Lookout, near: int, unit: int, charges: int) -> Notice:
    city = min(realm.congregations(), key=lambda city: realm.grid.distance(city.at, near))
    return Notice("preached", amount=charges, at=city.at, unit=unit, city=city.name, detail=city.religion or "")


def _spying(realm: Lookout, unit: int, to: int) -> list[Notice]:
    spy = next((spy for spy in realm.espionage().spies if spy.unit == unit), None)
    turns, city = spy.turns_left if spy else 0, realm.city_name(to)
    if spy and spy.mission:
        return [Notice("spy_began", spy.mission, turns, to, unit, city)]
    return [Notice("spy_sent", "", turns, to, unit, city) if turns else Notice("done", f"the spy has left for {city}")]


# Cities


def _of_city(realm: Lookout, command: commands.CityCommand, before: OwnCity) -> Receipt:
    def now() -> OwnCity:
        return realm.city(before.id)

    match command:
        case commands.Produce(_, item, _, queue, clear):
            place = len(before.queue) if queue and not clear else 0

            def producing() -> list[Notice] | None:
                builds = now().queue
                if len(builds) <= place or builds[place].item != item or (clear and len(builds) > 1):
                    return None
                if place:
                    return [Notice("queued", item, place + 1, city=before.name)]
                return [Notice("producing", item, builds[0].turns or 0, city=before.name)]

            return producing
        case commands.Purchase(_, item, currency):
            spent, newcomers = _spending(realm, currency), _newcomers(realm)

            def purchased() -> list[Notice] | None:
                if units := newcomers():
                    return [Notice("purchased", item, spent(), units[0].at, units[0].id)]
                return [Notice("purchased", item, spent())] if item in now().buildings else None

            return purchased
        case commands.BuyTile(_, at):
            spent = _spending(realm)
            return _when(lambda: at in now().tiles, lambda: Notice("tile_bought", amount=spent(), at=at))
        case commands.SetFocus(_, focus):
            return _when(lambda: now().focus == focus, lambda: Notice("focused", focus))
        case commands.AssignGovernor(city, governor):
            return lambda: [
                Notice("governor_assigned", governor, post.turns_left, city=before.name)
                for post in realm.governors().posts
                if (post.governor, post.city) == (governor, city)
            ] or None  # fmt: skip
        case commands.DecideFate(city, fate):

            def decided() -> list[Notice] | None:
                held = next((each for each in realm.cities() if each.id == city), None)
                if fate == "keep":
                    return [Notice("city_kept", city=before.name)] if held and not held.fates else None
                if held:
                    return None
                if fate in ("raze", "reject"):
                    return [Notice("city_razed" if fate == "raze" else "city_rejected", at=before.at, city=before.name)]
                return [Notice("city_liberated", at=before.at, city=before.name, other=realm.owner_of(before.at))]

            return decided
    raise TypeError(f"No receipt for {command}")


# The empire


def _of_empire(realm: Lookout, command: commands.Command) -> Receipt:
    match command:
        case commands.Study(subject, queue):

            def studying() -> list[Notice] | None:
                plan = realm.studies("tech" if subject in realm.rules.techs else "civic").plan
                ids = [each.id for each in plan]
                is_set = subject in ids if queue else ids[-1:] == [subject]
                return [Notice("studying", plan[0].id, plan[0].turns or 0)] if is_set else None

            return studying
        case commands.SetPolicies(cards):
            return _when(
                lambda: all(realm.politics().slots[slot][1] == card for slot, card in cards.items()),
                lambda: Notice("policies_set"),
            )
        case commands.ChangeGovernment(name):
            return _when(lambda: realm.politics().government == name, lambda: Notice("government", name))
        case commands.ChoosePantheon(belief):
            return _when(lambda: realm.politics().pantheon == belief, lambda: Notice("pantheon", belief))
        case commands.FoundReligion(name):
            return _when(
                lambda: realm.standing().religion == name,
                lambda: Notice("religion_founded", name, city=_holy_city(realm)),
            )
        case commands.Recruit(person, currency):
            spent, newcomers = _spending(realm, currency or "gold"), _newcomers(realm)
            return lambda: [
                Notice("recruited", person, spent(), unit.at, unit.id) for unit in newcomers()[:1]
            ] or None  # fmt: skip
        case commands.PassOver(person):
            return _when(
                lambda: all(each.person != person or each.passed for each in realm.candidates()),
                lambda: Notice("passed_over", person),
            )
        case commands.AppointGovernor(governor):
            return _when(
                lambda: any(post.governor == governor for post in realm.governors().posts),
                lambda: Notice("governor_appointed", governor),
            )
        case commands.PromoteGovernor(governor, promotion):
            return _when(
                lambda: any(promotion in post.promotions for post in realm.governors().posts),
                lambda: Notice("governor_promoted", governor, detail=promotion),
            )
        case commands.Dedicate(name):
            return _when(lambda: name in realm.era().dedications, lambda: Notice("dedicated", name))
        case commands.SendEnvoy(other):

            def envoys() -> int:
                return sum(minor.envoys for minor in realm.embassies().city_states if minor.player == other)

            sent = envoys()
            return _when(lambda: envoys() > sent, lambda: Notice("envoy_sent", amount=envoys(), other=other))
        case commands.QueueVotes(ballot):
            realm.congress()  # It learns the price of a vote.
            # A session that waited goes straight on into the next turn, where its ballot is gone.
            waited = realm.session().waits
            return _when(
                lambda: (waited or realm.session().ballot == ballot) and not realm.session().waits,
                lambda: Notice("votes_queued", amount=sum(price_of(vote.votes) for vote in ballot)),
            )
    raise TypeError(f"No receipt for {command}")


def _holy_city(realm: Lookout) -> str:
    return next((city.name for city in realm.congregations() if city.holy and city.owner == realm.player), "")
