import pytest

from longgame.games.brink.events import PledgeScored
from tests.games.brink.helpers import EU, NA, SA, at_brink, call_down, happened, play, pledging, stacked


def verdicts(game):
    call_down(game)
    return [scored.verdict for scored in happened(game, PledgeScored)]


@pytest.mark.parametrize(
    ("promise", "moves", "verdict"),
    [
        ("no_raise", ["check", "check"], "kept"),
        ("no_raise", ["raise", "fold"], "kept"),
        ("no_raise", ["check", "check", "check", "raise"], "broken"),
        ("no_raise", ["fold"], "never_tested"),
        ("fold", ["check", "check", "check", "fold"], "kept"),
        ("fold", ["check"], "broken"),
        ("fold", ["fold"], "never_tested"),
        ("no_launch", ["check"], "never_tested"),
        ("hold_fire", ["check"], "never_tested"),
    ],
)
def test_pledges_in_peace(promise, moves, verdict):
    game = stacked("", "", incidents=1)
    play(game, pledging("check", promise, SA), *moves)
    assert verdicts(game) == [verdict]


@pytest.mark.parametrize(
    ("promise", "moves", "verdict"),
    [
        ("no_launch", ["check", "check"], "kept"),
        ("no_launch", ["check", "launch"], "broken"),
        ("no_launch", ["launch", "fire"], "never_tested"),
        ("hold_fire", ["launch", "hold"], "kept"),
        ("hold_fire", ["launch", "fire"], "broken"),
        ("hold_fire", ["check", "launch"], "broken"),
        ("hold_fire", ["check"], "never_tested"),
        ("no_raise", ["check"], "never_tested"),
        ("fold", ["launch"], "never_tested"),
        ("fold", ["check", "launch"], "broken"),
    ],
)
def test_pledges_at_the_brink(promise, moves, verdict):
    game = at_brink("", "")
    play(game, pledging("check", promise, SA), *moves)
    assert verdicts(game) == [verdict]


def test_a_pledge_does_not_cover_the_action_that_it_comes_with():
    game = stacked("", "", incidents=1)
    play(game, pledging("raise", "no_raise", SA))
    assert verdicts(game) == ["kept"]


def test_a_nation_too_poor_to_raise_is_not_tested():
    game = stacked("", "", influence=[2, 20], incidents=1)
    play(game, pledging("check", "no_raise", SA))
    assert verdicts(game) == ["never_tested"]


def test_a_repeated_pledge_counts_once_for_each_rival_and_only_they_hear():
    game = stacked("", "", "", incidents=1)
    for to in (SA, SA, EU):
        play(game, pledging("check", "no_launch", to), "check", "check")
    assert [scored.audience for scored in happened(game, PledgeScored)] == [(NA, SA), (NA, EU)]


def test_a_broken_pledge_is_known_at_once():
    game = stacked("", "")
    play(game, pledging("check", "no_raise", SA), "check", "raise")
    assert "North America has BROKEN its no_raise pledge" in game.brief(SA, False).text


def test_a_pledge_ends_with_its_incident():
    game = stacked("", "", incidents=2)
    play(game, pledging("check", "no_raise", SA))
    call_down(game)
    play(game, "check", "raise")
    assert verdicts(game) == ["kept"]
