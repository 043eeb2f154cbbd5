import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import longgame
from longgame import BadInput
from tests.fuzzing import spoiled
from tests.games.diplomacy.exchange.helpers import exported, imported, message, saved_game


def short_game():
    saved = saved_game({"FRANCE": ["A PAR - BUR"], "ITALY": ["A VEN - TYR"]}, {"FRANCE": ["A MAR - SPA"]})
    agent = {"model_id": "m", "goals": ["Win."], "relationships": {"ITALY": "Ally"}, "private_diary": ["[S1901M] Hm."]}
    saved["phases"][0] |= {
        "messages": [message("FRANCE", "ITALY", "Peace?")],
        "state_agents": {"FRANCE": agent},
        "config": {"max_year": 1905, "num_negotiation_rounds": 2},
        "longgame": {"messages": [{"round": 1, "promises": [{"stay_out": "PIE"}]}], "waived": {}, "votes": []},
    }
    return saved


@given(data=st.data())
def test_any_value_in_a_saved_game_is_imported_whole_or_refused(tmp_path_factory, data):
    saved = short_game()
    # The positions are most of the file, and would otherwise get nearly all the attention.
    part = data.draw(st.sampled_from([None, *saved["phases"][0]]))
    if part:
        rest = {key: value for key, value in saved["phases"][0].items() if key != part}
        saved["phases"][0] = rest | spoiled(data, {part: saved["phases"][0][part]})
    try:
        match = imported(saved if part else spoiled(data, saved), tmp_path_factory.mktemp("spoiled"))
    except BadInput:
        return
    assert longgame.verify(match.path).ok
    assert exported(match)["phases"]


@pytest.mark.parametrize("depth", [70, 100_000])
def test_a_saved_game_that_is_nested_too_deeply_is_refused(tmp_path, depth):
    content = json.dumps(short_game()).replace('"Win."', "[" * depth + "]" * depth)
    with pytest.raises(BadInput, match="limit of 64 levels"):
        imported(content.encode(), tmp_path)
