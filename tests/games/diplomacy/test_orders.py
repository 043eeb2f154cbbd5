import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame.core.errors import Illegal
from longgame.games.diplomacy import events
from longgame.games.diplomacy.engine.errors import UnknownName
from longgame.games.diplomacy.engine.geography import POWERS
from longgame.games.diplomacy.engine.phases import phase_named
from longgame.games.diplomacy.reading import read_phase
from longgame.games.diplomacy.tools import SubmitOrders
from tests.games.diplomacy.engine.helpers import board_with, units_of
from tests.games.diplomacy.helpers import new_game, play_phase, restored, taken


def played(game, power="france"):
    resolved = next(event for event in taken(game, events.OrdersResolved) if event.power == power)
    return {result.order: result.given for result in resolved.results}


def test_near_misses_are_read_as_meant():
    game = new_game(rounds=0)
    reply = play_phase(game, france="f bre-mao, A MAR -> SPA, Paris – Burgundy")["france"]
    assert (reply.text, reply.illegal) == ("Your orders: F BRE - MAO; A MAR - SPA; A PAR - BUR.", False)
    assert units_of(game.board, "france") == "A BUR, F MAO, A SPA"


def test_a_bad_order_comes_back_while_the_good_ones_stand():
    game = new_game(rounds=0)
    reply = game.call("france", SubmitOrders(["F BRE - MAO", "A PAR - MUN", "A MAR H"], diary="First try."))
    assert (reply.illegal, reply.closes) == (True, False)
    assert "Nearest legal orders: A PAR - BUR" in reply.text
    assert "These stand: F BRE - MAO; A MAR H." in reply.text
    assert [(event.written, event.audience) for event in game.take_events()] == [("A PAR - MUN", ("france",))]

    game = restored(game)
    assert "These orders stand: F BRE - MAO; A MAR H." in game.brief("france", True).text
    play_phase(game, france="A PAR - BUR, A MAR - SPA")
    assert played(game) == {"F BRE - MAO": True, "A MAR - SPA": True, "A PAR - BUR": True}
    assert [note.text for note in game.view("france").diary] == ["First try."]


def test_the_fallback_keeps_the_good_orders_and_its_holds_are_recorded_as_not_given():
    game = new_game(rounds=0)
    game.call("france", SubmitOrders(["F BRE - MAO", "A PAR - BUR", "A PAR - PIC"]))
    reply = game.call("france", game.passive("france"))
    assert "Without an order, and so holding: MAR, PAR." in reply.text
    play_phase(game)
    assert played(game) == {"F BRE - MAO": True, "A MAR H": False, "A PAR H": False}


def test_the_fallback_moves_no_unit():
    game = new_game(rounds=0)
    before = game.board.units
    for power in POWERS:
        game.call(power, game.passive(power))
    assert (game.turn_name, game.board.units) == ("F1901M", before)


BUILDING = board_with("W1901A", france="A SPA")
SHRINKING = board_with("W1901A", {"france": "PAR"}, france="A PAR, F ION, A MOS")


@pytest.mark.parametrize(
    ("board", "tries", "outcome"),
    [
        (BUILDING, [["A PAR B", "A MUN B"], ["F BRE B"]], {"F BRE B": True, "A PAR B": True}),
        (BUILDING, [["A PAR B", "A MUN B"], ["F BRE B", "F MAR B"]], {"F BRE B": True, "F MAR B": True}),
        (BUILDING, [["A PAR B", "F BRE B", "A MAR B"], []], {"A PAR B": True, "F BRE B": True}),
        (BUILDING, [["A PAR B", "build MAR"], ["WAIVE"]], {"A PAR B": True, "WAIVE": True}),
        (BUILDING, [["A PAR B"]], {"A PAR B": True, "WAIVE": False}),
        (SHRINKING, [["A PAR D"]], {"A PAR D": True, "F ION D": False}),
        (SHRINKING, [["A PAR D", "A MOS H"], ["F ION D"]], {"F ION D": True, "A PAR D": True}),
    ],
)
def test_winter_tries_add_up_to_what_is_due(board, tries, outcome):
    game = new_game(board)
    replies = [game.call("france", SubmitOrders(orders)) for orders in tries]
    assert [reply.closes for reply in replies] == [False] * (len(tries) - 1) + [True]
    assert ("Not ordered: 1 " in replies[-1].text) == (False in outcome.values())
    if game.turn == 1:
        play_phase(game)
    assert played(game) == outcome


def test_stale_orders_are_refused_whole():
    game = new_game(rounds=0)
    play_phase(game, france=SubmitOrders(["A PAR H"], phase="Spring 1901"))
    before = game.digest()
    with pytest.raises(Illegal, match="for S1901M, and it is now F1901M"):
        game.call("france", SubmitOrders(["A PAR - BUR"], "Late.", phase="S1901M"))
    with pytest.raises(Illegal, match="no phase"):
        game.call("france", SubmitOrders(["A PAR - BUR"], phase="soon"))
    assert game.digest() == before


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("s1901m", "S1901M"),
        ("Fall 1902 movement", "F1902M"),
        ("Autumn 1902", "F1902R"),
        ("Fall, 1901", "F1901M"),
        ("Winter 1901", "W1901A"),
        ("winter 1901 builds", "W1901A"),
    ],
)
def test_a_phase_is_named_as_people_name_it(text, name):
    assert str(read_phase(text, now=phase_named("F1902R"))) == name


@given(st.text(alphabet="SFWMRA190 ,x", max_size=8))
def test_any_text_is_a_phase_or_is_refused(text):
    try:
        assert str(read_phase(text, phase_named("S1901M")).year).zfill(4) in text
    except UnknownName as error:
        assert "no phase" in str(error)


@given(st.lists(st.sampled_from(["A PAR - BUR", "par h", "A MAR - MUN", "F BRE S A PAR", ""]) | st.text(), max_size=34))
def test_whatever_is_written_each_unit_ends_with_one_recorded_order(orders):
    game = new_game(rounds=0)
    assert len(game.call("france", SubmitOrders(orders)).text) < 5000
    play_phase(game)
    assert sorted(order[:5] for order in played(game)) == ["A MAR", "A PAR", "F BRE"]
