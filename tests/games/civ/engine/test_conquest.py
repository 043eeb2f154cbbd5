import pytest

from longgame.games.civ.api.commands import Attack, DecideFate, EndTurn
from longgame.games.civ.api.tiles import NOBODY
from tests.games.civ.engine.helpers import COAST, FIELD, HOMES, NUMBERS, Stage, kinds_of


def storm(stage, city, player=0):
    """Take a city that has been beaten down, in the turn of the player."""
    stage.pass_to(player)
    for one, other in ((player, city.owner), (city.owner, player)):
        stage.world.meet(one, other)
        stage.world.empires[one].relations[other].war_since = 1
    city.health = 1
    return stage.realms[player].do(Attack(stage.spawn("UNIT_TANK", city.at - 1, player).id, city.at))


@pytest.fixture
def stage():
    return Stage(civs=3)


def test_only_melee_takes_a_city(stage):
    stage.declare_war()
    stage.their_capital.health = 1
    stage.me.do(Attack(stage.spawn("UNIT_CATAPULT", HOMES[1] - 2).id, HOMES[1]))
    assert (stage.their_capital.health, stage.their_capital.owner) == (0, 1)
    stage.paint(HOMES[1] - 1, COAST)
    assert "city_captured" in kinds_of(stage.me.do(Attack(stage.spawn("UNIT_GALLEY", HOMES[1] - 1).id, HOMES[1])))


def test_a_captured_city_keeps_its_land_and_buildings_but_not_walls_units_or_a_quarter_of_its_people(stage):
    town = stage.found(FIELD, owner=1)
    stage.grow(8, town)
    for building in ("BUILDING_WALLS", "BUILDING_MONUMENT"):
        stage.install(building, city=town)
    for kind in ("UNIT_WARRIOR", "UNIT_BUILDER", "UNIT_TRADER"):
        stage.spawn(kind, FIELD, 1)
    storm(stage, town)
    view = stage.me.city(town.id)
    assert (view.population, view.buildings, view.walls) == (6, ("BUILDING_MONUMENT",), 0)
    assert {stage.me.tiles[place].owner for place in view.tiles} == {0}
    assert (stage.rival.units(), stage.me.units()[0].at) == ([], FIELD)
    assert stage.me.rivals()[0].their_grievances == NUMBERS.grievances["capture"]
    assert [(city.at, city.owner) for city in stage.rival.foreign_cities()] == [(FIELD, 0)]


def test_its_fate_must_be_decided_and_is_to_be_kept_otherwise(stage):
    town = stage.found(FIELD, owner=1)
    storm(stage, town)
    stage.refuses(EndTurn(), "captured_city")
    stage.next_turn()
    stage.refuses(DecideFate(town.id, "raze"), "nothing to decide")


def test_razing_leaves_open_country(stage):
    town = stage.found(FIELD, owner=1)
    stage.install("DISTRICT_CAMPUS", FIELD + 1, town)
    storm(stage, town)
    stage.me.do(DecideFate(town.id, "raze"))
    assert len(stage.me.cities()) == 1
    assert {(stage.me.tiles[p].owner, stage.me.tiles[p].district) for p in (FIELD, FIELD + 1)} == {(NOBODY, None)}
    assert stage.me.rivals()[0].their_grievances == NUMBERS.grievances["capture"] + NUMBERS.grievances["raze"]


def test_a_lost_palace_moves_and_comes_back_with_the_capital_which_cannot_be_razed(stage):
    town = stage.found(FIELD, owner=1)
    storm(stage, stage.their_capital)
    stage.refuses(DecideFate(stage.their_capital.id, "raze"), "you can choose: keep")
    assert [city.at for city in stage.rival.cities() if city.capital] == [town.at]
    assert (stage.realms[2].news()[-1].kind, stage.realms[2].news()[-1].other) == ("capital_taken", NOBODY)
    storm(stage, stage.their_capital, player=1)
    assert [city.at for city in stage.rival.cities() if city.capital] == [HOMES[1]]


def test_a_city_can_be_given_back_to_its_founder(stage):
    town = stage.found(FIELD, owner=2)
    storm(stage, town, player=1)
    stage.world.meet(0, 2)
    storm(stage, town)
    stage.me.do(DecideFate(town.id, "liberate_founder"))
    assert (town.owner, stage.realms[2].news()[-1].kind) == (2, "city_returned")
    assert FIELD not in [unit.at for unit in stage.me.units()]


def test_ones_own_city_is_not_razed(stage):
    town = stage.found(FIELD)
    storm(stage, town, player=1)
    storm(stage, town)
    assert "raze" not in stage.me.city(town.id).fates


def test_losing_the_last_city_ends_an_empire_its_units_and_its_wars(stage):
    stage.spawn("UNIT_WARRIOR", FIELD, 1)
    assert "eliminated" in kinds_of(storm(stage, stage.their_capital))
    (rival,) = stage.me.rivals()
    assert (rival.standing.playing, rival.at_war_since, rival.gestures, stage.rival.units()) == (False, None, (), [])
    stage.me.do(EndTurn(regardless=True))
    assert (stage.world.state.active, stage.world.state.ending) == (2, None)


def test_holding_every_original_capital_wins_at_once(stage):
    stage.found(FIELD, owner=1)
    storm(stage, stage.their_capital)
    assert stage.world.state.ending is None
    assert kinds_of(storm(stage, stage.world.cities[HOMES[2]]))[-1] == "victory"
    assert (stage.world.state.ending, stage.world.state.winner) == ("domination", 0)
    stage.refuses(EndTurn(), "game is over")


def test_capitals_do_not_win_where_domination_is_off():
    stage = Stage(victories=("science",))
    stage.found(FIELD, owner=1)
    storm(stage, stage.their_capital)
    assert stage.world.state.ending is None


def test_a_city_that_is_handed_back_and_taken_again_gains_nothing(stage):
    town = stage.found(FIELD, owner=1)
    storm(stage, town)
    stage.world.empires[1].relations[0].grievances += 300
    score = stage.empire.era_score
    stage.me.do(DecideFate(town.id, "liberate_previous"))
    assert stage.me.rivals()[0].their_grievances == 300
    for unit in list(stage.empire.units.values()):
        stage.world.remove(unit)
    storm(stage, town)
    assert (town.owner, stage.empire.era_score) == (0, score)
