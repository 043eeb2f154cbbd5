import json
from random import Random

import pytest

from longgame.games.brink.briefs import TALK_SIZE
from longgame.games.brink.game import Brink
from longgame.games.brink.legal import reachable
from longgame.games.brink.settings import BrinkSettings
from longgame.games.brink.tools import Act, Message
from tests.games.brink.helpers import EU, NA, SA, at_brink, call_down, play, pledging, stacked


def test_a_short_brief_has_only_what_is_new_and_a_full_one_the_whole_incident():
    game = stacked("FS", "")
    play(game, Act("check", broadcast="Mine."), Act("raise", broadcast="Old."), "call", "check")
    play(game, Act("raise", 2, broadcast="New."))
    short, full = (game.brief(NA, full).text for full in (False, True))
    assert [word in short for word in ("Mine.", "Old.", "New.", "North America checks")] == [False, False, True, False]
    assert all(word in full for word in ("Mine.", "Old.", "New.", "INCIDENT 1"))
    for text in (short, full):
        assert "first_strike (4), ballistic_sub (3), dud (0), dud (0). Points: 7." in text
        assert text.endswith(
            "Legal: call (pay 2); raise (amount 1 to 5; pay 2 + amount); fold (pay 1).\nDecide by calling act."
        )


def test_a_full_brief_recalls_results_pledges_and_the_diary():
    game = stacked("F", "M")
    play(game, pledging("check", "no_raise", SA), pledging("check", "no_raise", NA), "raise 2")
    play(game, Act("call", diary="Never again."))
    call_down(game)
    text = game.brief(SA, True).text
    assert "1. Showdown at DEFCON 4: North America 4 (+3), South America 2 (-3)." in text
    assert "by rivals, to you: North America 0/1" in text
    assert "Incident 1: North America to you (no_raise) broken; you to North America (no_raise) kept." in text
    assert 'Incident 1: "Never again."' in text


@pytest.mark.parametrize("full", [False, True])
def test_a_message_reaches_a_nation_that_has_folded_or_had_no_turn(full):
    game = stacked("", "", "")
    play(game, "fold", Act("check", hotline=[Message(NA, "After the fold.")]), "fold")
    play(game, Act("fold", broadcast="Before its turn."), "fold")
    play(game, "check")
    assert (game.turn, game.pending()) == (3, (NA,))
    text = game.brief(NA, full).text
    assert "After the fold." in text
    assert "Before its turn." in text
    assert "score" in text


def test_choices_narrow_each_parameter():
    game = stacked("FDD", "", "", influence=[4, 20, 20])
    assert game.brief(NA, True).choices == {
        "action": ["check", "call", "raise", "fold"],
        "amount": [1, 2],
        "targets": [],
        "show": ["first_strike", "dud"],
        "hotline.to": [SA, EU],
    }
    game = at_brink("", "", "")
    play(game, f"launch {EU}")
    assert game.brief(SA, True).choices == {"action": ["hold", "fire"], "targets": [NA, EU]}
    assert "You are a target" in game.brief(EU, False).text
    assert "You are not its target" in game.brief(SA, False).text


def test_a_hotline_message_between_others_changes_nothing_that_a_nation_sees():
    quiet, busy = stacked("", "", ""), stacked("", "", "")
    play(quiet, "check", "check")
    play(busy, "check", Act("check", hotline=[Message(NA, "Psst.", "no_raise")], diary="Ha."))
    while quiet.turn < 4:
        if quiet.pending() == (EU,):
            assert [quiet.brief(EU, full) for full in (True, False)] == [busy.brief(EU, full) for full in (True, False)]
            assert (quiet.view(EU), quiet.table()) == (busy.view(EU), busy.table())
        assert play(quiet, "check") == play(busy, "check")


def test_the_rules_are_filled_in_and_differ_only_in_their_last_line():
    game = stacked("", "", "", incidents=7)
    first, second = (game.rules(role).splitlines() for role in (NA, SA))
    assert first[:-1] == second[:-1]
    assert "South America" in second[-1]
    assert "3 nations" in first[2]
    assert "7 incidents" in first[2]
    assert "{" not in game.rules(NA)


def test_briefs_and_state_stay_bounded_when_everyone_says_all_they_can():
    game, random = Brink(BrinkSettings(incidents=30), seed=3), Random(3)
    briefs, states, shortened = [], [], False
    while pending := game.pending():
        view = game.view(pending[0])
        lines = reachable(view.table, view.role)
        hotline = [Message(to, "h" * 280, random.choice(["no_raise", "fold"])) for to in lines]
        action = "raise" if view.legal.forced or (view.legal.amounts and random.random() < 0.3) else "call"
        if not view.legal.forced and random.random() < 0.05:
            action = "fold"
        full = game.brief(view.role, True).text
        briefs.append(len(full))
        shortened |= "left out for length" in full
        if view.nation.has_acted:
            assert "left out" not in game.brief(view.role, False).text
        if not view.nation.has_acted:
            states.append(len(json.dumps(game.snapshot())))
        play(game, Act(action, broadcast="b" * 420, hotline=hotline, diary="d" * 560))
    assert shortened
    assert TALK_SIZE < max(briefs) < 13_000
    assert max(states[-50:]) < 1.5 * max(states[:50])
