import pytest

from longgame.games.civ.api.commands import DecideFate, MoveTrader, StartRoute
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.kinds import Yields
from tests.games.civ.engine.helpers import HOMES, NUMBERS, Stage, kinds_of

HOME = HOMES[0]
TOWN, ABROAD = HOME + 5, HOME + 12


@pytest.fixture
def stage():
    stage = Stage()
    stage.learn("CIVIC_FOREIGN_TRADE")
    stage.found(TOWN)
    stage.found(ABROAD, stage.other)
    stage.trader = stage.spawn("UNIT_TRADER", HOME).id
    return stage


def test_routes_go_to_known_cities_in_reach(stage):
    assert [offer.to for offer in stage.me.route_offers(stage.trader)] == [TOWN]
    stage.refuses(StartRoute(stage.trader, ABROAD), "The trader can go to: Ur ")
    stage.reveal()
    assert {offer.to: offer.yields for offer in stage.me.route_offers(stage.trader)} == {
        TOWN: Yields(**NUMBERS.route_base["DOMESTIC"]),
        ABROAD: Yields(**NUMBERS.route_base["INTERNATIONAL"]),
    }


def test_a_route_feeds_its_home_lays_a_road_and_grows_with_its_destination(stage):
    stage.reveal()
    before = stage.city().yields
    stage.me.do(StartRoute(stage.trader, TOWN))
    (route,) = stage.me.trade().routes
    assert stage.city().yields == before.plus(route.yields)
    assert all(stage.world.tiles[place].road for place in range(HOME, TOWN + 1))
    stage.install("DISTRICT_CAMPUS", TOWN + 1, stage.world.cities[TOWN])
    stage.next_turn()
    assert stage.me.trade().routes[0].yields == route.yields.plus(Yields(**RULES.districts["DISTRICT_CAMPUS"].domestic))


def test_a_trader_is_bound_for_a_time_and_then_keeps_on_unless_it_is_moved(stage):
    stage.me.do(StartRoute(stage.trader, TOWN))
    stage.next_turn(NUMBERS.route_turns - 1)
    stage.refuses(MoveTrader(stage.trader, TOWN), "for 1 more turns")
    stage.next_turn(3)
    assert len(stage.me.trade().routes) == 1
    stage.me.do(MoveTrader(stage.trader, TOWN))
    assert (stage.me.trade().idle_traders, stage.me.unit(stage.trader).at) == ((stage.trader,), TOWN)


def test_routes_are_limited_by_capacity(stage):
    stage.me.do(StartRoute(stage.trader, TOWN))
    assert "room for 1 routes" in stage.option("UNIT_TRADER").obstacle
    stage.refuses(StartRoute(stage.spawn("UNIT_TRADER", TOWN).id, HOME), "All 1 routes")


def test_war_ends_a_foreign_route(stage):
    stage.reveal()
    before = stage.city().yields
    stage.me.do(StartRoute(stage.trader, ABROAD))
    stage.declare_war()
    assert "route_ended" in kinds_of(notice for *_, notice in stage.world.take_log())
    assert (stage.city().yields, [offer.to for offer in stage.me.route_offers(stage.trader)]) == (before, [TOWN])


def test_a_route_to_a_city_that_was_razed_unseen_ends_on_the_next_turn(stage):
    stage.reveal()
    stage.world.cities[ABROAD].taken_from = stage.world.cities[ABROAD].founder = stage.player
    stage.pass_to(stage.other)
    stage.rival.do(DecideFate(stage.world.cities[ABROAD].id, "raze"))
    stage.pass_to(stage.player)
    stage.me.do(StartRoute(stage.trader, ABROAD))
    stage.next_turn()
    assert stage.me.trade().idle_traders == (stage.trader,)
