import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame.core.errors import Unreadable
from longgame.core.game import Brief
from longgame.core.tools import declare, read_call
from longgame.games.brink.nations import ROLES
from longgame.games.brink.tools import Act, Respond
from longgame.games.diplomacy.tools import SubmitOrders, Talk, TryOrders
from longgame.players.terminal.hints import how_to_type, vocabulary
from longgame.players.terminal.shorthand import combine, read_shorthand
from longgame.players.terminal.words import split_words
from tests.toy.game import Bid, Look, Note, Tool


class Move(Tool):
    name = "move"
    unit: int
    place: str
    reason: str


class History(Tool):
    name = "history"
    phase: str = ""
    power: str = ""


class EndTurn(Tool):
    name = "end_turn"
    closing = True
    plan: str = ""


TYPES = [Act, Respond, Talk, SubmitOrders, TryOrders, History, Bid, Look, Note, Move, EndTurn]
TOOLS = [declare(tool) for tool in TYPES]
CLOSING = [tool.name for tool in TOOLS if tool.closing]
CHOICES = {"messages.to": ["france", "all"]}


def read(line, closing="act"):
    return read_shorthand(line, TOOLS, Brief("", closing, CHOICES))


def call_of(closing, *lines):
    """The arguments that the game gets once the last line is typed."""
    *drafted, last = commands = [read(line, closing) for line in lines]
    assert last.ready and not any(command.ready for command in drafted)
    return read_call(TYPES, last.tool.name, combine(last.tool, [command.arguments for command in commands])).arguments()


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ("call", {"action": "call"}),
        ("  CALL ", {"action": "call"}),
        ("act fold", {"action": "fold"}),
        ("action=raise amount=3", {"action": "raise", "amount": 3}),
        ("raise 3", {"action": "raise", "amount": 3}),
        ("raise 3 show missile silo", {"action": "raise", "amount": 3, "show": "missile_silo"}),
        ("launch europe asia", {"action": "launch", "targets": ["europe", "asia"]}),
        ("launch North America, asia,africa", {"action": "launch", "targets": ["north_america", "asia", "africa"]}),
        ("launch targets=asia,south-america", {"action": "launch", "targets": ["asia", "south_america"]}),
        ('call broadcast="Try me, I don\'t bluff"', {"action": "call", "broadcast": "Try me, I don't bluff"}),
        ("call broadcast=“Try me”", {"action": "call", "broadcast": "Try me"}),
        ("call broadcast='I don't bluff' diary=ha", {"action": "call", "broadcast": "I don't bluff", "diary": "ha"}),
        (
            'call hotline="asia Stay out pledge=fold" hotline=[{"to": "africa"}]',
            {"action": "call", "hotline": [{"to": "asia", "text": "Stay out", "pledge": "fold"}, {"to": "africa"}]},
        ),
        ("respond fire asia", {"action": "fire", "targets": ["asia"]}),
        ("look 3", {"size": 3}),
        ("note it's 5 o'clock", {"text": "it's 5 o'clock"}),
        ("move 7 north to be safe", {"unit": 7, "place": "north", "reason": "to be safe"}),
        ("history S1901M", {"phase": "S1901M"}),
        ("try_orders A PAR - BUR; A MUN - BUR", {"orders": ["A PAR - BUR", "A MUN - BUR"]}),
        ('try_orders "A PAR H" "F BRE H"', {"orders": ["A PAR H", "F BRE H"]}),
    ],
)
def test_one_line(line, arguments):
    assert call_of("act", line) == arguments


def test_talk_is_drafted_and_goes_with_the_move():
    lines = ['hotline south america: I said "no",  twice pledge=no_launch', "hotline asia fold now", "diary 'Tis odd"]
    assert call_of("act", *lines, "broadcast old", "broadcast new", "raise") == {
        "action": "raise",
        "broadcast": "new",
        "hotline": [
            {"to": "south_america", "text": 'I said "no",  twice', "pledge": "no_launch"},
            {"to": "asia", "text": "fold now"},
        ],
        "diary": "'Tis odd",
    }


def test_a_list_is_typed_an_item_to_a_line():
    lines = ["A PAR -> BUR", "F BRE - MAO, A MAR H", "draw", "relationships france ally", "done"]
    assert call_of("submit_orders", *lines) == {
        "orders": ["A PAR -> BUR", "F BRE - MAO", "A MAR H"],
        "draw": True,
        "relationships": [{"power": "france", "stance": "ally"}],
    }
    assert call_of("talk", 'France: Deal; truly stay_out=MUN order="A PAR H"', "message all Hello", "talk") == {
        "messages": [
            {"to": "france", "text": "Deal; truly", "promises": [{"stay_out": "MUN"}, {"order": "A PAR H"}]},
            {"to": "all", "text": "Hello"},
        ]
    }
    assert call_of("talk", "done") == {"messages": []}
    assert call_of("end_turn", "plan Grow", "end_turn") == {"plan": "Grow"}


@pytest.mark.parametrize(
    ("closing", "line", "message"),
    [
        ("act", "rasie 3", "Did you mean raise?"),
        ("act", "launch eurpoe", "'eurpoe' fits nowhere"),
        ("act", "raise 2 3", "'3' fits nowhere"),
        ("act", "raise amount=two", "one number"),
        ("act", "call broadcast=Try me", "goes in quotes"),
        ("act", "call hotline asia a secret", "line of its own"),
        ("act", 'call dairy="a secret"', "Did you mean diary?"),
        ("act", "broadcast hello dairy=secret", "dairy= has no meaning"),
        ("act", 'call broadcast="oops', "never closed"),
        ("act", "call diary=a diary=b", "given twice"),
        ("act", "call hotline=[{", "not valid JSON"),
        ("act", "hotline hello there", "Choose from: africa"),
        ("act", "hotline", "Type what hotline should be"),
        ("act", "done", "needs its action: call, check"),
        ("talk", "Hello France", "Choose from: france, all"),
        ("talk", "france", "needs its text"),
        ("end_turn", "mvoe 7", "Did you mean move?"),
    ],
)
def test_nothing_is_guessed(closing, line, message):
    with pytest.raises(Unreadable) as error:
        call_of(closing, line)
    assert message in str(error.value)


def test_hints_come_from_the_declaration():
    act, _, talk, *_ = TOOLS
    assert "call|check|fold|launch|raise [AMOUNT] [TARGETS...]" in how_to_type(act)
    assert "hotline TO TEXT [pledge=fold|hold_fire|no_launch|no_raise]" in how_to_type(act)
    assert 'one to a line: TO TEXT [order="..."] [stay_out="..."]' in how_to_type(talk)
    assert {"france", "stay_out", "history"} <= vocabulary(TOOLS, Brief("", "talk", CHOICES))


PIECES = [
    *"\"'“”=[]{},;:\\ 3",
    *ROLES,
    *(name for tool in TOOLS for name in (tool.name, *tool.parameters["properties"])),
]
PIECES += ["raise", "done", "france", "pledge=", "stay_out=", "hotline=", "orders=", "[1]", '{"a":1}']
lines = st.lists(st.tuples(st.sampled_from(PIECES) | st.text(max_size=4), st.sampled_from(["", " ", " "])), max_size=8)


@given(lines.map(lambda pairs: "".join(map("".join, pairs))).filter(str.strip))
def test_any_line_is_read_or_refused(line):
    with suppress(Unreadable):
        assert "".join(word.typed for word in split_words(line)) == line.rstrip()
    for closing in CLOSING:
        with suppress(Unreadable):
            command = read(line, closing)
            assert set(command.arguments) <= set(command.tool.parameters["properties"])
            read_call(TYPES, command.tool.name, combine(command.tool, [command.arguments]))


speech = st.text(st.characters(exclude_categories=["C", "Zl", "Zp"], exclude_characters="\\"), min_size=1)


@given(speech, speech, st.lists(st.sampled_from(ROLES), min_size=1, max_size=4), st.sampled_from(ROLES))
def test_quoted_words_arrive_as_typed_and_where_they_were_meant_to(public, private, targets, rival):
    def quoted(text):
        return json.dumps(text, ensure_ascii=False)

    move = f"launch {' '.join(targets).replace('_', ' ')} broadcast={quoted(public)}"
    assert call_of("act", f"hotline {rival} {quoted(private)}", move) == {
        "action": "launch",
        "targets": targets,
        "broadcast": public,
        "hotline": [{"to": rival, "text": private}],
    }
