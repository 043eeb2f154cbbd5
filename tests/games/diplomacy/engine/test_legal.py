from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.convoys import routes
from longgame.games.diplomacy.engine.geography import PROVINCES, SEAS
from tests.games.diplomacy.engine.helpers import board_with


def test_the_opening_orders_of_a_fleet():
    assert set(Board().legal_orders("france")["BRE"]) == {
        *("F BRE H", "F BRE - ENG", "F BRE - GAS", "F BRE - MAO", "F BRE - PIC"),
        *("F BRE S F LON - ENG", "F BRE S A MAR - GAS", "F BRE S A PAR - GAS", "F BRE S A PAR - PIC"),
    }


def test_orders_are_listed_by_province_not_coast():
    assert list(Board().legal_orders("RUSSIA")) == ["MOS", "SEV", "STP", "WAR"]


def test_a_lone_unit_and_an_empty_board():
    assert board_with(turkey="A SYR").legal_orders("turkey") == {"SYR": ["A SYR H", "A SYR - ARM", "A SYR - SMY"]}
    assert board_with().legal_orders("turkey") == {}


def test_a_support_may_name_the_coast_or_not():
    orders = board_with(france="F POR, F GAS").legal_orders("france")["POR"]
    assert {order for order in orders if "GAS - SPA" in order} == {"F POR S F GAS - SPA", "F POR S F GAS - SPA/NC"}


def test_a_fleet_that_the_convoy_needs_cannot_support_it():
    assert "F NTH S A LON - BEL" not in board_with(england="A LON, F NTH").legal_orders("england")["NTH"]
    assert "F NTH S A LON - BEL" in board_with(england="A LON, F NTH", france="F ENG").legal_orders("england")["NTH"]


def test_a_fleet_that_no_route_needs_cannot_convoy():
    orders = board_with(england="A LON, F ENG, F IRI").legal_orders("england")["IRI"]
    assert [order for order in orders if " C " in order] == ["F IRI C A LON - LVP"]


def test_a_fleet_on_a_coast_cannot_convoy():
    legal = board_with(turkey="A GRE, F AEG, F CON, F BLA").legal_orders("turkey")
    assert "A GRE - CON VIA" in legal["GRE"]
    assert "A GRE - SEV VIA" not in legal["GRE"]
    assert not [order for order in legal["CON"] if " C " in order]


def test_a_fleet_in_every_sea_keeps_the_search_small():
    shores = [code for code, province in PROVINCES.items() if province.terrain == "coast"]
    assert max(sum(map(len, routes(shore, SEAS).values())) for shore in shores) < 1000
    board = board_with(england=", ".join(f"F {sea}" for sea in SEAS), france=", ".join(f"A {at}" for at in shores))
    assert "A STP - SYR VIA" in board.legal_orders("france")["STP"]
    assert "F ION C A STP - SYR" in board.legal_orders("england")["ION"]
