"""A city's queue, its purchases, and what happens when an item is done."""

from longgame.core.errors import Illegal
from longgame.games.civ.api.commands import Currency
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.engine import cities, government, production, units
from longgame.games.civ.engine.gifts import grant
from longgame.games.civ.engine.state import City, Deed, Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES, kinds

QUEUE_LIMIT = 8
_LOST_WONDER_REFUND = 0.5


def produce(world: World, city: City, name: str, at: int | None, queue: bool, clear: bool) -> Deed:
    repeats = name in RULES.units or name in RULES.projects
    kept = [] if clear else city.queue if queue else city.queue[1:]
    others = [entry for entry in kept if repeats or entry[0] != name]
    if len(others) >= QUEUE_LIMIT:
        raise Illegal(f"The queue of {city.name} is full, with {QUEUE_LIMIT} items.")
    item = production.require_buildable(world, city, name, tuple(other for other, _ in others) if queue else ())
    if production.is_faith_only(item):
        raise Illegal(f"{name} cannot be built. It is bought with faith.")
    if isinstance(item, kinds.Placed) and item.site is not None:
        places = list(production.sites(world, city, item))
        if at not in places:
            problem = "needs a tile" if at is None else f"cannot go on {world.grid.label(at)}"
            raise Illegal(f"{name} {problem}. It can go on: {', '.join(map(world.grid.label, places))}.")
    else:
        at = None

    def deed() -> None:
        city.queue = [*others, (name, at)] if queue else [(name, at), *others]
        if queue and others:
            world.tell(city.owner, Notice("queued", name, len(city.queue), at, city=city.name))
        else:
            turns = production.turns_of(world, city, item) or 0
            world.tell(city.owner, Notice("producing", name, turns, at, city=city.name))

    return deed


def purchase(world: World, city: City, name: str, currency: Currency) -> Deed:
    empire, item = world.empires[city.owner], production.require_buildable(world, city, name)
    prices = production.prices_of(world, city, item, production.cost_of(empire, item))
    if currency not in prices:
        instead = next((f"{other.title()} can buy it." for other in prices), "Build it.")
        raise Illegal(f"{name} cannot be bought with {currency}. {instead}")
    if (funds := getattr(empire, currency)) < prices[currency]:
        raise Illegal(f"{name} costs {prices[currency]} {currency}, and you have {int(funds)}.")

    def deed() -> None:
        empire.gain(currency, -prices[currency])
        at, unit = complete(world, city, item, None)
        if isinstance(item, kinds.Building):
            city.queue = [entry for entry in city.queue if entry[0] != name]
            city.spare_production += city.progress.pop(name, 0)
        world.tell(city.owner, Notice("purchased", name, prices[currency], at, unit, city.name))

    return deed


def work_on_queue(world: World, city: City, made: float) -> None:
    """Put a turn's production into the first item. One that cannot be finished steps aside, and keeps its progress."""
    _drop_the_impossible(world, city)
    if not city.queue:
        city.spare_production = max(city.spare_production, made)
        return
    name, at = city.queue[0]
    item = RULES.items[name]
    cost = production.cost_of(world.empires[city.owner], item)
    progress = city.progress.get(name, 0) + city.spare_production + production.rate_of(world, city, name, made)
    city.spare_production = 0.0
    if progress < cost:
        city.progress[name] = progress
        return
    city.spare_production = min(progress - cost, cost)
    if production.why_not_now(world, city, item):
        city.progress[name] = cost
        _stall(world, city)
    else:
        city.queue.pop(0)
        city.progress.pop(name, None)
        at, unit = complete(world, city, item, at)
        world.tell(city.owner, Notice("completed", name, at=at, unit=unit, city=city.name))
    _drop_the_impossible(world, city)


def _stall(world: World, city: City) -> None:
    name, _ = city.queue.pop(0)
    world.tell(city.owner, Notice("stalled", name, at=city.at, city=city.name))


def _drop_the_impossible(world: World, city: City) -> None:
    while city.queue:
        name, at = city.queue[0]
        item = RULES.items[name]
        if item.district in world.books[city.owner].ruins(city):
            _stall(world, city)
            continue
        misplaced = at is not None and isinstance(item, kinds.Placed) and not production.suits(world, city, item, at)
        if not (misplaced or production.why_unavailable(world, city, item, ())):
            return
        city.queue.pop(0)
        if not misplaced:
            refund = _LOST_WONDER_REFUND if RULES.is_wonder(name) else 1
            city.spare_production += int(city.progress.pop(name, 0) * refund)
        world.tell(city.owner, Notice("cancelled", name, at=city.at, city=city.name))


def complete(world: World, city: City, item: kinds.Item, at: int | None) -> tuple[int, int | None]:
    """Returns where the item stands, and its id if it is a unit."""
    empire = world.empires[city.owner]
    if item.civ and not empire.tallies.get(item.id):
        empire.tally("UNIQUES_BUILT")
    empire.tally(item.id)
    if isinstance(item, kinds.UnitKind):
        return _train(world, empire, city, item)
    if isinstance(item, kinds.Project):
        _finish_project(world, empire, city, item)
    elif isinstance(item, kinds.Placed):
        _erect(world, empire, city, item, at)
    return city.at if at is None else at, None


def _train(world: World, empire: Empire, city: City, kind: kinds.UnitKind) -> tuple[int, int]:
    bonuses, tags = world.books[empire.id].of_city(city), RULES.item_tags[kind.id]
    empire.techs.spare += round(production.cost_of(empire, kind) * bonuses("trained_science_percent", tags) / 100)
    units.spend_resources(world, empire, kind.id)
    trained = []
    for _ in range(1 + int(bonuses("free_copy", tags))):
        if (place := units.birthplace(world, empire.id, kind.id, city.at)) is not None:
            trained.append(units.raise_unit(world, empire.id, kind.id, place, city))
    if kind.id == production.SETTLER:
        cities.resize(world, city, city.population - 1)
    return trained[0].at, trained[0].id


def _erect(world: World, empire: Empire, city: City, item: kinds.Placed, at: int | None) -> None:
    if at is not None:
        tile = world.tiles[at]
        # What the site asks for stays, and so does a resource that the empire has yet to understand.
        feature = tile.feature if tile.feature and tile.feature in (item.site or "") else None
        resource = tile.resource if tile.resource and RULES.resources[tile.resource].kind != "BONUS" else None
        built = {"district" if isinstance(item, kinds.District) else "wonder": item.id}
        world.change_tile(at, feature=feature, resource=resource, improvement=None, pillaged=False, **built)
    if isinstance(item, kinds.Building):
        city.buildings.append(item.id)
    elif at is not None:
        city.districts[item.id] = at
        empire.tally("DISTRICTS_BUILT")
    world.books[empire.id].city_changed(city, built=True)
    if isinstance(item, kinds.Building):
        if item.empire:
            government.reseat_cards(world, empire)
        if at is not None:
            world.state.wonders.append(item.id)
            empire.tally("WONDERS_BUILT")
            world.announce(Notice("wonder_built", item.id, other=empire.id), save=[empire.id])
        grant(world, empire, item.grants, city.at)
    cities.muster(world, city)


def _finish_project(world: World, empire: Empire, city: City, project: kinds.Project) -> None:
    for name, share in project.converts.items():
        empire.gain(name, production.cost_of(empire, project) * share // 100)
    if project.once or project.effects:
        empire.projects.append(project.id)
        world.books[empire.id].sources_changed()
    if RULES.is_space_project(project.id):
        empire.tally("SPACE_PROJECTS")
        world.announce(Notice("space_project", project.id, other=empire.id), save=[empire.id])
    elif project.once:
        world.announce(Notice("nuclear_project", project.id, other=empire.id), save=[empire.id])
    units.spend_resources(world, empire, project.id)
    grant(world, empire, project.grants, city.at)
