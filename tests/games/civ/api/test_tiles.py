from longgame.games.civ.api.tiles import Tile, is_land, is_water, tags_of


def test_a_tile_is_tagged_with_all_that_is_on_it():
    tile = Tile("TERRAIN_PLAINS", hills=True, river=True, resource="RESOURCE_IRON", improvement="IMPROVEMENT_MINE")
    ground = {"TERRAIN_PLAINS", "LAND", "BARE", "HILLS", "RIVER"}
    assert tags_of(tile) == ground | {"RESOURCE_IRON", "STRATEGIC", "IMPROVEMENT_MINE", "IMPROVED"}


def test_a_pillaged_improvement_does_not_count():
    assert tags_of(Tile("TERRAIN_GRASS", improvement="IMPROVEMENT_FARM", pillaged=True)) == tags_of(
        Tile("TERRAIN_GRASS")
    )


def test_a_civilizations_own_district_counts_as_the_one_that_it_replaces():
    assert tags_of(Tile("TERRAIN_GRASS", district="DISTRICT_SEOWON")) >= {
        "DISTRICT_SEOWON",
        "DISTRICT_CAMPUS",
        "DISTRICT",
    }


def test_a_mountain_is_neither_land_nor_water():
    tiles = [Tile(f"TERRAIN_{name}") for name in ("SNOW", "COAST", "MOUNTAIN")]
    assert [(is_land(tile), is_water(tile)) for tile in tiles] == [(True, False), (False, True), (False, False)]
