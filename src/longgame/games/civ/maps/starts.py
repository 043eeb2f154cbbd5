"""Fair starts: far apart, with like room to grow and like yields."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations

from msgspec.structs import replace

from longgame.games.civ.api.tiles import Tile, grounds_of, is_land, tags_of
from longgame.games.civ.maps.draft import DESERT, GRASS, MOUNTAIN, PLAINS, SNOW, TUNDRA, Draft
from longgame.games.civ.maps.outlines import Landmass
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.effects import meets

FERTILITY = {GRASS: 4, PLAINS: 4, TUNDRA: 2, DESERT: 1, SNOW: 0}
NUDGES = 20
GAP_WEIGHT, AMPLE_GAP = 45, 13
"""Each tile between the two nearest homes, up to an ample number, is worth this much fertility."""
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
    steps = _steps_on_land(draft)
    setting = {place: sum(fertility.get(near, 0) for near in grid.within(place, 2)) for place in fertility}
    sites = {place for place in fertility if setting[place] >= 48 and len(steps[place]) >= 5}

    def fairness(homes: list[int]) -> tuple[float, list[list[int]]]:
        """With the regions, poorest first."""
        rooms = sorted((sum(map(fertility.__getitem__, region)), region) for region in _regions(homes, steps))
        gap = min((grid.distance(*pair) for pair in combinations(homes, 2)), default=0)
        return rooms[0][0] - 0.2 * rooms[-1][0] + GAP_WEIGHT * min(gap, AMPLE_GAP), [region for _, region in rooms]

    homes = [_middle(draft, part, sites) for part in _divide(draft, fertility, list(fertility), players)]
    best, lands = fairness(homes)
    for nudge in range(NUDGES * (players + 1)):
        # A home that is hemmed in gains nothing by a small step, so now and then it tries the richest region.
        leaps = nudge % 5 == 0
        mover = lands[0][0] if leaps or nudge % 5 == 1 else draft.random.choice(homes)
        choices = lands[-1] if leaps else grid.within(mover, 3)
        site = draft.random.choice([place for place in choices if place in sites])
        moved = [site if home == mover else home for home in homes]
        if len(set(moved)) == players and (outcome := fairness(moved))[0] > best:
            homes, (best, lands) = moved, outcome
    return homes


def regions_of(draft: Draft, homes: Sequence[int]) -> list[list[int]]:
    """For each home, the places that are fewer steps from it than from the others, nearest first."""
    return _regions(homes, _steps_on_land(draft))


def _steps_on_land(draft: Draft) -> list[list[int]]:
    land = list(map(is_land, draft.tiles))
    return [[near for near in around if land[near]] for around in draft.grid.neighbours]


def _regions(homes: Sequence[int], steps: list[list[int]]) -> list[list[int]]:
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
    goal = sorted(_start_worth(draft.around(home, 2)) for home in homes)[len(homes) // 2]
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
