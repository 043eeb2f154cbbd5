from longgame.games.civ.api.commands import Move
from longgame.games.civ.api.tiles import BARBARIANS
from longgame.games.civ.rules import RULES
from tests.games.civ.engine.helpers import FIELD, GRID, HOMES, NUMBERS, Stage, kinds_of


def horde(stage):
    return list(stage.world.empires[BARBARIANS].units.values())


def test_camps_rise_out_of_sight_with_a_guard_and_send_out_raiders():
    stage = Stage(barbarians=True)
    stage.next_turn(6)
    camps = stage.world.state.camps
    assert 0 < len(camps) <= GRID.size // NUMBERS.land_per_camp
    assert {unit.at for unit in horde(stage)} == set(camps)
    assert stage.me.landmarks() == stage.rival.landmarks() == {}
    stage.next_turn(NUMBERS.camp_pace)
    assert len(horde(stage)) > len(camps)


def test_there_are_none_where_they_are_off():
    stage = Stage(barbarians=False)
    stage.next_turn(10)
    assert horde(stage) == []


def test_they_arm_as_most_of_the_world_does():
    stage = Stage(barbarians=True)
    for player in (0, 1):
        stage.learn("TECH_MILITARY_TACTICS", player=player)
    stage.next_turn(3)
    assert {unit.kind for unit in horde(stage)} == {"UNIT_PIKEMAN"}


def test_a_raider_makes_for_an_improvement_and_pillages_it():
    stage = Stage(barbarians=True)
    stage.paint(HOMES[0] + 1, improvement="IMPROVEMENT_MINE")
    stage.barbarian("UNIT_WARRIOR", HOMES[0] + 4)
    stage.next_turn(3)
    assert stage.me.tiles[HOMES[0] + 1].pillaged


def test_a_raider_kills_the_unarmed_and_avoids_a_hopeless_fight():
    stage = Stage(barbarians=True)
    stage.spawn("UNIT_BUILDER", FIELD)
    tank, raider = stage.spawn("UNIT_TANK", FIELD - 1), stage.barbarian("UNIT_WARRIOR", FIELD + 1)
    stage.next_turn(2)
    assert (stage.kinds(), tank.health, raider.health) == (["UNIT_TANK"], 100, 100)


def test_they_batter_a_city_but_never_take_it():
    stage = Stage(barbarians=True)
    stage.barbarian("UNIT_TANK", HOMES[0] + 1)
    stage.next_turn()
    assert "attacked" in kinds_of(stage.me.news())
    assert stage.city().health == NUMBERS.city_healing


def test_only_a_fighting_unit_clears_a_camp_for_gold():
    stage = Stage(civs=("CIVILIZATION_FRANCE", "CIVILIZATION_SUMERIA"))
    stage.camp(FIELD + 1)
    stage.me.do(Move(stage.spawn("UNIT_BUILDER", FIELD).id, FIELD + 1))
    assert stage.me.landmarks() == {FIELD + 1: "camp"}
    stage.me.do(Move(stage.spawn("UNIT_WARRIOR", FIELD).id, FIELD + 1))
    assert (stage.me.landmarks(), stage.empire.gold) == ({}, RULES.numbers.start_gold + NUMBERS.camp_gold)
