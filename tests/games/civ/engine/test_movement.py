import pytest
from msgspec.structs import replace

from longgame.games.civ.api.commands import Automate, Hold, Move, MoveTrader
from tests.games.civ.engine.helpers import (
    COAST,
    FIELD,
    GRASS,
    GRID,
    HILLS,
    HOMES,
    MOUNTAIN,
    NUMBERS,
    OCEAN,
    RIVER,
    WOODS,
    Stage,
    at,
    kinds_of,
    ring,
)


def moves_after_a_step(stage, kind, start, end):
    stage.paint(FIELD, start)
    stage.paint(FIELD + 1, end)
    unit = stage.spawn(kind, FIELD)
    full = unit.moves
    stage.me.do(Move(unit.id, FIELD + 1))
    assert unit.at == FIELD + 1
    return full - unit.moves


@pytest.mark.parametrize(
    ("start", "end", "cost"),
    [
        (GRASS, GRASS, 1),
        (GRASS, HILLS, 2),
        (GRASS, WOODS, 2),
        (GRASS, replace(WOODS, hills=True), 3),
        (GRASS, RIVER, 2),
        (RIVER, RIVER, 1),
        (GRASS, replace(HILLS, road=True), 2),
        (replace(GRASS, road=True), replace(HILLS, road=True, river=True), 1),
    ],
)
def test_what_a_step_costs(start, end, cost):
    assert moves_after_a_step(Stage(), "UNIT_HORSEMAN", start, end) == cost


def test_a_step_that_cannot_be_paid_for_waits_unless_it_is_the_first():
    stage = Stage()
    stage.paint([FIELD + 2, FIELD + 3], replace(WOODS, hills=True))
    warrior = stage.spawn("UNIT_WARRIOR", FIELD)
    stage.paint([near for near in ring(FIELD + 1) if near not in (FIELD, FIELD + 2)], MOUNTAIN)
    (moved,) = stage.me.do(Move(warrior.id, FIELD + 2))
    assert (warrior.at, warrior.moves, moved.what, moved.amount) == (FIELD + 1, 1, "out_of_moves", 1)
    stage.next_turn()
    stage.me.do(Move(warrior.id, FIELD + 2))
    assert warrior.at == FIELD + 2


def test_a_long_move_is_a_standing_order_that_takes_the_turns_foretold():
    stage = Stage()
    stage.reveal()
    warrior = stage.spawn("UNIT_WARRIOR", FIELD)
    assert stage.me.way(warrior.id, FIELD + 6).turns == 3
    stage.me.do(Move(warrior.id, FIELD + 6))
    assert (warrior.at, stage.me.unit(warrior.id).order) == (FIELD + 2, "move")
    stage.next_turn(3)
    assert (warrior.at, stage.me.unit(warrior.id).idle) == (FIELD + 6, True)


def test_a_path_goes_round_mountains_and_is_replanned_when_they_come_out_of_the_fog():
    stage = Stage()
    stage.paint([at(20, y) for y in range(5, 12)], MOUNTAIN)
    scout = stage.spawn("UNIT_SCOUT", FIELD)
    assert at(20, 8) in stage.me.way(scout.id, at(22, 8)).steps
    stage.me.do(Move(scout.id, at(22, 8)))
    stage.next_turn(8)
    assert scout.at == at(22, 8)
    stage.refuses(Move(scout.id, at(20, 8)), "impassable")


@pytest.mark.parametrize(("to", "words"), [(-1, "off the map"), (GRID.size, "off the map"), (FIELD, "there already")])
def test_a_move_to_nowhere_is_refused(to, words):
    stage = Stage()
    stage.refuses(Move(stage.spawn("UNIT_WARRIOR", FIELD).id, to), words)


def test_a_tile_holds_one_fighting_unit_and_one_unarmed_but_friends_can_be_passed():
    stage = Stage()
    warrior, builder = stage.spawn("UNIT_WARRIOR", FIELD), stage.spawn("UNIT_BUILDER", FIELD)
    stage.spawn("UNIT_ARCHER", FIELD + 1)
    stage.refuses(Move(warrior.id, FIELD + 1), "holds another of your units")
    stage.me.do(Move(builder.id, FIELD + 1))
    stage.me.do(Move(warrior.id, FIELD + 2))
    assert (builder.at, warrior.at) == (FIELD + 1, FIELD + 2)


def test_foreign_units_and_cities_cannot_be_entered():
    stage = Stage()
    warrior = stage.spawn("UNIT_WARRIOR", HOMES[1] - 1)
    stage.spawn("UNIT_BUILDER", HOMES[1] - 2, stage.other)
    for place in (HOMES[1], HOMES[1] - 2):
        stage.refuses(Move(warrior.id, place), "foreign unit or city")


@pytest.mark.parametrize(
    ("mover", "enemy", "stopped"),
    [
        ("UNIT_SCOUT", "UNIT_WARRIOR", True),
        ("UNIT_SCOUT", "UNIT_ARCHER", False),
        ("UNIT_HORSEMAN", "UNIT_WARRIOR", False),
    ],
)
def test_melee_units_stop_all_but_cavalry_beside_them(mover, enemy, stopped):
    stage = Stage()
    unit = stage.spawn(mover, FIELD)
    stage.foe(enemy, FIELD + 2)
    stage.me.do(Move(unit.id, FIELD + 1))
    assert (list(stage.me.reach(unit.id)) == [FIELD + 1]) == stopped
    assert stage.me.targets(unit.id) == [FIELD + 2]


def test_no_zone_of_control_comes_from_a_unit_at_peace_or_embarked():
    stage = Stage()
    stage.paint(FIELD + 2, COAST)
    first, second = stage.spawn("UNIT_SCOUT", FIELD), stage.spawn("UNIT_SCOUT", at(16, 12))
    stage.barbarian("UNIT_WARRIOR", FIELD + 2)
    stage.spawn("UNIT_WARRIOR", at(18, 12), stage.other)
    for scout in (first, second):
        stage.me.do(Move(scout.id, scout.at + 1))
        assert len(stage.me.reach(scout.id)) > 1


def test_a_unit_on_the_march_halts_on_sighting_an_enemy():
    stage = Stage()
    stage.reveal()
    horseman = stage.spawn("UNIT_HORSEMAN", FIELD)
    stage.barbarian("UNIT_WARRIOR", at(19, 9))
    assert kinds_of(stage.me.do(Move(horseman.id, FIELD + 9))) == ["enemy_seen", "moved", "order_ended"]
    assert (horseman.at, horseman.order) == (FIELD + 2, None)


def test_embarking_takes_shipbuilding_and_the_ocean_cartography():
    stage = Stage()
    stage.paint(FIELD + 1, COAST)
    stage.paint(FIELD + 2, OCEAN)
    warrior = stage.spawn("UNIT_WARRIOR", FIELD)
    stage.refuses(Move(warrior.id, FIELD + 1), "takes embarking")
    stage.learn("TECH_SHIPBUILDING")
    stage.me.do(Move(warrior.id, FIELD + 1))
    assert (stage.me.unit(warrior.id).embarked, warrior.moves) == (True, 0)
    stage.next_turn()
    stage.refuses(Move(warrior.id, FIELD + 2), "ocean")
    stage.refuses(Hold(warrior.id, "fortify"), "on land")
    stage.learn("TECH_CARTOGRAPHY")
    stage.me.do(Move(warrior.id, FIELD + 2))
    assert warrior.at == FIELD + 2


def test_ships_keep_to_water_and_their_own_ports():
    stage = Stage()
    stage.paint([HOMES[0] + 1, HOMES[0] + 2], COAST)
    galley = stage.spawn("UNIT_GALLEY", HOMES[0] + 2)
    assert set(stage.me.reach(galley.id)) == {HOMES[0], HOMES[0] + 1, HOMES[0] + 2}
    stage.refuses(Move(galley.id, HOMES[0] + 3), "No way")


def test_borders_close_to_armies_with_early_empire_and_war_opens_them():
    stage = Stage()
    warrior, builder = stage.spawn("UNIT_WARRIOR", HOMES[1] - 2), stage.spawn("UNIT_BUILDER", HOMES[1] - 2)
    assert HOMES[1] - 1 in stage.me.reach(warrior.id)
    stage.learn("CIVIC_EARLY_EMPIRE", player=stage.other)
    stage.refuses(Move(warrior.id, HOMES[1] - 1), "closed to your army")
    assert HOMES[1] - 1 in stage.me.reach(builder.id)
    stage.declare_war()
    assert HOMES[1] - 1 in stage.me.reach(warrior.id)


def test_villages_give_their_gifts_in_turn_and_are_then_gone():
    stage = Stage()
    scout = stage.spawn("UNIT_SCOUT", FIELD)
    for step, gift in enumerate(NUMBERS.village_gifts, 1):
        stage.next_turn()
        stage.paint(FIELD + step, landmark="village")
        assert stage.me.landmarks() == {FIELD + step: "village"}
        before = stage.me.overview(), stage.me.studies("tech"), stage.me.studies("civic")
        notice = stage.me.do(Move(scout.id, FIELD + step))[0]
        assert {notice.what: notice.amount} == gift
        assert stage.me.landmarks() == {}
        explored = {"explored_percent": before[0].explored_percent}
        assert (replace(stage.me.overview(), **explored), stage.me.studies("tech"), stage.me.studies("civic")) != before


def test_an_automated_scout_explores_all_that_it_can_reach_and_then_says_so():
    stage = Stage()
    stage.paint([at(12, y) for y in range(GRID.height)], MOUNTAIN)
    stage.paint(at(9, 15), landmark="village")
    scout = stage.spawn("UNIT_SCOUT", HOMES[0])
    stage.me.do(Automate(scout.id))
    stage.next_turn(35)
    assert all(stage.me.tiles[at(x, y)] for x in range(12) for y in range(GRID.height))
    assert (scout.order, stage.me.landmarks()) == (None, {})
    assert "order_ended" in kinds_of(notice for *_, notice in stage.world.take_log())


def test_aircraft_move_only_between_cities_with_room():
    stage = Stage()
    stage.found(FIELD)
    first, second = stage.spawn("UNIT_FIGHTER", HOMES[0]), stage.spawn("UNIT_BOMBER", HOMES[0])
    stage.refuses(Move(first.id, FIELD + 1), "only to another of your cities")
    stage.me.do(Move(first.id, FIELD))
    assert (first.at, first.moves) == (FIELD, 0)
    stage.refuses(Move(second.id, FIELD), "with room for it: none")
    stage.refuses(MoveTrader(stage.spawn("UNIT_WARRIOR", HOMES[0]).id, FIELD), "walks or sails")


def test_distances_follow_the_known_map_as_it_changes():
    stage = Stage()
    warrior = stage.spawn("UNIT_WARRIOR", FIELD)
    assert set(stage.me.distances(warrior.id, FIELD)) == set(GRID.within(FIELD, 2))
    assert stage.me.distances(warrior.id, FIELD)[FIELD + 2] == 2
    stage.paint(FIELD + 1, MOUNTAIN)
    distances = stage.me.distances(warrior.id, FIELD)
    assert (distances[FIELD + 2], FIELD + 1 in distances) == (3, False)
