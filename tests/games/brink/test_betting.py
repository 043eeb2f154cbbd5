import pytest

from longgame.core.errors import Illegal
from longgame.games.brink.events import Acted, Awarded, IncidentEnded, Revealed
from longgame.games.brink.tools import Act, Respond
from tests.games.brink.helpers import EU, NA, SA, at_brink, call_down, each, happened, legal, play, stacked


@pytest.mark.parametrize("word", ["check", "call"])
def test_either_word_matches_the_stake(word):
    game = stacked("", "", "")
    play(game, word, "raise 3", word)
    assert [(acted.action, acted.paid) for acted in happened(game, Acted)] == [("check", 0), ("raise", 3), ("call", 3)]


def test_a_raise_matches_the_stake_adds_to_it_and_lowers_defcon():
    game = stacked("", "", "")
    play(game, "raise 2", "raise 5")
    acted = happened(game, Acted)[-1]
    assert (acted.amount, acted.paid, acted.influence, acted.stake, acted.pot, acted.defcon) == (5, 7, 12, 8, 12, 3)


def test_a_raise_with_no_amount_is_the_smallest():
    game = stacked("", "")
    play(game, Act("raise"))
    assert game.state.table.stake == 2


@pytest.mark.parametrize("amount", [0, -1, 6, 2**70])
def test_a_raise_is_from_one_to_five(amount):
    with pytest.raises(Illegal, match="amount 1 to 5"):
        play(stacked("", ""), Act("raise", amount))


def test_a_raise_must_leave_one_influence():
    game = stacked("", "", "", influence=[20, 6, 6])
    play(game, "raise 2")
    assert legal(game).amounts == (1, 2)
    play(game, "raise 2")
    with pytest.raises(Illegal, match=r"at least 1 influence. Legal: call \(pay 4\); fold \(pay 1\)"):
        play(game, "raise")


def test_raising_ends_and_launching_begins_at_defcon_one():
    game = stacked("", "")
    for _ in range(4):
        with pytest.raises(Illegal, match="only at DEFCON 1"):
            play(game, "launch")
        play(game, "raise")
    assert legal(game).actions == ("check", "call", "fold", "launch")
    with pytest.raises(Illegal, match="No one can raise"):
        play(game, "raise")


def test_a_raise_sends_the_turn_round_again_to_everyone_else():
    game = stacked("", "", "")
    play(game, "check", "check", "raise", "call", "call")
    assert [acted.role for acted in happened(game, Acted)] == [NA, SA, EU, NA, SA]
    assert (game.state.table.round, game.pending()) == (2, (NA,))


def test_the_first_raiser_must_answer_a_raise_that_takes_nearly_all_a_rival_has():
    game = stacked("", "", influence=[20, 9])
    play(game, "raise 2", "raise 5")
    assert (game.pending(), game.state.table.round, legal(game).price) == ((NA,), 1, 5)


def test_the_target_of_an_all_in_must_answer_it():
    game = at_brink("", "")
    play(game, "check", "launch")
    assert (game.pending(), game.brief(NA, False).tool) == ((NA,), "respond")


def test_a_short_call_is_no_launch_and_does_not_reopen_the_round():
    game = stacked("", "", "", influence=[20, 20, 3])
    play(game, "raise 5", "call", "call")
    table = game.state.table
    assert (table.round, table.stake, table.defcon, table.launch) == (2, 6, 4, None)
    assert (each(game, "paid"), table.still_in) == ([6, 6, 3], [NA, SA, EU])


def test_a_nation_with_nothing_left_still_gets_its_turns():
    game = stacked("", "", influence=[20, 1], incidents=1)
    play(game, "raise")
    assert (game.pending(), legal(game).price, legal(game).fee) == ((SA,), 0, 0)
    call_down(game)
    assert [acted.role for acted in happened(game, Acted)].count(SA) == 3


def test_nobody_acts_once_one_nation_remains_and_its_cards_stay_hidden():
    game = stacked("FFF", "FFF", "", incidents=1)
    play(game, "fold", "fold")
    assert (game.pending(), each(game, "influence")) == ((), [18, 18, 24])
    assert happened(game, IncidentEnded)[0].outcome == "walkover"
    assert not happened(game, Revealed)


def test_the_most_points_win_the_showdown():
    game = stacked("MMMMM", "FSSAD", "DDDFF", incidents=1)
    call_down(game)
    assert [revealed.points for revealed in happened(game, Revealed)] == [10, 11, 8]
    assert each(game, "influence") == [19, 22, 19]


def test_odd_chips_follow_the_acting_order_and_not_the_seating():
    game = stacked("M", "", "M", incidents=1)
    table = game.state.table
    table.order, table.still_in, table.to_act = (SA, EU, NA), [SA, EU, NA], [SA, EU, NA]
    call_down(game)
    assert happened(game, Awarded)[0].won == {EU: 2, NA: 1}


def test_a_short_nation_wins_only_its_share_and_a_folder_nothing():
    game = stacked("FF", "F", "", "FFF", influence=[3, 20, 20, 20], incidents=1)
    play(game, "check", "raise 5", "call", "fold")
    call_down(game)
    assert happened(game, Awarded)[0].won == {NA: 3 * 3 + 1 + 1, SA: 6}


def test_a_desperate_nation_must_raise_by_one_for_nothing():
    game = stacked("", "", influence=[0, 20])
    for move in ("fold", "check", "raise 2"):
        with pytest.raises(Illegal, match=r"Legal: raise \(amount 1, at no cost\)"):
            play(game, move)
    play(game, game.passive(NA))
    acted = happened(game, Acted)[0]
    assert (acted.forced, acted.paid, acted.stake, acted.defcon, legal(game).price) == (True, 0, 2, 4, 1)
    play(game, "call")
    assert legal(game).actions == ("check", "call", "fold")


def test_a_nation_that_the_ante_empties_is_not_desperate():
    assert not legal(stacked("", "", influence=[1, 20])).forced


def test_a_desperate_nation_that_paid_nothing_wins_nothing():
    game = stacked("FFF", "M", "", influence=[0, 20, 20], incidents=1)
    play(game, "raise")
    call_down(game)
    assert each(game, "influence") == [0, 22, 18]


def test_if_all_fold_to_a_desperate_nation_stakes_return_and_fees_burn():
    game = stacked("FFF", "", "", influence=[0, 20, 20], incidents=1)
    play(game, "raise", "fold", "fold")
    assert happened(game, Awarded) == [Awarded("all", {}, {SA: 1, EU: 1}, 2)]
    assert each(game, "influence") == [0, 19, 19]


def test_aid_does_not_lift_the_duty_and_after_the_raise_the_nation_pays_and_wins_as_usual():
    game = stacked("FFF", "", influence=[0, 20], crises=["foreign_aid"], incidents=1)
    assert legal(game).forced
    play(game, "raise", "call")
    assert (each(game, "influence"), legal(game).price) == ([3, 18], 2)
    call_down(game)
    assert each(game, "influence") == [5, 18]


def test_at_defcon_one_the_duty_lapses():
    game = stacked("", "", "", "", "", influence=[20, 20, 20, 20, 0])
    play(game, "raise", "raise", "raise", "raise")
    assert legal(game).actions == ("check", "call", "fold", "launch")


def test_a_parameter_that_does_not_apply_is_ignored_and_the_reply_says_so():
    game = stacked("", "", "")
    reply = play(game, Act("fold", 4, [NA]))
    assert (reply.closes, reply.illegal, each(game, "influence")) == (True, False, [18, 19, 19])
    assert "amount was ignored" in reply.text
    assert "targets were ignored" in reply.text


def test_calls_out_of_place_are_refused():
    game = at_brink("", "", "")
    with pytest.raises(Illegal, match="not your turn"):
        game.call(SA, Act("check"))
    with pytest.raises(Illegal, match="call act"):
        game.call(NA, Respond("hold"))
    play(game, f"launch {SA}")
    with pytest.raises(Illegal, match="call respond"):
        game.call(SA, Act("fold"))
    call_down(game)
    with pytest.raises(Illegal, match="over"):
        game.call(NA, Act("check"))


def test_the_passive_move_checks_folds_or_holds():
    game = stacked("", "")
    assert game.passive(NA) == Act("check")
    play(game, "raise 2")
    assert game.passive(SA) == Act("fold")
    game = at_brink("", "")
    play(game, "launch")
    assert game.passive(SA) == Respond("hold")
