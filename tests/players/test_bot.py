import pytest

import longgame
from tests.toy.game import RULEBOOK, Bid, Note


def crashes(view, random):
    yield Note("so far so good")
    raise IndexError("a bug")


@pytest.mark.parametrize(
    ("bot", "said"), [(crashes, "IndexError"), (lambda view, random: [Bid(99)], "illegal"), (lambda *_: [], "")]
)
def test_a_faulty_bot_loses_its_decision_and_not_the_match(toy, tmp_path, monkeypatch, capsys, bot, said):
    monkeypatch.setitem(RULEBOOK.bots, "random", bot)
    match = longgame.play(toy, ["bot:random"], out=tmp_path / "m")
    assert (match.status, match.seat_usage["red"].fallbacks, match.usage.fallbacks) == ("finished", 3, 3)
    assert said in capsys.readouterr().err
    assert longgame.verify(match.path).ok
