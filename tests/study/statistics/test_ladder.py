from itertools import combinations
from random import Random

import choix
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.study_statistics import DESIGNS, play
from longgame.study.statistics.bradley_terry import ELO
from longgame.study.statistics.ladder import Contest, ladders


def duels(winner, loser, blocks):
    return [Contest(str(block), (winner, loser), (1, 2)) for block in blocks]


def gaps_to(other, contests):
    [ladder] = ladders(contests, resamples=400)
    return {player: ladder.gap(player, other) for player in ladder.players if player != other}


def test_three_wins_in_four_are_191_points():
    gap = gaps_to("b", duels("a", "b", range(30)) + duels("b", "a", range(30, 40)))["a"]
    assert gap.points == pytest.approx(400 * np.log10(3))
    assert 40 < gap.low < 90 and 300 < gap.high < 360 and gap.blocks == 40


@pytest.mark.parametrize("design", DESIGNS)
def test_ratings_agree_with_choix(design):
    contests = list(play(DESIGNS[design], 30, np.random.default_rng(3)))
    pairs = [
        (int(a), int(b))
        for contest in contests
        for (_, a), (_, b) in combinations(sorted(zip(contest.ranks, contest.players, strict=True)), 2)
        if a != b
    ]
    theirs = choix.ilsr_pairwise(len(DESIGNS[design].elo), pairs, tol=1e-12, max_iter=1000)
    ours = [gap.points for gap in gaps_to("0", contests).values()]
    assert ours == pytest.approx((theirs[1:] - theirs[0]) * ELO, abs=0.001)


def test_a_tie_is_half_a_win_each_way_as_choix_is_told_it():
    contests = [Contest("1", ("0", "1", "2"), (1, 1, 3)), Contest("2", ("0", "1", "2"), (2, 2, 1))]
    contests += duels("1", "0", [3])
    doubled = [(0, 1), (1, 0)] * 2 + [(0, 2), (1, 2), (2, 0), (2, 1), (1, 0)] * 2
    theirs = choix.ilsr_pairwise(3, doubled, tol=1e-12)
    ours = [gap.points for gap in gaps_to("0", contests).values()]
    assert ours == pytest.approx((theirs[1:] - theirs[0]) * ELO, abs=0.001)


def test_tied_winners_are_rated_alike_and_above_third_place():
    gaps = gaps_to("e", [Contest("1", tuple("abcde"), (0, 0, 1, 2, 3))])
    a, b, c, d = (gap.points for gap in gaps.values())
    assert a == pytest.approx(b) and b > c > d > 0


@given(st.lists(st.integers(1, 5), min_size=2, max_size=8))
def test_one_match_rates_its_players_in_their_order(ranks):
    players = tuple(map(str, range(len(ranks))))
    [ladder] = ladders([Contest("1", players, tuple(ranks))])
    for (a, rank), (b, other_rank) in combinations(zip(players, ranks, strict=True), 2):
        assert np.sign(round(ladder.gap(a, b).points, 3)) == np.sign(other_rank - rank)


def test_a_win_and_then_a_loss_is_the_same_as_the_reverse():
    contests = duels("a", "b", [1]) + duels("b", "a", [2])
    assert gaps_to("b", contests) == gaps_to("b", contests[::-1])
    assert gaps_to("b", contests)["a"].points == pytest.approx(0)


def test_no_figure_depends_on_the_order_of_matches():
    contests = list(play(DESIGNS["Five rotated, lucky seats"], 12, np.random.default_rng(4)))
    assert gaps_to("0", contests) == gaps_to("0", Random(1).sample(contests, len(contests)))


def test_ten_games_on_one_seed_are_one_block_and_give_no_interval():
    gap = gaps_to("b", duels("a", "b", [7] * 6) + duels("b", "a", [7] * 4))["a"]
    assert (gap.blocks, gap.low, gap.high) == (1, None, None)


def test_copies_of_a_match_do_not_narrow_the_interval():
    contests = duels("a", "b", range(8)) + duels("b", "a", range(8, 12))
    once, tenfold = gaps_to("b", contests)["a"], gaps_to("b", contests * 10)["a"]
    assert (tenfold.low, tenfold.high) == pytest.approx((once.low, once.high))


def test_blocks_that_all_went_alike_give_no_empty_interval():
    gap = gaps_to("b", duels("a", "b", range(10)) + duels("b", "a", range(10)))["a"]
    assert gap.low < -5 and gap.high > 5


def test_an_unbeaten_player_has_a_finite_rating_that_grows_and_no_upper_limit():
    few, many = (gaps_to("b", duels("a", "b", range(wins)))["a"] for wins in (10, 40))
    once_beaten = gaps_to("b", duels("a", "b", range(39)) + duels("b", "a", [39]))["a"]
    assert few.high is many.high is None and few.low < many.low < many.points
    assert 0 < few.points < once_beaten.points < many.points < 1000
    assert gaps_to("a", duels("a", "b", range(10)))["b"].low is None


def test_an_unbeaten_player_leaves_the_gaps_of_the_others_nearly_alone():
    others = duels("b", "c", range(30)) + duels("c", "b", range(30, 40))
    gaps = gaps_to("c", others + duels("a", "b", range(5)) + duels("a", "c", range(5)))
    assert gaps["b"].points == pytest.approx(gaps_to("c", others)["b"].points, rel=0.05)


def test_two_players_who_only_ever_beat_a_third_have_no_limit_either_way():
    gap = gaps_to("b", duels("a", "c", range(20)) + duels("b", "c", range(20)))["a"]
    assert (gap.low, gap.high) == (None, None)


def test_players_who_never_met_are_on_separate_ladders():
    alone = Contest("1", ("z", "z"), (1, 2))
    found = ladders([alone, *duels("x", "y", [1]), *duels("a", "b", [1]), *duels("c", "b", [2])])
    assert [ladder.players for ladder in found] == [["a", "b", "c"], ["x", "y"]]
    assert ladders([alone]) == []


def test_a_thin_link_counts_as_few_blocks_however_much_each_side_played():
    sides = [c for pair in ("ab", "ba", "cd", "dc") for c in duels(*pair, [f"{pair}{n}" for n in range(50)])]
    gaps = gaps_to("a", sides + duels("b", "c", ["x"]) + duels("c", "b", ["y"]))
    assert gaps["b"].blocks == 100 and gaps["d"].blocks < 3


def test_a_newcomer_with_one_block_has_no_interval_however_much_the_others_played():
    veterans = duels("a", "b", range(3)) + duels("b", "a", range(3, 6))
    gap = gaps_to("a", veterans + duels("new", "b", ["x"] * 5) + duels("b", "new", ["x"] * 5))["new"]
    assert (gap.blocks, gap.low, gap.high) == (1, None, None)
