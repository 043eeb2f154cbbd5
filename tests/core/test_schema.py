import json
from typing import Annotated, Literal

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Meta, Struct

from longgame.core.describe import describe_tool
from longgame.core.errors import Unreadable
from longgame.core.tools import Tool, declare, read_call

Place = Literal["north_pole", "moon"]


class Letter(Struct, forbid_unknown_fields=True):
    to: Place
    text: str = ""


class Send(Tool):
    """Send letters."""

    name = "send"
    speed: Annotated[Literal["slow", "fast"], Meta(description="How soon.")]
    copies: Annotated[int, Meta(ge=1, le=5)] | None = None
    via: list[Place] = msgspec.field(default_factory=list)
    lines: list[str] = msgspec.field(default_factory=list)
    letters: list[Letter] = msgspec.field(default_factory=list)
    sealed: bool = False


def read(arguments):
    return read_call([Send], "send", arguments)


def test_a_schema_has_no_references_or_nulls_and_lists_values():
    schema = declare(Send).parameters
    assert "$ref" not in json.dumps(schema)
    assert "null" not in json.dumps(schema)
    assert schema["required"] == ["speed"]
    assert schema["properties"]["letters"]["items"]["properties"]["to"]["enum"] == ["moon", "north_pole"]


def test_a_description_names_every_parameter_with_its_values():
    described = describe_tool(declare(Send))
    assert "speed (fast | slow; required) How soon." in described
    assert "copies (1 to 5)" in described
    assert "    to (moon | north_pole; required)" in described


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"Speed": "FAST"}, Send("fast")),
        ('{"speed": "fast", "copies": "3"}', Send("fast", 3)),
        ({"speed": "fast", "copies": 3.0, "via": None}, Send("fast", 3)),
        ({"speed": "fast", "copies": "", "via": ""}, Send("fast")),
        ({"speed": "fast", "via": "None", "letters": {}, "lines": "none"}, Send("fast", lines=["none"])),
        ({"speed": "fast", "via": "North Pole, moon"}, Send("fast", via=["north_pole", "moon"])),
        ({"speed": "fast", "via": '["moon"]'}, Send("fast", via=["moon"])),
        ({"speed": "fast", "lines": "one, still one"}, Send("fast", lines=["one, still one"])),
        ({"speed": "fast", "letters": {"to": "Moon"}}, Send("fast", letters=[Letter("moon")])),
        ({"speed": "fast", "sealed": "on"}, Send("fast", sealed=True)),
        ({"speed": "fast", "lines": ["\x1b[2Jhi\ud800"]}, Send("fast", lines=[" [2Jhi "])),
    ],
)
def test_plain_meanings_are_read_however_spelled(arguments, expected):
    assert read(arguments) == expected


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({}, "speed"),
        ({"speed": "none"}, "speed"),
        ({"speed": "fastest"}, "Choose from: fast, slow"),
        ({"speed": "fast", "copy": 2}, "Did you mean copies"),
        ({"speed": "fast", "copies": 2.5}, "copies"),
        ({"speed": "fast", "copies": 9}, "<= 5"),
        ({"speed": "fast", "copies": True}, "copies"),
        ({"speed": "fast", "SPEED": "slow"}, "twice"),
        ({"speed": "fast", "letters": [{"to": "everyone"}]}, "everyone"),
        ('{"speed": "fast"', "not valid JSON"),
        pytest.param("[" * 100_000, "limit of 64 levels", id="deep"),
    ],
)
def test_anything_that_would_take_a_guess_is_refused_by_name(arguments, named):
    with pytest.raises(Unreadable, match=named):
        read(arguments)


def test_an_unknown_tool_lists_the_known():
    with pytest.raises(Unreadable, match="Did you mean send"):
        read_call([Send], "sned", {})


WORDS = st.sampled_from(
    ["speed", "copies", "via", "lines", "letters", "to", "text", "sealed", "fast", "moon", "[", "3"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
)


@given(st.dictionaries(WORDS, VALUES, max_size=2))
def test_any_arguments_are_refused_or_read_back_the_same_from_the_record(arguments):
    try:
        call = read({"speed": "slow"} | arguments)
    except Unreadable:
        return
    assert read(msgspec.json.encode(call.arguments()).decode()) == call
