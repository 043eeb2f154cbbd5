import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame.core.errors import BadInput
from longgame.models.address import Address


@pytest.mark.parametrize(
    ("typed", "shown", "model"),
    [
        ("openai:gpt-5.5", "openai:gpt-5.5", "gpt-5.5"),
        (" OpenAI: ft:gpt-4.1:acme::x1 ", "openai:ft:gpt-4.1:acme::x1", "ft:gpt-4.1:acme::x1"),
        ("google:models/gemini-2.5-pro", "gemini:gemini-2.5-pro", "gemini-2.5-pro"),
        ("ollama:hf.co/a/b:Q4_K_M", "ollama:hf.co/a/b:Q4_K_M", "hf.co/a/b:Q4_K_M"),
        ("openrouter:a/b:free@preset/x", "openrouter:a/b:free@preset/x", "a/b:free@preset/x"),
        ("anthropic:claude@20250101", "anthropic:claude@20250101", "claude@20250101"),
        ("qwen3:8b@http://localhost:8080/v1/", "qwen3:8b@http://localhost:8080/v1", "qwen3:8b"),
        ("@cf/a/b@HTTPS://host/v1/chat/completions", "@cf/a/b@https://host/v1", "@cf/a/b"),
        ("m@http://[::1]:8080", "m@http://[::1]:8080", "m"),
    ],
)
def test_forms(typed, shown, model):
    address = Address.parse(typed)
    assert (str(address), address.model, address.had_credentials) == (shown, model, False)


@pytest.mark.parametrize(
    "typed",
    [
        "m@http://me:SECRET@host/v1",
        "m@http://SECRET@host/v1",
        "m@http://me:SEC@RET@host/v1",
        "m@http://host/v1?key=SECRET",
        "m@http://host/v1#SECRET",
        "openai:m#SECRET",
    ],
)
def test_credentials_are_never_shown(typed):
    address = Address.parse(typed)
    assert address.had_credentials
    assert "SEC" not in f"{address} {address!r} {address.credentials!r}"
    assert str(address) in ("m@http://host/v1", "openai:m")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("gpt-5.5", "PROVIDER:MODEL"),
        ("sk-SECRET", "PROVIDER:MODEL"),
        ("antropic:claude#SECRET", "Did you mean anthropic?"),
        ("openai:", "name is missing"),
        ("@http://me:SECRET@host", "name is missing"),
        ("http://me:SECRET@host/v1", "MODEL@URL"),
        ("m@me:SECRET@host/v1", "must start with http"),
        ("m@localhost:8080/v1?key=SECRET", "must start with http"),
        ("ollama:m@localhost:8080/v1", "must start with http"),
        ("openai:m@me:SECRET@host/v1", "must start with http"),
        ("openai:m?key=SECRET", "must start with http"),
        ("m#SECRET@http://host", "part of a URL"),
        ("m@http://me:SECRET/x@host/v1", "%2F"),
        ("m@http://me:123/SECRET@host/v1", "%2F"),
        ("m@http://me:123#SECRET@host/v1", "%2F"),
        ("m@http://host:SECRET/v1", "HOST:PORT"),
        ("m@http://[SECRET/v1", "HOST:PORT"),
        ("m@http://", "HOST:PORT"),
        ("m@http://host/\x1b[2J#SECRET", "one line"),
        ("m" * 5000, "at most"),
    ],
)
def test_refusals_help_and_repeat_no_secret(typed, advice):
    with pytest.raises(BadInput) as refusal:
        Address.parse(typed)
    assert advice in str(refusal.value)
    assert "secret" not in str(refusal.value).lower()
    assert refusal.value.__context__ is None


PIECES = ["openai:", "google:", "models/", "m", "@", ":", "/", "#", "?", " ", "[", "]", "é", "8", "/chat/completions"]


@given(st.lists(st.sampled_from([*PIECES, "m@http://h", "@https://"]), max_size=8).map("".join) | st.text())
def test_what_is_shown_parses_to_the_same_place(typed):
    try:
        address = Address.parse(typed)
    except BadInput:
        return
    again = Address.parse(str(address))
    assert (again.provider, again.model, again.url) == (address.provider, address.model, address.url)
    assert not again.had_credentials


def test_importing_a_client_loads_no_sdk():
    heavy = "{'pydantic', 'pydantic_ai', 'openai', 'anthropic', 'httpx2', 'genai_prices'}"
    code = f"import sys, longgame.models.client; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "[]"
