from longgame.games.diplomacy.engine.results import saved_results
from tests.games.diplomacy.engine.helpers import moved, play, refusals, result_at, retreats, units_of


def two_dislodged(name="S1901M"):
    return play(
        name, france="A TYR, A BOH", germany="A VEN - TYR, A PIE S A VEN - TYR, A SIL - BOH, A VIE S A SIL - BOH"
    )


def test_a_unit_may_go_neither_where_the_attack_came_from_nor_to_an_occupied_province():
    board = two_dislodged()
    assert (board.name, board.to_order) == ("S1901R", ("france",))
    assert board.legal_orders("france") == {
        "BOH": ["A BOH R GAL", "A BOH R MUN", "A BOH D"],
        "TYR": ["A TYR R MUN", "A TYR R TRI", "A TYR D"],
    }


def test_it_may_go_where_a_convoyed_attack_came_from():
    board = play(england="A PIC - BEL VIA, F ENG C A PIC - BEL, A BUR S A PIC - BEL", france="A BEL")
    assert retreats(board) == {"BEL": "HOL PIC RUH"}


def test_losing_head_to_head_makes_no_standoff():
    board = play(
        france="A PAR - BUR, A MAR S A PAR - BUR, A BRE - PIC, F ENG S A BRE - PIC", italy="A BUR - PAR, A PIC"
    )
    assert retreats(board) == {"BUR": "BEL GAS MUN RUH", "PIC": "BEL PAR"}


def test_two_retreats_to_one_province_both_disband():
    board = two_dislodged().resolve({"france": ["A TYR R MUN", "A BOH R MUN"]})
    assert (board.name, units_of(board, "france")) == ("F1901M", "")
    assert result_at(board, "TYR").reason == "bounced with A BOH; disbanded"
    assert saved_results(board.results) == {"A BOH": ["bounce", "disband"], "A TYR": ["bounce", "disband"]}


def test_an_illegal_retreat_bounces_no_other():
    board = two_dislodged().resolve({"france": ["A TYR R GAL", "A BOH R GAL"]})
    assert (moved(board), len(refusals(board))) == ({"BOH>GAL"}, 1)


def test_a_retreat_in_the_fall_takes_the_centre():
    board = two_dislodged("F1901M")
    assert board.centers["VIE"] == "austria"
    board = board.resolve({"france": ["A TYR R MUN", "A BOH D"]})
    assert (board.centers["MUN"], board.centers["VIE"]) == ("france", "germany")


def test_a_unit_with_nowhere_to_go_disbands_at_once():
    board = play(france="F POR", italy="F SPA/SC - POR, F MAO S F SPA/SC - POR")
    assert (board.name, units_of(board, "france")) == ("F1901M", "")
    assert result_at(board, "POR").disbanded
    assert "disbanded with nowhere to retreat" in result_at(board, "POR").reason
