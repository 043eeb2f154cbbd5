import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame.core.errors import Unreadable
from longgame.core.tools import declare
from longgame.players.model.replies import read_intents
from longgame.record.requests import Answered, Tokens, ToolCall
from tests.toy.game import Bid, Look, Note

TOOLS = [declare(tool) for tool in (Bid, Look, Note)]


def intents(text="", calls=()):
    calls = [ToolCall(str(number), name, arguments) for number, (name, arguments) in enumerate(calls)]
    return read_intents(Answered("red", "m", text, calls, "done", Tokens(), 0, 0, 0, {}), TOOLS, "bid")


@pytest.mark.parametrize(
    "text",
    [
        '{"amount": 3}',
        'I will be bold.\n```json\n{\n  "amount": 3\n}\n```\nGood luck {all}.',
        '{"amount": 9} No, better: {"amount": 3}',
        '{"amount": 9,} Sorry: {"amount": 3}',
        '{"amount": 3} since the odds are {"win": 0.4}',
        '<think>maybe {"amount": 9}</think>{"amount": 3}',
        '{"tool": "bid", "arguments": {"amount": 3}}',
        '{"tool": "bid", "amount": 3}',
        '<tool_call>{"name": "bid", "parameters": {"amount": 3}}</tool_call>',
        '{"bid": {"amount": 3}}',
        '{"type": "function", "name": "bid", "parameters": {"amount": 3}}',
        '{"id": "1", "type": "function", "function": {"name": "bid", "arguments": {"amount": 3}}}',
    ],
)
def test_the_last_call_in_the_text_is_the_move(text):
    assert intents(text) == [("bid", {"amount": 3})]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "I have 5 coins, so I bid carefully.",
        "bid 3",
        '{"amount": 9} No, better: {"amount": 3',
        '{"amount": 9} No, better: {amount: 3}',
        "{\"amount\": 9} No, better: {'amount': 3}",
        '<think>I could say {"amount": 9}</think>',
        '<think>I could say {"amount": 9}',
        '<thinking>I could say {"amount": 9}</thinking> I bid low.',
        '<thought>I could say {"amount": 9}</thought> I bid low.',
        '[THINK]I could say {"amount": 9}[/THINK] I bid low.',
        '{"a":' * 100_000,
        '{"amount": 1' + "0" * 5000 + "}",
        '{"amount": 3} ' * 1000,
    ],
    ids=lambda text: text[:40],
)
def test_no_move_is_taken_from_prose_thinking_or_an_abandoned_draft(text):
    with pytest.raises(Unreadable):
        intents(text)


def test_another_tool_can_be_named():
    assert intents('{"tool": "look", "arguments": {"size": 2}}') == [("look", {"size": 2})]


def test_native_calls_win_over_the_text():
    assert intents('{"amount": 9}', [("look", "{}"), ("bid", '{"amount":3}')]) == [
        ("look", "{}"),
        ("bid", '{"amount":3}'),
    ]


def test_two_different_closing_calls_are_not_chosen_between():
    with pytest.raises(Unreadable, match="more than once"):
        intents(calls=[("bid", '{"amount":9}'), ("bid", '{"amount":3}')])


PROSE = st.text(st.characters(exclude_characters="{<"), max_size=60)


@given(PROSE, PROSE, st.integers(0, 9), st.text(st.characters(exclude_characters="<"), max_size=30))
def test_a_call_is_found_in_any_prose_whatever_its_strings_hold(before, after, amount, aside):
    arguments = {"amount": amount, "aside": aside}
    assert intents(before + json.dumps(arguments) + after) == [("bid", arguments)]


@given(st.lists(st.sampled_from(["{", "}", '"', ":", ",", "[", "amount", '"amount"', '"tool"', '"bid"', "3", " "])))
def test_any_text_gives_one_call_or_a_reason(pieces):
    try:
        assert len(intents("".join(pieces))) == 1
    except Unreadable as error:
        assert str(error)
