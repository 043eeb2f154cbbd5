import pytest

from longgame.games.civ.api.commands import Improve, Pillage, Produce, Purchase
from longgame.games.civ.engine.building import QUEUE_LIMIT
from longgame.games.civ.rules import RULES
from tests.games.civ.engine.helpers import (
    COAST,
    HOMES,
    MOUNTAIN,
    NUMBERS,
    RIVER,
    SNOW,
    WOODS,
    Stage,
    kinds_of,
    ring,
)

HOME = HOMES[0]


@pytest.fixture
def stage():
    return Stage()


def order(stage, item, at=None, queue=False):
    return Produce(stage.capital.id, item, at, queue)


def test_an_item_takes_the_turns_foretold_and_a_new_unit_is_ready_to_move():
    stage = Stage(ground=SNOW)
    (notice,) = stage.me.do(order(stage, "UNIT_SCOUT"))
    stage.next_turn(notice.amount - 1)
    assert stage.kinds() == []
    stage.next_turn()
    assert [(unit.kind, unit.idle) for unit in stage.me.units()] == [("UNIT_SCOUT", True)]


def test_switching_keeps_progress_and_what_is_left_over_goes_to_the_next_item(stage):
    stage.me.do(order(stage, "BUILDING_MONUMENT"))
    stage.next_turn()
    made = stage.city().queue[0].progress
    stage.me.do(order(stage, "UNIT_SCOUT"))
    stage.me.do(order(stage, "BUILDING_MONUMENT", queue=True))
    assert [(build.item, build.progress) for build in stage.city().queue] == [
        ("UNIT_SCOUT", 0),
        ("BUILDING_MONUMENT", made),
    ]
    stage.capital.progress["UNIT_SCOUT"] = stage.option("UNIT_SCOUT").cost
    stage.next_turn(2)
    assert stage.city().queue[0].progress == 3 * made > 0


def test_a_queue_can_hold_a_district_and_its_buildings_up_to_a_limit(stage):
    stage.learn("TECH_WRITING")
    stage.refuses(order(stage, "BUILDING_LIBRARY"), "needs DISTRICT_CAMPUS")
    stage.me.do(order(stage, "DISTRICT_CAMPUS", HOME + 1))
    stage.me.do(order(stage, "BUILDING_LIBRARY", queue=True))
    for _ in range(QUEUE_LIMIT - 2):
        stage.me.do(order(stage, "UNIT_SCOUT", queue=True))
    stage.refuses(order(stage, "UNIT_SCOUT", queue=True), "is full")


@pytest.mark.parametrize(
    ("item", "words"),
    [
        ("UNIT_DRAGON", "no such item"),
        ("UNIT_ARCHER", "needs TECH_ARCHERY.*of that kind: UNIT_SETTLER"),
        ("UNIT_SETTLER", "at least 2"),
        ("UNIT_GALLEY", "coastal city"),
        ("UNIT_AZTEC_EAGLE_WARRIOR", "build UNIT_WARRIOR in its place"),
        ("UNIT_SABUM_KIBITTUM", "not open to your civilization"),
        ("BUILDING_PALACE", "not open"),
        ("BUILDING_WATER_MILL", "a city on a river"),
        ("DISTRICT_CAMPUS", r"needs a tile. It can go on: \("),
    ],
)
def test_a_refusal_says_what_an_item_lacks(stage, item, words):
    stage.learn("TECH_SAILING", "TECH_THE_WHEEL", "TECH_WRITING")
    stage.refuses(order(stage, item), words)


def test_a_settler_takes_a_citizen_and_the_next_costs_more(stage):
    stage.grow(2)
    stage.build("UNIT_SETTLER")
    settler = RULES.units["UNIT_SETTLER"]
    assert (stage.city().population, stage.option(settler.id).cost) == (
        1,
        RULES.quick(settler.cost + settler.cost_step),
    )


def test_a_unit_takes_its_resource_and_makes_the_one_before_obsolete(stage):
    stage.learn("TECH_IRON_WORKING")
    stage.refuses(order(stage, "UNIT_SWORDSMAN"), "RESOURCE_IRON, and you have 0")
    stage.empire.stockpiles["RESOURCE_IRON"] = RULES.quick(NUMBERS.resource_cost)
    stage.refuses(order(stage, "UNIT_WARRIOR"), "obsolete")
    stage.build("UNIT_SWORDSMAN")
    assert stage.me.holdings().stockpiles == {"RESOURCE_IRON": 0}
    assert stage.option("UNIT_WARRIOR")


def test_stockpiles_fill_from_improved_deposits_that_are_understood_up_to_a_cap(stage):
    stage.paint(ring(HOME), resource="RESOURCE_IRON", improvement="IMPROVEMENT_MINE")
    assert stage.me.holdings().extraction == {}
    stage.learn("TECH_BRONZE_WORKING")
    stage.next_turn()
    assert stage.me.holdings().stockpiles == stage.me.holdings().extraction != {}
    stage.next_turn(9)
    assert stage.me.holdings().stockpiles == {"RESOURCE_IRON": stage.me.holdings().stockpile_cap}


def test_gold_buys_units_and_buildings_at_once_but_no_walls_districts_or_wonders(stage):
    stage.learn("TECH_MASONRY", "TECH_WRITING", "TECH_IRRIGATION")
    stage.paint(HOME + 1, RIVER)
    stage.refuses(Purchase(stage.capital.id, "UNIT_WARRIOR"), "and you have 10")
    stage.empire.gold = stage.empire.faith = 1000.0
    for item in ("BUILDING_WALLS", "DISTRICT_CAMPUS", "BUILDING_HANGING_GARDENS"):
        stage.refuses(Purchase(stage.capital.id, item), "Build it")
    stage.refuses(Purchase(stage.capital.id, "UNIT_WARRIOR", "faith"), "Gold can buy it")
    stage.me.do(order(stage, "BUILDING_MONUMENT"))
    bought = ("UNIT_WARRIOR", "UNIT_WARRIOR", "BUILDING_MONUMENT")
    for item in bought:
        stage.me.do(Purchase(stage.capital.id, item))
    assert stage.empire.gold == 1000 - sum(
        RULES.quick(RULES.items[item].cost) * NUMBERS.price["gold"] for item in bought
    )
    assert (stage.city().queue, [unit.moves for unit in stage.me.units()]) == ((), [0, 0])


def test_a_district_yields_its_adjacency_and_ends_the_tiles_own_yields(stage):
    stage.learn("TECH_WRITING")
    stage.paint(ring(HOME + 1)[:3], MOUNTAIN)
    stage.paint(HOME + 1, resource="RESOURCE_RICE", improvement="IMPROVEMENT_FARM")
    best, science = stage.me.sites(stage.capital.id, "DISTRICT_CAMPUS")[0], stage.city().yields.science
    assert (best.at, best.adjacency.science, best.displaced) == (HOME + 1, 3, stage.me.tile_yields(HOME + 1))
    stage.build("DISTRICT_CAMPUS", best.at)
    assert stage.city().yields.science == science + 3
    assert (stage.me.tiles[best.at].resource, any(stage.me.tile_yields(best.at))) == (None, False)
    assert stage.me.overview().upkeep == RULES.districts["DISTRICT_CAMPUS"].upkeep


def test_where_districts_can_go(stage):
    stage.learn("TECH_WRITING", "TECH_CELESTIAL_NAVIGATION")
    luxury, woods, sea, hidden, *open_land = ring(HOME)
    stage.paint(luxury, resource="RESOURCE_WINE")
    stage.paint(woods, WOODS)
    stage.paint(sea, COAST)
    stage.paint(hidden, resource="RESOURCE_OIL")

    def places(item):
        return {site.at for site in stage.me.sites(stage.capital.id, item)}

    assert (places("DISTRICT_CAMPUS"), places("DISTRICT_HARBOR")) == ({hidden, *open_land}, {sea})
    stage.learn("TECH_BRONZE_WORKING")
    assert (woods in places("DISTRICT_CAMPUS"), places("DISTRICT_ENCAMPMENT")) == (True, set())
    stage.build("DISTRICT_CAMPUS", hidden)
    stage.learn("TECH_REFINING")
    assert "RESOURCE_OIL" in stage.me.holdings().extraction


def test_each_three_citizens_allow_another_specialty_district_and_districts_grow_dearer(stage):
    stage.learn("TECH_WRITING", "TECH_ASTROLOGY")
    early = stage.option("DISTRICT_HOLY_SITE").cost
    stage.build("DISTRICT_CAMPUS", HOME + 1)
    needed = 1 + NUMBERS.citizens_per_district
    stage.refuses(order(stage, "DISTRICT_HOLY_SITE", HOME - 1), f"until it has {needed} citizens")
    stage.learn("TECH_ENGINEERING")
    assert stage.option("DISTRICT_AQUEDUCT").obstacle is None
    stage.grow(needed)
    assert (stage.option("DISTRICT_HOLY_SITE").obstacle, stage.option("DISTRICT_CAMPUS")) == (None, None)
    assert stage.option("DISTRICT_HOLY_SITE").cost > early


def test_a_wonder_is_built_once_in_the_world_and_the_loser_keeps_half_its_work():
    stage = Stage(ground=RIVER)
    stage.learn("TECH_IRRIGATION")
    stage.me.do(order(stage, "BUILDING_HANGING_GARDENS", HOME + 1))
    stage.capital.progress["BUILDING_HANGING_GARDENS"] = 60
    stage.install("BUILDING_HANGING_GARDENS", HOMES[1] + 1, stage.their_capital)
    stage.next_turn()
    assert "cancelled" in kinds_of(stage.me.news())
    assert (stage.option("BUILDING_HANGING_GARDENS"), stage.capital.spare_production) == (None, 30)


def test_nothing_works_or_is_built_in_a_pillaged_district_until_it_is_repaired(stage):
    stage.learn("TECH_EDUCATION")
    stage.build("DISTRICT_CAMPUS", HOME + 1)
    bare = stage.city().yields.science
    stage.build("BUILDING_LIBRARY")
    whole, raider = stage.city().yields.science, stage.foe("UNIT_WARRIOR", HOME + 1)
    stage.pass_to(stage.other)
    stage.rival.do(Pillage(raider.id))
    stage.world.remove(raider)
    stage.pass_to(stage.player)
    assert stage.city().yields.science == bare < whole
    stage.refuses(order(stage, "BUILDING_UNIVERSITY"), "DISTRICT_CAMPUS is pillaged")
    stage.me.do(Improve(stage.spawn("UNIT_BUILDER", HOME + 1).id, "repair"))
    assert (stage.city().yields.science, stage.option("BUILDING_UNIVERSITY").obstacle) == (whole, None)


def test_a_unit_that_cannot_be_finished_steps_aside_and_keeps_its_progress(stage):
    stage.learn("TECH_IRON_WORKING")
    stage.empire.stockpiles["RESOURCE_IRON"] = 99
    stage.me.do(order(stage, "UNIT_SWORDSMAN"))
    stage.me.do(order(stage, "BUILDING_MONUMENT", queue=True))
    stage.empire.stockpiles.clear()
    stage.capital.spare_production = cost = stage.option("UNIT_SWORDSMAN").cost
    stage.next_turn()
    assert "stalled" in kinds_of(stage.me.news())
    assert (stage.kinds(), [build.item for build in stage.city().queue]) == ([], ["BUILDING_MONUMENT"])
    assert stage.option("UNIT_SWORDSMAN").progress == cost


def test_pillaging_a_spaceport_halts_its_project(stage):
    stage.learn("TECH_ROCKETRY")
    stage.build("DISTRICT_SPACEPORT", HOME + 1)
    stage.me.do(order(stage, "PROJECT_LAUNCH_EARTH_SATELLITE"))
    stage.next_turn()
    made = stage.city().queue[0].progress
    stage.paint(HOME + 1, pillaged=True)
    stage.next_turn()
    assert (stage.city().queue, stage.option("PROJECT_LAUNCH_EARTH_SATELLITE").progress) == ((), made)


def test_an_unknown_city_is_answered_with_the_known_ones(stage):
    stage.refuses(Produce(7, "UNIT_SCOUT"), f"Your cities: {stage.capital.id} {stage.capital.name}")


def test_what_is_for_sale_is_the_part_of_the_list_that_has_a_price(stage):
    stage.learn("TECH_MASONRY", "TECH_WRITING")
    options = stage.me.build_options(stage.capital.id)
    wares = stage.me.build_options(stage.capital.id, for_sale=True)
    assert wares == [option for option in options if option.prices]
    assert 0 < len(wares) < len(options)
