"""Resources and tribal villages. Each home's region gets the same share of what matters."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product

from msgspec.structs import replace

from longgame.games.civ.api.tiles import Tile, is_land, tags_of
from longgame.games.civ.maps.draft import COAST, GRASS, PLAINS, Draft
from longgame.games.civ.maps.starts import regions_of
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import meets

EARLY = ("RESOURCE_HORSES", "RESOURCE_IRON")
HUB_ONLY = ("RESOURCE_NITER", "RESOURCE_COAL", "RESOURCE_URANIUM")
LAND_PER_DEPOSIT = 130
HEARTLAND = 100
"""The first deposit of each kind lies among this many tiles nearest to the home, where its own cities will be."""
LAND_PER_LUXURY = 90
MOST_LUXURIES = 4
LAND_PER_VILLAGE = 45
BONUS_SHARE = 0.13
_GROUNDS = [(PLAINS, None, False), (PLAINS, None, True), (GRASS, "FEATURE_MARSH", False)]


def endow(draft: Draft, homes: Sequence[int], hub: Sequence[int]) -> None:
    """If there is a `hub`, it alone has niter, coal and uranium."""
    lands = dict(zip(homes, regions_of(draft, homes), strict=True))
    area = sum(map(len, lands.values())) // len(homes)
    used: Counter[str] = Counter()
    for home in draft.distinct(homes):
        region = [place for place in lands[home][1:] if place not in hub]
        doorstep = [place for place in region if draft.grid.distance(home, place) <= 2]
        reach = [place for place in region if draft.grid.distance(home, place) <= RULES.numbers.city_reach]
        beyond = [place for place in region if place not in doorstep]
        luxuries = [_lay_luxury(draft, [doorstep], [beyond, region], [], used)]
        for resource in EARLY:
            _deposit(draft, resource, reach)
        for resource in _of_kind("STRATEGIC"):
            for count in range(max(1, round(area / LAND_PER_DEPOSIT))):
                if hub and resource in HUB_ONLY:
                    _deposit(draft, resource, hub[1:])
                else:
                    _deposit(draft, resource, beyond if count else beyond[:HEARTLAND], region)
        while len(luxuries) < min(MOST_LUXURIES, 2 + area // LAND_PER_LUXURY):
            luxuries.append(_lay_luxury(draft, [beyond, region], [beyond], luxuries, used))
        _scatter_bonuses(draft, doorstep, 2)
    if hub:
        _vary_luxuries(draft, lands.values())
    doorsteps = {place for home in homes for place in draft.grid.within(home, 2)}
    _scatter(draft, [place for place in draft.places if place not in doorsteps], len(homes))


def _of_kind(kind: str) -> list[str]:
    return [resource.id for resource in RULES.resources.values() if resource.kind == kind]


@cache
def _suits(tile: Tile, resource: str) -> bool:
    return not tile.resource and meets(tags_of(tile), RULES.resources[resource].site)


def _deposit(draft: Draft, resource: str, *choices: Sequence[int]) -> None:
    """Put it in the first choice of places that has room, changing the ground if none suits it."""
    for places in choices:
        free = [place for place in draft.shuffled(places) if is_land(tile := draft.tiles[place]) and not tile.resource]
        if suited := [place for place in free if _suits(draft.tiles[place], resource)]:
            draft.paint(min(suited[:5], key=lambda place: _crowding(draft, place)), resource=resource)
            return
        for place, (terrain, feature, hills) in product(free, _GROUNDS):
            if _suits(replace(draft.tiles[place], terrain=terrain, feature=feature, hills=hills), resource):
                draft.paint(place, terrain=terrain, feature=feature, hills=hills, resource=resource)
                return


def _crowding(draft: Draft, place: int) -> int:
    return sum(tile.resource is not None for tile in draft.around(place))


def _lay_luxury(
    draft: Draft, first: list[list[int]], spare: list[list[int]], held: list[str], used: Counter[str]
) -> str:
    """A kind that suits the land and that the fewest regions have, with a spare copy to trade."""
    kinds = [name for name in _of_kind("LUXURY") if name not in held]
    draft.random.shuffle(kinds)
    room = {name: sum(_suits(draft.tiles[place], name) for place in first[0]) for name in kinds}
    luxury = min(kinds, key=lambda name: (not room[name], used[name]))
    used[luxury] += 1
    _deposit(draft, luxury, *first)
    _deposit(draft, luxury, *spare)
    return luxury


def _vary_luxuries(draft: Draft, lands: Iterable[list[int]]) -> None:
    """Twin regions would have nothing to trade, so each swaps its luxuries for kinds that fewer regions have."""
    used: Counter[str] = Counter()
    for land in lands:
        held: list[str] = []
        for place in land:
            if "LUXURY" in tags_of(draft.tiles[place]):
                ground = replace(draft.tiles[place], resource=None)
                options = [name for name in _of_kind("LUXURY") if _suits(ground, name)]
                held.append(min(options, key=lambda name: (used[name], held.count(name) != 1, name in held)))
                draft.tiles[place] = replace(ground, resource=held[-1])
        used.update(dict.fromkeys(held, 1))


def _scatter(draft: Draft, places: list[int], players: int) -> None:
    """Bonus resources everywhere, and the luxuries of the sea."""
    land = [place for place in places if is_land(draft.tiles[place])]
    coast = [
        place for place in places if draft.tiles[place].terrain == COAST and any(map(is_land, draft.around(place)))
    ]
    for luxury in _of_kind("LUXURY"):
        suited = [place for place in draft.shuffled(draft.distinct(coast)) if _suits(draft.tiles[place], luxury)]
        for place in suited[: (players // 2 + 1) // len(draft.twins[coast[0]]) or 1]:
            draft.paint(place, resource=luxury)
    for part in map(draft.distinct, (land, coast)):
        _scatter_bonuses(draft, part, round(len(part) * BONUS_SHARE))


def _scatter_bonuses(draft: Draft, places: Sequence[int], count: int) -> None:
    bonuses = _of_kind("BONUS")
    for place in draft.shuffled(places):
        options = [name for name in bonuses if _suits(draft.tiles[place], name)]
        if count and options and _crowding(draft, place) < 2:
            draft.paint(place, resource=draft.random.choice(options))
            count -= 1


def settle_villages(draft: Draft, homes: Sequence[int]) -> None:
    """Two lie a short walk from each home, and the rest in the wilds."""
    walk = draft.flood(homes)
    wilds = [place for place in draft.where(is_land) if walk.get(place, 99) > 7]
    for home in draft.distinct(homes):
        _settle(draft, [place for place, far in draft.flood([home]).items() if 4 <= far == walk[place] <= 7], 2)
    _settle(draft, draft.distinct(wilds), len(draft.distinct(wilds)) // LAND_PER_VILLAGE)


def _settle(draft: Draft, places: list[int], count: int) -> None:
    for place in draft.shuffled(places):
        if count and not any(tile.landmark for tile in draft.around(place, 3)):
            draft.paint(place, landmark="village")
            count -= 1
