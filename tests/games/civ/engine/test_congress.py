from hypothesis import given
from hypothesis import strategies as st

from longgame.games.civ.api import commands as c
from longgame.games.civ.engine.renown import renown
from longgame.games.civ.rules.voting import price_of, votes_for
from tests.games.civ.engine.helpers import NUMBERS, Stage, restored

VICTORY, TRADE = "RESOLUTION_DIPLOMATIC_VICTORY", "RESOLUTION_TRADE_POLICY"


def session(resolution, *ballots, favor=100, points=0):
    """Each ballot is a player's option, target and votes, or None to abstain."""
    stage = Stage(civs=len(ballots))
    stage.call_congress(resolution)
    for realm, empire, ballot in zip(stage.realms, stage.world.civs, ballots, strict=True):
        empire.favor, empire.diplomatic_points = favor, points
        realm.do(c.QueueVotes((c.Vote(resolution, *ballot),) if ballot else ()))
        realm.do(c.EndTurn(regardless=True))
    return stage


def tally(stage):
    return [(empire.diplomatic_points, empire.favor) for empire in stage.world.civs]


@given(st.integers(0, 10_000))
def test_favor_buys_as_many_votes_as_it_can(favor):
    assert price_of(votes_for(favor)) <= favor < price_of(votes_for(favor) + 1)


def test_it_is_called_in_its_era_and_blocks_the_turn_on_which_it_sits():
    stage = Stage()
    stage.refuses(c.QueueVotes(()), "not called until")
    stage.world.state.era = NUMBERS.eras.index(NUMBERS.congress.era)
    stage.next_turn(NUMBERS.congress.notice - 1)
    assert "congress" not in [blocker.kind for blocker in stage.me.blockers()]
    stage.next_turn()
    assert (stage.me.blockers()[-1].kind, len(stage.me.congress().agenda)) == ("congress", 2)
    stage.me.do(c.QueueVotes(()))
    assert stage.me.blockers()[-1].kind != "congress"
    stage.next_turn()
    assert stage.me.congress().next_session == 1 + NUMBERS.congress.notice + NUMBERS.congress.interval


def test_the_vote_on_victory_comes_late_and_only_if_it_can_be_won():
    for victories, era, expected in ((("diplomatic",), 5, True), (("diplomatic",), 4, False), (("science",), 5, False)):
        stage = Stage(victories=victories)
        stage.world.state.era = era
        stage.next_turn()
        assert (VICTORY in stage.me.congress().agenda) == expected


def test_the_option_wins_first_and_then_its_target_and_losers_are_refunded():
    stage = session(TRADE, (1, 0, 3), (1, 1, 2), (2, 0, 4))
    [verdict] = stage.me.congress().in_force
    assert (verdict.option, verdict.target, verdict.votes) == (1, 0, (5, 4))
    assert tally(stage) == [(1, 70), (0, 95), (0, 100)]


def test_a_tie_of_options_passes_nothing():
    stage = session(TRADE, (1, 0, 3), (2, 0, 3))
    assert (stage.me.congress().in_force, tally(stage)) == ((), [(0, 100), (0, 100)])


def test_votes_are_cut_to_the_favor_held():
    stage = session(TRADE, (1, 0, 50), None, favor=35)
    assert (stage.me.congress().in_force[0].votes, tally(stage)[0]) == ((3, 0), (1, 5))


def test_victory_points_are_given_and_taken_but_never_below_nothing():
    assert tally(session(VICTORY, (1, 0, 1), None, points=5))[0][0] == 8
    assert [points for points, _ in tally(session(VICTORY, None, (2, 0, 1), points=5))] == [3, 6]
    assert tally(session(VICTORY, None, (2, 0, 1), points=1))[0][0] == 0


def test_twenty_points_win_at_the_session():
    state = session(VICTORY, (1, 0, 1), None, points=17).world.state
    assert (state.ending, state.winner, state.turn) == ("diplomatic", 0, 1)


def test_a_ballot_is_checked_and_cannot_name_the_unmet():
    stage = Stage(civs=3)
    stage.world.state.congress.next_session, stage.world.state.congress.agenda = 5, [TRADE]
    for votes, words in (
        ([(VICTORY, 1, 0, 1)], "not on the agenda"),
        ([(TRADE, 3, 0, 1)], "option is 1"),
        ([(TRADE, 1, 0, 0)], "votes are from 1"),
        ([(TRADE, 1, 2, 1)], r"one of: 0 \(Sumeria\)\.$"),
        ([(TRADE, 1, 0, 1), (TRADE, 2, 0, 1)], "once on each"),
    ):
        stage.refuses(c.QueueVotes(tuple(c.Vote(*vote) for vote in votes)), words)


def test_grievances_and_captured_capitals_cost_favor_and_it_can_be_traded():
    stage = Stage(civs=3)
    stage.empire.favor = 50
    stage.agree("deal", other=2, give=c.Terms(favor=20))
    assert (stage.empire.favor, stage.world.empires[2].favor) == (30, 20)
    stage.their_capital.health = 0
    stage.found(stage.their_capital.at - 5, owner=1)
    stage.declare_war()
    stage.me.do(c.Attack(stage.spawn("UNIT_TANK", stage.their_capital.at - 1).id, stage.their_capital.at))
    assert stage.me.congress().favor_sources == (("captured capitals", -5), ("grievances against you", -1))
    stage.next_turn(6)
    assert stage.empire.favor == 0


def test_a_resolution_on_one_who_has_conceded_lapses_as_it_would_in_a_resumed_game():
    stage = session("RESOLUTION_WORLD_RELIGION", (2, 1, 1), None, None)
    stage.convert(stage.their_capital)
    stage.me.do(c.EndTurn(regardless=True))
    stage.rival.do(c.Concede())
    stage.pass_to(0)
    assert renown(stage.world, stage.their_capital).pressure == 0
    stage.call_congress(TRADE)
    stage.next_turn()
    resumed = restored(stage.world)
    assert renown(stage.world, stage.their_capital) == renown(resumed, resumed.cities[stage.their_capital.at])
    assert renown(stage.world, stage.their_capital).pressure > 0
