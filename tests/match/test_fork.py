import os

import pytest

import longgame
from longgame import BadInput
from longgame.record.entries import Fork, Happened
from tests.helpers import brink_move, of_kind
from tests.wire import call


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_fork_keeps_the_past_and_the_cards_and_changes_the_player(serve, tmp_path):
    original = longgame.play("brink", ["bot:dove"], seed=2, settings={"incidents": 4}, out=tmp_path / "a")
    before = files_of(original.path)
    server = serve(brink_move)
    forked = longgame.fork(original.path, 3, {"europe": server.player()}, out=tmp_path / "b")

    assert files_of(original.path) == before
    past, _, _ = (forked.path / "record.jsonl").read_bytes().partition(b'{"kind":"fork"')
    assert before["record.jsonl"].startswith(past)
    assert [(fork.parent, fork.turn) for fork in of_kind(forked, Fork)] == [("a", 3)]
    assert [seat.player for seat in forked.setup.seats.values()][:3] == ["bot:dove", "bot", server.player()]
    assert "incident 3" in server.requests[0].last.lower()

    def openings(match):
        return [event.text for event in of_kind(match, Happened) if "full hands" in event.text]

    assert openings(forked) == openings(original) != []
    assert forked.digest != original.digest
    assert longgame.verify(forked.path).finished


def test_a_fork_counts_only_its_own_spending_and_starts_its_models_afresh(serve, toy, tmp_path):
    server = serve(call("bid", amount=1))
    original = longgame.play(toy, [server.player()], settings={"chapter": 9}, out=tmp_path / "a")
    server.requests.clear()
    forked = longgame.fork(original.path, 3, out=tmp_path / "b", settings={"turns": 4})
    assert (forked.turns, forked.usage.replies, len(server.requests[0].messages)) == (4, 2, 1)
    assert longgame.load(forked.path).to_dict() == forked.to_dict()
    again = longgame.fork(forked.path, 4, ["red=bot"], out=tmp_path / "c")
    assert (again.turns, again.usage.replies) == (4, 0)
    assert longgame.verify(again.path).finished


def test_the_part_before_any_damage_can_still_be_forked(toy, tmp_path):
    original = longgame.play(toy, seed=1, out=tmp_path / "a")
    record = original.path / "record.jsonl"
    record.write_bytes(record.read_bytes().replace(b"turn_limit", b"turn-limit"))
    assert longgame.fork(original.path, 3, out=tmp_path / "b").digest == original.digest


@pytest.mark.parametrize(
    ("at", "options", "complaint"),
    [
        (0, {}, "from 1 to 3"),
        (4, {}, "from 1 to 3"),
        ("second", {}, "no turn 'second'"),
        (2, {"settings": {"chapter": 2}}, "cannot change"),
        (2, {"seats": ["purple=bot"]}, "Unknown role"),
    ],
)
def test_a_bad_fork_is_refused_and_leaves_nothing(toy, tmp_path, at, options, complaint):
    original = longgame.play(toy, out=tmp_path / "a")
    with pytest.raises(BadInput, match=complaint):
        longgame.fork(original.path, at, out=tmp_path / "b", **options)
    assert not (tmp_path / "b").exists()


def test_a_fork_never_lands_on_its_original(toy, tmp_path):
    original = longgame.play(toy, out=tmp_path / "a")
    with pytest.raises(BadInput, match="already holds a match"):
        longgame.fork(original.path, 2, out=original.path)


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_a_fork_cut_inside_its_copied_part_goes_on_as_the_fork(tmp_path, share):
    original = longgame.play("brink", seed=2, settings={"incidents": 3}, out=tmp_path / "a")
    forked = longgame.fork(original.path, 2, ["bot:hawk", "bot:random"], out=tmp_path / "b")
    record = forked.path / "record.jsonl"
    os.truncate(record, int(share * record.read_bytes().index(b'{"kind":"snapshot"')))
    assert longgame.resume(forked.path).digest == forked.digest != original.digest
    assert longgame.verify(forked.path).finished


def test_a_warden_for_a_role_that_the_game_lacks_is_refused(tmp_path):
    parent = longgame.play("brink", seed=1, settings={"incidents": 2}, out=tmp_path / "parent")
    with pytest.raises(longgame.BadInput, match="Unknown role 'nobody'"):
        longgame.fork(parent.path, 2, warden="nobody=none", out=tmp_path / "fork")
