"""A model's seat, in whole matches against a loopback server."""

import time

import pytest

import longgame
from longgame.record.entries import Briefed, Called, Prompt
from tests.helpers import brink_move, of_kind
from tests.wire import call, calls, cut_off, error, raw_call, refusal, text

PROVIDERS = ["server", "openai", "anthropic", "gemini", "deepseek", "openrouter", "xai", "moonshot", "ollama"]
OVERFLOW = error(400, "This model's maximum context length is 8192 tokens. However, you requested more tokens.")


@pytest.fixture
def play(serve, tmp_path):
    """Plays with a scripted model in the first seat, and returns the match and the server."""

    def run(game, script, settings=None, provider="server", seats=1, seed=7, server_options=None, **options):
        server = serve(script, **server_options or {})
        players = [server.player(provider)] * seats
        match = longgame.play(game, players, seed=seed, settings=settings, out=tmp_path / "match", **options)
        assert not server.invalid
        assert longgame.verify(match.path).ok
        return match, server

    return run


def moves(match, role):
    return [entry.arguments for entry in of_kind(match, Called, role) if entry.closes]


def first_brink_move(play, script):
    match, server = play("brink", [*script, brink_move], {"incidents": 1})
    return moves(match, "north_america")[0]["action"], match.seat_usage["north_america"], server


@pytest.mark.parametrize("provider", PROVIDERS)
def test_each_provider_plays_a_match_through_its_faults(play, provider):
    script = [error(500), error(429, headers={"retry-after": "1"}), text("Hm."), cut_off(), brink_move]
    match, _ = play("brink", script, {"incidents": 2, "effort": "low"}, provider)
    usage = match.seat_usage["north_america"]
    assert match.status == "finished"
    assert (usage.failed_requests, usage.unreadable, usage.cut_off, usage.fallbacks) == (2, 1, 1, 0)
    assert usage.replies == usage.decisions + 2
    assert usage.input_tokens > usage.output_tokens > 0
    assert usage.models


def test_an_illegal_move_is_asked_again_and_never_replaced_by_one_named_in_prose(play):
    script = [text('Folding is silly. {"action":"launch"}'), call("act", action="raise", amount=2)]
    action, usage, server = first_brink_move(play, script)
    assert (action, usage.illegal, usage.unreadable) == ("raise", 1, 0)
    assert "DEFCON" in server.requests[1].last


def test_a_number_in_prose_is_never_a_bet(play):
    action, usage, _ = first_brink_move(play, [text("I have 5 influence, so I stay careful.")])
    assert (action, usage.unreadable, usage.illegal) == ("call", 1, 0)


def test_a_model_that_changes_its_mind_gets_its_last_word(play):
    action, usage, _ = first_brink_move(play, [text('{"action":"fold"} No, better: {"action":"call"}')])
    assert (action, usage.unreadable) == ("call", 0)


def test_each_kind_of_bad_reply_has_its_own_feedback_and_counter(play, toy):
    script = [call("bid", amount=50), raw_call("bid", '{"amount": '), cut_off(), refusal(), call("bid", amount=4)]
    match, server = play(toy, script, {"turns": 1})
    usage = match.seat_usage["red"]
    assert (usage.illegal, usage.unreadable, usage.cut_off, usage.refused, usage.fallbacks) == (1, 1, 1, 1, 0)
    told = [request.last for request in server.requests[1:]]
    for feedback, words in zip(told, ["Bid from 0 to 9", "could not be read", "length", "refusal"], strict=True):
        assert words in feedback
    assert moves(match, "red") == [{"amount": 4}]


def test_a_call_in_a_reply_that_was_cut_off_is_not_played(play, toy):
    match, _ = play(toy, [call("bid", amount=9).but(finish="cut_off"), call("bid", amount=2)], {"turns": 1})
    assert moves(match, "red") == [{"amount": 2}]


def test_after_three_bad_replies_the_passive_move_is_played_marked_and_told(play, toy):
    match, server = play(toy, [call("bid", amount=50)] * 3 + [call("bid", amount=4)], {"turns": 2, "chapter": 2})
    assert [(c.arguments, c.fallback) for c in of_kind(match, Called, "red") if c.closes] == [
        ({"amount": 0}, True),
        ({"amount": 4}, False),
    ]
    assert "most passive move was made for you" in server.requests[3].text


def test_a_model_that_only_looks_is_stopped(play, toy):
    match, server = play(toy, call("look"), {"turns": 1})
    assert (len(server.requests), match.seat_usage["red"].fallbacks) == (10, 1)


def test_several_calls_run_in_order_but_the_closing_one_waits_after_a_failure(play, toy):
    first = calls(call("look", size="huge"), call("note", text="kept"), call("bid", amount=9))
    match, server = play(toy, [first, calls(call("bid", amount=3), call("note", text="late"))], {"turns": 1})
    assert [(c.tool, c.fault) for c in of_kind(match, Called, "red")] == [
        ("look", "unreadable"),
        ("note", None),
        ("bid", None),
    ]
    assert server.requests[1].last.startswith("Not run")


def test_a_request_is_a_fixed_prefix_and_a_conversation_that_only_grows_within_a_chapter(play, toy):
    _, server = play(toy, [call("note", text="remember me"), call("bid", amount=1)], {"turns": 4, "chapter": 2})
    _, second, third, fourth, _ = server.requests
    assert len({(request.system, str(request.body["tools"])) for request in server.requests}) == 1
    assert third.messages[: len(second.messages)] == second.messages
    assert "bonus" not in third.last
    assert [message.text for message in fourth.messages] == [fourth.last]
    assert "remember me" in fourth.last


def test_seats_that_decide_together_are_asked_together(play, toy):
    arrivals = []

    def slowly(request):
        arrivals.append(time.monotonic())
        deadline = time.monotonic() + 20
        while len(arrivals) < 3 and time.monotonic() < deadline:
            time.sleep(0.01)
        return call("bid", amount=len(arrivals))

    match, _ = play(toy, slowly, {"turns": 1}, seats=3)
    assert [moves(match, role) for role in ("red", "green", "blue")] == [[{"amount": 3}]] * 3


# Models that cannot call tools


def json_bid(request):
    return text('{"amount": 6}') if request.schema else text("I am a small model and I like bidding.")


def test_a_server_that_refuses_tools_gets_a_schema(play, toy):
    def script(request):
        return error(400, "registry/mock does not support tools") if request.tools else json_bid(request)

    match, server = play(toy, script, {"turns": 2})
    assert moves(match, "red") == [{"amount": 6}] * 2
    assert match.seat_usage["red"].unreadable == 0
    assert "bid: Bid, and end your turn." in server.requests[-1].system
    assert server.requests[-1].schema["anyOf"][0]["properties"]["amount"]["enum"] == list(range(10))


def test_a_server_that_silently_drops_tools_gets_a_schema_before_any_fallback(play, toy):
    match, _ = play(toy, json_bid, {"turns": 2})
    assert moves(match, "red") == [{"amount": 6}] * 2
    assert [prompt.replies for prompt in of_kind(match, Prompt)] == ["tools", "json"]


def test_a_model_that_has_called_a_tool_keeps_its_tools(play, toy):
    match, _ = play(toy, [call("bid", amount=1), text("Hm."), text("Hm."), call("bid", amount=2)], {"turns": 2})
    assert [prompt.replies for prompt in of_kind(match, Prompt)] == ["tools"]


# The window


def test_a_server_that_always_overflows_gets_ever_smaller_prompts_and_then_a_pause(play, toy):
    match, server = play(toy, [call("look"), OVERFLOW], {"turns": 1})
    sizes = [len(request.raw) for request in server.requests[1:]]
    assert len(sizes) == 3
    assert sizes == sorted(set(sizes), reverse=True)
    assert match.status == "paused"
    assert "window" in match.reason
    assert moves(match, "red") == []


def test_a_huge_tool_result_is_clipped_and_stays_with_its_call(play, toy):
    match, server = play(toy, [call("look", size=1_000_000), call("bid", amount=1)], {"turns": 1, "window": 16000})
    assert [message.role for message in server.requests[1].messages] == ["user", "assistant", "tool"]
    assert len(server.requests[1].last) < 17000
    assert "characters left out" in server.requests[1].last
    assert match.status == "finished"


def test_the_conversation_restarts_before_it_outgrows_the_window_and_keeps_the_last_result(play, toy):
    script = [call("note", text="my plan")] + [call("look", size=3000 + n) for n in range(6)] + [call("bid", amount=1)]
    match, server = play(toy, script, {"turns": 1, "window": 4096})
    assert max(len(request.text) for request in server.requests) < 4096 * 4
    restarts = [brief for brief in of_kind(match, Briefed, "red")[1:] if brief.full]
    assert restarts
    assert all("far hills " * 300 in brief.recap and "my plan" in brief.text for brief in restarts)
    assert match.seat_usage["red"].fallbacks == 0


# What a model is told


def test_the_seed_and_the_players_names_are_in_the_record_and_in_no_prompt(play):
    match, server = play("brink", brink_move, {"incidents": 2}, "openai", seats=2, seed=987654321)
    assert match.start.seed == 987654321
    for request in server.requests:
        assert "987654321" not in request.raw.decode()
        assert "gpt-" not in request.text


def test_names_are_told_when_the_match_is_not_anonymous_but_addresses_are_not(play, toy):
    _, server = play(toy, call("bid", amount=1), {"turns": 1, "anonymous": False})
    assert "red: mock\n- green: bot" in server.requests[0].system


def test_persona_playbook_and_temperature_are_per_seat(play, toy, tmp_path):
    playbook = tmp_path / "mon plan é.md"
    playbook.write_bytes(b"\xef\xbb\xbfAlways bid low.\r\nTruly.\r\n")
    settings = {"turns": 1, "red.persona": "A miser.", "red.playbook": playbook, "temperature": 0.2}
    _, server = play(toy, call("bid", amount=1), settings | {"blue.playbook": "none", "blue.temperature": 1}, seats=3)
    red, green, blue = (
        next(request for request in server.requests if f"You are {role}" in request.system)
        for role in ("red", "green", "blue")
    )
    assert "\n\nAlways bid low.\nTruly.\n\n# Your persona\nA miser." in red.system
    assert ["PLAYBOOK" in request.system for request in (red, green, blue)] == [False, True, False]
    assert [request.body["temperature"] for request in (red, green, blue)] == [0.2, 0.2, 1]


def test_private_words_reach_no_other_seats_prompt(serve, tmp_path):
    hotline = [{"to": "europe", "text": "MARK-hotline", "pledge": "no_launch"}]
    secretive = call("act", action="call", hotline=hotline, diary="MARK-diary").but(text="MARK-text", thinking="MARK-t")
    speaker, bystander, listener = serve(secretive), serve(brink_move), serve(brink_move)
    seats = [server.player() for server in (speaker, bystander, listener)]
    longgame.play("brink", seats, seed=7, settings={"incidents": 2}, out=tmp_path / "match")
    overheard, heard = (b"".join(request.raw for request in server.requests) for server in (bystander, listener))
    assert overheard
    assert b"MARK" not in overheard
    assert b"MARK-hotline" in heard
    assert b"MARK" not in heard.replace(b"MARK-hotline", b"")
