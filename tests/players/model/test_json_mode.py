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
