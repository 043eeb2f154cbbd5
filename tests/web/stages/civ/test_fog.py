"""A seat's viewpoint shows what the game showed that seat, and nothing else."""

import json
from copy import deepcopy
from pathlib import Path
from random import Random

import msgspec
import pytest

import longgame
from longgame.core.game import as_stored
from longgame.games.civ.game import Civ
from longgame.games.civ.rulebook import RULEBOOK
from longgame.games.civ.rules import RULES
from longgame.games.civ.settings import CivSettings
from longgame.record.entries import Frame
from longgame.web.stages.civ import fog, lens
from tests.helpers import of_kind

VERSION_1 = Path(__file__).parents[3] / "games" / "civ" / "measures" / "version_1"


def units_in(units):
    return {(kind, *pair) for kind, listed in units.items() for pair in zip(listed[::2], listed[1::2], strict=True)}


def test_each_frame_agrees_with_what_the_engine_shows_the_seat():
    game, random = Civ(CivSettings(scenario="cry_havoc", turns=45), seed=3), Random(1)
    role = game.roles[1]
    look, realm, tiles = lens(role), game.view(role), {}
    witnessed, spotted = {}, 0

    def witness():
        for place, tile in enumerate(realm.tiles):
            if tile:
                witnessed.setdefault(place, set()).add(tile)

    while True:
        witness()
        board = as_stored(game.frame())
        untouched = deepcopy(board)
        seen = look(board)
        assert board == untouched
        tiles |= {place: tile for tile, places in seen["tiles"] for place in places}
        assert tiles.keys() == witnessed.keys()
        for tile, places in seen["tiles"]:
            facts = {fact for fact in tile.items() if fact != ("owner", fog.STRANGER)}
            for place in places:
                assert any(facts <= msgspec.to_builtins(each).items() for each in witnessed[place])
        for place in filter(realm.in_sight, tiles):
            assert tiles[place] | {"owner": 0} == msgspec.to_builtins(realm.tiles[place]) | {"owner": 0}

        rivals = [civ for name, civ in seen["civs"].items() if name != role]
        assert [civ["player"] for civ in rivals] == [rival.standing.player for rival in realm.rivals()]
        units = set().union(*(units_in(civ["units"]) for civ in rivals), units_in(seen["barbarians"]))
        assert units == {(unit.kind, unit.at, unit.health) for unit in realm.foreign_units()}
        spotted += len(units)
        cities = {(holder["player"], *row[:2]) for holder in rivals + seen["minors"] for row in holder["city_list"]}
        known = {(city.owner, city.at, city.name) for city in realm.foreign_cities()}
        assert {city for city in known if realm.in_sight(city[1])} <= cities <= known

        if game.ending:
            break
        turn = game.turn
        while game.turn == turn and not game.ending:
            [mover] = game.pending()
            for call in RULEBOOK.bots[""](game.view(mover), random):
                game.call(mover, call)
            witness()
    assert spotted and cities and rivals


GRASS = {"terrain": "TERRAIN_GRASS"}


def frame(explored, in_sight, tiles, town=None, met=(1,), hidden=()):
    """Four tiles in a row. Rome is at 0, and Mali's town of this population at 2."""
    cities = [[2, "Niani", town, 200, 0, True, "UNIT_SETTLER", 90, None]] if town else []
    figures = {"playing": True, "score": 5, "gold": 7, "wars": [], "progress": {"score": 1}, "threats": ["score"]}
    rome = {"player": 0, "met": list(met), "hidden": list(hidden), "city_list": [], "units": {}}
    mali = {"player": 1, "city_list": cities, "units": {"UNIT_SPY": [2, 100], "UNIT_WARRIOR": [2, 80, 3, 100]}}
    sight = {"explored": [0, explored, 4 - explored], "in_sight": [0, in_sight, 4 - in_sight]}
    civs = {"rome": figures | rome | sight, "mali": figures | mali | {"wars": [0, 5]}}
    return {"width": 4, "height": 1, "tiles": tiles, "civs": civs, "barbarians": {}}


def test_what_leaves_sight_stays_as_it_was():
    look = lens("rome")
    first = look(frame(3, 3, [[GRASS, [0, 1, 2, 3]]], town=1))
    assert first["tiles"] == [(GRASS, [0, 1, 2])]
    assert first["civs"]["mali"] == {
        "player": 1,
        "playing": True,
        "score": 5,
        "wars": [0],
        "progress": {},
        "threats": [],
        "city_list": [[2, "Niani", 1, 200, 0, True, None, None, None]],
        "units": {"UNIT_WARRIOR": [2, 80]},
    }
    ruin = GRASS | {"fallout": True}
    later = look(frame(3, 1, [[ruin, [2]]]))
    assert (later["tiles"], later["civs"]["mali"]) == ([], first["civs"]["mali"] | {"units": {}})
    back = look(frame(3, 3, []))
    assert (back["tiles"], back["civs"]["mali"]["city_list"]) == ([(ruin, [2])], [])


def test_a_tile_glimpsed_between_frames_shows_only_what_held_throughout():
    look = lens("rome")
    look(frame(1, 1, [[GRASS | {"landmark": "village"}, [0, 1, 2, 3]]]))
    seen = look(frame(3, 1, [[GRASS | {"owner": 1}, [2]]], town=1))
    assert seen["tiles"] == [(GRASS | {"landmark": "village"}, [1]), (GRASS, [2])]
    assert seen["civs"]["mali"]["city_list"] == []


def test_resources_and_owners_show_once_they_are_known():
    look, tile = lens("rome"), GRASS | {"resource": "RESOURCE_IRON", "owner": 1}
    seen = look(frame(1, 1, [[tile, [0, 1, 2, 3]]], met=(), hidden=["RESOURCE_IRON"]))
    assert (seen["tiles"], list(seen["civs"])) == ([(GRASS | {"owner": fog.STRANGER}, [0])], ["rome"])
    assert look(frame(1, 0, []))["tiles"] == [(tile, [0])]


def test_version_1_never_shows_a_strategic_resource():
    frames = of_kind(longgame.load(VERSION_1), Frame)
    assert any(name in json.dumps(frames[0].board) for name in fog.STRATEGIC)
    for role in frames[0].board["civs"]:
        look = lens(role)
        seen = json.dumps([look(each.board) for each in frames])
        assert "TERRAIN_" in seen
        assert not any(name in seen for name in fog.STRATEGIC)


@pytest.mark.parametrize("board", [{}, frame(3, 3, [[GRASS, [0, 1, 2, 3]]], town=1)])
def test_the_public_knows_only_the_size_of_the_map(board):
    assert lens(None)(board) == {key: board[key] for key in ("width", "height") if key in board} | {"civs": {}}


def test_its_lists_are_those_of_the_rules():
    world = Civ(CivSettings(size="duel", civs="2", map="pangaea"), seed=1).world
    assert {kind for kind in RULES.units if world.layer_of(kind) is None} == fog.INDOORS
    assert world.books[0].hidden_resources() == fog.STRATEGIC
