import pytest

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.tiles import NOBODY
from longgame.games.civ.engine.realm import EngineRealm
from longgame.games.civ.rules import RULES
from tests.games.civ.engine.helpers import FIELD, GRID, NUMBERS, Stage, kinds_of, restored

DEVICE, BIG = "WMD_NUCLEAR_DEVICE", "WMD_THERMONUCLEAR_DEVICE"
TARGET = FIELD + 6


@pytest.fixture
def stage():
    stage = Stage(civs=3)
    stage.base, stage.town = stage.found(FIELD), stage.found(TARGET, owner=1)
    stage.grow(9, stage.town)
    stage.reveal()
    stage.empire.arsenal, stage.empire.gold = {DEVICE: 1, BIG: 1}, 1e4
    stage.bomber = stage.spawn("UNIT_BOMBER", FIELD)
    return stage


def test_a_device_follows_the_manhattan_project_and_takes_uranium_and_upkeep():
    stage = Stage()
    stage.learn("TECH_NUCLEAR_FISSION")
    device = c.Produce(stage.capital.id, "PROJECT_BUILD_NUCLEAR_DEVICE")
    stage.refuses(device, "follows PROJECT_MANHATTAN_PROJECT")
    stage.build("PROJECT_MANHATTAN_PROJECT")
    assert (stage.rival.news()[-1].kind, stage.me.standing().space_projects) == ("nuclear_project", ())
    stage.refuses(device, "takes 13 RESOURCE_URANIUM")
    stage.empire.stockpiles["RESOURCE_URANIUM"] = 13
    stage.build(device.item)
    assert (stage.me.arsenal().weapons, stage.me.holdings().stockpiles) == ({DEVICE: 1}, {"RESOURCE_URANIUM": 0})
    assert stage.me.overview().unit_upkeep == RULES.weapons[DEVICE].upkeep


def test_a_strike_needs_war_range_and_a_means_of_delivery(stage):
    stage.refuses(c.Deliver(stage.bomber.id, TARGET, DEVICE), "at peace")
    stage.declare_war()
    stage.refuses(c.Deliver(stage.bomber.id, stage.their_capital.at, DEVICE), "range is 10")
    stage.refuses(c.Deliver(stage.bomber.id, FIELD + 1, DEVICE), "your own city")
    stage.refuses(c.Launch(stage.base.id, TARGET, DEVICE), "MISSILE_SILO")
    stage.spawn("UNIT_SCOUT", TARGET - 2)
    stage.spawn("UNIT_WARRIOR", TARGET - 1, owner=2)
    stage.refuses(c.Deliver(stage.bomber.id, TARGET, DEVICE), "at peace")


@pytest.mark.parametrize("weapon", [DEVICE, BIG])
def test_the_blast_and_its_fallout(stage, weapon):
    stage.install("BUILDING_MISSILE_SILO", city=stage.base)
    stage.install("DISTRICT_CAMPUS", TARGET + 1, stage.town)
    radius = RULES.weapons[weapon].radius
    inside, outside = (stage.foe("UNIT_TANK", TARGET + radius + step) for step in (0, 1))
    stage.me.do(c.Launch(stage.base.id, TARGET, weapon))
    assert weapon not in stage.me.arsenal().weapons
    assert (stage.town.population, stage.town.health, [u.id for u in stage.rival.units()]) == (4, 0, [outside.id])
    assert {place for place, tile in enumerate(stage.world.tiles) if tile.fallout} == set(GRID.within(TARGET, radius))
    assert not any(stage.rival.tile_yields(TARGET - 1)) and stage.rival.works(TARGET + 1) == []
    stage.world.shift(outside, inside.at)
    stage.next_turn()
    assert outside.health == 100 - NUMBERS.nuclear.fallout_damage
    stage.next_turn(RULES.weapons[weapon].fallout)
    assert (stage.world.state.fallout, stage.rival.units(), stage.rival.works(TARGET + 1)) == ({}, [], ["repair"])


def test_the_whole_world_hears_and_is_aggrieved(stage):
    stage.declare_war()
    before = stage.me.rivals()[0].their_grievances
    stage.me.do(c.Deliver(stage.bomber.id, TARGET, DEVICE))
    victim, witness = (rival.their_grievances for rival in stage.me.rivals())
    assert (victim - before, witness) == (NUMBERS.grievances["nuclear_strike"], NUMBERS.grievances["nuclear_witness"])
    assert stage.realms[2].news()[-1].kind == "nuclear_strike" and stage.me.prospects()[0].favor_per_turn < 0
    stage.refuses(c.Deliver(stage.bomber.id, TARGET, BIG), "already attacked")


def test_a_missile_battery_beside_the_target_stops_it(stage):
    stage.foe("UNIT_MOBILE_SAM", TARGET + 1)
    assert kinds_of(stage.me.do(c.Deliver(stage.bomber.id, TARGET, DEVICE))) == ["nuclear_intercepted"]
    assert (stage.town.population, stage.me.arsenal().weapons) == (9, {BIG: 1})


def test_a_strike_on_open_land_beside_a_rival_is_a_strike_on_it(stage):
    stage.declare_war()
    before, beside = stage.me.rivals()[0].their_grievances, TARGET - 2
    assert stage.world.tiles[beside].owner == NOBODY
    stage.me.do(c.Deliver(stage.bomber.id, beside, BIG))
    assert stage.me.rivals()[0].their_grievances - before == NUMBERS.grievances["nuclear_strike"]


def test_a_spotter_who_dies_in_the_blast_reports_it(stage):
    stage.foe("UNIT_TANK", TARGET + 1)
    stage.spawn("UNIT_SPY", TARGET)
    launch = stage.me.do(c.Deliver(stage.bomber.id, TARGET, DEVICE))[0]
    assert (launch.kind, launch.amount, stage.me.tiles[TARGET].fallout) == ("nuclear_launch", 1, True)


def test_advice_on_city_sites_follows_fallout_as_a_resumed_game_would(stage):
    wild = FIELD + 3
    stage.spawn("UNIT_SCOUT", wild)
    before = stage.me.city_sites()
    for place in GRID.within(wild, 1):
        stage.world.change_tile(place, fallout=True)
    assert before != stage.me.city_sites() == EngineRealm(restored(stage.world), 0).city_sites()
