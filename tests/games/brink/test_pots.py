import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pokerkit import Automation, Mode, NoLimitTexasHoldem

from longgame.games.brink.pots import share_out


def takings(paid, points, fees=0):
    """What each seat gets back in all. A seat with None for its points has folded."""
    hands = {seat: hand for seat, hand in enumerate(points) if hand is not None}
    payout = share_out(dict(enumerate(paid)), hands, fees)
    return [payout.won.get(seat, 0) + payout.returned.get(seat, 0) for seat in range(len(paid))]


@pytest.mark.parametrize(
    ("paid", "points", "expected"),
    [
        pytest.param([10, 10, 30, 30], [9, 5, None, None], [40, 0, 20, 20], id="a layer whose payers all folded"),
        pytest.param([10, 30, 30], [12, 9, 5], [30, 40, 0], id="a short stake with the best hand"),
        pytest.param([10, 30, 30], [5, None, 3], [30, 0, 40], id="a folder has no claim on an older pot"),
        pytest.param([10, 10, 50, 50], [9, 9, 7, 5], [20, 20, 80, 0], id="tied winners above a side pot"),
        pytest.param([2, 2, 1], [9, 9, None], [3, 2, 0], id="an odd chip"),
        pytest.param([1] * 5, [None, 9, 9, 9, 2], [0, 3, 1, 1, 0], id="two odd chips"),
        pytest.param([1, 4, 4, 3], [9, 9, 9, 0], [2, 5, 5, 0], id="each pot has its own odd chips"),
        pytest.param([6, 2], [0, 9], [4, 4], id="an unmatched raise"),
        pytest.param([0, 0], [3, 9], [0, 0], id="nothing paid"),
    ],
)
def test_pots(paid, points, expected):
    assert takings(paid, points) == expected


def test_an_unmatched_raise_is_returned_and_not_won():
    payout = share_out({"a": 6, "b": 2}, {"a": 9}, 1)
    assert (payout.won, payout.returned) == ({"a": 5}, {"a": 4})


def test_fees_go_to_the_best_hand_that_paid_anything_however_little():
    assert takings([0, 1, 5, 5], [15, 9, 3, None], fees=7) == [0, 3 + 7, 8, 0]


def test_fees_burn_if_no_one_still_in_has_paid():
    assert share_out({"a": 0, "b": 1}, {"a": 9}, 2).burned == 2


@st.composite
def tables(draw):
    seats = draw(st.integers(2, 5))
    paid = draw(st.lists(st.integers(0, 12), min_size=seats, max_size=seats))
    points = draw(st.lists(st.none() | st.integers(0, 3), min_size=seats, max_size=seats))
    points[draw(st.integers(0, seats - 1))] = draw(st.integers(0, 3))
    return paid, points


@settings(max_examples=200)
@given(tables())
def test_every_chip_is_accounted_for_and_no_one_wins_more_than_it_risked(table):
    paid, points = table
    taken = takings(paid, points)
    assert sum(taken) == sum(paid)
    assert all(took <= sum(min(stake, other) for other in paid) for took, stake in zip(taken, paid, strict=True))


@settings(max_examples=200)
@given(tables(), st.integers(0, 3))
def test_the_payout_is_the_same_whether_a_loser_folds_or_stays(table, fees):
    paid, points = table
    taken = takings(paid, points, fees)
    for seat, hand in enumerate(points):
        rivals = [other for other in range(len(paid)) if points[other] is not None and paid[other] >= paid[seat]]
        if hand is not None and any(points[other] > hand for other in rivals):
            assert takings(paid, [*points[:seat], None, *points[seat + 1 :]], fees) == taken


def pokerkit_takings(stacks, strengths, folds):
    """Play hold'em to the end, and return what each seat paid, whether it folded, and what it took."""
    automations = set(Automation) - {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
    state = NoLimitTexasHoldem.create_state(
        tuple(automations), False, 60, 0, 60, stacks, len(stacks), mode=Mode.TOURNAMENT
    )
    # Under this board only the higher hole card counts, and four suits of it allow ties of up to four.
    suits = {strength: iter("cdhs") for strength in strengths}
    for strength, low in zip(strengths, ["4c", "4d", "4h", "4s", "5c"], strict=False):
        state.deal_hole("JQKA"[strength] + next(suits[strength]) + low)
    board, folded = iter(["2c2d2h", "2s", "7d"]), set()
    while state.status:
        seat = state.actor_index
        if seat is None:
            state.burn_card("??")
            state.deal_board(next(board))
        elif state.street_index and seat in folds and state.can_fold():
            folded.add(seat)
            state.fold()
        elif not any(state.bets) and state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to(min(180, state.max_completion_betting_or_raising_to_amount))
        else:
            state.check_or_call()
    paid = [0] * len(stacks)
    for operation in state.operations:
        if hasattr(operation, "bets"):
            paid = [before + bet for before, bet in zip(paid, operation.bets, strict=True)]
    return paid, folded, [stake + payoff for stake, payoff in zip(paid, state.payoffs, strict=True)]


@settings(max_examples=200)
@given(
    st.lists(st.tuples(st.integers(1, 14), st.integers(0, 3), st.booleans()), min_size=2, max_size=5).filter(
        lambda seats: len(seats) < 5 or len({strength for _, strength, _ in seats}) > 1
    )
)
def test_side_pots_agree_with_pokerkit(seats):
    stacks, strengths, timid = zip(*seats, strict=True)
    folds = {seat for seat, folding in enumerate(timid) if folding}
    paid, folded, expected = pokerkit_takings([60 * stack for stack in stacks], strengths, folds)
    assert takings(paid, [None if seat in folded else hand for seat, hand in enumerate(strengths)]) == expected
