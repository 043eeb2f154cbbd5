import json

import pytest

import longgame
from longgame.core.errors import BadInput, Paused
from longgame.match.press import commentator
from longgame.match.start import lay_table
from longgame.match.watcher import Watcher
from longgame.players.seat import Player
from longgame.record.commentary import COMMENTATOR, Commentary, Headline
from longgame.record.entries import End, Frame, Happened, Pause
from longgame.record.requests import Answered, Failed, Sent, Tokens
from tests.helpers import brink_move, of_kind, run
from tests.wire import cut_off, error, stall, text

BOTS = ["bot:hawk", "bot:dove", "bot:liar", "bot", "bot:random"]
SHORT = {"incidents": 4}


class Notices(Watcher, list):
    notice = list.append

    def __bool__(self):
        return True


def play(out, seats=BOTS, settings=None, **more):
    return longgame.play("brink", seats, seed=3, settings=SHORT | (settings or {}), out=out, **more)


def templated(match):
    return [frame.headline for frame in of_kind(match, Frame)]


def leaving_after(decisions):
    class Leaver(Player):
        async def decide(self):
            if self.seat.memory.decisions == decisions:
                raise Paused("Gone.")
            self.seat.fall_back()

    return {"asia": Leaver}


@pytest.mark.parametrize(
    ("game", "settings"),
    [("brink", {}), ("diplomacy", {"years": 3}), ("civ", {"turns": 12, "civs": 2, "size": "duel"})],
)
def test_templates_word_each_games_news(tmp_path, game, settings):
    class Quitter(Player):
        async def decide(self):
            if game != "civ" or not self.seat.call("concede", {"confirm": self.seat.role}).closes:
                self.seat.fall_back()

    notices = Notices()
    role = next(iter(lay_table(game, (), 3, settings, 0, tmp_path, notices)[1].seats))
    match = longgame.play(game, seed=3, settings=settings, out=tmp_path / "m", guests={role: Quitter}, watcher=notices)
    assert notices == []
    opening, *later = templated(match)
    assert not opening and any(later) and not any("{" in headline for headline in later)
    assert longgame.verify(match.path).ok


def test_a_model_reads_only_public_events_and_no_player_reads_it(serve, tmp_path):
    press, player = serve(lambda request: text("**Headline:** Stop the <presses>")), serve(brink_move)
    prices = {"commentator.price": "1/1", "price": "0"}
    match = play(tmp_path, [player.player(), *BOTS[1:]], prices, commentator=press.player())

    assert [(each.frame, each.text) for each in of_kind(match, Headline)] == [
        (frame, "Stop the <presses>") for frame in (2, 3, 4, 5)
    ]
    read = "\n".join(request.text for request in press.requests)
    events = of_kind(match, Happened)
    assert all(event.text not in read for event in events if event.audience != "all")
    assert all(event.text in read for event in events if event.event == "incident_ended")
    headlines = ["Stop the", *filter(None, templated(match))]
    assert not any(headline in request.text for request in player.requests for headline in headlines)
    assert not any(of_kind(match, Headline | Commentary, role) for role in match.setup.seats)

    loaded = longgame.load(tmp_path)
    assert loaded.budget.spent == match.budget.spent == loaded.usage.cost == loaded.commentary.cost > 0
    assert longgame.verify(tmp_path).ok
    assert not longgame.analyze(tmp_path).matches[0].objections


def test_a_hotline_between_the_last_two_is_not_public(serve, tmp_path):
    press = serve(lambda request: text("News"))
    match = play(tmp_path, ["bot:liar", "bot:dove"], {"nations": 2, "incidents": 8}, commentator=press.player())
    private = [event.text for event in of_kind(match, Happened) if event.event == "hotline"]
    assert private and press.requests
    assert not any(words in request.text for request in press.requests for words in private)


@pytest.mark.parametrize("reply", [error(500), error(401), cut_off("Half a"), text("word " * 50), stall()])
def test_no_fault_of_the_commentator_costs_the_match(serve, tmp_path, monkeypatch, reply):
    monkeypatch.setattr(commentator, "PATIENCE_SECONDS", 0.2 if reply == stall() else 60)
    plain, notices = play(tmp_path / "plain"), Notices()
    match = play(tmp_path / "m", commentator=serve(lambda request: reply).player(), watcher=notices)
    assert (match.status, match.digest, templated(match)) == ("finished", plain.digest, templated(plain))
    assert not of_kind(match, Headline)
    assert "templates" in notices[-1]
    assert longgame.verify(match.path).ok


def test_a_passing_fault_is_waited_out(serve, tmp_path):
    replies = iter([error(429), error(503)])
    match = play(tmp_path, commentator=serve(lambda request: next(replies, text("News"))).player())
    assert (len(of_kind(match, Headline)), match.commentary.failed_requests) == (4, 2)


def test_it_stops_at_its_share_of_the_budget(serve, tmp_path):
    press, notices = serve(lambda request: text("News")), Notices()
    options = {"commentator.price": "60/0", "incidents": 12}
    match = play(tmp_path, settings=options, commentator=press.player(), budget=1, watcher=notices)
    assert match.status == "finished" and "share of the budget" in notices[-1]
    assert 0 < match.budget.spent <= 0.2


def test_one_dear_headline_cannot_take_what_the_seats_need(serve, tmp_path):
    press, notices = serve(lambda request: text("News").but(usage=(10, 0, 900))), Notices()
    options = {"commentator.price": "0/1000", "commentator.max_output": 900}
    match = play(tmp_path, settings=options, commentator=press.player(), budget=1, watcher=notices)
    assert (match.status, match.budget.spent) == ("finished", 0)
    assert "could cost up to 0.9 USD" in notices[-1]


def test_a_request_lost_in_a_crash_counts_against_the_share(tmp_path):
    match = play(tmp_path)
    for request in (Sent(COMMENTATOR, 0.5), Sent(COMMENTATOR, 0.25), Failed(COMMENTATOR, "It was refused.", 0.125)):
        match.observe(Commentary(request))
    assert match.commentary_charged == 0.625


def test_a_paused_match_goes_on_with_its_commentator_or_without(serve, tmp_path, monkeypatch):
    press = serve(lambda request: text("News"))
    monkeypatch.setenv("LONGGAME_KEY_PRESS", "a-key-for-the-press")
    whole = play(tmp_path / "whole", guests=leaving_after(-1))
    match = play(
        tmp_path / "m", settings={"commentator.key": "press"}, commentator=press.player(), guests=leaving_after(2)
    )
    assert isinstance([*match.entries()][-1], Pause)

    fork = longgame.fork(tmp_path / "whole", 4, out=tmp_path / "fork", commentator=press.player())
    assert [each.frame for each in of_kind(fork, Headline)] == [5]
    assert longgame.verify(fork.path).ok

    monkeypatch.delenv("LONGGAME_KEY_PRESS")
    notices = Notices()
    match = longgame.resume(match.path, guests=leaving_after(-1), watcher=notices)
    assert "LONGGAME_KEY_PRESS" in notices[0]
    assert templated(match) == templated(whole) and isinstance([*match.entries()][-1], End)
    assert longgame.verify(match.path).ok


def test_the_command_keeps_its_key_out_of_the_record(serve, tmp_path):
    press = serve(lambda request: text("News"), key="a-key-for-the-press")
    address = f"{press.player()}#a-key-for-the-press"
    done = run("play", "brink", "--set", "incidents=1", "--commentator", address, "--out", tmp_path, "--json")
    assert json.loads(done.stdout)["usage"]["commentator"]["replies"] == 1
    assert "a-key-for" not in (tmp_path / "record.jsonl").read_text() + done.stdout + done.stderr


@pytest.mark.parametrize(
    ("named", "options", "words"),
    [
        ("bot", {}, "is a model"),
        ("nobody:x", {}, "Unknown provider"),
        (None, {"commentator.price": 0}, "no --commentator"),
        ("ollama:x", {"commentator.persona": "x"}, "Unknown option"),
        ("ollama:x", {"commentator.key": "absent"}, "is not set"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(tmp_path, named, options, words):
    with pytest.raises(BadInput, match=words):
        play(tmp_path / "m", settings=options, commentator=named)
    assert not (tmp_path / "m").exists()


@pytest.mark.parametrize(
    ("written", "headline"),
    [
        ('"Asia folds"', "Asia folds"),
        ("Here is one:\n\n# Asia folds\nBecause it did.", "Asia folds"),
        ('"Peace" breaks "out"', '"Peace" breaks "out"'),
        ("Asia\x1b[2J folds", "Asia [2J folds"),
        ("...", ""),
        ("", ""),
    ],
)
def test_a_reply_is_undressed(written, headline):
    reply = Answered("commentator", "m", written, [], "done", Tokens(), 0, 0, 0, {})
    assert commentator.read_headline(reply) == headline
