"""Nuclear weapons: their delivery, the blast, the fallout, and what the world makes of it."""

from longgame.core.errors import Illegal
from longgame.games.civ.api.affairs import Arsenal, Launcher
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.tiles import CITY_CENTER, NOBODY
from longgame.games.civ.engine import cities, combat, diplomacy, tourism, units
from longgame.games.civ.engine.economy import harvest
from longgame.games.civ.engine.renown import renown
from longgame.games.civ.engine.state import City, Deed, Empire, Unit
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.society import Weapon

NUMBERS = RULES.numbers.nuclear


def _range_of(world: World, launcher: Unit | City) -> int:
    if isinstance(launcher, Unit):
        return int(units.stat(world, launcher, "nuclear_range"))
    return int(world.books[launcher.owner].of_city(launcher)("silo_range", harvest(world, launcher).tags))


def _why_unready(world: World, launcher: Unit | City) -> str | None:
    if not _range_of(world, launcher):
        return "A nuclear weapon is delivered by a bomber, a nuclear submarine, or a city with BUILDING_MISSILE_SILO."
    if isinstance(launcher, Unit):
        return combat.why_unready(world, launcher)
    return f"{launcher.name} has struck this turn." if launcher.has_struck else None


def view(world: World, empire: Empire) -> Arsenal:
    sources: list[Unit | City] = [*empire.units.values(), *empire.cities.values()] if empire.arsenal else []
    launchers = (
        Launcher(each.id, isinstance(each, City), each.at, _range_of(world, each))
        for each in sources
        if not _why_unready(world, each)
    )
    return Arsenal(dict(empire.arsenal), tuple(launchers))


def strike(world: World, launcher: Unit | City, target: int, name: str) -> Deed:
    empire, grid = world.empires[launcher.owner], world.grid
    if name not in empire.arsenal:
        held = ", ".join(empire.arsenal) or "none. Projects build them: see get_rules nuclear"
        raise Illegal(f"You have no {name}. You have: {held}.")
    if reason := _why_unready(world, launcher):
        raise Illegal(reason)
    if (distance := grid.distance(launcher.at, target)) > (reach := _range_of(world, launcher)):
        raise Illegal(f"The target is {distance} tiles away, and the range is {reach}.")
    weapon = RULES.weapons[name]
    _require_enemy_ground(world, empire, target, weapon)

    def deed() -> None:
        empire.arsenal[name] -= 1
        if not empire.arsenal[name]:
            del empire.arsenal[name]
        if isinstance(launcher, Unit):
            launcher.rest_orders()
            launcher.moves, launcher.active, launcher.attacks = 0, True, launcher.attacks + 1
        else:
            launcher.has_struck = True
        blast = grid.within(target, weapon.radius)
        victims = [owner for place in blast if (owner := world.tiles[place].owner) not in (NOBODY, empire.id)]
        holder = victims[0] if victims else None
        if guard := _interceptor(world, empire, target):
            world.announce(Notice("nuclear_intercepted", name, other=empire.id, third=guard.owner))
        else:
            seen = (place for place in blast if world.sees(empire.id, place))
            doomed = (layer[place] for place in seen for layer in (world.soldiers, world.civilians) if place in layer)
            killed = sum(unit.owner != empire.id for unit in doomed)
            world.tell(empire.id, Notice("nuclear_launch", name, killed, target, other=holder))
            world.announce(Notice("nuclear_strike", name, at=target, other=empire.id, third=holder), save=[empire.id])
            _detonate(world, empire, target, weapon)
        for other in empire.relations:
            diplomacy.aggrieve(world, other, empire.id, "nuclear_strike" if other in victims else "nuclear_witness")

    return deed


def _require_enemy_ground(world: World, empire: Empire, target: int, weapon: Weapon) -> None:
    """As far as the empire knows, the blast must spare its own cities and all who are at peace with it."""
    known, label = world.charts[empire.id].tiles, world.grid.label
    if known[target] is None:
        raise Illegal(f"{label(target)} has not been explored.")
    for place in world.grid.within(target, weapon.radius):
        tile, unit = known[place], world.occupant(place) if world.sees(empire.id, place) else None
        if tile and tile.owner == empire.id and tile.district == CITY_CENTER:
            raise Illegal(f"The blast would reach your own city on {label(place)}.")
        for owner in (tile.owner if tile else NOBODY, unit.owner if unit else NOBODY):
            if owner not in (NOBODY, empire.id) and not world.at_war(empire.id, owner):
                raise Illegal(f"The blast would reach {label(place)}, and you are at peace with who holds it.")


def _interceptor(world: World, empire: Empire, target: int) -> Unit | None:
    strength, reach = NUMBERS.interception
    near = (layer.get(at) for at in world.grid.within(target, reach) for layer in (world.soldiers, world.civilians))
    enemies = (unit for unit in near if unit and world.at_war(empire.id, unit.owner))
    return next((unit for unit in enemies if units.stat(world, unit, "interception") >= strength), None)


def _detonate(world: World, empire: Empire, target: int, weapon: Weapon) -> None:
    blast = world.grid.within(target, weapon.radius)
    for city in filter(None, map(world.cities.get, blast)):
        _devastate(world, city, empire)
    for place in blast:
        tile = world.tiles[place]
        world.state.fallout[place] = max(world.state.fallout.get(place, 0), world.state.turn + weapon.fallout)
        ruined = bool(tile.improvement or tile.district not in (None, CITY_CENTER))
        world.change_tile(place, fallout=True, pillaged=ruined)
    # Last, so that their owners' maps show the ruin.
    for unit in [unit for owner in world.empires.values() for unit in owner.units.values() if unit.at in blast]:
        units.lose_unit(world, unit, world.as_known(world.empires[unit.owner], empire.id))


def _devastate(world: World, city: City, attacker: Empire) -> None:
    """Its great works burn, and its share of the empire's tourists leaves for good."""
    owner = world.empires[city.owner]
    if draw := renown(world, city).tourism:
        tourism.scare_away(owner, draw / tourism.tourism_of(world, owner))
    city.works, city.health, city.walls, city.attacked_on = {}, 0, 0, world.state.turn
    cities.resize(world, city, max(1, city.population * NUMBERS.survivors_percent // 100))
    told = Notice("city_devastated", amount=city.population, at=city.at, city=city.name)
    world.tell(city.owner, told)
    if world.sees(attacker.id, city.at):
        world.tell(attacker.id, told)


def linger(world: World) -> None:
    """At the end of each round fallout sickens those who stand in it, and some of it clears."""
    state = world.state
    for place, until in list(state.fallout.items()):
        for unit in filter(None, (world.soldiers.get(place), world.civilians.get(place))):
            unit.health = max(0, unit.health - NUMBERS.fallout_damage)
            world.tell(unit.owner, Notice("irradiated", unit.kind, unit.health, place, unit.id))
            if not unit.health:
                units.lose_unit(world, unit, None)
        if until <= state.turn:
            del state.fallout[place]
            world.change_tile(place, fallout=False)
