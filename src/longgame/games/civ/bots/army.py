"""Gives each of the bot's soldiers its duty: to hold a city, hunt raiders, clear a camp, or join the campaign."""

from collections.abc import Iterable, Iterator

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.tiles import BARBARIANS
from longgame.games.civ.api.views import OwnUnit, Sighting
from longgame.games.civ.bots.appraisal import worth_of_effects
from longgame.games.civ.bots.outlook import ARMY, ROLES, WARLIKE, Outlook, might
from longgame.games.civ.bots.tactics import Field
from longgame.games.civ.rules import RULES

_HURT, _FIT = 45, 80
_CAMP_REACH, _HUNT_REACH = 8, 9
_SIEGE_RING = 5
_STORMING_PARTY = 4
_WAITING_GAP = 4
_EXPLORING_UNTIL = 14


def can_take(outlook: Outlook, city: Sighting) -> bool:
    """Whether the army has something that can batter the city and something that can walk into it."""
    roles = [ROLES[unit.kind] for unit in outlook.soldiers]
    hitters = [
        might(unit.kind) - (17 if role == "ranged" else 25 * (role == "line" and city.walls > 0))
        for unit, role in zip(outlook.soldiers, roles, strict=True)
    ]
    able = sum(hitter >= city.strength - 14 for hitter in hitters)
    return able >= (2 if city.walls else 3) and "line" in roles and len(roles) >= _STORMING_PARTY + 1


def command_army(outlook: Outlook) -> Iterator[c.Command]:
    realm, field = outlook.realm, Field(outlook)
    for city in outlook.cities if outlook.hostiles else ():
        if city.can_strike and (fights := realm.strike_targets(city.id)):
            yield c.Strike(city.id, min(fights, key=lambda place: fights[place].defender_health))
            field.look_again()
    yield from _fly(outlook, field)

    goal = outlook.objective if outlook.objective and can_take(outlook, outlook.objective) else None
    duties = _assign_duties(outlook, goal)
    gathered = sum(outlook.grid.distance(u.at, goal.at) <= _SIEGE_RING for u in outlook.soldiers) if goal else 0
    bold = goal is not None and (gathered >= _STORMING_PARTY or goal.health < 150)
    # Those that strike from afar go first, so that the line has something left to finish.
    for unit in sorted(outlook.soldiers, key=lambda unit: ARMY.index(ROLES[unit.kind])):
        if unit.promotion_choices:
            yield from promote(outlook, [unit])
        elif _can_upgrade(outlook, unit):
            yield c.Upgrade(unit.id)
        else:
            yield from _serve(outlook, field, unit, duties.get(unit.id), bold)


def promote(outlook: Outlook, units: Iterable[OwnUnit]) -> Iterator[c.Command]:
    for unit in units:
        if unit.promotion_choices:
            yield c.Promote(unit.id, max(unit.promotion_choices, key=lambda name: _worth(outlook, name)))


def _worth(outlook: Outlook, promotion: str) -> float:
    return worth_of_effects(outlook, RULES.promotions[promotion].effects, ()) + RULES.promotions[promotion].level


def _can_upgrade(outlook: Outlook, unit: OwnUnit) -> bool:
    tile = outlook.realm.tiles[unit.at]
    worth_asking = outlook.at_war or (outlook.turn + unit.id) % 3 == 0
    at_home = tile is not None and tile.owner == outlook.realm.player
    return worth_asking and at_home and not outlook.is_poor and not outlook.realm.obstacle(c.Upgrade(unit.id))


def _assign_duties(outlook: Outlook, goal: Sighting | None) -> dict[int, tuple[int, int]]:
    """For each soldier that has one, the place that it is to go to and how near."""
    distance, free = outlook.grid.distance, list(outlook.soldiers)
    duties: dict[int, tuple[int, int]] = {}

    def send(place: int, count: int, reach: int, garrison: bool = False) -> None:
        def cost(unit: OwnUnit) -> int:
            return distance(unit.at, place) + (
                4 * (ROLES[unit.kind] != "ranged") if garrison and unit.at != place else 0
            )

        fit = (u for u in free if distance(u.at, place) <= reach and (ROLES[u.kind] != "siege" or not goal))
        for unit in sorted(fit, key=cost)[:count]:
            duties[unit.id] = place, 0 if garrison else unit.range
            free.remove(unit)

    for city in outlook.cities:
        if city in outlook.menaced or any(unit.owner != BARBARIANS for unit in outlook.threats_to(city)):
            send(city.at, 1, _HUNT_REACH, garrison=True)
    for invader in outlook.invaders:
        send(invader.at, 2, _HUNT_REACH if invader.owner == BARBARIANS else 2 * _HUNT_REACH)
    for settler in outlook.units:
        if ROLES[settler.kind] == "settler" and settler.destination is not None and not goal:
            send(settler.destination, 1, _HUNT_REACH)
    if goal:
        at_war = goal.owner in outlook.enemies
        rally = goal.at if at_war else outlook.nearest_city(goal.at).at
        return duties | {unit.id: (rally, unit.range if at_war else 2) for unit in free}

    camps = [place for place, mark in outlook.realm.landmarks().items() if mark == "camp"]
    for camp in sorted(camps, key=outlook.from_home)[:2]:
        if outlook.from_home(camp) <= _CAMP_REACH and len(free) >= 2:
            send(camp, 2, 2 * _HUNT_REACH)
    held = {unit.at: unit for unit in free}
    for city in sorted(outlook.cities, key=lambda city: city.at not in held):
        send(city.at, 1, 0 if city.at in held else 99, garrison=True)
    for unit in free:
        if outlook.cities and outlook.from_home(unit.at) > 2 and unit.order != "explore":
            duties[unit.id] = outlook.nearest_city(unit.at).at, 1
    return duties


def _serve(
    outlook: Outlook, field: Field, unit: OwnUnit, duty: tuple[int, int] | None, bold: bool
) -> Iterator[c.Command]:
    realm = outlook.realm
    in_city = any(city.at == unit.at for city in outlook.cities)
    hurt = unit.health < (_FIT if unit.order == "heal" else _HURT)
    on_guard = duty == (unit.at, 0)
    if field.units or field.cities:
        # A garrison that won a melee would step out of its city.
        if not (on_guard and ROLES[unit.kind] == "line" and outlook.at_war):
            yield from field.attack(unit, rooted=hurt or on_guard, bold=bold or hurt)
        if realm.obstacle(c.Hold(unit.id, "skip")):
            return
        unit = realm.unit(unit.id)
    if unit.moves <= 0:
        return
    if hurt:
        yield from field.stand(unit) if in_city else field.fall_back(unit)
    elif _should_explore(outlook, unit, duty is None):
        if unit.order != "explore":
            yield c.Automate(unit.id)
    elif duty is None or on_guard:
        if unit.order != "fortify":
            yield from field.stand(unit)
    else:
        place, gap = duty
        if realm.landmarks().get(place) == "camp" and all(other.at != place for other in field.units):
            gap = 0
        waiting = not bold and any(city.at == place for city in field.cities)
        yield from field.advance(unit, place, _WAITING_GAP if waiting else gap)


def _should_explore(outlook: Outlook, unit: OwnUnit, is_spare: bool) -> bool:
    """In the first turns; and now and then the newest soldier of a conqueror that knows of no one to conquer."""
    if outlook.invaders or outlook.objective:
        return False
    looking = is_spare and outlook.temper >= WARLIKE and unit.id == outlook.soldiers[-1].id
    return outlook.turn < _EXPLORING_UNTIL or (looking and (unit.order == "explore" or outlook.turn % 10 == 0))


def _fly(outlook: Outlook, field: Field) -> Iterator[c.Command]:
    realm = outlook.realm
    for unit in outlook.units:
        if ROLES[unit.kind] != "aircraft":
            continue
        fights = {place: realm.forecast(unit.id, place) for place in realm.targets(unit.id)}
        if unit.promotion_choices:
            yield from promote(outlook, [unit])
        elif fights and unit.health > _HURT:
            yield c.Attack(unit.id, max(fights, key=lambda at: fights[at].damage_dealt + fights[at].wall_damage))
            field.look_again()
        elif outlook.objective and not fights:
            move = c.Move(unit.id, outlook.nearest_city(outlook.objective.at).at)
            if not realm.obstacle(move):
                yield move
