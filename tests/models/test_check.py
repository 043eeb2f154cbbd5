"""What is found out before a match, for free."""

import pytest

from longgame.core.errors import BadInput, Paused
from tests.models.helpers import PROVIDERS
from tests.wire import ModelServer, Reply, call, error, garbage

FOLD = call("act", action="fold")
HOSTED = [name for name in PROVIDERS if name not in ("server", "ollama")]

LLAMA_CPP = {
    "/v1/models": Reply(body={"data": [{"id": "model.gguf", "owned_by": "llamacpp", "meta": {"n_ctx": 16_384}}]}),
    "/props": Reply(
        body={"default_generation_settings": {"n_ctx": 8192}, "chat_template_caps": {"supports_tool_calls": False}}
    ),
}


def probes(server):
    return [visit for visit in server.visits if "messages" in visit.body or "input" in visit.body]


@pytest.mark.parametrize(
    ("provider", "window", "calls_tools", "priced"),
    [
        ("server", 50_000, None, False),
        ("openai", 1_000_000, True, True),
        ("anthropic", 50_000, True, True),
        ("gemini", 50_000, True, True),
        ("deepseek", 1_000_000, True, True),
        ("openrouter", 50_000, True, True),
        ("xai", 500_000, True, True),
        ("moonshot", 262_144, True, True),
        ("ollama", 50_000, True, True),
    ],
)
def test_a_check_learns_the_model_and_spends_nothing(serve, seat, provider, window, calls_tools, priced):
    server = serve(FOLD, window=50_000)
    north = seat(server.player(provider))
    assert server.visits == []
    client = north.check().client
    assert (client.window, client.calls_tools, client.priced) == (window, calls_tools, priced)
    assert 8192 <= client.max_output <= min(16_384, window // 4)
    assert probes(server) == north.entries == north.told == []


@pytest.mark.parametrize("provider", ["openrouter", "ollama"])
def test_a_model_that_cannot_call_tools_is_known(serve, seat, provider):
    assert seat(serve(FOLD, calls_tools=False).player(provider)).check().client.calls_tools is False


@pytest.mark.parametrize("provider", [*HOSTED, "ollama"])
def test_an_unknown_model_is_refused_with_the_names_there_are(serve, seat, provider):
    server = serve(FOLD)
    with pytest.raises(BadInput, match="no model named a/nonesuch") as refusal:
        seat(f"{provider}:a/nonesuch").check()
    assert server.models[provider][0] in str(refusal.value)
    assert provider != "ollama" or "ollama pull a/nonesuch" in str(refusal.value)


def test_of_many_names_the_nearest_are_given(serve, seat):
    serve(FOLD).models["openai"] += [f"whisper-{number}" for number in range(50)]
    with pytest.raises(BadInput, match=r"nearest names are: gpt-5\.5") as refusal:
        seat("openai:gpt5.5").check()
    assert "whisper" not in str(refusal.value)


@pytest.mark.parametrize("player", ["deepseek:deepseek-chat", "openrouter:anthropic/claude-sonnet-4.5:nitro"])
def test_other_names_for_a_listed_model_pass(serve, seat, player):
    serve(FOLD)
    assert seat(player).check().ask().calls


@pytest.mark.parametrize("provider", HOSTED)
def test_a_bad_key_is_refused(serve, seat, monkeypatch, provider):
    server = serve(FOLD)
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "sk-wrong-key-0001")
    with pytest.raises(BadInput, match=f"refuses the key in {provider.upper()}_API_KEY") as refusal:
        seat(server.player(provider)).check()
    assert "sk-wrong" not in str(refusal.value)


def test_a_key_that_may_not_list_models_passes(serve, seat):
    forbidden = error(403, "You have insufficient permissions. Missing scopes: api.model.read.")
    serve(FOLD, pages={"/openai/v1/models/gpt-5.5": forbidden, "/openai/v1/models": forbidden})
    north = seat("openai:gpt-5.5").check()
    assert north.ask().calls and "taken on trust" in north.told[0]


def test_a_provider_that_will_not_serve_the_user_says_why(serve, seat):
    refusal = error(400, "User location is not supported for the API use.")
    serve(FOLD, pages={"/gemini/v1beta/models": refusal, "/gemini/v1beta/models/gemini-2.5-flash": refusal})
    with pytest.raises(BadInput, match="User location"):
        seat("gemini:gemini-2.5-flash").check()


@pytest.mark.parametrize(
    "pages", [{}, {"/v1/models": Reply(body={"data": [{"id": "mock"}]})}, {"/v1/models": LLAMA_CPP["/v1/models"]}]
)
def test_a_servers_key_is_tested_even_if_its_list_is_public(serve, seat, pages):
    server = serve(FOLD, key="right-key-1", pages=pages)
    with pytest.raises(BadInput, match="refuses the key in the address"):
        seat(f"{server.player()}#wrong-key-1").check()
    seat(f"{server.player()}#right-key-1").check()


def test_a_server_that_wants_a_key_says_where_to_put_it(serve, seat):
    with pytest.raises(BadInput, match=r"wants a key .* Put it in LONGGAME_KEY_NORTH"):
        seat(serve(FOLD, key="right-key-1").player()).check()


@pytest.mark.parametrize("provider", ["server", "openai", "ollama"])
def test_a_server_that_is_not_there_is_refused_at_once(serve, seat, waits, monkeypatch, provider):
    serve(FOLD)
    with ModelServer(FOLD) as gone:
        for name, value in gone.environment().items():
            monkeypatch.setenv(name, value)
    with pytest.raises(BadInput, match=r"cannot be reached .*nothing is listening"):
        seat(gone.player(provider)).check()
    assert waits == []


def test_a_busy_server_is_waited_for_and_is_never_bad_input(serve, seat):
    loading = [error(503, "Loading model"), error(429), LLAMA_CPP["/v1/models"]]
    server = serve(FOLD, pages=LLAMA_CPP | {"/v1/models": loading, "/openai/v1/models/gpt-5.5": error(500)})
    assert seat(server.player()).check().client.window == 8192
    with pytest.raises(Paused, match="HTTP 500"):
        seat("openai:gpt-5.5").check()


def test_llama_cpp_takes_any_name_and_tells_its_limits(serve, seat):
    server = serve(FOLD, pages=LLAMA_CPP)
    client = seat(f"anything@{server.url}").check().client
    assert (client.window, client.max_output, client.calls_tools) == (8192, 2048, False)
    assert probes(server) == []


@pytest.mark.parametrize(
    "no_list", [error(404), error(401), error(500), error(501), garbage(), garbage(b"[1]"), Reply(body={"data": "x"})]
)
def test_a_server_with_no_list_is_asked_for_one_token(serve, seat, waits, no_list):
    server = serve(FOLD, pages={"/v1/models": no_list})
    seat(server.player()).check()
    assert [probe.body["max_tokens"] for probe in probes(server)] == [1] and waits == []


def test_an_unlisted_name_is_refused_only_if_the_server_refuses_it(serve, seat):
    server = serve(FOLD)
    seat(f"alias@{server.url}").check()
    server.pages["/v1/chat/completions"] = error(400, "'max_tokens' must be at least 16 for this model")
    seat(f"alias@{server.url}").check()
    server.pages["/v1/chat/completions"] = error(404, "The model `alias` does not exist.")
    with pytest.raises(BadInput, match=r"no model named alias\. It has: mock, other"):
        seat(f"alias@{server.url}").check()


def test_a_bare_host_is_tried_with_v1(serve, seat):
    server = serve(FOLD, pages={"/models": error(404), "/chat/completions": error(404)})
    assert seat(f"mock@{server.root}").check().ask().calls


@pytest.mark.parametrize("page", [error(404), garbage()])
def test_a_url_that_serves_no_models_is_refused(serve, seat, page):
    server = serve(FOLD, pages={"/app/models": page, "/app/chat/completions": page})
    with pytest.raises(BadInput, match="mostly end in /v1"):
        seat(f"mock@{server.root}/app").check()


def test_options_beyond_the_models_limits_are_lowered_and_reported(serve, seat):
    serve(FOLD)
    north = seat("anthropic:claude-haiku-4-5", window=900_000, max_output=100_000).check()
    assert (north.client.window, north.client.max_output, len(north.told)) == (200_000, 64_000, 2)
    assert seat("anthropic:claude-haiku-4-5", window=20_000).check().client.window == 20_000


def test_a_model_in_ollamas_cloud_is_not_taken_to_be_free(serve, seat):
    serve(FOLD).models["ollama"].append("gpt-oss:120b-cloud")
    client = seat("ollama:gpt-oss:120b-cloud").check().client
    assert (client.priced, client.window) == (False, 131_072)
