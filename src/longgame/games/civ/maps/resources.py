"""Resources and tribal villages. Each home's region gets the same share of what matters."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from msgspec.structs import replace

from longgame.games.civ.api.tiles import Tile, is_land, tags_of
from longgame.games.civ.maps.draft import COAST, DESERT, GRASS, PLAINS, Draft
from longgame.games.civ.maps.starts import regions
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import meets

EARLY = ("RESOURCE_HORSES", "RESOURCE_IRON")
HUB_ONLY = ("RESOURCE_NITER", "RESOURCE_COAL", "RESOURCE_URANIUM")
LAND_PER_DEPOSIT = 130
LAND_PER_LUXURY = 70
LAND_PER_VILLAGE = 45
BONUS_SHARE = 0.13
_GROUNDS = [(None, False), (None, True), ("FEATURE_FOREST", False), ("FEATURE_MARSH", False)]


def endow(draft: Draft, homes: Sequence[int], hub: Sequence[int]) -> None:
    """If there is a `hub`, it alone has niter, coal and uranium."""
    land = set(draft.where(is_land))
    steps = {place: [near for near in draft.grid.neighbours[place] if near in land] for place in land}
    lands = dict(zip(homes, regions(homes, steps), strict=True))
    area = sum(map(len, lands.values())) // len(homes)
    doorsteps = {place for home in homes for place in draft.grid.within(home, 2)}
    used: Counter[str] = Counter()
    for home in draft.distinct(homes):
        near = [place for place in lands[home][1:] if draft.grid.distance(home, place) <= RULES.numbers.city_reach]
        far = [place for place in lands[home] if place not in near and place != home]
        for resource in _of_kind("STRATEGIC"):
            if resource in EARLY:
                _deposit(draft, resource, near)
            # The first lies where the home's own cities will reach it, and any others anywhere in its region.
            for count in range(max(1, round(area / LAND_PER_DEPOSIT))):
                places = far if count else far[:90]
                _deposit(draft, resource, hub if hub and resource in HUB_ONLY else places)
        _lay_luxuries(draft, [place for place in near if place in doorsteps], far, area // LAND_PER_LUXURY, used)
    if hub:
        _vary_luxuries(draft, lands.values())
    _scatter(draft, [place for place in draft.places if place not in doorsteps], len(homes))
    for home in draft.distinct(homes):
        _scatter_bonuses(draft, draft.grid.within(home, 2)[1:], 2)


def _of_kind(kind: str) -> list[str]:
    return [resource.id for resource in RULES.resources.values() if resource.kind == kind]


@cache
def _suits(tile: Tile, resource: str) -> bool:
    return not tile.resource and meets(tags_of(tile), RULES.resources[resource].site)


def _deposit(draft: Draft, resource: str, places: Sequence[int]) -> None:
    """Put it on one of the places, changing the ground if none suits it."""
    free = [place for place in draft.shuffled(places) if is_land(draft.tiles[place])]
    free = [
        place
        for place in free
        if not draft.tiles[place].resource and len(draft.twins[place]) == len(draft.twins[free[0]])
    ]
    suited = [place for place in free if _suits(draft.tiles[place], resource)]
    if suited:
        draft.paint(min(suited[:5], key=lambda place: _crowding(draft, place)), resource=resource)
        return
    for terrain in (None, PLAINS, GRASS, DESERT):
        for place in free:
            tile = draft.tiles[place]
            for feature, hills in _GROUNDS:
                ground = replace(tile, terrain=terrain or tile.terrain, feature=feature, hills=hills or tile.hills)
                if _suits(ground, resource) and (feature != "FEATURE_MARSH" or ground.terrain == GRASS):
                    draft.paint(place, terrain=ground.terrain, feature=feature, hills=ground.hills, resource=resource)
                    return


def _crowding(draft: Draft, place: int) -> int:
    return sum(tile.resource is not None for tile in draft.around(place))


def _lay_luxuries(draft: Draft, doorstep: list[int], far: list[int], kinds: int, used: Counter[str]) -> None:
    """A region has a few kinds, as far as may be its own, with copies to trade. The first is also at the doorstep."""
    chosen: list[str] = []
    for places in [doorstep] + [far] * min(3, max(1, kinds)):
        room = {name: sum(_suits(draft.tiles[place], name) for place in places) for name in _of_kind("LUXURY")}
        options = [name for name in room if room[name] and name not in chosen]
        draft.random.shuffle(options)
        chosen.append(luxury := min(options, key=lambda name: (room[name] < 2, used[name])))
        used[luxury] += 1
        _deposit(draft, luxury, places)
        _deposit(draft, luxury, far)


def _vary_luxuries(draft: Draft, lands: Iterable[list[int]]) -> None:
    """Twin regions would have nothing to trade, so each swaps its luxuries for rarer ones that suit the same tiles."""
    used: Counter[str] = Counter()
    for land in lands:
        held = {luxury: [p for p in land if draft.tiles[p].resource == luxury] for luxury in _of_kind("LUXURY")}
        taken: list[str] = []
        for places in filter(None, held.values()):
            grounds = [replace(draft.tiles[place], resource=None) for place in places]
            options = [name for name in held if all(_suits(ground, name) for ground in grounds)]
            taken.append(luxury := min(options, key=lambda name: (name in taken, used[name])))
            used[luxury] += 1
            for place, ground in zip(places, grounds, strict=True):
                draft.tiles[place] = replace(ground, resource=luxury)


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
        if count and not draft.tiles[place].resource and not any(tile.landmark for tile in draft.around(place, 3)):
            draft.paint(place, landmark="village")
            count -= 1
