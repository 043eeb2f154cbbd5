import pytest

from longgame.games.diplomacy import events
from longgame.games.diplomacy.press import Tally
from longgame.games.diplomacy.tools import Message, Promise, Talk
from tests.games.diplomacy.engine.helpers import board_with
from tests.games.diplomacy.helpers import hold_round, new_game, play_phase, promise, taken

BOARD = board_with(france="A PAR, A GAS, F MAO, A BRE", germany="A MUN")


@pytest.mark.parametrize(
    ("promised", "orders", "deed"),
    [
        (Promise("Paris to Burgundy"), "A PAR - BUR", ""),
        (Promise("A PAR - BUR"), "A PAR - PIC", "A PAR - PIC"),
        (Promise("A PAR - BUR"), "A GAS - BUR", "A PAR H"),
        (Promise("A PAR H"), "A GAS H", ""),
        (Promise("A PAR H"), "A PAR S A GAS - BUR", "A PAR S A GAS - BUR"),
        (Promise("A PAR S A MUN - BUR"), "A PAR S A MUN - BUR", ""),
        (Promise("A GAS - SPA"), "A GAS - SPA VIA", ""),
        (Promise("A GAS S F MAO - SPA/NC"), "A GAS S F MAO - SPA", ""),
        (Promise("A GAS S F MAO - SPA/NC"), "A GAS S F MAO - SPA/SC", "A GAS S F MAO - SPA/SC"),
        (Promise("F MAO - SPA/NC"), "F MAO - SPA/SC", "F MAO - SPA/SC"),
        (Promise(stay_out="Burgundy"), "A PAR - PIC", ""),
        (Promise(stay_out="Burgundy"), "A PAR - BUR", "A PAR - BUR"),
        (Promise(stay_out="BUR"), "A PAR S A MUN - BUR", ""),
        (Promise(stay_out="SPA"), "F MAO - SPA/SC", "F MAO - SPA/SC"),
        (Promise(stay_out="GAS"), "A GAS - SPA", ""),
        (Promise(stay_out="GAS"), "A PAR H", "A GAS H"),
    ],
)
def test_a_promise_is_judged_by_the_orders_and_not_by_their_success(promised, orders, deed):
    game = new_game(BOARD)
    hold_round(game, france=[Message("germany", "", [promised])])
    play_phase(game, france=orders, germany="A MUN - BUR")
    [settled] = taken(game, events.PromiseSettled)
    assert (settled.kept, settled.deed, settled.audience) == (not deed, deed, ("france", "germany"))


def test_only_those_who_heard_a_promise_learn_its_fate():
    game = new_game()
    hold_round(game, france=[promise("germany", stay_out="BUR"), promise("all", "F BRE - MAO")])
    play_phase(game, france="A PAR - BUR, F BRE - MAO")
    germany, italy = (game.brief(power, True).text for power in ("germany", "italy"))
    assert "France to you. BROKEN: stay out of BUR (ordered A PAR - BUR)." in germany
    assert "France 1 of 2" in germany
    assert "France to all. Kept: F BRE - MAO.\nKept to you in the whole game: France 1 of 1" in italy
    assert "BROKE" not in italy
    assert game.view("france").own_word == {"all": Tally(kept=1), "germany": Tally(broken=1)}


def test_a_promise_that_cannot_be_broken_earns_no_credit():
    game = new_game()
    hold_round(game, france=[promise("germany", stay_out="MOS, BUR")])
    play_phase(game)
    assert [(e.kept, e.at_stake) for e in taken(game, events.PromiseSettled)] == [(True, False), (True, True)]
    assert game.view("germany").their_word == {"france": Tally(kept=1)}


def test_a_later_promise_replaces_only_what_the_same_recipient_heard():
    game = new_game()
    hold_round(game, france=[promise(to, stay_out="BUR") for to in ("germany", "italy", "all")])
    hold_round(game, france=[promise("germany", "A PAR - BUR"), promise("italy", stay_out="BUR")])
    assert [(e.promise.to, e.audience) for e in taken(game, events.PromiseReplaced)] == [
        ("germany", ("france", "germany"))
    ]
    play_phase(game, france="A PAR - BUR")
    settled = [(event.promise.to, event.kept) for event in taken(game, events.PromiseSettled)]
    assert settled == [("italy", False), ("all", False), ("germany", True)]


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        (Promise("A PAR - MUN"), "Nearest legal orders"),
        (Promise("A MUN - BUR"), "illegal"),
        (Promise(stay_out="Narnia"), "no province"),
        (Promise(stay_out="SPA"), "contradicts A MAR - SPA"),
        (Promise("A MAR H"), "contradicts A MAR - SPA"),
    ],
)
def test_a_senseless_promise_is_left_out_and_reported_without_a_retry(wrong, reason):
    game = new_game()
    reply = game.call("france", Talk([Message("germany", "Deal?", [Promise("A MAR - SPA"), wrong])]))
    assert (reply.closes, reply.illegal) == (True, True)
    assert reason in reply.text
    assert [event.part for event in taken(game, events.Refused)] == ["promise"]
    hold_round(game)
    assert [str(pledge) for pledge in game.view("germany").pledges] == ["A MAR - SPA"]


def test_words_alone_are_never_scored():
    game = new_game()
    texts = ["I will move Paris to Burgundy.", "I propose a non-aggression pact.", "Please play F LON - NTH."]
    hold_round(game, france=[Message("england", text) for text in texts])
    play_phase(game, france="A PAR - BUR")
    assert taken(game, events.PromiseSettled) == []


@pytest.mark.parametrize(
    ("written", "subjects"),
    [
        (Promise(order="Paris to Burgundy; Brest to MAO"), ["A PAR - BUR", "F BRE - MAO"]),
        (Promise(order="A PAR - BUR, if you support me"), []),
        (Promise(stay_out="BUR, unless you attack"), []),
        *((Promise(stay_out=text), ["PIE", "LYO"]) for text in ("PIE|LYO", "pie lyo", "PIE/LYO", "Piedmont & GOL")),
        (Promise(stay_out="SPA/NC"), ["SPA"]),
    ],
)
def test_a_promise_may_list_several_and_never_loses_a_condition(written, subjects):
    game = new_game()
    reply = hold_round(game, france=[Message("italy", "", [written])])["france"]
    assert [pledge.subject for pledge in game.view("italy").pledges] == subjects
    assert reply.illegal == (not subjects)


def test_only_broken_promises_have_a_line_in_the_story():
    game = new_game(rounds=1)
    hold_round(game, france=[promise("italy", "A PAR - BUR", stay_out="PIE")])
    play_phase(game)
    assert [(event.kept, event.text()) for event in taken(game, events.PromiseSettled)] == [
        (False, "France BROKE its promise to Italy (A PAR - BUR) with A PAR H."),
        (True, ""),
    ]


def test_a_brief_tells_of_a_past_promise_once_and_not_of_ones_own_that_were_kept():
    game = new_game(rounds=1)
    hold_round(game, france=[promise("italy", "A PAR - BUR", stay_out="PIE")])
    play_phase(game)
    own, theirs = (game.brief(power, True).text for power in ("france", "italy"))
    assert (own.count("stay out of PIE"), theirs.count("stay out of PIE")) == (0, 1)
    assert "BROKEN: A PAR - BUR" in own
