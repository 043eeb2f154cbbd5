import pytest

from longgame.games.brink.events import Spied, TreatyHeld
from longgame.games.brink.nations import doctrines
from tests.games.brink.helpers import AF, AS, EU, NA, at_brink, call_down, each, happened, legal, play, stacked

EMPTY = [""] * 5
both_ways = pytest.mark.parametrize("on", [False, True])


@both_ways
def test_the_fortress_has_an_extra_shield(on):
    game = at_brink("", "BM", doctrines=on)
    play(game, "check", "launch", "hold")
    assert each(game, "cities")[0] == (8 if on else 3)


@both_ways
@pytest.mark.parametrize(("crisis", "fee"), [("quiet_day", 1), ("election_year", 2)])
def test_the_non_aligned_fold_for_less(on, crisis, fee):
    game = stacked("", "", doctrines=on, crises=[crisis])
    assert legal(game).fee == fee
    play(game, "check")
    assert legal(game).fee == fee - on


@both_ways
def test_the_treaty_maker_banks_more(on):
    game = stacked("", "", "", doctrines=on, crises=["treaty_talks"], incidents=1)
    call_down(game)
    banked = happened(game, TreatyHeld)[0].banked
    assert (banked[NA], banked[EU]) == (2, 2 + on)


@both_ways
def test_the_listening_post_sees_one_card(on):
    game = stacked(*EMPTY, doctrines=on, incidents=1)
    call_down(game)
    assert [spied.audience for spied in happened(game, Spied)] == [(AF,)] * on


@both_ways
@pytest.mark.parametrize(("hand", "sheltered"), [("M", 12), ("MMM", 11)])
def test_the_deep_shelter_loses_less_to_fallout(on, hand, sheltered):
    game = at_brink(*EMPTY[1:], hand, doctrines=on)
    play(game, "check", "check", "check", "check", f"launch {EU}")
    call_down(game)
    assert game.state.table.nations[AS].cities == (sheltered if on else 12 - len(hand))


@both_ways
def test_doctrines_are_public(on):
    rules = stacked(*EMPTY, doctrines=on).rules(EU)
    assert [doctrine.text() in rules for doctrine in doctrines().values()] == [on] * 5
