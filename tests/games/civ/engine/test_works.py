from longgame.games.civ.api.commands import Automate, Improve
from longgame.games.civ.rules import RULES
from tests.games.civ.engine.helpers import FIELD, HILLS, HOMES, WOODS, Stage, kinds_of, ring

HOME = HOMES[0]
CHARGES = RULES.units["UNIT_BUILDER"].charges


def test_a_builder_improves_a_tile_a_turn_until_its_charges_are_spent():
    stage = Stage()
    builder, bare = stage.spawn("UNIT_BUILDER", HOME), stage.me.tile_yields(HOME + 1)
    for place in ring(HOME)[:CHARGES]:
        assert stage.kinds() == ["UNIT_BUILDER"]
        assert kinds_of(stage.me.do(Improve(builder.id, "IMPROVEMENT_FARM", place))) == ["moved", "improved"]
        assert stage.me.tile_yields(place).food > bare.food
        stage.next_turn()
    assert stage.kinds() == []


def test_work_needs_own_land_the_technology_and_the_right_ground():
    stage = Stage()
    stage.paint(HOME + 1, HILLS)
    stage.paint(HOME - 1, resource="RESOURCE_CATTLE")
    builder = stage.spawn("UNIT_BUILDER", HOME + 1)
    stage.refuses(Improve(builder.id, "IMPROVEMENT_FARM", HOME + 2), "not inside your borders")
    stage.refuses(Improve(builder.id, "IMPROVEMENT_MINE"), "needs TECH_MINING")
    stage.learn("TECH_MINING", "TECH_ANIMAL_HUSBANDRY")
    stage.refuses(Improve(builder.id, "IMPROVEMENT_FARM"), "Possible there: IMPROVEMENT_MINE")
    assert (stage.me.works(HOME - 1), stage.me.works(HOME)) == (["IMPROVEMENT_PASTURE"], [])
    stage.refuses(Improve(stage.spawn("UNIT_WARRIOR", HOME + 1).id, "IMPROVEMENT_MINE"), "not a builder")


def test_felling_woods_hurries_production():
    stage = Stage(ground=WOODS)
    stage.learn("TECH_MINING")
    slow = stage.option("BUILDING_MONUMENT").turns
    notices = stage.me.do(Improve(stage.spawn("UNIT_BUILDER", HOME + 1).id, "remove_feature"))
    assert (notices[-1].kind, notices[-1].what, stage.me.tiles[HOME + 1].feature) == ("harvested", "production", None)
    assert stage.option("BUILDING_MONUMENT").turns < slow


def test_repairs_take_no_charge():
    stage = Stage()
    stage.paint(HOME + 1, improvement="IMPROVEMENT_FARM", pillaged=True)
    assert [(task.what, task.priority) for task in stage.me.tasks()[:1]] == [("repair", "URGENT")]
    builder = stage.spawn("UNIT_BUILDER", HOME + 1)
    stage.me.do(Improve(builder.id, "repair"))
    assert (builder.charges, stage.me.tiles[HOME + 1].pillaged) == (CHARGES, False)


def test_engineers_build_roads_and_builders_do_not():
    stage = Stage()
    stage.refuses(Improve(stage.spawn("UNIT_BUILDER", HOME + 1).id, "build_route"), "cannot build roads")
    stage.me.do(Improve(stage.spawn("UNIT_MILITARY_ENGINEER", FIELD).id, "build_route"))
    assert stage.me.tiles[FIELD].road


def test_automated_builders_start_with_a_luxury_and_share_out_the_work():
    stage = Stage(civs=("CIVILIZATION_FRANCE", "CIVILIZATION_SUMERIA"))
    stage.learn("TECH_IRRIGATION")
    stage.paint(HOME - 1, resource="RESOURCE_WINE")
    for place in (HOME, HOME + 1):
        stage.me.do(Automate(stage.spawn("UNIT_BUILDER", place).id))
    assert stage.me.holdings().luxuries == {"RESOURCE_WINE": 1}
    stage.next_turn(8)
    assert sum(bool(stage.me.tiles[place].improvement) for place in stage.city().tiles) == 2 * CHARGES


def test_an_automated_builder_shelters_from_an_enemy():
    stage = Stage()
    builder = stage.spawn("UNIT_BUILDER", HOME + 1)
    for place in (HOME + 2, HOME - 2):
        stage.foe("UNIT_ARCHER", place)
    stage.me.do(Automate(builder.id))
    assert (builder.at, builder.charges) == (HOME, CHARGES)
