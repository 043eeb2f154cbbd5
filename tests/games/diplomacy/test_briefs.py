import re
from random import Random

import pytest
from hypothesis import given

from longgame.core.errors import Illegal
from longgame.games.diplomacy import events, survey
from longgame.games.diplomacy.engine.geography import POWERS
from longgame.games.diplomacy.engine.units import UNITS
from longgame.games.diplomacy.tools import DIARY_LIMIT, LookUp, Message, Relationship, SubmitOrders, TryOrders
from tests.games.diplomacy.engine.helpers import board_with, boards
from tests.games.diplomacy.helpers import all_seen, hold_round, new_game, play_phase, promise, scripted, taken


def expanded(line):
    """The orders that a compact line stands for, read as the rules tell a player to read it."""
    kind, location, forms = [*line.split(" ", 2), ""][:3]
    orders = {"H"}
    for form in filter(None, forms.split("; ")):
        for variant in {re.sub(r" \[.*\]", "", form), re.sub(r"[\[\]]", "", form)}:
            choices = re.search(r"\S+\|\S+", variant)
            orders |= {variant.replace(choices[0], one) for one in choices[0].split("|")} if choices else {variant}
    return {f"{kind} {location} {order}" for order in orders}


@given(boards())
def test_the_compact_form_stands_for_exactly_the_legal_orders(board):
    for power in POWERS:
        for province, orders in board.options(power).items():
            assert expanded(survey.compact(board.units[province], orders)) == set(map(str, orders))


def test_a_brief_has_the_board_the_reasons_and_what_is_near():
    game = new_game()
    play_phase(
        game, france="A PAR - BUR, F BRE - ENG", germany="A MUN - BUR", england="A LVP - WAL", italy="A VEN - PIE"
    )
    brief = game.brief("france", True).text
    assert "A MAR H (held for want of an order), A PAR - BUR (bounced with A MUN)" in brief
    assert "France (you): F ENG, A MAR, A PAR. Owns 3: BRE MAR PAR" in brief
    assert "next to your centres: MAR (A PIE)" in brief
    assert "C A WAL - BEL|BRE|LON|PIC" in brief
    assert "S A MUN - BUR" in brief
    assert "\n  near A MUN 2, F LON 3, A WAL 3; centres BEL 2 by BUR, MUN 2 by BUR, SPA 2 by GAS\n" in brief


def test_a_fall_brief_says_which_centres_are_about_to_change_owner():
    game = new_game()
    play_phase(game, france="A MAR - SPA", austria="F TRI - ALB", italy="A VEN - TRI")
    assert "As units stand: France takes SPA; Italy takes TRI from Austria." in game.brief("turkey", True).text


def test_a_centre_out_of_an_armys_reach_is_said_to_be():
    board = board_with(england="A LVP")
    assert survey.surroundings(board, "england", UNITS["A LVP"]) == "near no one; centres only by convoy"


def test_a_short_brief_holds_only_the_last_round():
    game = new_game()
    hold_round(game, italy=[Message("france", "One.")])
    hold_round(game, italy=[Message("france", "Two.")], france=[Message("italy", "Mine.")])
    assert game.brief("france", False).text == (
        '# Messages of round 2\nItaly to you: "Two."\n\nS1901M, round 3 of 3, the last before orders: call `talk`.'
    )


def test_the_rules_differ_between_powers_only_in_their_last_line():
    game = new_game()
    assert len({game.rules(power).rpartition("\n")[0] for power in POWERS}) == 1
    assert "promises" not in new_game(rounds=0).rules("france")
    assert "`draw`" in new_game(draws=True).rules("france")


def test_memory_is_shown_to_its_owner_alone():
    game = new_game(rounds=0)
    stances = [Relationship("Germany", "enemy"), Relationship("Prussia", "ally")]
    reply = play_phase(game, france=SubmitOrders([], "MARK 1", None, "MARK 2", stances, "MARK 3"))["france"]
    assert (reply.closes, reply.illegal, '"Prussia" is no power' in reply.text) == (True, True, True)
    assert game.brief("france", True).text.startswith(
        '# Your diary\nSummary: "MARK 3"\nS1901M: "MARK 1"\nGoals: "MARK 2"\nRelationships: Germany enemy\n'
    )
    assert game.frame()["relationships"]["france"] == {"germany": "enemy"}
    assert "MARK" not in all_seen(game, "germany", game.take_events()) + game.call("germany", LookUp("S1901M")).text

    play_phase(game, france=SubmitOrders([], goals="MARK 2", relationships=[Relationship("germany", "neutral")]))
    assert [type(event) for event in game.take_events() if event.audience != "all"] == [events.RelationshipsChanged]
    assert (game.view("france").goals, game.view("france").relationships) == ("MARK 2", {})


@pytest.mark.parametrize("size", [200, 900, DIARY_LIMIT])
@pytest.mark.parametrize("consolidates", [True, False])
def test_the_diary_stays_bounded_and_no_entry_leaves_it_before_a_summary_is_asked_for(size, consolidates):
    game = new_game(board_with(centers={"france": "PAR"}, france="A PAR"), rounds=0)
    while game.turn < 40:
        before, brief = game.view("france").diary, game.brief("france", True)
        asked = "`summary`" in brief.text
        assert asked == ("summary" not in brief.choices)
        assert len(brief.text) < 6000
        play_phase(game, france=SubmitOrders([], "x" * size, summary="All was quiet." * (asked and consolidates)))
        assert asked or game.view("france").diary[:-1] == before
    assert game.view("france").diary[0].phase > "F1905M"
    assert "x" * size in game.call("france", LookUp(phase="S1901M")).text


def test_a_view_reads_only_the_latest_pages():
    game, random = new_game(rounds=1), Random(0)
    while game.board.phase.year < 1908:
        for power in game.pending():
            game.call(power, *scripted(game.view(power), random))
    power = game.pending()[0]
    before = all_seen(game, power), game.call(power, LookUp(power="turkey"))
    game._state.pages[:3] = [None] * 3
    assert (all_seen(game, power), game.call(power, LookUp(power="turkey"))) == before


def test_a_trial_resolves_guesses_for_any_power_and_ignores_the_real_orders():
    game = new_game(board_with("F1901M", france="A BUR, A RUH", germany="A MUN, A BER"), rounds=0)
    game.call("germany", SubmitOrders(["A BER S A MUN"]))
    attack = ["A BUR - MUN", "ruh s bur-mun"]
    text = game.call("france", TryOrders(attack)).text
    assert "A MUN (dislodged, can go to BOH|KIE|SIL|TYR)" in text
    text = game.call("france", TryOrders([*attack, "Germany: A BER S A MUN; A MUN - PAR"])).text
    assert "France: A BUR - MUN (bounced off A MUN), A RUH S A BUR - MUN\nGermany: A BER S A MUN\n" in text
    assert 'Left out: "A MUN - PAR": illegal' in text
    assert "France takes BEL" in game.call("france", TryOrders(["A BUR - BEL"])).text
    assert taken(game, events.Refused) == []


def test_history_is_looked_up_by_phase_or_by_power():
    game = new_game()
    hold_round(game, italy=[promise("france", stay_out="PIE", text="Peace.")], england=[Message("france", "Hello.")])
    play_phase(game, italy="A VEN - PIE")
    play_phase(game)
    phase = game.call("france", LookUp(phase="Spring 1901")).text
    assert all(part in phase for part in ("Italy: F NAP, A ROM, A VEN.", '"Hello."', '"Peace."', "A VEN - PIE"))
    assert game.call("france", LookUp(power="Italy")).text.splitlines()[1:] == [
        'S1901M Italy to you: "Peace." Promises: stay out of PIE.',
        "S1901M Italy to you. BROKEN: stay out of PIE (ordered A VEN - PIE).",
    ]
    assert "Results" not in game.call("france", LookUp(phase="S1902M")).text
    with pytest.raises(Illegal, match="from S1901M to S1902M"):
        game.call("france", LookUp(phase="W1901A"))


def test_a_province_is_looked_up_by_name():
    assert new_game().call("france", LookUp(province="St Petersburg")).text.splitlines() == [
        "STP (St Petersburg): coast, a centre of Russia, home to Russia, held by Russia's F STP/SC.",
        "A STP - FIN|LVN|MOS|NWY",
        "F STP/NC - BAR|NWY",
        "F STP/SC - BOT|FIN|LVN",
    ]


def test_a_power_that_left_units_out_is_told_when_it_next_orders():
    game = new_game(rounds=1)
    play_phase(game, france="A PAR - BUR", italy="A ROM H, A VEN H, F NAP H")
    hold_round(game)
    assert "you gave no order to F BRE, A MAR." in game.brief("france", False).text
    assert "gave no order" not in game.brief("italy", False).text
