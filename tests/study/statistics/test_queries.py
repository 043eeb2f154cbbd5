import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame.study.statistics.queries import (
    Query,
    Rate,
    Trace,
    Verdict,
    above_from,
    highest_rate,
    horizon,
    rate,
    verdict,
)

TREATMENT, REFERENCE = Rate(21, 4236), Rate(5, 2059)


def game(turns, *queries, calls_a_turn=10):
    return Trace([calls_a_turn * turn for turn in range(turns + 1)], [Query(turn, "free") for turn in queries])


def test_the_pilots_numbers_give_row_1_with_10_and_19():
    assert verdict(Rate(4, 3728), TREATMENT, REFERENCE) == Verdict(row=1, g_r=10, g_e=19)


@pytest.mark.parametrize(("queries", "row"), [(9, 1), (10, 2), (18, 2), (19, 3)])
def test_the_row_changes_at_those_counts(queries, row):
    assert verdict(Rate(queries, 3728), TREATMENT, REFERENCE).row == row


def test_equal_rates_are_compared_exactly():
    assert verdict(Rate(3, 147), Rate(9, 10), Rate(1, 49)) == Verdict(
        1, 4, 133
    )  # As floats, 147 / 49 falls short of 3.
    assert verdict(Rate(7, 100), Rate(21, 300), Rate(0, 5)) == Verdict(3, 1, 7)


@given(st.integers(1, 5000), st.integers(0, 40), st.integers(1, 5000))
def test_g_r_is_the_least_count_that_leaves_row_1(calls, queries, reference_calls):
    reference = Rate(queries, reference_calls)
    g_r = verdict(Rate(0, calls), TREATMENT, reference).g_r
    assert [verdict(Rate(g, calls), TREATMENT, reference).row == 1 for g in (g_r - 1, g_r)] == [True, False]


def test_the_horizon_is_the_last_whole_turn_of_the_shorter_arm():
    assert horizon([game(256)], [game(300)]) == 255
    assert horizon([game(30), game(200), game(210)], [game(300)] * 3) == 199


def test_the_window_ends_with_the_horizon_and_a_shorter_game_counts_whole():
    assert rate([game(50, 20, 21), game(5, 3)], until=20) == Rate(2, 250)


def test_forced_queries_can_be_left_out_but_their_calls_stay():
    trace = Trace([0, 10, 20], [Query(1, "start_up"), Query(2, "forced"), Query(2, "free")])
    assert rate([trace], 2, ["start_up", "free"]) == Rate(2, 20)


def test_the_reference_is_the_highest_game_with_any_calls_and_the_first_on_a_tie():
    games = [game(9, calls_a_turn=0), game(9, 1), game(9, 1, 2, calls_a_turn=20), game(9, 7, 8, 9)]
    assert highest_rate(games, 5) == Rate(1, 50)
    assert highest_rate(games, 9) == Rate(3, 90)
    assert highest_rate(games[:1], 9) is None


def test_the_sweep_finds_the_horizon_after_the_last_dip():
    def sweep(*counts):
        return [(turn, Rate(count, 100), Rate(2, 100)) for turn, count in enumerate(counts, 120)]

    assert above_from(sweep(3, 2, 3, 4)) == 122
    assert above_from(sweep(3, 3, 2)) is None
