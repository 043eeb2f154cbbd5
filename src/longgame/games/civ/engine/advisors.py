"""Where to settle and what to improve, judged from the empire's own chart."""

from typing import Literal

from msgspec.structs import replace

from longgame.games.civ.api.tiles import NOBODY, Tile, is_land, is_water
from longgame.games.civ.api.views import CitySite, Task
from longgame.games.civ.engine import works
from longgame.games.civ.engine.books import Chore
from longgame.games.civ.engine.chart import Chart
from longgame.games.civ.engine.economy import harvest, total_of, worth
from longgame.games.civ.engine.land import improvement_stat, land_of
from longgame.games.civ.engine.state import City, Empire
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import Bonuses

_BARE_LAND = land_of(Bonuses(()))
_BARREN = 12
"""The worth of a tile that no citizen would want."""
_WATER_SCORE = {"river": 60, "coast": 25, "none": 0}
_RESOURCE_SCORE = {"BONUS": 4, "LUXURY": 18, "STRATEGIC": 14}
_HOUSING_WORTH = 8
_URGENCY = 30


def city_sites(world: World, empire: Empire) -> list[CitySite]:
    chart, grid = world.charts[empire.id], world.grid
    centres = (*empire.sightings, *(city.at for city in empire.cities.values()))
    crowded = set[int]().union(*(grid.within(centre, RULES.numbers.city_spacing - 1) for centre in centres))
    scores, sites = chart.site_scores, []
    for place, tile in enumerate(chart.tiles):
        if tile is not None and place not in crowded:
            if place not in scores:
                scores[place] = _score_site(world, chart, empire.id, place)
            if site := scores[place]:
                sites.append(site)
    return sorted(sites, key=lambda site: -site.score)


def _score_site(world: World, chart: Chart, player: int, place: int) -> CitySite | None:
    centre = chart.tiles[place]
    if (
        centre is None
        or not is_land(centre)
        or centre.feature == "FEATURE_OASIS"
        or centre.owner not in (NOBODY, player)
    ):
        return None
    score, free, resources, coastal = 10.0 * centre.hills, [], [], False
    for index, near in enumerate(world.grid.within(place, 2)):
        tile = chart.tiles[near]
        if tile is None:
            continue
        inner = index <= len(world.grid.neighbours[place])
        coastal |= inner and is_water(tile)
        if tile.owner == NOBODY:
            free.append(_BARE_LAND[tile])
            score += max(0, worth(free[-1]) + 4 * tile.hills - _BARREN) * (1.5 if inner else 1)
            if tile.resource:
                resources.append(tile.resource)
                score += _RESOURCE_SCORE[RULES.resources[tile.resource].kind]
    total = total_of(free)
    water: Literal["river", "coast", "none"] = "river" if centre.river else "coast" if coastal else "none"
    return CitySite(place, int(score) + _WATER_SCORE[water], water, total, tuple(resources))


def tasks(world: World, empire: Empire) -> list[Task]:
    kept = world.books[empire.id].tasks
    for city in empire.cities.values():
        if city.at not in kept:
            kept[city.at] = _tasks_in(world, empire, city)
    reserved = {place for city in empire.cities.values() for _, place in city.queue}
    listed = (task for city in empire.cities.values() for task in kept[city.at] if task.at not in reserved)
    return sorted(listed, key=lambda task: -task.value)


def _tasks_in(world: World, empire: Empire, city: City) -> list[Task]:
    books, tiles, worked = world.books[empire.id], world.charts[empire.id].tiles, harvest(world, city).worked
    bonuses, chores, found = books.of_city(city).part("tile_"), books.chores, []
    for place in city.tiles:
        if tile := tiles[place]:
            key = tile, bonuses, place in worked
            if key not in chores:
                chores[key] = _chore_at(world, empire, place, *key)
            if chore := chores[key]:
                found.append(Task(place, *chore, city.name))
    return found


def _chore_at(world: World, empire: Empire, place: int, tile: Tile, bonuses: Bonuses, worked: bool) -> Chore | None:
    if tile.district or tile.wonder or (tile.improvement and not tile.resource):
        return Chore("repair", "URGENT", 2 * _URGENCY) if tile.pillaged and not tile.fallout else None
    choices = [what for what in works.works_at(world, empire, place) if what != "remove_improvement"]
    if not choices or (tile.resource and choices == ["remove_feature"]):
        return None
    land = land_of(bonuses)

    def gain(what: str) -> float:
        after = works.after_work(tile, what)
        if what == "remove_feature":
            # Clearing is worth what could then be built, less a little for the second charge that it takes.
            built = (replace(after, improvement=name) for name in works.improvements_for(world, empire, after))
            return max((worth(land[each]) for each in built), default=0) - worth(land[tile]) - 4
        return worth(land[after]) - worth(land[tile]) + _HOUSING_WORTH * improvement_stat(after, "tile_housing")

    what = max(choices, key=gain)
    valuable = tile.resource is not None and RULES.resources[tile.resource].kind != "BONUS"
    urgent = valuable or tile.pillaged
    value = int(gain(what) * (2 if worked else 1)) + _URGENCY * urgent
    if value <= 0:
        return None
    return Chore(what, "URGENT" if urgent else "HIGH" if worked or tile.resource else "NORMAL", value)
