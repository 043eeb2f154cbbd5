"""What missionaries, apostles and inquisitors do."""

from longgame.core.errors import Illegal
from longgame.games.civ.api.notices import Fight, Notice
from longgame.games.civ.engine import religion, units
from longgame.games.civ.engine.state import Deed, Unit
from longgame.games.civ.engine.strength import damage
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES


def is_religious(unit: Unit) -> bool:
    return RULES.units[unit.kind].unit_class == "RELIGIOUS"


def why_not_preach(world: World, unit: Unit, place: int) -> str | None:
    city = world.known_city(world.empires[unit.owner], place)
    if not is_religious(unit):
        return f"{unit.kind} is no missionary, apostle or inquisitor."
    if city is None:
        return f"No city is known on {world.grid.label(place)}. Stand beside a city, or give one as the target."
    if city.owner != unit.owner and not units.stat(world, unit, "spread"):
        return "An inquisitor works only in your own cities."
    return None


def preach(world: World, unit: Unit, place: int) -> bool:
    """Spend a charge. A wounded unit does less. Returns whether there is more for it to do there."""
    city, empire, vigour = world.cities[place], world.empires[unit.owner], unit.health / 100
    spread, before = round(units.stat(world, unit, "spread") * vigour), city.religion
    religion.press(world, city, unit.identity, spread, units.stat(world, unit, "purge") * vigour)
    if unit.identity and before != city.religion == unit.identity:
        empire.tally("CONVERSIONS")
    unit.moves, unit.active, unit.charges = 0, True, unit.charges - 1
    told = Notice("preached", unit.identity or "", unit.charges, place, unit.id, city.name, detail=city.religion or "")
    world.tell(unit.owner, told)
    if not unit.charges:
        world.remove(unit)
    return unit.charges > 0 and city.religion != unit.identity and bool(spread or city.religion)


def evangelize(world: World, unit: Unit, belief: str) -> Deed:
    empire = world.empires[unit.owner]
    if not units.stat(world, unit, "evangelist"):
        raise Illegal(f"{unit.kind} is not an apostle.")
    if not empire.religion or unit.identity != empire.religion:
        raise Illegal("An apostle adds a belief only to its own religion, and only if you founded that.")
    if any(RULES.beliefs[held].kind == "ENHANCER" for held in empire.beliefs):
        raise Illegal("Your religion has its enhancer belief already.")
    if unit.charges < RULES.units[unit.kind].charges:
        raise Illegal(f"It takes an apostle with {RULES.units[unit.kind].charges} charges.")
    religion.require_free(world, belief, "ENHANCER")

    def deed() -> None:
        empire.beliefs.append(belief)
        world.books[empire.id].sources_changed()
        world.tell(empire.id, Notice("belief_added", belief, at=unit.at, unit=unit.id))
        world.remove(unit)

    return deed


# Theological combat


def heretic_at(world: World, unit: Unit, place: int) -> Unit | None:
    """A rival's unit of another religion. No war is needed to dispute with it."""
    other = world.civilians.get(place)
    if other and is_religious(other) and other.owner != unit.owner and other.identity != unit.identity:
        return other if world.sees(unit.owner, place) and place not in world.cities else None
    return None


def opponents(world: World, unit: Unit) -> list[int]:
    if not is_religious(unit) or unit.moves <= 0 or not units.stat(world, unit, "debater"):
        return []
    return [place for place in world.grid.neighbours[unit.at] if heretic_at(world, unit, place)]


def forecast(world: World, unit: Unit, place: int) -> Fight:
    other = heretic_at(world, unit, place)
    if not units.stat(world, unit, "debater"):
        raise Illegal("Only an apostle or an inquisitor can start theological combat.")
    if other is None:
        raise Illegal(f"No unit of another religion is in sight on {world.grid.label(place)}, outside a city.")
    attack, defence = (round(units.stat(world, side, "zeal") + (side.health - 100) / 10) for side in (unit, other))
    dealt = min(other.health, damage(attack - defence))
    taken = min(unit.health - (dealt == other.health), damage(defence - attack))
    return Fight(attack, defence, dealt, taken, unit.health - taken, other.health - dealt)


def debate(world: World, unit: Unit, place: int) -> Deed:
    result, other = forecast(world, unit, place), world.civilians[place]
    units.require_moves(unit)
    if world.grid.distance(unit.at, place) > 1:
        raise Illegal("Theological combat is between neighbours. Move next to it first.")

    def deed() -> None:
        unit.rest_orders()
        unit.moves, unit.active = 0, True
        unit.health, other.health = result.attacker_health, result.defender_health
        world.tell(unit.owner, Notice("debated", other.kind, at=place, unit=unit.id, other=other.owner, fight=result))
        world.tell(other.owner, Notice("challenged", unit.kind, 0, place, other.id, other=unit.owner, fight=result))
        for loser, winner in ((unit, other), (other, unit)):
            if not loser.health:
                _discredit(world, loser, winner)

    return deed


def _discredit(world: World, loser: Unit, winner: Unit) -> None:
    amount, reach = RULES.numbers.religion.debate
    units.lose_unit(world, loser, winner.owner)
    for place in world.grid.within(loser.at, reach):
        if city := world.cities.get(place):
            religion.press(world, city, loser.identity, -amount)
            religion.press(world, city, winner.identity, amount)
