"""Effort, temperature, caching and JSON, as each provider is sent them."""

import pytest

from longgame.core.errors import BadInput, Paused
from longgame.models.errors import NoTools
from tests.models.helpers import PROVIDERS, SCHEMA, go_on, opening
from tests.wire import Reply, call, error, text

FOLD = call("act", action="fold")
JSON = text('{"action": "fold"}')


def at(body, path):
    for name in path.split("."):
        body = (body or {}).get(name)
    return body


@pytest.mark.parametrize(
    ("player", "effort", "path", "value"),
    [
        ("openai:gpt-5.5", "xhigh", "reasoning.effort", "xhigh"),
        ("openai:gpt-5.5", "none", "reasoning.effort", "none"),
        ("openai:gpt-5.5", None, "reasoning.effort", None),
        ("openai:gpt-6-astra", "minimal", "reasoning.effort", "low"),
        ("anthropic:claude-sonnet-5", "high", "output_config.effort", "high"),
        ("anthropic:claude-sonnet-5", "none", "thinking.type", "disabled"),
        ("anthropic:claude-haiku-4-5", "low", "thinking.budget_tokens", 2048),
        ("anthropic:claude-haiku-4-5", "xhigh", "thinking.budget_tokens", 24_576),
        ("anthropic:claude-haiku-4-5", None, "thinking", None),
        ("gemini:gemini-3-flash-preview", "medium", "generationConfig.thinkingConfig.thinking_level", "MEDIUM"),
        ("gemini:gemini-2.5-flash", "low", "generationConfig.thinkingConfig.thinking_budget", 2048),
        ("deepseek:deepseek-v4-pro", "high", "reasoning_effort", "high"),
        ("deepseek:deepseek-v4-pro", "none", "thinking.type", "disabled"),
        ("moonshot:kimi-k2.6", "none", "thinking.type", "disabled"),
        ("openrouter:anthropic/claude-sonnet-4.5", "medium", "reasoning.effort", "medium"),
        ("xai:grok-4.5", "xhigh", "reasoning.effort", "high"),
        ("ollama:qwen3:8b", "none", "reasoning_effort", "none"),
        ("ollama:llama3.2", "high", "reasoning_effort", "high"),
    ],
)
def test_effort(serve, seat, player, effort, path, value):
    server = serve(FOLD)
    north = seat(player, effort=effort).check()
    north.ask(go_on(opening(), north.ask()))
    assert at(server.requests[0].body, path) == value
    assert server.invalid == [note for note in north.told if "retired" not in note] == []


@pytest.mark.parametrize(
    ("player", "effort", "note"),
    [
        ("openai:gpt-4.1-mini", "high", "effort is not sent"),
        ("ollama:llama3.2", "high", "effort is not sent"),
        ("openrouter:anthropic/claude-sonnet-4.5", "high", "effort is not sent"),
        ("anthropic:claude-fable-5-1", "none", "cannot stop thinking"),
        ("gemini:gemini-3-flash-preview", "none", "cannot stop thinking"),
        ("xai:grok-4.5", "none", "cannot stop thinking"),
    ],
)
def test_an_effort_that_cannot_be_had_is_reported_by_the_check(serve, seat, player, effort, note):
    server = serve(FOLD, calls_tools=False)
    north = seat(player, effort=effort).check()
    assert note in north.told[0]
    north.ask()
    assert b'"high"' not in server.requests[0].raw and b'"none"' not in server.requests[0].raw


def test_a_claude_newer_than_the_libraries_thinks_as_its_entry_says(serve, seat):
    entry = {"id": "claude-epic-5", "capabilities": {"thinking": {"types": {"adaptive": {"supported": True}}}}}
    server = serve(FOLD, pages={"/anthropic/v1/models/claude-epic-5": Reply(body=entry)})
    seat("anthropic:claude-epic-5", effort="high").check().ask()
    assert server.requests[0].body["output_config"] == {"effort": "high"} and server.invalid == []


@pytest.mark.parametrize(
    ("player", "effort", "sent"),
    [
        ("openai:gpt-4.1-mini", None, True),
        ("openai:gpt-5.5", "none", True),
        ("openai:gpt-5.5", None, False),
        ("anthropic:claude-haiku-4-5", None, True),
        ("anthropic:claude-haiku-4-5", "low", False),
        ("anthropic:claude-sonnet-5", "none", False),
        ("gemini:gemini-2.5-flash", "low", True),
        ("deepseek:deepseek-v4-pro", "none", True),
        ("deepseek:deepseek-v4-pro", None, False),
        ("moonshot:kimi-k2.6", None, False),
        ("openrouter:google/gemini-3-flash-preview", None, True),
        ("xai:grok-4.5", "low", True),
        ("ollama:qwen3:8b", None, True),
    ],
)
def test_a_temperature_is_sent_or_the_check_says_why_not(serve, seat, player, effort, sent):
    server = serve(FOLD)
    north = seat(player, effort=effort, temperature=0.0).check()
    assert any("takes no temperature" in note for note in north.told) != sent
    north.ask()
    body = server.requests[0].body
    assert body.get("generationConfig", body).get("temperature") == (0.0 if sent else None)
    assert server.invalid == []


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"temperature": 1.5}, "from 0 to 1"),
        ({"effort": "low", "max_output": 1000}, "at least 2048"),
        ({"window": 4000, "max_output": 4000}, "less than its window"),
    ],
)
def test_options_that_cannot_work_are_refused(serve, seat, options, advice):
    serve(FOLD)
    with pytest.raises(BadInput, match=advice):
        seat("anthropic:claude-haiku-4-5", **options).check()


@pytest.mark.parametrize(
    ("provider", "word", "complaint", "told"),
    [
        ("server", b'"temperature"', "Unsupported value: 'temperature' does not support 0.5 with this model.", 1),
        ("server", b'"reasoning_effort"', "Unrecognized request argument supplied: reasoning_effort", 1),
        ("server", b'"max_tokens"', "'max_tokens' is not supported. Use 'max_completion_tokens' instead.", 0),
        ("server", b'"system"', "System role not supported", 0),
        ("gemini", b"systemInstruction", "Developer instruction is not enabled for models/gemma-3-27b-it", 0),
        ("openai", b'"summary"', "Your organization must be verified to generate reasoning summaries.", 0),
    ],
)
def test_what_a_server_refuses_is_left_out_from_then_on(serve, seat, waits, provider, word, complaint, told):
    server = serve(lambda request: error(400, complaint) if word in request.raw else FOLD)
    north = seat(server.player(provider), effort="low", temperature=0.5)
    north.ask()
    north.ask()
    assert north.kinds == "Sent Failed Sent Answered Sent Answered"
    assert (len(north.told), waits, north.budget.unconfirmed) == (told, [], 0)
    assert "These are the rules." in server.requests[-1].text and server.requests[-1].max_output


@pytest.mark.parametrize(
    "complaint",
    [
        "max_tokens is too large: 8192. This model supports at most 4096 completion tokens, whereas you provided 8192.",
        "max_tokens: 8192 > 4096, which is the maximum allowed number of output tokens for this model",
        "Invalid max_tokens value, the valid range of max_tokens is [1, 4096]",
        "`max_tokens` must be less than or equal to `4096`, the maximum value is less than the `context_window`",
        "It has a maxOutputTokens value of 8192 but the supported range is from 1 (inclusive) to 4097 (exclusive).",
    ],
)
def test_a_servers_own_limit_on_replies_is_learned(serve, seat, complaint):
    server = serve(lambda request: error(400, complaint) if request.max_output > 4096 else FOLD)
    north = seat(server.player())
    north.ask()
    assert (north.client.max_output, north.client.window, len(server.requests)) == (4096, 32_768, 2)


@pytest.mark.parametrize("player", ["anthropic:claude-sonnet-5", "openrouter:anthropic/claude-sonnet-4.5"])
def test_claude_gets_cache_breakpoints(serve, seat, player):
    server = serve(FOLD)
    north = seat(player).check()
    answer = north.ask(go_on(opening(), north.ask()))
    body = server.requests[1].body
    system = body["system"] if "system" in body else body["messages"][0]["content"]
    assert "cache_control" in system[-1]
    assert "cache_control" in body or "cache_control" in body["messages"][-1]["content"][-1]
    assert answer.tokens.cached > 0


@pytest.mark.parametrize("provider", ["openai", "xai", "moonshot"])
def test_the_cache_key_follows_the_prefix(serve, seat, provider):
    server = serve(FOLD)
    seat(server.player(provider)).ask(opening("One."))
    seat(server.player(provider)).ask(opening("Two."))
    first, second = (request.body for request in server.requests)
    assert first["prompt_cache_key"] == second["prompt_cache_key"]
    assert provider == "moonshot" or first["store"] is False


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_schema_is_asked_for_in_place_of_tools(serve, seat, provider):
    server = serve(JSON)
    north = seat(server.player(provider), effort="low").check()
    answer = north.ask(go_on(opening(), north.ask(schema=SCHEMA)), SCHEMA)
    request = server.requests[-1]
    assert (answer.text, request.tools, server.invalid) == (JSON.text, [], [])
    if provider in ("deepseek", "moonshot"):
        assert request.format == "json" and '"enum":["fold","call"]' in request.last
    else:
        assert request.schema["properties"]["action"]["enum"] == ["fold", "call"]
    assert request.system == "These are the rules."


@pytest.mark.parametrize(("refused", "formats"), [({"schema"}, ["json"]), ({"schema", "json"}, ["json", None])])
def test_a_refused_format_gives_way_to_a_plainer_one(serve, seat, refused, formats):
    server = serve(
        lambda request: error(400, "response_format is not supported") if request.format in refused else JSON
    )
    north = seat(server.player())
    north.ask(schema=SCHEMA)
    north.ask(schema=SCHEMA)
    assert [request.format for request in server.requests] == ["schema", *formats, formats[-1]]
    assert '"enum":["fold","call"]' in server.requests[-1].last


def test_a_server_that_refuses_every_format_pauses_the_match(serve, seat):
    server = serve(error(400, "Bad JSON"))
    with pytest.raises(Paused, match="Bad JSON"):
        seat(server.player()).ask(schema=SCHEMA)
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    ("status", "complaint"),
    [
        (400, "registry.ollama.ai/library/gemma3:4b does not support tools"),
        (404, "No endpoints found that support tool use. Try disabling 'act'."),
        (400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'),
        (500, "tools param requires --jinja flag"),
        (400, "Function calling is not enabled for models/gemma-3-27b-it"),
        (400, "`tool calling` is not supported with this model"),
        (400, "Unsupported parameter: 'tools'"),
        (400, "Unrecognized request argument supplied: tools."),
        (400, "This model does not support tools."),
        (422, {"detail": [{"loc": ["body", "tools"], "msg": "Extra inputs are not permitted"}]}),
    ],
)
def test_a_server_that_refuses_tools(serve, seat, status, complaint):
    north = seat(serve(error(status, complaint)).player())
    with pytest.raises(NoTools):
        north.ask()
    assert (north.client.calls_tools, north.kinds, north.budget.spent) == (False, "Sent Failed", 0)
