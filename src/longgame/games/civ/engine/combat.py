"""Attacks by units and strikes by cities."""

from longgame.core.errors import Illegal
from longgame.games.civ.api.notices import Fight, Notice
from longgame.games.civ.api.tiles import BARBARIANS, is_water
from longgame.games.civ.engine import conquest, movement, units
from longgame.games.civ.engine.paths import Passage, trace
from longgame.games.civ.engine.state import City, Deed, Unit
from longgame.games.civ.engine.strength import forecast, forecast_strike
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES

STRIKE_RANGE = 2


def foe_at(world: World, player: int, place: int) -> Unit | City | None:
    """The enemy in sight that an attack on the place would hit. A city shields the units inside it."""
    foe = world.cities.get(place) or world.occupant(place)
    return foe if foe and world.sees(player, place) and world.at_war(player, foe.owner) else None


def range_of(world: World, unit: Unit) -> int:
    kind = RULES.units[unit.kind]
    return kind.range + int(units.stat(world, unit, "range")) if kind.ranged else 1


def why_unready(world: World, unit: Unit) -> str | None:
    if not RULES.class_of(unit.kind).attack:
        return f"{unit.kind} cannot attack."
    if unit.attacks > units.stat(world, unit, "attacks"):
        return "The unit has already attacked this turn."
    return "The unit has no moves left this turn." if unit.moves <= 0 else None


def can_hit(world: World, unit: Unit, place: int, target: int) -> bool:
    """Nothing attacks while embarked, and melee stays in its own element, but for ships against cities."""
    unit_class = RULES.class_of(unit.kind)
    if world.grid.distance(place, target) > range_of(world, unit):
        return False
    if unit_class.domain == "LAND" and is_water(world.tiles[place]):
        return False
    if unit_class.attack != "melee":
        return True
    afloat = is_water(world.tiles[target])
    return afloat or target in world.cities if unit_class.domain == "SEA" else not afloat


def targets(world: World, unit: Unit) -> list[int]:
    if why_unready(world, unit):
        return []
    near = world.grid.within(unit.at, range_of(world, unit))
    return [place for place in near if foe_at(world, unit.owner, place) and can_hit(world, unit, unit.at, place)]


def require_foe(world: World, unit: Unit, target: int) -> Unit | City:
    if foe := foe_at(world, unit.owner, target):
        return foe
    other, label = world.cities.get(target) or world.occupant(target), world.grid.label(target)
    if other and other.owner != unit.owner and world.sees(unit.owner, target):
        raise Illegal(f"You are at peace with the owner of what stands on {label}. Declare war first.")
    listed = ", ".join(map(world.grid.label, targets(world, unit))) or "none"
    raise Illegal(f"No enemy is in sight on {label}. Targets from where the unit stands: {listed}.")


def attack(world: World, unit: Unit, target: int) -> Deed:
    if reason := why_unready(world, unit):
        raise Illegal(reason)
    foe = require_foe(world, unit, target)
    approach = [] if can_hit(world, unit, unit.at, target) else _approach(world, unit, foe)

    def deed() -> None:
        unit.rest_orders()
        if approach:
            unit.path = approach
            while (stopped := movement.walk(world, unit)) == "enemy_seen":
                pass
            unit.path = []
            world.tell(unit.owner, Notice("moved", stopped, at=unit.at, unit=unit.id))
        if unit.moves > 0 and can_hit(world, unit, unit.at, target):
            fight(world, unit, foe)

    return deed


def _approach(world: World, unit: Unit, foe: Unit | City) -> list[int]:
    """The steps that bring a melee unit to its target with a move to spare."""
    if RULES.class_of(unit.kind).attack == "melee":
        stops, came_from = Passage(world, unit).reach()
        if places := [place for place, moves in stops.items() if moves > 0 and can_hit(world, unit, place, foe.at)]:
            return trace(came_from, max(places, key=stops.__getitem__))
    distance, reach = world.grid.distance(unit.at, foe.at), range_of(world, unit)
    if distance > reach:
        raise Illegal(f"The target is {distance} tiles away, beyond the unit's reach this turn (range {reach}).")
    raise Illegal("An embarked unit cannot attack, and melee cannot cross between land and water.")


def fight(world: World, unit: Unit, foe: Unit | City) -> None:
    melee, place = RULES.class_of(unit.kind).attack == "melee", foe.at
    result = forecast(world, unit, unit.at, foe, surprises=True)
    unit.attacks, unit.active, unit.fortified = unit.attacks + 1, True, 0
    goes_on = units.stat(world, unit, "hit_and_run") or unit.attacks <= units.stat(world, unit, "attacks")
    unit.moves = max(0, unit.moves - 1) if goes_on else 0
    unit.pinned = not units.stat(world, unit, "hit_and_run")
    if isinstance(foe, Unit) and melee and not RULES.units[foe.kind].strength:
        _take_ground(world, unit, place)
        return

    unit.health, foe.health = result.attacker_health, result.defender_health
    _report(world, unit, foe, result)
    if isinstance(foe, City):
        foe.walls, foe.attacked_on = result.walls_left, world.state.turn
    for side, other in ((unit, foe), (foe, unit)):
        if isinstance(side, Unit) and side.health:
            units.gain_experience(world, side, "fight")
        elif isinstance(side, Unit):
            _kill(world, side, other)
    if melee and unit.health and not foe.health:
        if isinstance(foe, Unit):
            _take_ground(world, unit, place)
        elif unit.owner != BARBARIANS:
            conquest.capture(world, foe, unit)


def _report(world: World, attacker: Unit | City, foe: Unit | City, result: Fight) -> None:
    def kind(side: Unit | City) -> str:
        return side.kind if isinstance(side, Unit) else ""

    def unit_id(side: Unit | City) -> int | None:
        return side.id if isinstance(side, Unit) else None

    def name(*sides: Unit | City) -> str:
        return next((side.name for side in sides if isinstance(side, City)), "")

    dealt, place = result.damage_dealt, foe.at
    fought = Notice("fought", kind(foe), dealt, place, unit_id(attacker), name(foe, attacker), foe.owner, fight=result)
    world.tell(attacker.owner, fought)
    # A city that strikes from out of its victim's sight keeps its name to itself.
    city = name(foe, attacker) if world.sees(foe.owner, attacker.at) else name(foe)
    world.tell(
        foe.owner, Notice("attacked", kind(attacker), dealt, place, unit_id(foe), city, attacker.owner, None, result)
    )


def _kill(world: World, victim: Unit, killer: Unit | City) -> None:
    units.lose_unit(world, victim, killer.owner)
    empire = world.empires[killer.owner]
    empire.tally("KILLS")
    if victim.owner == BARBARIANS:
        empire.tally("BARBARIANS_KILLED")
    if isinstance(killer, Unit):
        empire.tally(f"KILLS_BY_{RULES.base[killer.kind]}")
        units.gain_experience(world, killer, "kill")
        killer.health = min(100, killer.health + int(units.stat(world, killer, "heal_on_kill")))
        for spoil in ("gold", "faith", "science", "culture"):
            share = units.stat(world, killer, f"kill_{spoil}_percent")
            empire.gain(spoil, int(RULES.units[victim.kind].strength * share / 100))


def _take_ground(world: World, unit: Unit, place: int) -> None:
    """The victor moves in. Settlers and builders there change sides, and other unarmed units are lost."""
    captive = world.civilians.get(place)
    if captive:
        units.lose_unit(world, captive, unit.owner)
    movement.enter(world, unit, place)
    if captive is None:
        return
    has_room = place not in world.civilians and not is_water(world.tiles[place])
    if has_room and unit.owner != BARBARIANS and RULES.units[captive.kind].unit_class == "CIVILIAN":
        prize = units.raise_unit(world, unit.owner, captive.kind, place)
        prize.charges = captive.charges
        world.tell(unit.owner, Notice("unit_captured", prize.kind, at=place, unit=prize.id, other=captive.owner))
    else:
        world.tell(unit.owner, Notice("fought", captive.kind, captive.health, place, unit.id, other=captive.owner))


def can_strike(city: City) -> bool:
    return city.walls > 0 and not city.has_struck


def strike_targets(world: World, city: City) -> list[Unit]:
    near = world.grid.within(city.at, STRIKE_RANGE) if can_strike(city) else ()
    return [foe for place in near if isinstance(foe := foe_at(world, city.owner, place), Unit)]


def strike(world: World, city: City, target: int) -> Deed:
    if not can_strike(city):
        raise Illegal(f"{city.name} has struck this turn." if city.walls else "A city strikes only while it has walls.")
    foes = {foe.at: foe for foe in strike_targets(world, city)}
    if target not in foes:
        listed = ", ".join(map(world.grid.label, foes)) or "none"
        raise Illegal(f"A city strikes an enemy unit within {STRIKE_RANGE} tiles. Its targets: {listed}.")

    def deed() -> None:
        foe = foes[target]
        result = forecast_strike(world, city, foe)
        city.has_struck, foe.health = True, result.defender_health
        _report(world, city, foe, result)
        if not foe.health:
            _kill(world, foe, city)

    return deed
