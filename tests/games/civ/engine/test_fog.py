from random import Random

import pytest

from longgame.core.errors import Illegal
from longgame.games.civ.api.commands import Attack, Disband, FoundCity, Move
from longgame.games.civ.engine.disguise import disguised
from longgame.games.civ.engine.realm import EngineRealm
from tests.games.civ.engine.helpers import COAST, FIELD, GRID, HOMES, Stage, restored


def glimpse(stage, place):
    stage.me.do(Disband(stage.spawn("UNIT_SCOUT", place).id))


def test_a_unit_sees_two_tiles_and_borders_see_one():
    stage = Stage(settled=False)
    for unit in stage.me.units()[1:]:
        stage.me.do(Disband(unit.id))
    stage.me.do(FoundCity(stage.me.units()[0].id))
    stage.spawn("UNIT_WARRIOR", FIELD)
    seen = {place for place in range(GRID.size) if stage.me.in_sight(place)}
    assert seen == {*GRID.within(HOMES[0], 2), *GRID.within(FIELD, 2)}
    assert (stage.me.tiles[HOMES[0] + 3] is not None, stage.me.tiles[HOMES[0] + 4]) == (True, None)


def test_tiles_and_cities_are_remembered_as_last_seen_and_units_not_at_all():
    stage = Stage()
    stage.spawn("UNIT_WARRIOR", HOMES[1] + 1, stage.other)
    glimpse(stage, HOMES[1] - 1)
    stage.paint(HOMES[1] + 1, improvement="IMPROVEMENT_FARM")
    stage.grow(5, stage.their_capital)
    stage.next_turn()
    for realm in (stage.me, EngineRealm(restored(stage.world), 0)):
        (city,) = realm.foreign_cities()
        assert (realm.tiles[HOMES[1] + 1].improvement, city.population, city.turn) == (None, 1, 1)
        assert realm.foreign_units() == []
    stage.spawn("UNIT_SCOUT", HOMES[1] - 1)
    assert stage.me.tiles[HOMES[1] + 1].improvement == "IMPROVEMENT_FARM"
    assert (stage.me.foreign_cities()[0].population, len(stage.me.foreign_units())) == (5, 1)


def test_a_hidden_resource_changes_no_yield_work_or_advice():
    plain, rich = Stage(), Stage()
    rich.paint(GRID.within(HOMES[0], 3), resource="RESOURCE_NITER")
    assert rich.me == plain.me
    assert rich.me.works(HOMES[0] + 1) == plain.me.works(HOMES[0] + 1)


def test_what_has_come_to_a_remembered_place_changes_no_path_or_refusal():
    answers = []
    for busy in (False, True):
        stage = Stage()
        stage.declare_war()
        stage.reveal()
        horseman, settler = stage.spawn("UNIT_HORSEMAN", FIELD), stage.spawn("UNIT_SETTLER", FIELD)
        if busy:
            stage.foe("UNIT_WARRIOR", FIELD + 4)
            stage.found(FIELD + 7, stage.other)
        commands = [Move(horseman.id, FIELD + 4), Attack(horseman.id, FIELD + 4), FoundCity(settler.id, FIELD + 7)]
        ways = stage.me.way(horseman.id, FIELD + 9), stage.me.reach(horseman.id), stage.me.city_sites()
        answers.append(([stage.me.obstacle(command) for command in commands], ways))
    assert answers[0] == answers[1]


def test_a_forecast_shows_no_unexplored_shore():
    stage = Stage(civs=("CIVILIZATION_JAPAN", "CIVILIZATION_FRANCE"))
    warrior, foe = stage.spawn("UNIT_WARRIOR", FIELD), stage.foe("UNIT_WARRIOR", FIELD + 1)
    inland = stage.me.forecast(warrior.id, foe.at, standing_at=FIELD + 2)
    stage.paint(FIELD + 3, COAST)
    assert stage.me.forecast(warrior.id, foe.at, standing_at=FIELD + 2) == inland
    with pytest.raises(Illegal, match="in sight"):
        stage.me.forecast(warrior.id, foe.at, standing_at=FIELD + 3)


def test_ids_say_nothing_of_what_others_have_made():
    quiet, busy = Stage(), Stage()
    busy.found(FIELD, busy.other)
    assert quiet.spawn("UNIT_SCOUT", HOMES[0]).id == busy.spawn("UNIT_SCOUT", HOMES[0]).id
    assert quiet.me == busy.me


def test_a_disguise_changes_what_others_see_and_not_what_the_player_does():
    stage = Stage()
    stage.spawn("UNIT_WARRIOR", HOMES[1] - 1, stage.other)
    twin = restored(stage.world, disguised(stage.world, 0, Random(1)))
    assert EngineRealm(twin, 0) == stage.me
    assert EngineRealm(twin, 1) != stage.rival
