from hypothesis import given
from hypothesis import strategies as st

from longgame.games.civ.rules.effects import Bonuses, Effect, meets

tags = st.frozensets(st.sampled_from("ABCDE"))


@given(tags, st.lists(st.tuples(st.booleans(), tags.filter(bool))))
def test_a_condition_wants_one_tag_of_each_word_and_none_of_a_negated_word(held, words):
    condition = " ".join("!" * negated + "|".join(sorted(options)) for negated, options in words)
    assert meets(held, condition) == all(bool(held & options) != negated for negated, options in words)


def test_effects_add_up_through_the_layers_where_their_conditions_hold():
    empire = Bonuses([Effect("strength", 1), Effect("strength", 2, "A"), Effect("moves", 9)])
    unit = Bonuses([Effect("strength", 4, "A !B")], empire)
    assert [unit("strength", frozenset(held)) for held in ("", "A", "AB")] == [1, 7, 3]
    assert empire("strength", frozenset("A")) == 3


def test_percentages_add_and_never_take_more_than_all():
    assert Bonuses([Effect("x", 50), Effect("x", 25)]).factor("x") == 1.75
    assert Bonuses([Effect("x", -150)]).factor("x") == 0
