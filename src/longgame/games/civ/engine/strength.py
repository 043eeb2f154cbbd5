"""How strong each side of a fight is, and so how it comes out."""

from math import exp

from longgame.games.civ.api.notices import Fight
from longgame.games.civ.api.tiles import BARBARIANS, grounds_of
from longgame.games.civ.engine.economy import harvest
from longgame.games.civ.engine.land import improvement_stat
from longgame.games.civ.engine.state import City, Unit
from longgame.games.civ.engine.units import is_embarked, stat
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES

Parts = tuple[tuple[str, int], ...]

_WEAKEST_STRIKE = 15
_WALL_SHELTER = 0.8
"""The share of the damage to a city's health that its walls stop while they are whole."""
_INTERCEPTION_REACH = 2


def damage(lead: float) -> int:
    return max(1, round(RULES.numbers.base_damage * exp(RULES.numbers.damage_growth * lead)))


def _total(parts: Parts) -> int:
    return sum(amount for _, amount in parts)


def _parts(**amounts: float) -> Parts:
    return tuple((name, round(amount)) for name, amount in amounts.items() if round(amount))


def _bonus(world: World, unit: Unit, place: int, foe: Unit | City, stance: list[str]) -> float:
    """What effects add to a unit that fights from a place."""
    tile = world.tiles[place]
    around = filter(None, map(world.known_tiles(unit.owner).__getitem__, world.grid.within(place, 1)))
    facts = {
        "HOME": tile.owner == unit.owner,
        "ROUGH": tile.hills or (tile.feature is not None and RULES.features[tile.feature].move > 0),
        "SHORE": any(near.terrain == "TERRAIN_COAST" for near in around),
        "IN_DISTRICT": tile.district is not None,
        "VS_BARBARIAN": foe.owner == BARBARIANS,
    }
    if isinstance(foe, Unit):
        foe_class = RULES.class_of(foe.kind)
        stance = [*stance, f"VS_{foe_class.id}", f"VS_{foe_class.domain}"]
        facts["VS_WOUNDED"], facts["VS_FORTIFIED"] = foe.health < 100, foe.fortified > 0
        facts["VS_STRONGER"] = RULES.units[foe.kind].strength > RULES.units[unit.kind].strength
    else:
        facts["VS_CITY"] = True
    tags = RULES.item_tags[unit.kind].union(stance, filter(facts.get, facts))
    return world.books[unit.owner].of_unit(unit)("strength", tags)


def _wounds(world: World, unit: Unit) -> float:
    return 0 if unit.health == 100 or stat(world, unit, "unshaken") else (unit.health - 100) / 10


def _comrades(world: World, unit: Unit, around: int, watcher: int) -> float:
    """Flanking, or support. Only units that the attacker sees count, and in melee it sees all that could."""
    nearby = (world.soldiers.get(place) for place in world.grid.neighbours[around] if world.sees(watcher, place))
    count = sum(1 for other in nearby if other and other is not unit and other.owner == unit.owner)
    return count * RULES.numbers.flank_strength * stat(world, unit, "flanking_percent") / 100


def attack_parts(world: World, unit: Unit, place: int, foe: Unit | City) -> Parts:
    kind = RULES.units[unit.kind]
    return _parts(
        base=kind.ranged or kind.strength,
        bonuses=_bonus(world, unit, place, foe, ["ATTACKING", "AT_RANGE"] if kind.ranged else ["ATTACKING"]),
        wounds=_wounds(world, unit),
        flanking=0 if kind.ranged or isinstance(foe, City) else _comrades(world, unit, foe.at, unit.owner),
    )


def defence_parts(world: World, unit: Unit, foe: Unit | City, foe_at: int) -> Parts:
    numbers, tile = RULES.numbers, world.tiles[unit.at]
    if is_embarked(world, unit):
        afloat = numbers.embarked_strength * (1 + world.empires[unit.owner].era // 3)
        return _parts(embarked=afloat, wounds=_wounds(world, unit))
    at_range = isinstance(foe, City) or RULES.units[foe.kind].ranged > 0
    return _parts(
        base=RULES.units[unit.kind].strength,
        bonuses=_bonus(world, unit, unit.at, foe, ["DEFENDING", "AT_RANGE"] if at_range else ["DEFENDING"]),
        wounds=_wounds(world, unit),
        terrain=sum(ground.defence for ground in grounds_of(tile)) + improvement_stat(tile, "tile_defence"),
        river=numbers.river_defence * (tile.river and not at_range and not world.tiles[foe_at].river),
        fortified=numbers.fortify_strength * unit.fortified,
        support=0 if at_range else _comrades(world, unit, unit.at, foe.owner),
    )


def forecast(world: World, unit: Unit, place: int, foe: Unit | City, surprises: bool = False) -> Fight:
    """An attack from a place. With `surprises`, interceptors that the attacker cannot see take part too."""
    attack = attack_parts(world, unit, place, foe)
    manner = RULES.class_of(unit.kind).attack or "melee"
    if isinstance(foe, City):
        ruin = 10 * (foe.health / RULES.numbers.city_health - 1)
        defence = _parts(city=world.city_strength(foe), wounds=ruin)
    else:
        defence = defence_parts(world, foe, unit, place)
    lead = _total(attack) - _total(defence)
    dealt, to_walls = damage(lead), 0
    taken = damage(-lead) if manner == "melee" else _interception(world, unit, foe, surprises)
    if isinstance(foe, City) and foe.walls:
        share = 1 if manner == "melee" and _is_breached(world, unit, foe) else RULES.numbers.wall_damage[manner]
        to_walls = min(foe.walls, max(1, round(dealt * share)))
        dealt = max(1, round(dealt * (1 - _WALL_SHELTER * foe.walls / foe.full_walls)))
    if isinstance(foe, Unit) and not RULES.units[foe.kind].strength:
        dealt, taken = (foe.health, 0) if manner == "melee" else (dealt, taken)

    dealt, taken = min(dealt, foe.health), min(taken, unit.health)
    if dealt == foe.health and taken == unit.health:
        # Two units never both fall: the attacker is left with a single point.
        taken -= 1
    walls_left = foe.walls - to_walls if isinstance(foe, City) else 0
    healths = unit.health - taken, foe.health - dealt
    return Fight(_total(attack), _total(defence), dealt, taken, *healths, to_walls, walls_left, attack, defence)


def _is_breached(world: World, unit: Unit, city: City) -> bool:
    nearby = (world.civilians.get(place) for place in world.grid.neighbours[city.at])
    return any(ram and ram.owner == unit.owner and stat(world, ram, "breach") for ram in nearby)


def _interception(world: World, unit: Unit, foe: Unit | City, surprises: bool) -> int:
    if RULES.class_of(unit.kind).domain != "AIR":
        return 0
    threats = [
        (stat(world, other, "interception") + _wounds(world, other), other)
        for other in world.empires[foe.owner].units.values()
        if stat(world, other, "interception") and world.grid.distance(other.at, foe.at) <= _INTERCEPTION_REACH
        if surprises or (world.layer_of(other.kind) is not None and world.sees(unit.owner, other.at))
    ]
    if not threats:
        return 0
    strength, interceptor = max(threats, key=lambda threat: threat[0])
    evasion = RULES.units[unit.kind].strength + _bonus(world, unit, unit.at, interceptor, ["DEFENDING", "AT_RANGE"])
    return damage(strength - evasion - _wounds(world, unit))


def forecast_strike(world: World, city: City, foe: Unit) -> Fight:
    bonus = world.books[city.owner].of_city(city)("strike_strength", harvest(world, city).tags)
    attack = _parts(base=max(_WEAKEST_STRIKE, world.empires[city.owner].best_ranged), bonuses=bonus)
    defence = defence_parts(world, foe, city, city.at)
    dealt = min(foe.health, damage(_total(attack) - _total(defence)))
    return Fight(_total(attack), _total(defence), dealt, 0, city.health, foe.health - dealt, 0, 0, attack, defence)
