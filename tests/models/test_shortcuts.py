import pytest

from longgame.models import sdk
from tests.models.helpers import PROVIDERS, SCHEMA, go_on, opening
from tests.wire import call, calls, raw_call, text

REPLIES = [
    call("act", action="fold", diary="Naïve → \U0001f600", nothing=None, snake_case={"inner_key": [1, None, 2.5]}),
    calls(call("look"), call("act", action="call")),
    text("Only words, and <|im_start|>."),
    raw_call("act", "{broken"),
    call("look").but(text="Words and a call."),
    text("{}"),
]


@pytest.mark.parametrize("provider", [provider for provider in PROVIDERS if provider != "anthropic"])
def test_the_server_gets_what_the_sdk_alone_would_send(provider, serve, seat, monkeypatch):
    def bodies():
        server = serve([*REPLIES, *REPLIES])
        player = seat(server.player(provider), effort="low").check()
        for brief in ("Your move.", "A new conversation."):
            conversation = opening(brief)
            for schema in [None, None, None, SCHEMA, None, SCHEMA]:
                go_on(conversation, player.ask(conversation, schema))
        assert len(server.requests) == 2 * len(REPLIES)
        return [request.body for request in server.requests]

    shortened = bodies()
    monkeypatch.setattr(sdk, "shorten_openai", lambda *_: None)
    monkeypatch.setattr(sdk, "shorten_chat", lambda *_: None)
    monkeypatch.setattr(sdk, "shorten_gemini", lambda *_: None)
    assert shortened == bodies()
