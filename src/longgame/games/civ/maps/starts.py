"""Fair starts: far apart, with like room to grow and like yields."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from statistics import median_high

from msgspec.structs import replace

from longgame.games.civ.api.tiles import Tile, grounds_of, is_land, tags_of
from longgame.games.civ.maps.draft import DESERT, GRASS, MOUNTAIN, PLAINS, SNOW, TUNDRA, Draft
from longgame.games.civ.maps.outlines import Landmass
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import meets

FERTILITY = {GRASS: 4, PLAINS: 4, TUNDRA: 2, DESERT: 1, SNOW: 0}
NUDGES = 20
BEST_TILES = 8
"""A start is judged by this many of the best tiles within two."""
HILLS, MEADOWS = 4, 3
"""Each start has at least this many hills, and this much flat grassland, within two."""


def spread_out(draft: Draft, landmasses: list[Landmass]) -> list[int]:
    return [home for places, players in landmasses for home in _share(draft, places, players)]


def _share(draft: Draft, landmass: list[int], players: int) -> list[int]:
    """Start from the middles of equally fertile parts, and nudge the homes while that helps whoever has least."""
    grid = draft.grid
    fertility = {place: FERTILITY[tile.terrain] for place in landmass if is_land(tile := draft.tiles[place])}
    steps = {place: [near for near in grid.neighbours[place] if near in fertility] for place in fertility}
    setting = {place: sum(fertility.get(near, 0) for near in grid.within(place, 2)) for place in fertility}
    sites = {place for place in fertility if setting[place] >= 48 and len(steps[place]) >= 5}

    def fairness(homes: list[int]) -> float:
        rooms = [sum(map(fertility.__getitem__, region)) for region in regions(homes, steps)]
        gap = min((grid.distance(*pair) for pair in combinations(homes, 2)), default=0)
        return min(rooms) - 0.2 * max(rooms) + 20 * min(gap, 14)

    homes = [_middle(draft, part, sites) for part in _divide(draft, fertility, list(fertility), players)]
    best = fairness(homes)
    for nudge in range(NUDGES * players):
        moved, seat = homes.copy(), nudge % players
        moved[seat] = draft.random.choice([place for place in grid.within(homes[seat], 3) if place in sites])
        if (score := fairness(moved)) > best:
            homes, best = moved, score
    return homes


def regions(homes: Sequence[int], steps: dict[int, list[int]]) -> list[list[int]]:
    """For each home, the places that are fewer steps from it than from the others, nearest first."""
    found = [[home] for home in homes]
    region_of = dict(zip(homes, found, strict=True))
    queue = list(homes)
    for place in queue:
        region = region_of[place]
        for near in steps[place]:
            if near not in region_of:
                region_of[near] = region
                region.append(near)
                queue.append(near)
    return found


def _divide(draft: Draft, fertility: dict[int, int], places: list[int], parts: int) -> list[list[int]]:
    if parts == 1:
        return [places]
    xs, ys = zip(*(draft.points[place] for place in places), strict=True)
    axis = 0 if max(xs) - min(xs) > max(ys) - min(ys) else 1
    rest = sorted(places, key=lambda place: draft.points[place][axis])
    first, due = [], sum(fertility[place] for place in places) * (parts // 2) // parts
    while due > 0:
        first.append(rest.pop())
        due -= fertility[first[-1]]
    return _divide(draft, fertility, first, parts // 2) + _divide(draft, fertility, rest, parts - parts // 2)


def _middle(draft: Draft, part: list[int], sites: set[int]) -> int:
    xs, ys = zip(*map(draft.grid.xy, part), strict=True)
    middle = sum(ys) // len(part) * draft.grid.width + sum(xs) // len(part)
    return min(sorted(sites), key=lambda site: draft.grid.distance(site, middle))


def clear_ground(draft: Draft, homes: Sequence[int]) -> None:
    """Give each home mild land with some hills and meadows, and no mountain at its door."""
    for home in draft.distinct(homes):
        for place in draft.grid.within(home, 2):
            terrain = draft.tiles[place].terrain
            if terrain in (DESERT, TUNDRA, SNOW) or (terrain == MOUNTAIN and draft.grid.distance(home, place) < 2):
                draft.paint(place, terrain=PLAINS)
        draft.paint(home, hills=False)
        land = draft.shuffled(place for place in draft.grid.within(home, 2)[1:] if is_land(draft.tiles[place]))
        land.sort(key=lambda place: (draft.tiles[place].hills, draft.tiles[place].terrain != GRASS))
        for place in land[:MEADOWS]:
            draft.paint(place, terrain=GRASS, hills=False)
        for place in land[-HILLS:]:
            draft.paint(place, hills=True)


def level(draft: Draft, homes: Sequence[int]) -> None:
    """Add or take away woods and bonus resources round each home, until it is worth what the middling one is."""
    goal = median_high(_start_worth(draft.around(home, 2)) for home in homes)
    for home in draft.distinct(homes):
        ring = {place: draft.tiles[place] for place in draft.grid.within(home, 2)[1:]}
        for place in draft.shuffled(ring) + draft.shuffled(ring):
            options = [ring[place], *_variants(ring[place])]
            excess = {tile: int((_start_worth((ring | {place: tile}).values()) - goal) / 2) for tile in options}
            # Among many like tiles no one change shows at once, so a tie goes to the tile that leans the right way.
            ring[place] = min(options, key=lambda tile: (abs(excess[tile]), excess[tile] * _worth(tile)))
            if ring[place] != draft.tiles[place]:
                draft.paint(place, feature=ring[place].feature, resource=ring[place].resource)


def _start_worth(tiles: Iterable[Tile]) -> int:
    return sum(sorted(map(_worth, tiles))[-BEST_TILES:])


@cache
def _worth(tile: Tile) -> int:
    """Food and production count treble. A strategic resource is still hidden, and does not count."""
    layers = [ground.yields for ground in grounds_of(tile)]
    if tile.resource and not RULES.resources[tile.resource].needs:
        layers.append(RULES.resources[tile.resource].yields)
    return sum(
        amount * (3 if name in ("food", "production") else 1) for layer in layers for name, amount in layer.items()
    )


def _variants(tile: Tile) -> Iterator[Tile]:
    if "BONUS" in tags_of(tile):
        yield replace(tile, resource=None)
    elif is_land(tile) and not tile.resource:
        yield replace(tile, feature=None if tile.feature else "FEATURE_FOREST")
        for resource in RULES.resources.values():
            if resource.kind == "BONUS" and meets(tags_of(tile), resource.site):
                yield replace(tile, resource=resource.id)
