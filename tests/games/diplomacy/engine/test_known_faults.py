"""Positions that other adjudicators have got wrong."""

import json

import pytest

from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.results import Outcome
from tests.games.diplomacy.engine.helpers import (
    board_with,
    dislodged,
    moved,
    play,
    refusals,
    result_at,
    retreats,
    units_of,
)


def test_a_hopeless_attack_breaks_no_convoy():
    board = play(
        france="A HOL - LON, F NTH C A HOL - LON, F ENG S A HOL - LON",
        england="F LON S F NWG - NTH, F NWG - NTH",
        germany="F HEL S F NTH",
    )
    assert (moved(board), retreats(board)) == ({"HOL>LON"}, {"LON": "WAL YOR"})


@pytest.mark.parametrize(
    "orders",
    [
        {"austria": "A NAP - ROM, F TYS C A NAP - ROM", "france": "F WES - TYS, F ION S F WES - TYS"},
        {"austria": "A NAP - ROM VIA, F WES - TYS, F ION S F WES - TYS", "france": "F TYS C A NAP - ROM"},
    ],
)
def test_an_army_stays_when_its_convoy_to_a_neighbour_is_broken(orders):
    board = play(**orders)
    assert (moved(board), result_at(board, "NAP").outcome) == ({"WES>TYS"}, Outcome.NO_CONVOY)


def test_a_fleet_beside_the_route_can_support_a_convoyed_move():
    board = play(england="A EDI - NWY VIA, F NWG C A EDI - NWY, F NTH S A EDI - NWY", russia="A NWY H")
    assert (moved(board), dislodged(board)) == ({"EDI>NWY"}, {"NWY"})


def test_a_support_needs_no_coast():
    board = play(turkey="F CON - BUL/EC, A SER S F CON - BUL", russia="A BUL H")
    assert (moved(board), refusals(board), result_at(board, "SER").reason) == ({"CON>BUL/EC"}, [], "")


def test_a_fleet_is_offered_the_coasts_and_never_the_bare_province():
    board = board_with(france="F MAO")
    assert [order for order in board.legal_orders("france")["MAO"] if "SPA" in order] == [
        "F MAO - SPA/NC",
        "F MAO - SPA/SC",
    ]
    after = board.resolve({"france": ["F MAO-SPA"]})
    assert units_of(after, "france") == "F MAO"
    assert refusals(after) == ["ambiguous: it must name the coast. Choose one: F MAO - SPA/NC; F MAO - SPA/SC."]


def test_a_retreat_to_a_coast_leaves_one_owner():
    board = play(france="F MAR", italy="A PIE - MAR, F LYO S A PIE - MAR", germany="F MAO")
    board = board.resolve({"france": ["F MAR R SPA/SC"]})
    board = board.resolve({"france": ["F SPA/SC - WES"], "germany": ["F MAO - SPA/NC"]})
    owners = [power for power, centers in board.to_dict()["centers"].items() if "SPA" in " ".join(centers)]
    assert owners == ["GERMANY"]


def test_an_army_retreats_into_a_province_with_two_coasts():
    assert retreats(play(turkey="A GRE H", italy="F ION - GRE, A ALB S F ION - GRE")) == {"GRE": "BUL SER"}


def test_standoffs_survive_a_save():
    board = play(italy="A VIE H", austria="A TRI - VIE, A BUD S A TRI - VIE", germany="A MUN - BOH, A SIL - BOH")
    loaded = Board.from_dict(json.loads(json.dumps(board.to_dict())))
    assert retreats(loaded) == {"VIE": "GAL TYR"}
    assert loaded.legal_orders("italy") == board.legal_orders("italy")
    assert units_of(loaded.resolve({"italy": ["A VIE R BOH"]}), "italy") == ""


def test_units_with_no_order_block_retreats():
    assert retreats(play(turkey="A GRE, A SER", italy="F ION - GRE, A ALB S F ION - GRE")) == {"GRE": "BUL"}


def test_civil_disorder_takes_a_fleet_before_an_army():
    board = board_with("W1901A", {"russia": "STP MOS SEV"}, russia="F LVN, A STP, A UKR, F BLA")
    assert units_of(board.resolve({}), "russia") == "F LVN, A STP, A UKR"


def test_an_absent_players_dislodged_unit_disbands_and_play_goes_on():
    board = play(turkey="A GRE", italy="F ION - GRE, A ALB S F ION - GRE").resolve({})
    assert (board.name, units_of(board, "turkey")) == ("F1901M", "")
    assert str(result_at(board, "GRE")) == "A GRE D: disbanded for want of an order"


def test_a_convoy_that_held_succeeds_though_the_army_bounces():
    board = play(england="A LON - BEL, F NTH C A LON - BEL", france="A BEL H, F ENG - NTH")
    assert (result_at(board, "NTH").outcome, result_at(board, "LON").outcome) == (Outcome.SUCCEEDED, Outcome.BOUNCED)


def test_a_convoyed_attack_opens_no_illegal_retreat():
    board = play(
        france="A HOL - LON VIA, F NTH C A HOL - LON, F ENG S A HOL - LON",
        england="F LON H",
        germany="A EDI - YOR",
        russia="A LVP - YOR",
    )
    assert board.to_dict()["retreats"]["ENGLAND"] == {"F LON": ["WAL"]}
    assert units_of(board.resolve({"england": ["F LON R YOR"]}), "england") == ""


def test_near_misses_are_followed_and_not_turned_into_holds():
    board = Board().resolve({"FRANCE": ["f bre-mao", "A MAR -> SPA"]})
    assert (moved(board), refusals(board)) == ({"BRE>MAO", "MAR>SPA"}, [])
