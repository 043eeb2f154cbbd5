"""Founding cities, and how they grow in people, land and defences."""

from longgame.core.errors import Illegal
from longgame.games.civ.api.commands import Focus
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.tiles import CITY_CENTER, NOBODY, is_land, tags_of
from longgame.games.civ.api.views import Sighting
from longgame.games.civ.engine.books import Output
from longgame.games.civ.engine.economy import PALACE, advancement, harvest, present_tags, specialties, worth
from longgame.games.civ.engine.land import land_of
from longgame.games.civ.engine.state import City, Deed, Empire, Unit
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES

_MILITIA_HANDICAP = 10
_DISTRICT_STRENGTH = 2
_TILE_PRICE_GROWTH = 4
_RESOURCE_PULL, _DISTANCE_DRAG = 12, 14


def why_not_found(world: World, empire: Empire, place: int) -> str | None:
    """As far as the empire knows. A settler sees as far as cities must be apart, so on the spot that is the truth."""
    tile, grid, spacing = world.charts[empire.id].tiles[place], world.grid, RULES.numbers.city_spacing
    if tile is None or not is_land(tile) or tile.feature == "FEATURE_OASIS":
        return f"A city needs explored land that is no mountain or oasis, and {grid.label(place)} is not."
    if tile.owner not in (NOBODY, empire.id):
        return f"{grid.label(place)} is inside another civilization's borders."
    known: list[City | Sighting] = [*empire.cities.values(), *empire.sightings.values()]
    for city in known:
        if (distance := grid.distance(city.at, place)) < spacing:
            return f"{grid.label(place)} is {distance} from {city.name}, and cities must be at least {spacing} apart."
    return None


def found(world: World, settler: Unit) -> None:
    empire, place = world.empires[settler.owner], settler.at
    first = not empire.tallies.get("FOUNDED")
    city = City(empire.next_city, empire.id, _next_name(empire), place, empire.id, RULES.numbers.city_health, first)
    empire.next_city += 1
    empire.tally("FOUNDED")
    bonuses = world.books[empire.id].bonuses
    city.buildings = [name for name in RULES.buildings if bonuses("founded_with", RULES.item_tags[name])]
    if not empire.cities:
        city.buildings.append(PALACE)
    lay_out(world, city)
    world.remove(settler)
    world.tell(empire.id, Notice("founded", at=place, city=city.name))


def lay_out(world: World, city: City) -> None:
    """Put a new city on the map."""
    world.empires[city.owner].cities[city.id] = world.cities[city.at] = city
    world.cities_changed()
    for near in world.grid.within(city.at, 1):
        tile = world.tiles[near]
        if tile.owner == NOBODY or (tile.owner == city.owner and not (tile.district or tile.wonder)):
            world.claim(near, city)
    world.change_tile(
        city.at, district=CITY_CENTER, feature=None, improvement=None, pillaged=False, road=True, landmark=None
    )
    world.books[city.owner].sources_changed()
    muster(world, city)


def _next_name(empire: Empire) -> str:
    names = RULES.civilizations[empire.civ].cities
    round_, index = divmod(empire.tallies.get("FOUNDED", 0), len(names))
    return f"{names[index]} {round_ + 1}" if round_ else names[index]


def set_focus(world: World, city: City, focus: Focus) -> Deed:
    def deed() -> None:
        city.focus = focus
        world.books[city.owner].city_changed(city)
        world.tell(city.owner, Notice("focused", focus, city=city.name))

    return deed


# People


def food_needed(city: City) -> int:
    base, step, power = RULES.numbers.growth
    beyond = city.population - 1
    return RULES.quick(base + step * beyond + beyond**power)


def feed(world: World, city: City, food: float) -> None:
    city.food += food
    if city.food >= food_needed(city):
        city.food -= food_needed(city)
        resize(world, city, city.population + 1)
        world.tell(city.owner, Notice("grew", amount=city.population, at=city.at, city=city.name))
    elif city.food < 0:
        city.food = 0.0
        if city.population > 1:
            resize(world, city, city.population - 1)
            world.tell(city.owner, Notice("starved", amount=city.population, at=city.at, city=city.name))


def resize(world: World, city: City, population: int) -> None:
    city.population = population
    world.books[city.owner].city_changed(city)


# Land


def frontier(world: World, city: City) -> list[int]:
    """The free tiles that the city could take next."""
    grid, claims = world.grid, world.claims
    free = (place for place in grid.within(city.at, RULES.numbers.city_reach) if place not in claims)
    return [place for place in free if any(claims.get(near) is city for near in grid.neighbours[place])]


def spread(world: World, city: City, output: Output) -> None:
    """Culture brings the best free tile inside the borders, nearer ones first."""
    base, step, power = RULES.numbers.border
    needed = RULES.quick(base + (step * city.tiles_grown) ** power)
    bonuses, tags = world.books[city.owner].of_city(city), present_tags(world, city)
    city.culture += round(output.yields.culture * bonuses.factor("border_percent", tags) * 4) / 4
    if city.culture < needed or not (places := frontier(world, city)):
        return
    land, known = land_of(bonuses), world.charts[city.owner].tiles

    def pull(place: int) -> float:
        tile = known[place]
        assert tile is not None
        drag = _DISTANCE_DRAG * world.grid.distance(city.at, place)
        return worth(land[tile]) + _RESOURCE_PULL * bool(tile.resource) - drag

    place = max(places, key=pull)
    city.culture -= needed
    city.tiles_grown += 1
    world.claim(place, city)
    world.tell(city.owner, Notice("borders_grew", at=place, city=city.name))


def tile_price(world: World, city: City, place: int) -> int:
    base, step = RULES.numbers.tile_price
    price = base + step * max(0, world.grid.distance(city.at, place) - 2)
    factor = world.books[city.owner].of_city(city).factor("tile_price_percent", harvest(world, city).tags)
    return RULES.quick(price * (1 + _TILE_PRICE_GROWTH * advancement(world.empires[city.owner])) * factor)


def buy_tile(world: World, city: City, place: int) -> Deed:
    empire, places = world.empires[city.owner], frontier(world, city)
    if place not in places:
        listed = ", ".join(map(world.grid.label, places)) or "none"
        raise Illegal(f"{city.name} cannot buy {world.grid.label(place)}. For sale: {listed}.")
    price = tile_price(world, city, place)
    if empire.gold < price:
        raise Illegal(f"The tile costs {price} gold, and you have {int(empire.gold)}.")

    def deed() -> None:
        empire.gold -= price
        world.claim(place, city)
        world.tell(city.owner, Notice("tile_bought", amount=price, at=place, city=city.name))

    return deed


# Defences


def muster(world: World, city: City) -> None:
    """Bring the city's strength and walls up to what its empire and buildings now give."""
    books = world.books[city.owner]
    if city.garrisoned != (city.at in world.soldiers):
        city.garrisoned = not city.garrisoned
        books.city_changed(city)
    bonuses, tags = books.of_city(city), present_tags(world, city)
    city.militia = max(_MILITIA_HANDICAP, world.empires[city.owner].best_melee - _MILITIA_HANDICAP)
    hills = RULES.numbers.hills.defence * world.tiles[city.at].hills
    city.fortification = int(bonuses("city_strength", tags)) + _DISTRICT_STRENGTH * specialties(city) + hills
    full = int(bonuses("walls", tags))
    city.walls, city.full_walls = max(0, city.walls + full - city.full_walls), full


def is_besieged(world: World, city: City) -> bool:
    """Every way in is held by an enemy or lies next to one."""
    grid = world.grid
    nearby = (world.soldiers.get(place) for place in grid.within(city.at, 2))
    enemies = [unit.at for unit in nearby if unit and world.at_war(city.owner, unit.owner)]
    gates = (place for place in grid.neighbours[city.at] if "IMPASSABLE" not in tags_of(world.tiles[place]))
    return bool(enemies) and all(any(grid.distance(gate, enemy) <= 1 for enemy in enemies) for gate in gates)


def recover(world: World, city: City) -> None:
    numbers = RULES.numbers
    city.has_struck = False
    if city.health < numbers.city_health and not is_besieged(world, city):
        city.health = min(numbers.city_health, city.health + numbers.city_healing)
    quiet_turns, repair = numbers.wall_repair
    if world.state.turn - city.attacked_on > quiet_turns:
        city.walls = min(city.full_walls, city.walls + repair)
