"""What builders do to tiles, and what armies undo."""

from msgspec.structs import replace

from longgame.core.errors import Illegal
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.api.tiles import BARBARIANS, CITY_CENTER, NOBODY, Tile, is_land, tags_of
from longgame.games.civ.engine import units
from longgame.games.civ.engine.economy import inflated
from longgame.games.civ.engine.production import cost_of
from longgame.games.civ.engine.state import Deed, Empire, Unit
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import meets

BUILDER = "UNIT_BUILDER"
_FARM = "IMPROVEMENT_FARM"
_FREE_WORKS = ("repair", "remove_improvement", "build_route")


def improvements_for(world: World, empire: Empire, tile: Tile) -> list[str]:
    """A tile with a resource takes only that resource's improvement."""
    books = world.books[empire.id]
    if tile.resource:
        suited = [RULES.improvements[RULES.resources[tile.resource].improvement]]
    else:
        tags = tags_of(tile)
        suited = [
            entry
            for entry in RULES.improvements.values()
            if (entry.site and meets(tags, entry.site)) or (entry.id == _FARM and books.bonuses("farmland", tags))
        ]
    usable = (entry.id for entry in suited if entry.civ in (None, empire.civ) and books.knows(entry.needs))
    return [name for name in usable if name != tile.improvement]


def works_at(world: World, empire: Empire, place: int) -> list[str]:
    tile = world.charts[empire.id].tiles[place]
    if tile is None or tile.owner != empire.id or tile.fallout:
        return []
    if tile.pillaged:
        return ["repair"]
    if tile.district or tile.wonder:
        return []
    works = improvements_for(world, empire, tile)
    removal = tile.feature and RULES.features[tile.feature].removal
    if tile.improvement:
        works.append("remove_improvement")
    elif removal and world.books[empire.id].knows(removal):
        works.append("remove_feature")
    return works


def why_not_work(world: World, unit: Unit, what: str, place: int) -> str | None:
    empire, label = world.empires[unit.owner], world.grid.label(place)
    tile = world.charts[unit.owner].tiles[place]
    if what == "build_route":
        if not units.stat(world, unit, "road_builder"):
            return f"{unit.kind} cannot build roads. Military engineers can, and traders lay them as they go."
        is_open = tile and is_land(tile) and not tile.road and tile.owner in (NOBODY, unit.owner)
        return None if is_open else "A road needs land that has none and is not inside foreign borders."
    if unit.kind != BUILDER:
        return f"{unit.kind} is not a builder."
    if tile is None or tile.owner != unit.owner:
        return f"{label} is not inside your borders."
    if tile.fallout:
        return f"No one can work on {label} until its fallout has cleared."
    if what not in (works := works_at(world, empire, place)):
        needs = RULES.improvements[what].needs if what in RULES.improvements else None
        lacking = f" It needs {needs}." if not world.books[empire.id].knows(needs) else ""
        return f"{what} is not possible on {label}.{lacking} Possible there: {', '.join(works) or 'nothing'}."
    return None


def after_work(tile: Tile, what: str) -> Tile:
    changes: dict[str, dict[str, object]] = {
        "repair": {"pillaged": False},
        "remove_improvement": {"improvement": None},
        "remove_feature": {"feature": None},
        "build_route": {"road": True},
    }
    return replace(tile, **changes.get(what, {"improvement": what}))


def do_work(world: World, unit: Unit, what: str) -> None:
    place, empire = unit.at, world.empires[unit.owner]
    before, city = world.tiles[place], world.claims.get(place)
    after = after_work(before, what)
    world.change_tile(
        place, improvement=after.improvement, feature=after.feature, pillaged=after.pillaged, road=after.road
    )
    unit.moves, unit.active = 0, True
    unit.charges -= what not in _FREE_WORKS
    world.tell(unit.owner, Notice("improved", what, unit.charges, place, unit.id))
    if what == "remove_feature" and before.feature and city:
        for name, amount in RULES.features[before.feature].harvest.items():
            gained = RULES.quick(inflated(empire, amount))
            if name == "food":
                city.food += gained
            else:
                city.spare_production += gained
            world.tell(unit.owner, Notice("harvested", name, gained, place, unit.id, city.name))
    if unit.kind == BUILDER and not unit.charges:
        world.remove(unit)


def sacrifice(world: World, unit: Unit) -> Deed:
    empire, city = world.empires[unit.owner], world.claims.get(unit.at)
    share = world.books[unit.owner].bonuses("sacrifice_percent")
    if unit.kind != BUILDER or not share:
        raise Illegal("Only a builder can give up its charges, and only once you have BUILDING_ROYAL_SOCIETY.")
    if not (city and city.owner == unit.owner and city.queue and city.queue[0][0] in RULES.projects):
        raise Illegal("The builder must stand in the land of a city of yours that is working on a project.")
    units.require_moves(unit)

    def deed() -> None:
        project = city.queue[0][0]
        gained = round(cost_of(empire, RULES.projects[project]) * share * unit.charges / 100)
        city.progress[project] = city.progress.get(project, 0) + gained
        world.tell(unit.owner, Notice("sacrificed", project, gained, unit.at, unit.id, city.name))
        world.remove(unit)

    return deed


def can_pillage(world: World, unit: Unit, place: int) -> bool:
    tile = world.tiles[place]
    standing = (tile.improvement or tile.district not in (None, CITY_CENTER)) and not tile.pillaged
    return bool(standing) and tile.owner != NOBODY and world.at_war(unit.owner, tile.owner)


def pillage(world: World, unit: Unit) -> Deed:
    if world.soldiers.get(unit.at) is not unit:
        raise Illegal(f"{unit.kind} cannot pillage.")
    if not can_pillage(world, unit, unit.at):
        raise Illegal("A unit pillages the enemy improvement or district that it stands on, and there is none here.")
    units.require_moves(unit)

    def deed() -> None:
        tile, empire = world.tiles[unit.at], world.empires[unit.owner]
        target = RULES.improvements[tile.improvement] if tile.improvement else RULES.districts[tile.district or ""]
        world.change_tile(unit.at, pillaged=True)
        unit.rest_orders()
        unit.moves, unit.active = 0, True
        amount = RULES.numbers.plunder * (2 if target.plunder in ("gold", "healing") else 1)
        if target.plunder == "healing":
            amount = min(amount, 100 - unit.health)
            unit.health += amount
        elif unit.owner != BARBARIANS:
            amount = RULES.quick(inflated(empire, amount) * (1 + units.stat(world, unit, "plunder_percent") / 100))
            empire.gain(target.plunder, amount)
        world.tell(unit.owner, Notice("pillaged", target.plunder, amount, unit.at, unit.id, other=tile.owner))
        world.tell(tile.owner, Notice("tile_pillaged", target.id, at=unit.at, other=unit.owner))

    return deed
