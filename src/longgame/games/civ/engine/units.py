"""A unit's life: raising, resting, experience, promotion and upgrades."""

from collections.abc import Iterable
from functools import cache

from longgame.core.errors import Illegal
from longgame.games.civ.api.commands import Stance
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.tiles import BARBARIANS, NOBODY, is_land, is_water
from longgame.games.civ.engine.economy import harvest, is_coastal
from longgame.games.civ.engine.state import City, Deed, Empire, Unit
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.kinds import UnitKind


def stat(world: World, unit: Unit, name: str) -> float:
    return world.books[unit.owner].unit_stat(unit, name)


def full_moves(world: World, unit: Unit) -> float:
    return RULES.units[unit.kind].moves + stat(world, unit, "moves")


def is_embarked(world: World, unit: Unit) -> bool:
    return is_water(world.tiles[unit.at]) and RULES.class_of(unit.kind).domain == "LAND"


def require_moves(unit: Unit) -> None:
    if unit.moves <= 0:
        raise Illegal("The unit has no moves left this turn.")


def birthplace(world: World, owner: int, kind: str, near: int) -> int | None:
    """The nearest place, in sight, where a new unit of this kind can stand."""
    layer = world.layer_of(kind)
    if layer is None:
        city = world.cities.get(near)
        return near if city and (RULES.class_of(kind).domain != "AIR" or has_air_slot(world, city)) else None
    domain = RULES.class_of(kind).domain
    for place in world.grid.within(near, 3):
        if place not in layer and world.sees(owner, place) and _welcomes(world, owner, domain, place):
            return place
    return None


def first_free(world: World, owner: int, kind: str, places: Iterable[int]) -> int | None:
    """The first place outside foreign borders that has room for such a unit, in its own element."""
    layer, domain = world.layer_of(kind) or {}, RULES.class_of(kind).domain
    for place in places:
        if place not in layer and _welcomes(world, owner, domain, place):
            return place
    return None


def _welcomes(world: World, owner: int, domain: str, place: int) -> bool:
    tile, other = world.tiles[place], world.occupant(place)
    if (other and other.owner != owner) or tile.owner not in (owner, NOBODY):
        return False
    if domain != "SEA":
        return is_land(tile)
    return tile.terrain == "TERRAIN_COAST" or (place in world.cities and is_coastal(world, place))


def has_air_slot(world: World, city: City) -> bool:
    based = (unit for unit in world.empires[city.owner].units.values() if unit.at == city.at)
    slots = world.books[city.owner].of_city(city)("air_slots", harvest(world, city).tags)
    return sum(RULES.class_of(unit.kind).domain == "AIR" for unit in based) < slots


def raise_unit(world: World, owner: int, kind: str, at: int, city: City | None = None) -> Unit:
    """A new unit, which has no moves until its owner's next turn. One trained in a city gets that city's bonuses."""
    empire, books = world.empires[owner], world.books[owner]
    unit = Unit(empire.next_unit, owner, kind, at)
    empire.next_unit += 1
    bonuses, tags = books.of_city(city) if city else books.bonuses, RULES.item_tags[kind]
    if charges := RULES.units[kind].charges:
        unit.charges = charges + int(bonuses("charges", tags))
    unit.experience = int(bonuses("starting_experience", tags))
    if city and "RELIGIOUS" in tags:
        # A missionary or apostle carries its city's religion, and an inquisitor serves its empire's.
        unit.identity = city.religion if stat(world, unit, "spread") else empire.religion
    unit.sight = _sight_of(world, unit)
    world.put(unit)
    _note_strength(empire, kind)
    return unit


def lose_unit(world: World, unit: Unit, to: int | None) -> None:
    world.tell(unit.owner, Notice("unit_lost", unit.kind, at=unit.at, unit=unit.id, other=to))
    discharge(world, unit)


def discharge(world: World, unit: Unit) -> None:
    world.remove(unit)
    if unit.link and (origin := world.cities.get(unit.at)):
        world.books[origin.owner].city_changed(origin)


def _sight_of(world: World, unit: Unit) -> int:
    return RULES.units[unit.kind].sight + int(stat(world, unit, "sight"))


def _note_strength(empire: Empire, kind: str) -> None:
    """Cities fight as well as the best land units that their empire has ever had."""
    if RULES.class_of(kind).domain == "LAND":
        empire.best_melee = max(empire.best_melee, RULES.units[kind].strength)
        empire.best_ranged = max(empire.best_ranged, RULES.units[kind].ranged)


def refresh(world: World, unit: Unit) -> None:
    """At the start of its owner's turn a unit that rested heals and digs in, and every unit gets its moves back."""
    if unit.active:
        unit.fortified = 0
    else:
        if unit.health < 100 and not world.tiles[unit.at].fallout:
            unit.health = min(100, unit.health + _healing(world, unit))
        if unit.order in ("fortify", "heal", "alert") and _can_fortify(world, unit):
            unit.fortified = min(2, unit.fortified + 1)
    if (unit.order == "heal" and unit.health == 100) or (unit.order in ("alert", "sleep") and _alarmed(world, unit)):
        unit.order = None
    if (sight := _sight_of(world, unit)) != unit.sight:
        world.set_sight(unit, sight)
    unit.moves, unit.attacks, unit.pinned, unit.active = full_moves(world, unit), 0, False, False


def _healing(world: World, unit: Unit) -> int:
    owner = world.tiles[unit.at].owner
    home = "CITY" if unit.at in world.cities else "HOME"
    amount = RULES.numbers.healing[home if owner == unit.owner else "NEUTRAL" if owner == NOBODY else "FOREIGN"]
    nearby = (world.civilians.get(place) for place in world.grid.within(unit.at, 1))
    aura = max([stat(world, medic, "healing_aura") for medic in nearby if medic and medic.owner == unit.owner] or [0])
    return 0 if unit.owner == BARBARIANS else int(amount + aura + stat(world, unit, "healing"))


def _can_fortify(world: World, unit: Unit) -> bool:
    return RULES.item_tags[unit.kind] >= {"LAND", "MILITARY"} and not is_embarked(world, unit)


def _alarmed(world: World, unit: Unit) -> bool:
    """An alert unit wakes for any enemy in its sight, and a sleeping one for an enemy beside it."""
    near = world.grid.within(unit.at, unit.sight if unit.order == "alert" else 1)
    return any(world.at_war(unit.owner, other.owner) for place in near if (other := world.soldiers.get(place)))


def hold(world: World, unit: Unit, stance: Stance) -> Deed:
    if stance == "fortify" and not _can_fortify(world, unit):
        raise Illegal("Only a fighting unit on land can fortify. This one can skip, sleep, alert or heal.")
    if stance == "heal" and unit.health == 100:
        raise Illegal("The unit is at full health. It can skip, sleep or alert.")

    def deed() -> None:
        unit.rest_orders()
        unit.order = stance
        world.tell(unit.owner, Notice("holding", stance, at=unit.at, unit=unit.id))

    return deed


def disband(world: World, unit: Unit) -> Deed:
    def deed() -> None:
        world.tell(unit.owner, Notice("disbanded", unit.kind, at=unit.at, unit=unit.id))
        discharge(world, unit)

    return deed


# Experience


def next_promotion(unit: Unit) -> int:
    return (len(unit.promotions) + 1) * RULES.numbers.experience["level"]


def promotion_choices(unit: Unit) -> tuple[str, ...]:
    if unit.experience < next_promotion(unit):
        return ()
    unit_class, level = RULES.units[unit.kind].unit_class, len(unit.promotions) + 1
    offered = (entry for entry in RULES.promotions.values() if unit_class in entry.classes and entry.level <= level)
    return tuple(entry.id for entry in offered if entry.id not in unit.promotions)


def gain_experience(world: World, unit: Unit, feat: str) -> None:
    due = bool(promotion_choices(unit))
    unit.experience += round(RULES.numbers.experience[feat] * (1 + stat(world, unit, "experience_percent") / 100))
    if not due and promotion_choices(unit):
        world.tell(unit.owner, Notice("promotion_earned", unit.kind, at=unit.at, unit=unit.id))


def promote(world: World, unit: Unit, promotion: str) -> Deed:
    """A promotion heals the unit and takes its turn."""
    choices = promotion_choices(unit)
    if not choices:
        raise Illegal(f"The unit has no promotion to take: it has {unit.experience}/{next_promotion(unit)} experience.")
    if promotion not in choices:
        raise Illegal(f"The unit can take: {', '.join(choices)}.")
    require_moves(unit)

    def deed() -> None:
        unit.experience -= next_promotion(unit)
        unit.promotions += (promotion,)
        unit.health = min(100, unit.health + RULES.numbers.promotion_healing)
        unit.moves = 0
        world.set_sight(unit, _sight_of(world, unit))
        world.tell(unit.owner, Notice("promoted", promotion, at=unit.at, unit=unit.id))

    return deed


# Upgrades


_RESOURCES = {item.id: item.resource for items in (RULES.units, RULES.projects) for item in items.values()}


def resources_needed(world: World, empire: Empire, kind: str) -> int:
    """For a unit or a project."""
    if not _RESOURCES[kind]:
        return 0
    factor = world.books[empire.id].bonuses.factor("resource_cost_percent", RULES.item_tags[kind])
    return RULES.quick(RULES.numbers.resource_cost * factor)


def shortage(world: World, empire: Empire, kind: str) -> str | None:
    resource = _RESOURCES[kind]
    if resource and empire.stockpiles.get(resource, 0) < (needed := resources_needed(world, empire, kind)):
        return f"{kind} takes {needed} {resource}, and you have {empire.stockpiles.get(resource, 0)}."
    return None


def spend_resources(world: World, empire: Empire, kind: str) -> None:
    if resource := _RESOURCES[kind]:
        empire.stockpiles[resource] = empire.stockpiles.get(resource, 0) - resources_needed(world, empire, kind)


@cache
def _upgrades(civ: str, kind: str) -> list[UnitKind]:
    """The civilization's versions of all that the kind can become, the next one first."""
    line = []
    while following := RULES.units[kind].upgrade:
        kind = RULES.versions[civ][following]
        line.append(RULES.units[kind])
    return line


def is_outgrown(world: World, empire: Empire, item: str) -> bool:
    """Whether it is a unit with a known successor that takes no resource, so that it is obsolete for good."""
    line = _upgrades(empire.civ, item) if item in RULES.units else []
    return any(world.books[empire.id].knows(version.needs) and not version.resource for version in line)


def successor(world: World, empire: Empire, kind: str) -> str | None:
    """The newest kind down the line that the empire can make and supply or, failing that, the next that it knows."""
    known = [version.id for version in _upgrades(empire.civ, kind) if world.books[empire.id].knows(version.needs)]
    for name in reversed(known):
        if not shortage(world, empire, name):
            return name
    return known[0] if known else None


def upgrade_price(world: World, unit: Unit, kind: str) -> int:
    gap = max(0, RULES.units[kind].cost - RULES.units[unit.kind].cost)
    return RULES.quick((10 + 2 * gap) * max(0, 1 + stat(world, unit, "upgrade_percent") / 100))


def upgrade(world: World, unit: Unit) -> Deed:
    empire = world.empires[unit.owner]
    kind = successor(world, empire, unit.kind)
    if kind is None:
        later = RULES.units[unit.kind].upgrade
        needs = later and RULES.units[RULES.versions[empire.civ][later]].needs
        raise Illegal(f"Upgrading {unit.kind} takes {needs}." if needs else f"{unit.kind} has no upgrade.")
    price = upgrade_price(world, unit, kind)
    if lack := shortage(world, empire, kind):
        raise Illegal(lack)
    if empire.gold < price:
        raise Illegal(f"Upgrading to {kind} costs {price} gold, and you have {int(empire.gold)}.")
    if world.tiles[unit.at].owner != unit.owner:
        raise Illegal("A unit upgrades only inside your borders.")
    require_moves(unit)

    def deed() -> None:
        empire.gold -= price
        spend_resources(world, empire, kind)
        unit.kind, unit.moves = kind, 0
        world.set_sight(unit, _sight_of(world, unit))
        _note_strength(empire, kind)
        world.tell(unit.owner, Notice("upgraded", kind, price, unit.at, unit.id))

    return deed
