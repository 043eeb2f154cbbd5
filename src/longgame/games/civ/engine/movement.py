"""Walking, and what a unit finds where it steps."""

from longgame.core.errors import Illegal
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.tiles import BARBARIANS, is_land, is_water
from longgame.games.civ.engine.gifts import village_gift
from longgame.games.civ.engine.paths import Passage, in_zone_of_control
from longgame.games.civ.engine.state import Deed, Unit
from longgame.games.civ.engine.units import has_air_slot, require_moves
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES

_BASES_LISTED = 4


def plan_way(world: World, unit: Unit, to: int) -> list[int]:
    """The steps to a place where the unit may stop. Raises `Illegal` with what is in the way."""
    if to == unit.at:
        return []
    passage, label = Passage(world, unit), world.grid.label(to)
    tile = passage.chart.tiles[to]
    if tile and passage.is_barred(to):
        if tile.owner in passage.closed:
            raise Illegal(f"{label} is inside borders that are closed to your army. It takes open borders, or war.")
        raise Illegal(f"{label} holds a foreign unit or city. Move next to it or, if you are at war, attack it.")
    if passage.is_taken(to) and world.grid.distance(unit.at, to) == 1:
        raise Illegal(f"{label} holds another of your units, and a tile holds one fighting unit and one unarmed.")
    steps = unit.path if unit.path[-1:] == [to] else passage.find(to)
    if steps is None:
        if tile and not (is_land(tile) or is_water(tile)):
            raise Illegal(f"{label} is impassable.")
        hint = " Crossing water takes embarking, and the ocean a later technology." if tile and is_water(tile) else ""
        raise Illegal(f"No way is known from {world.grid.label(unit.at)} to {label} for this unit.{hint}")
    return list(steps)


def plan_approach(world: World, unit: Unit, city: int) -> list[int]:
    """The steps to a free place in or beside a city."""
    if world.grid.distance(unit.at, city) <= 1:
        return []
    passage = Passage(world, unit)
    steps = passage.find(city, [place for place in world.grid.neighbours[city] if passage.is_taken(place)])
    if steps is None:
        raise Illegal(f"No way is known from {world.grid.label(unit.at)} to {world.grid.label(city)} for this unit.")
    return steps[:-1]


def walk(world: World, unit: Unit) -> str:
    """Follow the unit's path as far as it goes this turn. Returns why it stopped short, as a `moved` notice has it."""
    passage = Passage(world, unit)
    detours = 0
    while unit.path:
        if unit.moves <= 0 or unit.pinned:
            return "control" if unit.pinned and unit.moves > 0 else "out_of_moves"
        outcome = _stride(world, unit, passage)
        if outcome == "blocked" and detours < 3:
            detours += 1
            crowd = [place for place in world.grid.within(unit.at, 2) if passage.is_taken(place)]
            if not passage.is_barred(unit.path[-1]) and (steps := passage.find(unit.path[-1], crowd)):
                unit.path = steps
                continue
        if outcome and unit.path:
            return outcome
    return ""


def _stride(world: World, unit: Unit, passage: Passage) -> str:
    """Go on to the next tile where the unit can stand, past any of its own side."""
    moves, place = unit.moves, unit.at
    for taken, step in enumerate(unit.path, 1):
        cost = passage.cost(place, step)
        left = passage.after_step(moves, cost) if cost and moves else None
        if left is None:
            return "out_of_moves" if cost and unit.moves < passage.full else "blocked"
        moves, place = left, step
        pinned = in_zone_of_control(world, unit, step)
        if not passage.is_taken(step):
            del unit.path[:taken]
            unit.moves, unit.pinned = moves, pinned
            return "enemy_seen" if enter(world, unit, step) else ""
        if pinned:
            break
    return "blocked"


def enter(world: World, unit: Unit, place: int) -> bool:
    """Put the unit on a tile and let it find what is there. Returns whether an enemy came into sight."""
    unit.active, unit.fortified = True, 0
    lit = world.shift(unit, place)
    enemies = [other for near in lit if (other := world.soldiers.get(near)) and world.at_war(unit.owner, other.owner)]
    for other in enemies:
        world.tell(unit.owner, Notice("enemy_seen", other.kind, at=other.at, unit=unit.id, other=other.owner))
    landmark, empire = world.tiles[place].landmark, world.empires[unit.owner]
    if landmark == "village" and unit.owner != BARBARIANS:
        world.change_tile(place, landmark=None)
        village_gift(world, empire, place)
    elif landmark == "camp" and unit.owner != BARBARIANS and "MILITARY" in RULES.item_tags[unit.kind]:
        del world.state.camps[place]
        world.change_tile(place, landmark=None)
        empire.gold += RULES.numbers.camp_gold
        empire.tally("CAMPS_CLEARED")
        world.tell(unit.owner, Notice("camp_cleared", amount=RULES.numbers.camp_gold, at=place, unit=unit.id))
        if world.books[unit.owner].bonuses("camp_gifts"):
            village_gift(world, empire, place)
    return bool(enemies)


def rebase(world: World, unit: Unit, to: int) -> Deed:
    """Aircraft and traders go from one of the empire's cities to another, which takes their turn."""
    flies = RULES.class_of(unit.kind).domain == "AIR"
    cities = world.empires[unit.owner].cities.values()
    bases = [city for city in cities if city.at != unit.at and (not flies or has_air_slot(world, city))]
    if to not in [city.at for city in bases]:
        nearest = sorted(bases, key=lambda city: world.grid.distance(city.at, to))[:_BASES_LISTED]
        listed = ", ".join(f"{city.name} {world.grid.label(city.at)}" for city in nearest) or "none"
        more = ", and others further off" * (len(bases) > _BASES_LISTED)
        raise Illegal(f"{unit.kind} moves only to another of your cities with room for it: {listed}{more}.")
    require_moves(unit)

    def deed() -> None:
        unit.rest_orders()
        unit.moves, unit.active = 0, True
        world.shift(unit, to)
        world.tell(unit.owner, Notice("moved", at=to, unit=unit.id))

    return deed
