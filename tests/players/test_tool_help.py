from longgame.core.tools import Declaration
from longgame.players.tool_help import explain_tools


def test_many_tools_get_a_line_each_and_any_one_can_be_asked_about():
    schema = {"properties": {"unit": {"type": "integer"}}}
    tools = [Declaration(f"tool_{number}", "Does it. At length.", schema) for number in range(76)]
    assert explain_tools(tools).splitlines() == [f"tool_{number}(unit): Does it" for number in range(76)]
    assert explain_tools(tools, ["Tool-7"]) == "tool_7: Does it. At length.\n  unit (integer)"
