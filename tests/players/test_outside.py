import asyncio
import errno
import time
from contextlib import contextmanager

import pytest

import longgame
from longgame.players import outside
from longgame.players.outside import OutsidePlayer
from longgame.record.chain import ChainWriter
from longgame.record.entries import Briefed, Prompt
from tests.match.hosting.helpers import PAUSE_REASON, bids, hosting, until
from tests.toy.game import Look, Toy


@pytest.fixture(autouse=True)
def quick(monkeypatch, toy):
    monkeypatch.setattr(outside, "SETTLE_SECONDS", 0.02)
    monkeypatch.setattr(outside, "GRACE_SECONDS", 0.05)
    monkeypatch.setattr(outside, "LINGER_SECONDS", 0.05)


class Program:
    """Calls the player of `red` as a server would."""

    def seat(self, seat):
        self.player = OutsidePlayer(seat)
        return self.player

    def send(self, tool, age=0.0, **arguments):
        return asyncio.run_coroutine_threadsafe(self.player.answer(tool, arguments, age), self.host.loop)

    def call(self, tool, **arguments):
        return self.send(tool, **arguments).result(10)

    def tell(self, method, *arguments):
        self.host.loop.call_soon_threadsafe(method, *arguments)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match"


@pytest.fixture
def seated(path):
    @contextmanager
    def start(rival_bids=0, **settings):
        red = Program()
        with hosting(path, guests={"red": red.seat}, **settings) as red.host:
            red.host.rival_bids(rival_bids)
            yield red

    return start


def is_full(answer):
    return "Your bonus" in answer.text


def test_a_decision_costs_one_call_and_the_record_has_what_was_handed_over(seated, path):
    with seated(rival_bids=3) as red:
        answers = [red.call("wait_for_turn"), *(red.call("bid", amount=amount) for amount in (1, 2, 3))]
    assert [answer.status for answer in answers] == ["your_turn"] * 3 + ["finished"]
    assert answers[1].text.startswith("You bid 1.") and answers[1].text.endswith("Turn 2. Call bid.")
    assert "GAME OVER" in answers[3].text
    entries = list(longgame.load(path).entries("red"))
    assert [entry.text for entry in entries if isinstance(entry, Prompt)] == [red.player.instructions]
    briefs = [entry.text for entry in entries if isinstance(entry, Briefed)]
    assert all(brief in answer.text for brief, answer in zip(briefs, answers[:3], strict=True))
    assert longgame.verify(path).ok


def test_briefs_are_full_at_first_on_request_after_a_reconnect_and_in_a_new_chapter(seated):
    with seated(rival_bids=9, turns=9, chapter=4) as red:
        assert is_full(red.call("wait_for_turn"))
        assert not is_full(red.call("bid", amount=1))
        assert is_full(red.call("wait_for_turn"))
        red.tell(red.player.greet, "a client")
        assert is_full(red.call("bid", amount=2))
        assert not is_full(red.call("bid", amount=3))
        assert is_full(red.call("bid", amount=4))


def test_a_new_brief_can_be_asked_for_in_full(seated, monkeypatch):
    with seated(chapter=9) as red:
        red.call("wait_for_turn")
        monkeypatch.setattr(outside, "WAIT_SECONDS", 0)
        red.call("bid", amount=1)
        monkeypatch.setattr(outside, "WAIT_SECONDS", 10)
        red.host.rival_bids()
        assert is_full(red.call("wait_for_turn", full="yes"))


def test_a_wait_is_bounded_and_names_no_rival(seated, monkeypatch):
    monkeypatch.setattr(outside, "WAIT_SECONDS", 0.05)
    with seated() as red:
        answers = [red.call("bid", amount=1), red.call("wait_for_turn", seconds=600), red.call("look")]
    assert [(answer.status, answer.refused) for answer in answers] == [("waiting", False)] * 2 + [("waiting", True)]
    assert all("not your turn" in answer.text and "blue" not in answer.text for answer in answers)


def test_only_the_first_decision_may_be_played_unread(seated, path, monkeypatch):
    with seated() as red:
        monkeypatch.setattr(outside, "WAIT_SECONDS", 0)
        assert not red.call("bid", amount=1).refused
        red.host.rival_bids()
        until(lambda: longgame.load(path).turns == 2)
        assert not red.call("look").refused
        refusal = red.call("note", text="late")
        assert refusal.refused and refusal.text.endswith("Turn 2. Call bid.")
        assert not red.call("bid", amount=2).refused
    assert bids(path) == [1, 2]


@pytest.mark.parametrize("read_first", [True, False])
def test_moves_sent_together_make_one_decision(seated, path, read_first, monkeypatch):
    monkeypatch.setattr(outside, "SETTLE_SECONDS", 0.2)
    with seated(rival_bids=3) as red:
        if read_first:
            red.call("wait_for_turn")
        sent = []
        for amount in (1, 2, 3):
            sent += [red.send("bid", amount=amount), red.send("wait_for_turn")]
            time.sleep(0.01)
        assert [move.result().refused for move in sent[::2]] == [False, True, True]
    assert bids(path) == [1]


def test_a_retry_is_refused_and_the_call_that_it_repeats_carries_no_brief(seated, path):
    with seated() as red:
        red.call("wait_for_turn")
        given_up = red.send("bid", amount=1)
        retry = red.call("bid", amount=1)
        assert retry.refused and "stands: You bid 1." in retry.text
        red.host.rival_bids()
        assert "Turn 2" not in given_up.result().text
        assert red.call("bid", amount=1).refused
    assert bids(path) == [1]


def test_a_cancelled_call_has_handed_over_nothing(seated, path):
    with seated() as red:
        red.call("wait_for_turn")
        move = red.send("bid", amount=1)
        until(lambda: bids(path))
        move.cancel()
        red.host.rival_bids()
        until(lambda: longgame.load(path).turns == 2)
        assert red.call("bid", amount=1).refused
    assert bids(path) == [1]


def test_a_brief_whose_reply_was_lost_is_given_again_in_full(seated, path):
    with seated(rival_bids=1, chapter=9) as red:
        red.call("wait_for_turn")
        assert not is_full(red.call("bid", amount=1))
        red.tell(red.player.lose_reply)
        retry = red.call("bid", amount=1)
    assert retry.refused and is_full(retry)
    assert bids(path) == [1]


def test_a_move_that_set_out_before_the_brief_left_is_refused(seated, path):
    with seated(rival_bids=1) as red:
        red.call("bid", amount=1)
        assert red.call("bid", amount=1, age=30.0).refused
    assert bids(path) == [1]


def test_after_a_restart_a_move_is_refused_once_even_if_every_call_restarts(seated, path):
    with seated(rival_bids=1) as red:
        red.call("bid", amount=1)
    with seated() as red:
        refusal = red.call("bid", amount=1)
        assert refusal.refused and is_full(refusal)
    with seated(rival_bids=1) as red:
        assert not red.call("bid", amount=2).refused
    assert bids(path) == [1, 2]
    assert longgame.verify(path).ok


def test_bad_calls_get_the_reason_and_never_a_fallback(seated, path):
    with seated(rival_bids=1) as red:
        first = red.call("bid", amount=10)
        assert first.refused and first.text.startswith("Bid from 0 to 9.") and first.text.endswith("Call bid.")
        assert all(red.call("bid", amount=10) == ("Bid from 0 to 9.", "your_turn", True) for _ in range(20))
        assert "Did you mean amount?" in red.call("bid", amuont=1).text
        assert "Did you mean read_rules?" in red.call("rules").text
        assert red.call("wait_for_turn", seconds="nan").refused
        assert not red.call("BID", Amount="4").refused
    assert bids(path) == [4]


def test_a_pause_reaches_a_waiting_call_without_its_reason(seated):
    with seated() as red:
        waiting = red.send("bid", amount=1)
        until(lambda: bids(red.host.path))
        red.host.pause()
        answer = waiting.result()
        assert red.host.result.result().reason == PAUSE_REASON
    assert answer.status == "paused" and "paused" in answer.text and "secret-model" not in answer.text


def test_the_host_lingers_until_the_end_is_heard(seated, monkeypatch):
    monkeypatch.setattr(outside, "LINGER_SECONDS", 60)
    monkeypatch.setattr(outside, "WAIT_SECONDS", 0)
    with seated(turns=1) as red:
        red.call("bid", amount=1)
        red.host.rival_bids()
        assert "red to hear" in until(lambda: red.host.notices)[0]
        assert "GAME OVER" in red.call("wait_for_turn").text
        assert red.host.result.result(10).status == "finished"


def test_the_host_does_not_linger_for_a_seat_that_nobody_took(seated, monkeypatch):
    monkeypatch.setattr(outside, "LINGER_SECONDS", 60)
    with seated() as red:
        red.host.pause()
        assert red.host.result.result(10).status == "paused"


@pytest.mark.parametrize("call", [{"tool": "bid", "amount": 1}, {"tool": "wait_for_turn"}])
def test_a_full_disk_pauses_the_match(seated, monkeypatch, call):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(outside, "LINGER_SECONDS", 10)
    monkeypatch.setattr(outside, "GRACE_SECONDS", 1)
    with seated() as red:
        red.call("look")
        monkeypatch.setattr(ChainWriter, "flush", refuse)
        if red.call(**call).status != "paused":
            assert red.call("wait_for_turn").status == "paused"
        assert "No space" in red.host.result.result(10).reason


def test_a_game_may_not_take_the_name_of_a_seat_tool(path, monkeypatch):
    class Clash(Look):
        name = "read_rules"

    monkeypatch.setattr(Toy, "tools", lambda game: [Clash])
    with pytest.raises(longgame.BadInput, match="read_rules"):
        longgame.play("toy", ["mcp"], out=path)


def test_a_seat_that_is_out_is_told_so_and_not_left_to_poll(seated, monkeypatch):
    with seated() as red:
        red.call("wait_for_turn")
        monkeypatch.setattr(Toy, "is_out", lambda self, role: role == "red" and "red" in self.state.bids)
        answer = red.call("bid", amount=1)
        assert (answer.status, answer.text.splitlines()[-1]) == ("finished", outside.SAY["out"])
        monkeypatch.setattr(Toy, "is_out", lambda self, role: False)
        red.host.rival_bids(3)
        red.call("wait_for_turn")
        for amount in (2, 3):
            red.call("bid", amount=amount)
