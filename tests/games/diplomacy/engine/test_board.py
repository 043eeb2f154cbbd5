import copy
import doctest
import pickle
from pathlib import Path

import pytest

from longgame.core.errors import BadInput
from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine import board as board_module
from longgame.games.diplomacy.engine.errors import GameOver, UnknownName
from longgame.games.diplomacy.engine.geography import CENTERS, POWERS
from longgame.games.diplomacy.engine.results import Outcome
from tests.games.diplomacy.engine.helpers import board_with, moved, play, refusals

SEVENTEEN = " ".join([center for center in CENTERS if center != "BEL"][:17])


def test_the_opening():
    board = Board()
    assert (board.name, board.phase.title, board.to_order) == ("S1901M", "Spring 1901 movement", POWERS)
    assert (len(board.units), len(board.centers), board.winner, board.eliminated) == (22, 22, None, ())
    assert "Russia: A MOS, F SEV, F STP/SC, A WAR; owns MOS SEV STP WAR" in str(board)


def test_phases_without_a_choice_are_skipped():
    assert Board().resolve({}).resolve({}).name == "S1902M"
    no_room = board_with("F1901M", {"france": "PAR BEL"}, france="A PAR")
    assert no_room.resolve({}).name == "S1902M"
    assert no_room.resolve({"france": "A PAR - BUR"}).name == "W1901A"


def test_centres_change_hands_only_after_the_fall():
    fall = Board().resolve({"france": ["A MAR - SPA"]})
    assert "SPA" not in fall.centers
    assert fall.resolve({}).centers["SPA"] == "france"
    assert "SPA" not in fall.resolve({"france": ["A SPA - POR"]}).centers


def test_eighteen_centres_win():
    board = board_with("F1910M", {"france": SEVENTEEN}, france="A PIC", italy="A TUN")
    assert not board.resolve({}).is_over
    end = board.resolve({"france": ["A PIC - BEL"]})
    assert (end.name, end.is_over, end.winner, end.to_order) == ("COMPLETED", True, "france", ())
    assert end.legal_orders("france") == {}
    assert set(end.eliminated) == set(POWERS) - {"france", "italy"}
    assert Board.from_dict(end.to_dict()) == end
    with pytest.raises(GameOver, match="over"):
        end.resolve({})


def test_a_board_never_changes():
    board = Board()
    board.legal_orders("france")["PAR"].clear()
    board.to_dict()["units"]["FRANCE"].clear()
    board.resolve({"france": ["A PAR - BUR"]}).resolve({"france": ["A BUR - BEL"]})
    with pytest.raises(AttributeError):
        board.phase = None
    with pytest.raises(TypeError):
        board.units["BUR"] = board.units["PAR"]
    assert board == Board()
    assert board.legal_orders("france") == Board().legal_orders("france")


def test_equality_is_of_positions_however_they_came_about():
    there_and_back = Board().resolve({"france": "A PAR - BUR"}).resolve({"france": "A BUR - PAR"})
    idle = Board().resolve({}).resolve({})
    assert len({there_and_back, idle, Board()}) == 2
    assert board_with(france="A PAR") != board_with(italy="A PAR") != "S1901M"


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board))])
def test_a_copy_keeps_the_position_and_the_results(clone):
    board = play(turkey="A GRE - MOS", italy="F ION - GRE, A ALB S F ION - GRE")
    twin = clone(board)
    assert (twin, twin.results, twin.options("turkey")) == (board, board.results, board.options("turkey"))


def test_repr_rebuilds_the_board():
    board = play(turkey="A GRE", italy="F ION - GRE, A ALB S F ION - GRE")
    assert eval(repr(board)) == board


def test_orders_come_as_lists_texts_typed_values_or_none():
    board = Board()
    typed = board.options("italy")["VEN"][1]
    after = board.resolve({"France": "A PAR-BUR, F BRE-MAO", "ITALY": [typed], "turkey": None, "russia": ("war ukr",)})
    assert (moved(after), refusals(after)) == ({"PAR>BUR", "BRE>MAO", "VEN>APU", "WAR>UKR"}, [])


def test_a_refused_order_is_reported_and_the_others_stand():
    after = Board().resolve({"france": ["A MUN - BUR", 7, "A PAR - BUR"]})
    assert moved(after) == {"PAR>BUR"}
    refused = [result for result in after.results if result.outcome is Outcome.REFUSED]
    assert [(result.power, result.written, result.words) for result in refused] == [
        ("france", "A MUN - BUR", ["void"]),
        ("france", "7", ["void"]),
    ]


def test_wrong_keys_are_errors():
    with pytest.raises(UnknownName, match="Did you mean france"):
        Board().resolve({"Frence": []})
    with pytest.raises(UnknownName, match="Unknown power None"):
        Board().legal_orders(None)
    with pytest.raises(BadInput, match="France is named twice"):
        Board().resolve({"france": [], "FRANCE": []})
    with pytest.raises(BadInput, match="dict from power"):
        Board().resolve(["A PAR - BUR"])


def test_the_examples_run():
    page = Path(__file__).parents[4] / "docs" / "diplomacy-board.md"
    text = page.read_text(encoding="utf-8").replace("```", "")
    manual = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(
        doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    )
    for outcome in (manual, doctest.testmod(board_module)):
        assert outcome.attempted > 0
        assert outcome.failed == 0
