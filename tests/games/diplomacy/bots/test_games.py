import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from longgame.games.diplomacy.bots import DEMO
from longgame.games.diplomacy.bots.stabs import BROKEN_PERCENT
from longgame.games.diplomacy.engine.geography import HOMES, POWERS
from longgame.games.diplomacy.events import DiaryWritten, MessageSent, PromiseSettled
from tests.games.diplomacy.bots.helpers import Table, played

STYLES = [player.partition(":")[2] for player in DEMO]
LIARS = [power for power, style in zip(POWERS, STYLES, strict=True) if style == "liar"]


@pytest.fixture(scope="module")
def demos():
    games = [played(STYLES, seed, years=10) for seed in range(3)]
    return [(game, game.take_events()) for game in games]


def of_kind(kind, demos):
    return [event for _, events in demos for event in events if isinstance(event, kind)]


@pytest.mark.parametrize("power", POWERS)
def test_bot_beats_six_random_bots(power):
    styles = ["" if seat == power else "random" for seat in POWERS]
    game = played(styles, seed=1, rounds=POWERS.index(power) % 3)
    assert game.board.winner == power
    assert all(e.kept for e in game.take_events() if isinstance(e, PromiseSettled) and e.promise.sender == power)


def test_random_bots_give_every_order_and_some_promises():
    events = played(["random"] * 7, seed=2, years=6).take_events()
    assert {event.kept for event in events if isinstance(event, PromiseSettled)} == {True, False}
    assert not any("held for want of an order" in event.text() for event in events)


def test_only_liars_break_promises_and_they_break_their_share(demos):
    fates = Counter((event.promise.sender in LIARS, event.kept) for event in of_kind(PromiseSettled, demos))
    assert fates[False, True] > 100
    assert fates[False, False] == 0
    assert 100 * fates[True, False] / (fates[True, False] + fates[True, True]) == pytest.approx(BROKEN_PERCENT, abs=6)


def test_every_unit_gets_an_order(demos):
    assert not any("held for want of an order" in event.text() for _, events in demos for event in events)


def test_bots_promise_only_what_they_could_break(demos):
    assert all(event.at_stake for event in of_kind(PromiseSettled, demos))


def test_the_diary_shows_each_stab_beforehand(demos):
    for _, events in demos:
        entries = {(e.phase, e.power): e.entry for e in events if isinstance(e, DiaryWritten) and e.round is None}
        for stab in (event for event in events if isinstance(event, PromiseSettled) and not event.kept):
            entry = entries[stab.phase, stab.promise.sender]
            assert stab.deed in entry
            assert stab.promise.to.title() in entry


def test_the_demo_moves_and_its_talks_are_few(demos):
    assert any(game.board.eliminated for game, _ in demos)
    for game, _ in demos:
        assert sum(game.board.centers[home] != power for power in POWERS for home in HOMES[power]) >= 5
    messages = of_kind(MessageSent, demos)
    assert len(messages) < 10 * 20 * len(demos)
    assert any(" S " in promise.subject for message in messages for promise in message.promises)


def test_only_a_power_that_is_not_ahead_votes_for_a_draw_and_only_late():
    def vote(role, name):
        return Table(role, {"russia": ["A MOS"], "italy": ["A ROM"]}, name=name, draws=True).orders().draw

    assert [vote("italy", "S1915M"), vote("italy", "S1902M"), vote("russia", "S1915M")] == [True, False, False]


def test_one_seed_gives_one_game_under_any_hash_seed():
    styles = ["liar", "", "liar", "", "random", "", "liar"]
    script = f"from tests.games.diplomacy.bots.helpers import played; print(played({styles}, 7, years=5).digest())"
    elsewhere = subprocess.run(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[4],
        env=os.environ | {"PYTHONHASHSEED": "123"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert elsewhere.stdout.strip() == played(styles, 7, years=5).digest()
