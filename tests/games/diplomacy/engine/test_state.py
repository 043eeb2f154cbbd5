from contextlib import suppress

import pytest
from diplomacy import Game
from hypothesis import given
from hypothesis import strategies as st

from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.errors import InvalidState
from tests.games.diplomacy.engine.helpers import retreats, units_of


def retreat_state(units, options, name="S1901R"):
    return {"name": name, "units": {"ENGLAND": units, "FRANCE": ["A LON", "F ENG"]}, "retreats": {"ENGLAND": options}}


def test_the_state_has_every_power_in_upper_case():
    state = Board().to_dict()
    assert list(state) == ["name", "units", "centers", "retreats"]
    assert state["units"]["RUSSIA"] == ["A MOS", "F SEV", "F STP/SC", "A WAR"]
    assert (state["centers"]["FRANCE"], state["retreats"]["TURKEY"]) == (["BRE", "MAR", "PAR"], {})


def test_a_state_of_the_diplomacy_package_loads():
    assert Board.from_dict(Game().get_state()) == Board()


def test_letter_case_and_missing_parts():
    board = Board.from_dict({"name": " f1905m", "units": {"France": ["a  par", "A SPA/NC"], "italy": None}})
    assert (board.name, units_of(board, "FRANCE"), board.centers) == ("F1905M", "A PAR, A SPA", Board().centers)
    assert not Board.from_dict({"units": {}, "centers": {}}).centers


def test_a_stale_owner_on_a_coast_gives_way():
    centers = {"FRANCE": ["SPA/SC", "STP/NC"], "GERMANY": ["SPA"]}
    board = Board.from_dict({"units": {}, "centers": centers, "influence": centers})
    assert dict(board.centers) == {"SPA": "germany", "STP": "france"}


def test_a_retreat_phase_with_nowhere_to_go_loads_and_plays_on():
    board = Board.from_dict(retreat_state(["*F LON"], {"F LON": []}))
    assert board.legal_orders("england") == {"LON": ["F LON D"]}
    assert board.to_dict()["units"]["ENGLAND"] == ["*F LON"]
    assert board.resolve({"england": ["F LON D"]}).name == "F1901M"


@pytest.mark.parametrize("units", [["*F LON"], ["F LON"], []])
def test_saved_retreats_to_occupied_provinces_are_dropped(units):
    assert retreats(Board.from_dict(retreat_state(units, {"F LON": ["wal", "ENG"]}))) == {"LON": "WAL"}


def test_a_game_drawn_before_its_retreats():
    board = Board.from_dict(retreat_state(["*F LON"], {"F LON": ["WAL"]}, "COMPLETED"))
    assert (board.is_over, board.winner, retreats(board)) == (True, None, {})


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ("S1901M", "A state is a dict"),
        ({}, "missing required field `units`"),
        ({"name": "S1901M", "state": {}}, "one of its phases"),
        ({"units": {}, "centres": {}}, 'has "centres" where it should have "centers"'),
        ({"units": {}, "phase": "F1905M"}, 'has "phase" where it should have "name"'),
        ({"units": {"FRANCE": "A PAR"}}, "Expected `array"),
        ({"units": {}, "name": "W1901M"}, '"W1901M" is no phase'),
        ({"units": {"PRUSSIA": []}}, "In units: Unknown power 'PRUSSIA'"),
        ({"units": {"FRANCE": ["PAR"]}}, '"PAR" is no unit'),
        ({"units": {"FRANCE": ["F PAR"]}}, "no coast"),
        ({"units": {"FRANCE": ["A NTH"]}}, "cannot stand at sea"),
        ({"units": {"FRANCE": ["F SPA"]}}, "needs its coast: SPA/NC or SPA/SC"),
        ({"units": {"FRANCE": ["F SPA/NC"], "ITALY": ["A SPA"]}}, "two units in SPA"),
        ({"units": {}, "centers": {"FRANCE": ["BUR"]}}, '"BUR" is no supply centre'),
        ({"units": {}, "centers": {"FRANCE": ["BEL"], "ITALY": ["BEL"]}}, "Both France and Italy own BEL"),
        ({"units": {}, "centers": {"FRANCE": ["SPA/NC"], "ITALY": ["SPA/SC"]}}, "Both France and Italy own SPA"),
        (retreat_state(["*F LON"], {"F LON": ["WAL"]}, "F1901M"), "F1901M is no retreat phase"),
        (retreat_state(["*F LON"], {}), "does not say where it may go"),
        (retreat_state(["*F LON"], {"F LON": ["EDI"]}), 'cannot retreat to "EDI"'),
        (retreat_state([], {"F LON": [], "A LON": []}), "Two units are dislodged from LON"),
    ],
)
def test_a_bad_state_names_its_fault(state, message):
    with pytest.raises(InvalidState, match=message):
        Board.from_dict(state)


names = st.sampled_from(["FRANCE", "italy", "A PAR", "*A PAR", "F SPA/NC", "BUR", "SPA", "S1901R"]) | st.text(
    max_size=5
)
values = st.recursive(
    st.none() | st.integers() | names, lambda inner: st.lists(inner) | st.dictionaries(names, inner), max_leaves=8
)


@given(st.fixed_dictionaries({"units": values}, optional={"name": names, "centers": values, "retreats": values}))
def test_any_data_is_a_board_or_an_invalid_state(state):
    with suppress(InvalidState):
        board = Board.from_dict(state)
        assert Board.from_dict(board.to_dict()) == board


@pytest.mark.parametrize("text", ["\ud800", "A PAR\udfff"])
def test_a_lone_surrogate_is_an_invalid_state(text):
    for state in ({"units": {text: []}}, {"units": {"france": [text]}}, {"units": {}, "name": text}):
        with pytest.raises(InvalidState):
            Board.from_dict(state)


def test_a_unit_that_cannot_retreat_is_not_said_to_lack_an_order():
    board = Board.from_dict({"name": "S1901R", "units": {"france": ["*A PAR"]}, "retreats": {"france": {"A PAR": []}}})
    assert [result.reason for result in board.resolve({}).results] == ["disbanded with nowhere to retreat"]
