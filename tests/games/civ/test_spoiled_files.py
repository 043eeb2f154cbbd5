import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import longgame
from longgame import BadInput
from longgame.games.civ import scenarios
from longgame.games.civ.settings import CivSettings
from tests.fuzzing import spoiled


@given(data=st.data())
def test_any_value_in_a_scenario_gives_a_plan_or_a_refusal(tmp_path, data):
    values = spoiled(data, scenarios.shipped("snowflake"))
    (tmp_path / "mine.toml").write_text("\n".join(f"{key} = {json.dumps(value)}" for key, value in values.items()))
    try:
        settings = CivSettings(scenario=str(tmp_path / "mine.toml")).resolved()
    except BadInput as error:
        assert "mine.toml" in str(error)
    else:
        assert len(settings.plan().civs) >= 2


@pytest.mark.parametrize("depth", [70, 100_000])
def test_a_civbench_row_that_is_nested_too_deeply_is_refused(tmp_path, depth):
    (tmp_path / "log.jsonl").write_text('{"tool": "end_turn", "params": {"a": ' + "[" * depth + "]" * depth + "}}\n")
    with pytest.raises(BadInput, match=r"Line 1 of .* limit of 64 levels"):
        longgame.import_match(tmp_path / "log.jsonl", tmp_path / "m")
