"""Whatever a server or its model answers, the match goes on and the next request is one that the provider takes."""

import re
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import longgame
from longgame.record.entries import Called
from tests.fuzzing import share, spoiled
from tests.helpers import of_kind
from tests.wire import Reply, call, chat, gemini, messages, raw_call, responses, text

WIRES = {"server": chat, "openrouter": chat, "openai": responses, "anthropic": messages, "gemini": gemini}
ABOUT_REASONING = re.compile("reasoning|thinking|signature|Item with id", re.IGNORECASE)


@pytest.mark.filterwarnings("ignore:Failed to extract usage", "ignore:Pydantic serializer warnings")
@pytest.mark.parametrize("provider", WIRES)
def test_any_value_in_a_providers_answer_leaves_a_sound_match(serve, toy, tmp_path_factory, provider):
    bid = call("bid", amount=1).but(text="I bid.")
    server = serve(bid)

    @share(0.2)
    @given(st.data())
    def check(data):
        asked = server.requests[0]
        server.script = [Reply(body=spoiled(data, WIRES[provider].write(asked, bid))), bid]
        server.invalid.clear()
        match = play()
        # The server knows its reasoning by heart, so it refuses what was spoiled on the way out, and the match pauses.
        assert all(ABOUT_REASONING.search(complaint) for complaint in server.invalid)
        assert longgame.verify(match.path).ok and (match.status == "finished" or server.invalid)

    def play():
        choices = {"turns": 2, "chapter": 2, "effort": "low", "price": "0"}
        return longgame.play(toy, [server.player(provider)], seed=1, settings=choices, out=tmp_path_factory.mktemp("m"))

    play()
    check()


@pytest.mark.parametrize(
    ("provider", "parts", "changes"),
    [("anthropic", "content", {"thinking": None}), ("openai", "output", {"id": ["x"]})],
)
def test_a_thought_with_a_field_that_is_no_text_can_be_sent_back(serve, toy, tmp_path, provider, parts, changes):
    bid = call("bid", amount=1)

    def script(request):
        body = WIRES[provider].write(request, bid)
        body[parts][0] |= changes
        return Reply(body=body)

    server = serve(script)
    choices = {"turns": 2, "chapter": 2, "effort": "low", "price": "0"}
    longgame.play(toy, [server.player(provider)], seed=1, settings=choices, out=tmp_path / "m")
    assert len(server.requests) + len(server.invalid) > 1


@pytest.mark.parametrize("reply", [lambda written: raw_call("act", written), text])
def test_arguments_nested_nearly_as_deeply_as_the_stack_go_back_as_unreadable(serve, tmp_path, reply):
    """The reply is on the record before it is read, so a crash here would come again at every resume."""
    depths = list(range(sys.getrecursionlimit() - 60, sys.getrecursionlimit()))

    def script(_):
        depth = depths.pop() if depths else 100
        return reply('{"action": ' + "[" * depth + "]" * depth + "}")

    choices = {"incidents": 20, "replies": "tools"}
    match = longgame.play("brink", [serve(script).player()], seed=1, settings=choices, out=tmp_path / "m")
    assert (match.status, depths) == ("finished", [])
    assert any("limit of 64 levels" in called.result for called in of_kind(match, Called))
