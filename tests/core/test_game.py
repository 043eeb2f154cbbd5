import pytest

from longgame.core.events import EVERYONE, NOBODY, hears
from longgame.core.game import rank
from longgame.core.streams import stream
from tests.toy.game import Revealed, Toy, ToySettings


@pytest.mark.parametrize("audience", [("purple",), "red", "everyone", None, ["red"], ("red", "all")])
def test_an_unknown_audience_is_an_error_and_never_everyone(audience):
    with pytest.raises(ValueError, match="unknown audience"):
        Toy(ToySettings(), 1).emit(Revealed(audience, {}))


def test_who_hears():
    assert hears(EVERYONE, "red")
    assert hears(("red", "blue"), "red")
    assert not hears(("blue",), "red")
    assert not hears(NOBODY, "red")


def test_equal_merits_share_a_place():
    assert list(rank({"a": 1, "b": 5, "c": 5}).items()) == [("b", 1), ("c", 1), ("a", 3)]


def test_a_stream_depends_on_its_seed_and_names_alone():
    assert stream(1, "deck", 2).random() == stream(1, "deck", 2).random()
    assert len({stream(*key).random() for key in [(1, "deck", 2), (1, "deck", 3), (2, "deck", 2), (1, "spy", 2)]}) == 4
