import sys

import pytest

import longgame
from longgame.record.entries import Briefed, Called, Prompt
from tests.match.hosting.helpers import bids


@pytest.fixture
def play(tmp_path, monkeypatch, capsys, toy):
    """Plays with the lines as standard input. Returns the match and what the person saw."""

    def play(game, *lines, **settings):
        typed = tmp_path / "typed"
        typed.write_text("\n".join(lines), encoding="utf-8")
        with typed.open() as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            match = longgame.play(game, ["human"], seed=3, settings=settings, out=tmp_path / "match")
        return match, capsys.readouterr().out

    return play


def calls(match):
    return [entry for entry in match.entries(next(iter(match.setup.seats))) if isinstance(entry, Called)]


def test_a_person_plays_to_the_end(play):
    match, screen = play("toy", "rules", "help", "help look", "look 9", "", "1", "brief", "bid 2", "amount=3")
    assert bids(match.path) == [1, 2, 3] and longgame.verify(match.path).ok
    assert all(
        part in screen for part in ("You are red.", "Type your move: AMOUNT", "size (integer", "far hills", "GAME OVER")
    )
    entries = list(match.entries("red"))
    assert sum(isinstance(entry, Prompt) for entry in entries) == 1
    assert [entry.full for entry in entries if isinstance(entry, Briefed)] == [True, False, True, False]


def test_mistakes_never_bring_a_fallback_and_quit_pauses(play):
    match, screen = play("toy", *["10", "nonsense", "help me", "undo"] * 15, "QUIT", "1")
    assert (match.status, match.reason, bids(match.path)) == ("paused", "red left the table.", [])
    assert screen.count("Bid from 0 to 9.") == 15


def test_a_draft_outlasts_a_refusal_and_goes_once(play):
    lines = ["hotline asia Psst", "broadcast Oops", "diary Hm", "raise 9", "undo 2", "draft", "raise 2", "call"]
    match, screen = play("brink", *lines)
    _, first, second = calls(match)
    assert first.arguments == {
        "action": "raise",
        "amount": 2,
        "hotline": [{"to": "asia", "text": "Psst"}],
        "diary": "Hm",
    }
    assert second.arguments == {"action": "call"}
    assert "Your draft is kept" in screen


def test_orders_are_typed_one_to_a_line(play):
    match, _ = play("diplomacy", "vie - gal", "try_orders A BUD - SER", "A BUD - SER; F TRI H", "done", rounds=0)
    look, orders = calls(match)
    assert look.arguments == {"orders": ["A BUD - SER"]}
    assert orders.closes and len(orders.arguments["orders"]) == 3


def test_a_person_needs_a_standard_input(toy, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(longgame.BadInput, match="standard input"):
        longgame.play(toy, ["human"], out=tmp_path / "match")


def test_control_codes_do_not_reach_the_screen(play):
    _, screen = play("toy", "note \x1b[2Jgone", "brief")
    assert "\x1b" not in screen and "[2Jgone" in screen
