"""Lakes, coasts, mountains, hills, climate and what grows."""

from collections.abc import Sequence

from longgame.games.civ.api.tiles import Tile, is_land, is_water
from longgame.games.civ.maps.draft import COAST, DESERT, GRASS, MOUNTAIN, OCEAN, PLAINS, SNOW, TUNDRA, Draft, highest
from longgame.games.civ.maps.outlines import Outline

LARGEST_LAKE = 12
TROPICS = 0.2


def shape_the_land(draft: Draft, outline: Outline) -> None:
    _fill_lakes(draft)
    _lay_climate(draft, outline.cold)
    _raise_relief(draft)
    for place in outline.corridors:
        if not is_land(draft.tiles[place]):
            draft.paint(place, terrain=PLAINS, hills=True)
    _open_passes(draft)
    _lay_coasts(draft)


def _is_dry(tile: Tile) -> bool:
    return not is_water(tile)


def _fill_lakes(draft: Draft) -> None:
    inland = [place for place, far in draft.flood(draft.where(is_water), _is_dry).items() if far >= 4]
    for place in highest(inland, draft.noise(2.5, 1.5), 0.025):
        draft.paint(place, terrain=OCEAN)


def _lay_climate(draft: Draft, cold: list[float]) -> None:
    """Bands by latitude with ragged edges, and deserts in the driest parts of the warm ones."""
    weather, dryness = draft.noise(6, 2.5), draft.noise(6, 4, 2)
    chill = [cold[place] + 0.3 * (weather[place] - 0.5) for place in draft.places]
    land = draft.where(is_land)
    mild = [place for place in land if chill[place] < 0.72]
    for place in land:
        if chill[place] >= 0.72:
            draft.paint(place, terrain=SNOW if chill[place] > 0.86 else TUNDRA)
    parched = [dryness[place] - 0.6 * abs(chill[place] - 0.35) for place in draft.places]
    for place in highest(mild, dryness, 0.5) + highest(mild, parched, 0.2):
        draft.paint(place, terrain=PLAINS)
    for place in highest(mild, parched, 0.12):
        draft.paint(place, terrain=DESERT)


def _raise_relief(draft: Draft) -> None:
    """Ranges run along the faults of a smooth field, where a second one lifts them. Hills flank them or stand alone."""
    plates, uplift, bumps = draft.noise(9, 4), draft.noise(6, 3), draft.noise(2.5, 1.2)
    plate = [int(4 * value) for value in plates]
    fault = [any(plate[near] < plate[place] for near in draft.grid.neighbours[place]) for place in draft.places]
    land = draft.where(is_land)
    heights = [uplift[place] + 0.25 * fault[place] + 0.25 * bumps[place] for place in draft.places]
    peaks = highest(land, [height * (0.75 + 0.25 * on) for height, on in zip(heights, fault, strict=True)], 0.07)
    for place in peaks:
        draft.paint(place, terrain=MOUNTAIN)
    for place in peaks:
        for near in draft.grid.neighbours[place]:
            bumps[near] += 0.08
    for place in highest(draft.where(is_land), bumps, 0.24):
        draft.paint(place, hills=True)


def _open_passes(draft: Draft) -> None:
    """Lower mountains until all of each landmass can be walked."""
    for landmass in draft.pieces(_is_dry):
        walkable = [place for place in landmass if is_land(draft.tiles[place])]
        while len(reached := draft.flood(walkable[:1])) < sum(is_land(draft.tiles[place]) for place in landmass):
            climb = draft.flood(reached, _is_dry)
            place = next(place for place in climb if climb[place] and is_land(draft.tiles[place]))
            while climb[place] > 1:
                place = min((near for near in draft.grid.neighbours[place] if near in climb), key=climb.__getitem__)
                draft.paint(place, terrain=PLAINS, hills=True)


def _lay_coasts(draft: Draft) -> None:
    """A lake is all coast. The outermost tiles stay ocean."""
    shelf = draft.noise(3)
    for place, far in draft.flood(draft.where(_is_dry), is_water).items():
        if far == 1 or (far == 2 and shelf[place] > 0.55 and len(draft.grid.neighbours[place]) == 6):
            draft.tiles[place] = Tile(COAST)
    for water in draft.pieces(is_water):
        if len(water) <= LARGEST_LAKE:
            for place in water:
                draft.paint(place, terrain=COAST)


def grow_features(draft: Draft, homes: Sequence[int], cold: list[float]) -> None:
    def cover(feature: str, share: float, field: list[float], places: list[int]) -> None:
        for place in highest([place for place in places if not draft.tiles[place].feature], field, share):
            draft.paint(place, feature=feature)

    def warm(places: list[int], limit: float) -> list[int]:
        return [place for place in places if cold[place] + 0.3 * (growth[place] - 0.5) < limit]

    growth, speckle = draft.noise(3.5, 2, 1), draft.noise(1)
    for place in draft.where(lambda tile: tile.terrain == DESERT and tile.river and not tile.hills):
        draft.paint(place, feature="FEATURE_FLOODPLAINS")
    sands = draft.where(lambda tile: tile.terrain == DESERT and not tile.hills)
    sands = [place for place in sands if not any(tile.river or is_water(tile) for tile in draft.around(place))]
    cover("FEATURE_OASIS", 0.06, speckle, sands)
    cover("FEATURE_MARSH", 0.06, speckle, draft.where(lambda tile: tile.terrain == GRASS and not tile.hills))
    cover("FEATURE_JUNGLE", 0.4, growth, warm(draft.where(lambda tile: tile.terrain in (GRASS, PLAINS)), TROPICS))
    for place in draft.where(lambda tile: tile.feature == "FEATURE_JUNGLE"):
        draft.paint(place, terrain=PLAINS)
    cover("FEATURE_FOREST", 0.23, growth, draft.where(lambda tile: tile.terrain in (GRASS, PLAINS, TUNDRA)))
    cover("FEATURE_REEF", 0.06, speckle, warm(draft.where(lambda tile: tile.terrain == COAST), 0.6))
    for home in homes:
        draft.paint(home, feature=None)
