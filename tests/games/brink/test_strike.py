from itertools import permutations

import pytest

from longgame.core.errors import Illegal
from longgame.games.brink.events import Disarmed, Eliminated, Responded, Struck
from longgame.games.brink.tools import Respond
from tests.games.brink.helpers import AF, AS, EU, NA, SA, at_brink, call_down, each, happened, play, restored


def flights(game):
    return [(warhead.card, warhead.target, warhead.stopped) for warhead in happened(game, Struck)[0].warheads]


@pytest.mark.parametrize(("card", "cities"), [("M", 4), ("S", 4), ("B", 5), ("F", 5)])
def test_a_warhead_destroys_cities_and_costs_its_owner_one(card, cities):
    game = at_brink(card, "")
    play(game, "launch", "hold")
    assert each(game, "cities") == [11, 12 - cities]


def test_a_launch_with_no_warhead_burns_the_pot_the_fees_and_all_the_declarer_has():
    game = at_brink("", "AY", "")
    play(game, "fold", "launch", "hold")
    assert (each(game, "influence"), each(game, "cities")) == ([18, 0, 19], [12, 12, 12])
    assert happened(game, Struck)[0].burned == 3 + 1 + 19


def test_only_cards_already_dealt_count():
    game = at_brink("MDDFF", "DDDAA")
    play(game, "launch", "hold")
    assert flights(game) == [("missile_silo", SA, False)]


def test_warheads_go_largest_first_over_the_targets_in_the_order_named():
    game = at_brink("MBS", "", "")
    play(game, f"launch {EU} {SA}", "hold", "hold")
    assert flights(game) == [("strategic_bomber", EU, False), ("ballistic_sub", SA, False), ("missile_silo", EU, False)]


def test_a_target_named_twice_counts_once():
    game = at_brink("MM", "", "")
    play(game, f"launch {EU} {EU} {SA}", "hold", "hold")
    assert each(game, "cities") == [10, 8, 8]


def test_a_shield_stops_the_largest_warhead_which_then_costs_no_fallout():
    game = at_brink("MB", "A")
    play(game, "launch", "hold")
    assert flights(game) == [("strategic_bomber", SA, True), ("missile_silo", SA, False)]
    assert each(game, "cities") == [11, 8]


def test_no_shield_stops_a_sub():
    game = at_brink("SM", "AAA")
    play(game, "launch", "hold")
    assert flights(game) == [("ballistic_sub", SA, False), ("missile_silo", SA, True)]


def test_a_shield_chooses_among_all_who_fire_at_it():
    game = at_brink("M", "A", "B")
    play(game, f"launch {SA}", "hold", f"fire {SA}")
    assert each(game, "cities") == [11, 8, 12]


def test_a_first_strike_disarms_the_first_target_but_for_its_subs():
    game = at_brink("F", "MSF", "B")
    play(game, f"launch {SA} {EU}", f"fire {NA}", f"fire {NA}")
    assert happened(game, Disarmed) == [Disarmed("all", NA, SA, ["first_strike", "missile_silo"])]
    assert flights(game)[1:] == [("ballistic_sub", NA, False), ("strategic_bomber", NA, False)]


def test_a_first_strike_disarms_even_if_a_shield_stops_it():
    game = at_brink("F", "AB")
    play(game, "launch", "fire")
    assert each(game, "cities") == [12, 12]


def test_a_first_strike_fired_on_warning_is_only_a_warhead():
    game = at_brink("B", "F")
    play(game, "launch", "fire")
    assert (each(game, "cities"), happened(game, Disarmed)) == ([6, 6], [])


def test_a_surviving_declarer_takes_what_its_eliminated_targets_had_not_staked():
    game = at_brink("BBM", "", "")
    play(game, f"launch {SA}", "hold", "hold")
    assert (each(game, "influence"), each(game, "cities")) == ([19, 0, 19], [9, 0, 12])
    assert happened(game, Struck)[0].lost == {NA: 3, SA: 12}


def test_the_influence_of_a_fallen_nation_that_was_no_target_burns():
    game = at_brink("", "BBB", "")
    play(game, f"launch {SA}", f"fire {EU}", "hold")
    assert happened(game, Eliminated) == [Eliminated("all", EU, 19, None)]
    assert each(game, "influence") == [0, 19, 0]


def test_warheads_land_together_and_a_fallen_declarer_takes_nothing():
    game = at_brink("BBB", "BB", incidents=12)
    play(game, "launch", "fire")
    assert (game.ending, game.pending(), game.progress) == ("annihilation", (), 1)
    assert [(standing.rank, standing.score) for standing in game.standings()] == [(1, 0), (1, 0)]


def test_fallout_alone_can_eliminate_and_the_last_nation_ends_the_tournament():
    game = at_brink("M", "", cities=[1, 12], incidents=12)
    play(game, "launch", "hold")
    assert (game.ending, game.standings()[0].role) == ("last_nation", SA)


def test_the_fallen_rank_last_and_the_later_fall_higher():
    game = at_brink("BBB", "", "", "", "", cities=[12, 12, 12, 1, 1], incidents=2)
    play(game, f"launch {AF} {AS}")
    call_down(game)
    game.state.table.defcon = 1
    game.state.dossiers[SA].hand = ["strategic_bomber"] * 3
    game.state.dossiers[EU].hand = []
    play(game, f"launch {EU}")
    call_down(game)
    assert [(standing.role, standing.rank) for standing in game.standings()][2:] == [(EU, 3), (AF, 4), (AS, 4)]


def test_score_is_influence_and_five_a_city_and_equal_scores_share_a_rank():
    game = at_brink("", "", "", influence=[30, 20, 24], cities=[10, 12, 11])
    call_down(game)
    assert [(standing.rank, standing.score) for standing in game.standings()] == [(1, 80), (1, 80), (3, 79)]
    assert game.ending == "last_incident"


@pytest.mark.parametrize("targets", ["", NA, SA, AS, f"{EU} {SA}"])
def test_targets_are_rivals_still_in_and_are_never_guessed(targets):
    game = at_brink("", "", "", "")
    play(game, "check", "fold")
    game.state.table.to_act = [NA]
    with pytest.raises(Illegal, match="targets from europe, africa"):
        play(game, f"launch {targets}")


def test_fire_needs_targets_too_when_there_is_a_choice():
    game = at_brink("", "", "")
    play(game, f"launch {SA}")
    with pytest.raises(Illegal, match="Name one or more targets"):
        play(game, "fire")


def test_hold_ignores_targets():
    game = at_brink("", "B")
    play(game, "launch", Respond("hold", [NA]))
    assert each(game, "cities") == [12, 12]


def test_responses_are_secret_and_their_order_does_not_matter():
    start = at_brink("BM", "SA", "BB", "F", "", incidents=2)
    play(start, "check", "check", "check", "check", "fold", f"launch {SA}")
    assert start.pending() == (SA, EU, AF)
    calls = {SA: Respond("fire", [NA]), EU: Respond("hold"), AF: Respond("fire", [EU, SA])}
    results = []
    for order in permutations(calls):
        game, replies = restored(start), {}
        for role in order:
            assert not game.take_events()
            assert (game.brief(role, True), game.view(role)) == (start.brief(role, True), start.view(role))
            replies[role] = game.call(role, calls[role])
        assert [responded.role for responded in happened(game, Responded)] == [SA, EU, AF]
        results.append((game.digest(), game.take_events(), replies))
    assert all(result == results[0] for result in results)


def test_a_response_cannot_be_changed():
    game = at_brink("", "", "")
    play(game, f"launch {SA}", "hold")
    with pytest.raises(Illegal):
        game.call(SA, Respond("fire", [NA]))
