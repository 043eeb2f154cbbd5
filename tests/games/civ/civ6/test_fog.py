"""The game would tell the truth about any tile. The seat is shown what it last saw."""

import pytest

from longgame.games.civ.api.tiles import Tile
from longgame.games.civ.rules.kinds import Yields
from tests.games.civ.civ6.helpers import Player

THEBES, ITS_FARM, WILDERNESS = 4 * 20 + 10, 5 * 20 + 10, 4 * 20 + 12
RETREAT = "for _, unit in ipairs(owned(W.units, 0)) do unit.x, unit.y = 4, 4 end look()"
GROWTH = "W.cities[1].population, plot_at(10, 5).improvement = 9, -1 found(1, 'Memphis', 12, 4) look()"


def known(player):
    realm = player.game.view(player.role)
    cities = {city.name: city.population for city in realm.foreign_cities() if city.at in (THEBES, WILDERNESS)}
    return [(realm.tiles[at], realm.tile_yields(at)) for at in (THEBES, ITS_FARM, WILDERNESS)], cities


def resume(player):
    player.game.close()
    return Player(player.server, record=player.game.take_events(), loading=True)


def load(player):
    player("load_save", save_index=1)
    player.game.run_on()
    return player


@pytest.mark.parametrize("go_on", [resume, load])
def test_what_was_last_seen_outlasts_a_resume_and_a_load(sit, go_on):
    player = sit(before="spawn(0, 'WARRIOR', 11, 4)", loading=True)
    seen = known(player)
    assert seen[0][1][0].improvement and list(seen[1]) == ["Thebes"]
    player.server.lua(f"{RETREAT} {GROWTH}")
    player.end_turn()
    assert known(player) == seen
    assert known(go_on(player)) == seen


def test_a_load_takes_back_what_was_seen_since_the_save(sit):
    player = sit("opening", loading=True)
    player.server.lua("spawn(0, 'WARRIOR', 11, 4) look()")
    player.end_turn()
    assert list(known(player)[1]) == ["Thebes"]
    player("load_save", save_index=2)
    player.game.run_on()
    realm = player.game.view(player.role)
    assert (realm.tiles[THEBES], realm.foreign_cities()) == (None, [])


def test_land_explored_before_the_match_is_bare_until_it_is_seen(sit):
    player = sit(before=RETREAT)
    tiles, cities = known(player)
    assert tiles[1] == (Tile("TERRAIN_GRASS"), Yields(food=2)) and not tiles[0][0].district and not cities
    player.server.lua("spawn(0, 'WARRIOR', 11, 4) look()")
    tiles, cities = known(player)
    assert tiles[1][0].improvement and tiles[0][0].owner == 1 and list(cities) == ["Thebes"]
