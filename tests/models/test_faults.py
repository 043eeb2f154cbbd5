"""Passing faults are waited out, lasting ones pause the match, and only what may have been billed is charged."""

import json
import time
from email.utils import formatdate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame.core.errors import Paused
from longgame.models import line
from longgame.models.errors import Overflow
from longgame.models.faults import Exchange, diagnose
from tests.models.helpers import FORMATS, PROVIDERS, opening
from tests.wire import ModelServer, call, drop, error, garbage, stall

FOLD = call("act", action="fold")


def gemini_quota(quota, delay):
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": quota}]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]
    message = "You exceeded your current quota, please check your plan and billing details."
    return error(429, {"error": {"code": 429, "message": message, "status": "RESOURCE_EXHAUSTED", "details": details}})


@pytest.mark.parametrize("provider", PROVIDERS)
def test_error_statuses_are_retried_by_us_alone_and_cost_nothing(serve, seat, waits, provider):
    server = serve([error(429), error(500), error(502, b"<h1>Bad Gateway</h1>"), error(529), FOLD.but(model="real-1")])
    north = seat(server.player(provider))
    answer = north.ask()
    assert north.kinds == "Sent Failed " * 4 + "Sent Answered" and len(server.requests) == 5
    assert north.failures[2].cause == "HTTP 502: Bad Gateway"
    assert len({request.raw for request in server.requests}) == 1
    assert all(2**n / 4 <= wait <= 2**n / 2 for n, wait in enumerate(waits)) and len(waits) == 4
    assert "north" in north.told[0] and "HTTP 429" in north.told[0]
    assert (answer.model, north.budget.spent) == ("real-1", answer.charge) and north.books_agree()


@pytest.mark.parametrize("provider", [*FORMATS, "openrouter"])
def test_a_reply_that_is_lost_is_retried_and_stays_charged(serve, seat, provider):
    server = serve(FOLD)
    north = seat(server.player(provider), 100)
    nonsense = [
        b"",
        b"{}",
        b"[]",
        b"null",
        b'{"choices": []}',
        b'{"content": 5, "output": 5, "candidates": 5}',
        b"[" * 5000,
    ]
    cut_short = garbage(b'{"id": "').but(headers={"content-length": 500})
    for lost in [drop(), garbage(), cut_short, *map(garbage, nonsense)]:
        server.script, north.entries = [lost, FOLD], []
        north.ask()
        assert (lost, north.kinds) == (lost, "Sent Failed Sent Answered")
        assert north.entries[1].charge == north.entries[0].reserved > 0


@pytest.mark.parametrize("provider", FORMATS)
def test_a_time_out_is_retried_and_stays_charged(serve, seat, provider):
    north = seat(serve([stall(), FOLD]).player(provider), timeout=0.2)
    north.ask()
    assert "no reply within 0.2 s" in north.failures[0].cause
    assert north.budget.unconfirmed >= north.entries[0].reserved and north.books_agree()


def test_an_endless_body_is_not_read_to_its_end(serve, seat, monkeypatch):
    monkeypatch.setattr(line, "BODY_LIMIT", 1 << 20)
    north = seat(serve([garbage(b" " * (2 << 20)), FOLD]).player())
    north.ask()
    assert "larger than 1 MB" in north.failures[0].cause


@pytest.mark.parametrize(
    ("provider", "reason"), [("openrouter", "error"), ("deepseek", "insufficient_system_resource")]
)
def test_a_server_that_gives_up_halfway_is_no_fault_of_the_model(serve, seat, provider, reason):
    choice = {"index": 0, "message": {"role": "assistant", "content": "I f"}, "finish_reason": reason}
    body = {"id": "1", "object": "chat.completion", "created": 1, "model": "m", "provider": "p", "choices": [choice]}
    north = seat(serve([garbage(body), FOLD]).player(provider))
    assert north.ask().calls and north.kinds == "Sent Failed Sent Answered"


@pytest.mark.parametrize(
    ("provider", "reply"),
    [
        *[(provider, error(429, headers={"retry-after": "40"})) for provider in FORMATS],
        ("openai", error(429, headers={"retry-after-ms": "40000"})),
        ("server", error(503, headers={"retry-after": "39.5"})),
        ("server", lambda _: error(503, headers={"retry-after": formatdate(time.time() + 41, usegmt=True)})),
        ("gemini", gemini_quota("GenerateRequestsPerMinutePerProjectPerModel-FreeTier", "40s")),
    ],
)
def test_the_server_says_how_long_to_wait(serve, seat, waits, provider, reply):
    seat(serve([reply, FOLD]).player(provider)).ask()
    assert len(waits) == 1 and 38 <= waits[0] <= 46


@pytest.mark.parametrize("header", ["soon", "-5", "nan", "0"])
def test_a_senseless_retry_after_is_ignored(serve, seat, waits, header):
    seat(serve([error(429, headers={"retry-after": header}), FOLD]).player()).ask()
    assert 0.25 <= waits[0] <= 0.5


def test_a_wait_of_an_hour_pauses_at_once(serve, seat, waits):
    with pytest.raises(Paused, match="wait 60 minutes"):
        seat(serve(error(429, headers={"retry-after": "3600"})).player()).ask()
    assert waits == []


def test_a_lasting_outage_pauses_after_a_few_minutes(serve, seat, waits):
    north = seat(serve(error(503, "Down for repairs")).player())
    with pytest.raises(Paused, match="HTTP 503: Down for repairs"):
        north.ask()
    assert 300 <= sum(waits) <= 360 and north.budget.spent == 0


def test_lost_replies_cannot_drain_the_budget(serve, seat):
    server = serve(drop())
    with pytest.raises(Paused, match="connection broke"):
        seat(server.player()).ask()
    assert len(server.requests) == 5


@pytest.mark.parametrize("provider", FORMATS)
def test_a_refused_connection_costs_nothing(serve, seat, provider):
    serve(FOLD)
    with ModelServer(FOLD) as gone, pytest.MonkeyPatch.context() as patch:
        for name, value in gone.environment().items():
            patch.setenv(name, value)
        north = seat(gone.player(provider))
    with pytest.raises(Paused, match="nothing is listening"):
        north.ask()
    assert len(north.failures) > 5 and north.budget.spent == 0


@pytest.mark.parametrize(
    ("provider", "reply"),
    [
        (
            "openai",
            error(429, {"error": {"message": "You exceeded your current quota.", "code": "insufficient_quota"}}),
        ),
        ("server", error(429, {"error": {"message": "No.", "type": "insufficient_quota"}})),
        ("anthropic", error(400, "Your credit balance is too low to access the Anthropic API.")),
        ("anthropic", error(400, "You have reached your specified API usage limits.")),
        ("gemini", gemini_quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "12s")),
        ("deepseek", error(402, "Insufficient Balance")),
        ("openrouter", error(402, "This request requires more credits, or fewer max_tokens.")),
        ("openrouter", error(200, {"error": {"code": 402, "message": "Pay up."}})),
        ("openrouter", error(429, "Rate limit exceeded: free-models-per-day.")),
        ("xai", error(429, {"code": "Exhausted", "error": "Your team has used all available credits."})),
        ("moonshot", error(429, {"error": {"message": "Suspended.", "type": "exceeded_current_quota_error"}})),
    ],
)
def test_spent_credit_pauses_at_once(serve, seat, waits, provider, reply):
    north = seat(serve(reply).player(provider))
    with pytest.raises(Paused, match=r"north .* no credit or quota left"):
        north.ask()
    assert (north.kinds, waits, north.budget.spent) == ("Sent Failed", [], 0)


@pytest.mark.parametrize("provider", [name for name in PROVIDERS if name not in ("server", "ollama")])
def test_a_key_revoked_in_play_pauses_at_once(serve, seat, provider):
    server = serve(FOLD)
    north = seat(server.player(provider)).check()
    server.keys[provider] = "another"
    with pytest.raises(Paused, match=f"refuses the key in {provider.upper()}_API_KEY"):
        north.ask()
    assert north.kinds == "Sent Failed"


def test_a_chat_server_behind_openais_variable_is_pointed_to_the_right_form(serve, seat):
    with pytest.raises(Paused, match="write the model as MODEL@URL"):
        seat(serve(error(404)).player("openai")).ask()


def test_any_other_refusal_pauses_with_the_servers_words_made_safe(serve, seat):
    with pytest.raises(Paused, match="HTTP 418: I am") as pause:
        seat(serve(error(418, "I am\n\x1b[2J a teapot. " * 5000)).player()).ask()
    assert len(str(pause.value)) < 700 and str(pause.value).isprintable()


@pytest.mark.parametrize(
    ("provider", "reply", "finish"),
    [
        ("openai", error(400, {"error": {"message": "Invalid prompt.", "code": "invalid_prompt"}}), "refused"),
        ("server", error(400, {"error": {"message": "Filtered.", "code": "content_filter"}}), "refused"),
        ("deepseek", error(400, "Content Exists Risk"), "refused"),
        ("openrouter", error(403, {"error": {"code": 403, "metadata": {"flagged_input": "launch"}}}), "refused"),
        ("gemini", garbage({"promptFeedback": {"blockReason": "SAFETY"}}), "refused"),
        ("gemini", garbage({"candidates": [{"finishReason": "MALFORMED_FUNCTION_CALL"}]}), "done"),
        ("ollama", error(500, "error parsing tool call: raw='{'"), "done"),
    ],
)
def test_a_filter_or_a_garbled_call_is_the_models_answer(serve, seat, provider, reply, finish):
    north = seat(serve(reply).player(provider))
    answer = north.ask()
    assert (north.kinds, answer.finish, answer.calls) == ("Sent Answered", finish, []) and answer.charge > 0


@pytest.mark.parametrize(
    ("provider", "status", "complaint"),
    [
        ("server", 400, "This model's maximum context length is 8192 tokens. Your messages resulted in 9000 tokens."),
        ("server", 400, {"error": {"message": "request exceeds the available context size", "n_ctx": 8192}}),
        ("server", 400, "request (9000 tokens) exceeds the available context size (8192 tokens), try increasing it"),
        ("server", 400, "The model is loaded with context length of only 8192 tokens, which is not enough."),
        ("openai", 429, "Request too large for gpt-5.5 on tokens per min (TPM): Limit 8192, Requested 9000."),
        ("anthropic", 400, "prompt is too long: 9000 tokens > 8192 maximum"),
        ("gemini", 400, "The input token count (9000) exceeds the maximum number of tokens allowed (8192)."),
        ("openrouter", 400, "This endpoint's maximum context length is 8,192 tokens."),
        ("xai", 400, "This model's maximum prompt length is 8192 but the request contains 9000 tokens."),
        ("moonshot", 400, "Invalid request: Your request exceeded model token limit: 8192"),
    ],
)
def test_an_overflow_lowers_the_window_to_the_servers_figure(serve, seat, provider, status, complaint):
    north = seat(serve(error(status, complaint)).player(provider))
    with pytest.raises(Overflow):
        north.ask()
    assert (north.client.window, north.client.max_output) == (8192, 2048)
    assert (north.kinds, north.budget.spent) == ("Sent Failed", 0)


def test_an_overflow_with_no_figure_lowers_the_window_each_time(serve, seat):
    north = seat(serve(error(400, "Your input exceeds the context window of this model.")).player("openai"))
    conversation, windows = opening("A long brief. " * 9000), []
    for _ in range(2):
        with pytest.raises(Overflow):
            north.ask(conversation)
        windows.append(north.client.window)
    assert windows[1] < windows[0] < conversation.tokens + 16_384


def test_a_prompt_that_fits_is_sent_again_with_less_room_for_the_reply(serve, seat):
    complaint = (
        "This model's maximum context length is 4096 tokens. You requested 60 in the messages, 8192 in the completion."
    )
    server = serve(lambda request: error(400, complaint) if request.max_output > 4000 else FOLD)
    assert seat(server.player()).ask().calls
    assert [request.max_output for request in server.requests] == [8192, 1024]


def test_the_reply_gets_the_room_that_the_prompt_leaves(serve, seat):
    server, conversation = serve(FOLD, window=8192), opening("A long brief. " * 1200)
    seat(server.player()).check().ask(conversation)
    assert server.requests[0].max_output == 8192 - conversation.tokens < 2048


@pytest.mark.parametrize(
    "player", ["ollama:qwen3:8b", "qwen3:8b@{root}/ollama/v1", "openrouter:anthropic/claude-sonnet-4.5"]
)
def test_a_server_that_would_silently_cut_the_prompt_is_never_sent_it(serve, seat, player):
    server = serve(FOLD, window=4096)
    north = seat(player.format(root=server.root), window=100_000).check()
    with pytest.raises(Overflow):
        north.ask(opening("A long brief. " * 1200))
    assert north.client.window == 4096 and server.requests == north.entries == []
    assert "openrouter" in player or "OLLAMA_CONTEXT_LENGTH" in north.told[0]


NAMES = st.sampled_from(["error", "message", "code", "detail", "metadata", "raw", "usage"])
BODIES = st.recursive(
    st.none() | st.integers() | st.text(), lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner)
)


@given(st.integers(200, 599), BODIES, st.text(max_size=8))
def test_any_answer_has_a_cause_that_fits_on_a_line(status, body, retry_after):
    fault = diagnose(Exchange(True, status, {"retry-after": retry_after}, json.loads(json.dumps(body))))
    assert fault.cause and "\n" not in fault.cause and len(fault.cause) < 500
    assert fault.retry_after >= 0
