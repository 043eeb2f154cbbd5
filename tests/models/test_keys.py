"""Which key goes where, and that none comes back out."""

import logging
import socket
import subprocess
import sys
from base64 import b64encode

import pytest

from longgame.core.errors import BadInput, Paused
from longgame.models.access import Access
from longgame.models.address import Address
from tests.models.helpers import PROVIDERS, go_on, opening
from tests.wire import call, error, garbage, text

FOLD = call("act", action="fold")
HOSTED = [name for name in PROVIDERS if name not in ("server", "ollama")]
KEY = "sk-seat/0123+456789"


@pytest.mark.parametrize("provider", HOSTED)
@pytest.mark.parametrize("value", [None, " "])
def test_a_missing_key_is_refused_before_any_request(serve, seat, monkeypatch, provider, value):
    server, variable = serve(FOLD), f"{provider.upper()}_API_KEY"
    monkeypatch.delenv(variable) if value is None else monkeypatch.setenv(variable, value)
    with pytest.raises(BadInput, match=f"Set {variable}, or LONGGAME_KEY_NORTH"):
        seat(server.player(provider))


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_seats_own_key_comes_before_the_providers(serve, seat, monkeypatch, provider):
    server = serve(FOLD)
    server.keys[provider] = KEY
    monkeypatch.setenv("LONGGAME_KEY_NORTH_AMERICA", KEY)
    assert seat(server.player(provider), role="north-america").check().ask().calls


def test_a_key_can_be_named(serve, seat, monkeypatch):
    server = serve(FOLD, key=KEY)
    monkeypatch.setenv("LONGGAME_KEY_NORTH", "another")
    with pytest.raises(BadInput, match="LONGGAME_KEY_LAB is not set"):
        seat(server.player("openai"), key="lab")
    monkeypatch.setenv("LONGGAME_KEY_LAB", KEY)
    assert seat(server.player(), key="lab").ask().calls


@pytest.mark.parametrize("pasted", ["sk-proj-" + "a1" * 20, "sk-1a2b3c4d"])
def test_a_key_pasted_for_its_name_is_not_repeated(serve, seat, pasted):
    with pytest.raises(BadInput) as refusal:
        seat(serve(FOLD).player(), key=pasted)
    assert pasted[3:] not in str(refusal.value).lower()


@pytest.mark.parametrize("saved", [f" {KEY}\r\n", f'"{KEY}"', f"\ufeff{KEY}\xa0"])
def test_a_key_with_something_around_it_works(serve, seat, monkeypatch, saved):
    player = serve(FOLD, key=KEY).player()
    monkeypatch.setenv("LONGGAME_KEY_NORTH", saved)
    assert seat(player).ask().calls


@pytest.mark.parametrize("saved", ["sk-abc…xyz", "sk-abc\nxyz", "Bearer sk-abc"])
def test_a_key_with_something_inside_it_is_refused(serve, seat, monkeypatch, saved):
    serve(FOLD)
    monkeypatch.setenv("OPENAI_API_KEY", saved)
    with pytest.raises(BadInput, match="OPENAI_API_KEY has a space or a character") as refusal:
        seat("openai:gpt-5.5")
    assert "abc" not in str(refusal.value)


@pytest.mark.parametrize("provider", ["server", "ollama", "deepseek", "openrouter", "xai", "moonshot"])
def test_nothing_of_openais_reaches_another_server(serve, seat, monkeypatch, provider):
    server = serve(FOLD)
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "PRIVATE")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: PRIVATE\nAuthorization: PRIVATE\nUser-Agent: PRIVATE")
    monkeypatch.setenv("LONGGAME_KEY_SOUTH", "PRIVATE")
    seat(server.player(provider)).check().ask()
    assert "PRIVATE" not in str(server.visits)
    assert ("authorization" in server.requests[0].headers) == (provider in HOSTED)


def test_openai_gets_its_own_headers(serve, seat, monkeypatch):
    server = serve(FOLD)
    monkeypatch.setenv("OPENAI_PROJECT_ID", "proj_1")
    seat("openai:gpt-5.5").ask()
    assert server.requests[0].headers["openai-project"] == "proj_1"


def test_credentials_in_the_url_are_used(serve, seat):
    server = serve(FOLD)
    seat(f"mock@{server.url.replace('//', '//me:p%40ss@')}?api-version=1&sig=a%2Bb").check().ask()
    request = server.requests[0]
    assert request.headers["authorization"] == "Basic " + b64encode(b"me:p@ss").decode()
    assert request.path == "/v1/chat/completions?api-version=1&sig=a%2Bb"


@pytest.mark.parametrize("provider", ["server", "openai", "anthropic", "gemini"])
def test_keys_do_not_follow_redirects(serve, seat, monkeypatch, provider):
    elsewhere = serve(FOLD)
    moved = error(307, b"", {"location": f"{elsewhere.url}/chat/completions?key={KEY}"})
    server = serve(moved, key=KEY, pages={"/v1/models": moved})
    server.keys[provider] = KEY
    monkeypatch.setenv("LONGGAME_KEY_NORTH", KEY)
    with pytest.raises(Paused, match=f"redirect to {elsewhere.url}/chat/completions, and"):
        seat(server.player(provider)).ask()
    with pytest.raises(BadInput, match="redirect"):
        seat(server.player()).check()
    assert elsewhere.visits == []


@pytest.mark.parametrize(
    "player",
    [
        "mock@{url}#{key}",
        "mock@{url}?token={quoted}",
        "mock@http://me:{quoted}@{host}/v1",
        "mock@http://{quoted}@{host}/v1",
        "openai:gpt-5.5#{key}",
        "anthropic:claude-haiku-4-5#{key}",
        "gemini:gemini-2.5-flash#{key}",
    ],
)
def test_a_credential_that_a_server_echoes_goes_nowhere(serve, seat, caplog, player):
    def echo(request):
        return f"{KEY} {request.path} {request.headers}"

    server = serve(
        [
            lambda request: error(500, echo(request), {"x-echo": KEY}),
            lambda request: garbage(echo(request).encode()),
            lambda request: call("act", diary=echo(request)).but(text=echo(request), model=KEY, thinking=KEY),
            lambda request: error(401, rb'{"error": "sk\u002dseat\/0123+456789"}'),
        ]
    )
    server.keys |= dict.fromkeys(["openai", "anthropic", "gemini"], KEY)
    typed = player.format(url=server.url, host=server.root[7:], key=KEY, quoted="sk-seat%2F0123%2B456789")
    north = seat(typed)
    with caplog.at_level(logging.DEBUG), pytest.raises(Paused) as pause:
        north.check().ask(go_on(opening(), north.ask()))
    basic = server.requests[0].headers.get("authorization", "").partition("Basic ")[2]
    everything = f"{north.entries} {north.told} {pause.value} {pause.value.__context__} {caplog.text}"
    assert "456789" not in everything and (not basic or basic not in everything)
    assert "[hidden]" in north.entries[5].text and "[hidden]" in str(pause.value)


def test_a_key_that_is_a_plain_word_is_left_in_replies(serve, seat):
    server = serve([text("I fold."), error(401, "Bad key: fold")])
    north = seat(f"{server.player()}#fold")
    assert north.ask().text == "I fold."
    with pytest.raises(Paused, match=r"Bad key: \[hidden\]"):
        north.ask()


@pytest.mark.parametrize(
    ("host", "url"),
    [
        (None, "http://127.0.0.1:11434/v1"),
        ("0.0.0.0", "http://127.0.0.1:11434/v1"),
        (":5000", "http://127.0.0.1:5000/v1"),
        ("box:5000", "http://box:5000/v1"),
        ("[::1]", "http://[::1]:11434/v1"),
        ("https://box/ollama/v1/", "https://box/ollama/v1"),
    ],
)
def test_ollama_host_is_read_as_ollama_reads_it(monkeypatch, host, url):
    monkeypatch.delenv("OLLAMA_BASE_URL", raising=False)
    monkeypatch.setenv("OLLAMA_HOST", host or "")
    assert Access(Address.parse("ollama:m"), "north", None).url == url


def test_a_remote_server_is_reached_through_the_proxy_and_a_local_one_is_not(serve, seat, monkeypatch):
    proxy, local = serve(FOLD), serve(FOLD)
    monkeypatch.setenv("http_proxy", proxy.root)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setattr(socket, "getaddrinfo", only_loopback(socket.getaddrinfo))
    seat("mock@http://models.invalid/v1").ask()
    seat(local.player()).ask()
    assert [request.path for request in proxy.requests] == ["http://models.invalid/v1/chat/completions"]


def only_loopback(look_up):
    def guarded(host, *rest, **named):
        assert host in ("127.0.0.1", b"127.0.0.1")
        return look_up(host, *rest, **named)

    return guarded


WATCHED = """
import asyncio, gc, sys
def watch(event, details):
    if event == "socket.connect" and details[1] != ("127.0.0.1", int(sys.argv[1])):
        raise SystemExit(f"dialled {details[1]}")
    if event == "socket.getaddrinfo" and details[0] not in ("127.0.0.1", b"127.0.0.1"):
        raise SystemExit(f"looked up {details[0]}")
from tests.models.helpers import Seat
with asyncio.Runner() as runner:
    runner.get_loop()
    sys.addaudithook(watch)
    for player in sys.argv[2:]:
        seat = Seat(player, runner=runner, effort="low", temperature=1).check()
        gc.collect()  # An SDK that was made for the check must not take the connection with it.
        seat.ask()
        print(sorted({"openai", "anthropic", "google.genai"} & set(sys.modules)))
"""


def test_no_library_dials_out_or_prints_and_each_sdk_loads_only_for_its_provider(serve, request):
    server = serve(FOLD)
    players = ["anthropic:claude-haiku-4-5", "gemini:gemini-2.5-flash", "openai:gpt-5-mini"]
    command = [sys.executable, "-c", WATCHED, server.root.rpartition(":")[2], *players]
    run = subprocess.run(command, capture_output=True, text=True, cwd=request.config.rootpath)
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.splitlines() == [
        "['anthropic']",
        "['anthropic', 'google.genai']",
        "['anthropic', 'google.genai', 'openai']",
    ]
