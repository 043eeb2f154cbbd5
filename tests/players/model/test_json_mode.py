from msgspec.structs import replace

from longgame.core.game import Brief
from longgame.core.tools import declare
from longgame.players.model.json_mode import narrowed, reply_schema
from tests.core.test_schema import Send
from tests.toy.game import Bid, Look


def test_choices_narrow_values_and_remove_what_is_of_no_use():
    parameters = declare(Send).parameters
    choices = {"speed": ["slow"], "copies": [1, 2], "via": [], "letters.to": ["moon"]}
    fields = narrowed(parameters, Brief("", "send", choices, {"letters": 2}))["properties"]
    assert fields["speed"]["enum"] == ["slow"]
    assert fields["copies"] == {"type": "integer", "enum": [1, 2]}
    assert "via" not in fields
    assert fields["letters"]["items"]["properties"]["to"]["enum"] == ["moon"]
    assert fields["letters"]["maxItems"] == 2
    assert "via" in parameters["properties"]


def test_other_tools_are_offered_until_the_model_must_close():
    tools, brief = [declare(Bid), declare(Look)], Brief("", "bid")
    closing, look = reply_schema(brief, tools, must_close=False)["anyOf"]
    assert look["properties"]["tool"]["enum"] == ["look"]
    assert reply_schema(brief, tools, must_close=True) == closing


def test_slots_give_each_item_of_a_list_its_own_values():
    brief = Brief("", "send", slots={"via": [["sea"], ["air", "sea"]]})
    field = narrowed(declare(Send).parameters, brief)["properties"]["via"]
    assert [item["enum"] for item in field["prefixItems"]] == [["sea"], ["air", "sea"]]
    assert (field["minItems"], field["maxItems"], "items" in field) == (2, 2, False)


def test_a_path_may_name_another_tool():
    tools = [declare(Bid), replace(declare(Send), closing=False)]
    brief = Brief("", "bid", {"send:speed": ["slow"]}, {"send:letters": 1})
    closing, send = reply_schema(brief, tools, must_close=False)["anyOf"]
    fields = send["properties"]["arguments"]["properties"]
    assert (fields["speed"]["enum"], fields["letters"]["maxItems"]) == (["slow"], 1)
    assert closing == declare(Bid).parameters
