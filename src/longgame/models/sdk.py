"""Makes the pydantic-ai model of each provider. Only the SDK of the provider in use is imported."""

from typing import TYPE_CHECKING, Any, cast

import httpx2
from pydantic_ai.models import Model
from pydantic_ai.profiles import ModelProfile

from longgame.core.errors import BadInput
from longgame.models.address import Address
from longgame.models.providers import ANTHROPIC, DEEPSEEK, GEMINI, MOONSHOT, OLLAMA, OPENAI, OPENROUTER, XAI
from longgame.models.shortcuts import shorten_chat, shorten_gemini, shorten_openai

if TYPE_CHECKING:
    from openai import AsyncOpenAI

# The line puts the real key in its place, and keeps the time. With no key an SDK would search the environment, and
# with no time limit of the caller's, Anthropic's refuses to ask for a long reply.
_STAND_IN_KEY = "stand-in"
_NO_LIMIT = 86_400.0


def make_model(address: Address, url: str, http: httpx2.AsyncClient, changes: dict[str, Any]) -> Model:
    """`changes` overrides what pydantic-ai's profile says of the model."""
    name, profile = address.model, cast(ModelProfile, changes)
    if address.provider is ANTHROPIC:
        return _anthropic(name, url, http, profile)
    if address.provider is GEMINI:
        return _gemini(name, url, http, profile)

    from openai import AsyncOpenAI

    client = AsyncOpenAI(api_key=_STAND_IN_KEY, base_url=url, http_client=http, max_retries=0, timeout=_NO_LIMIT)
    if address.provider in (OPENAI, XAI):
        shorten_openai(client.responses, "input", "tools")
        return _responses(address, client, changes)
    shorten_openai(client.chat.completions, "messages", "tools")
    return _chat(address, client, changes)


def _anthropic(name: str, url: str, http: httpx2.AsyncClient, profile: ModelProfile) -> Model:
    from anthropic import AsyncAnthropic
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    client = AsyncAnthropic(api_key=_STAND_IN_KEY, base_url=url, http_client=http, max_retries=0, timeout=_NO_LIMIT)
    return AnthropicModel(name, provider=AnthropicProvider(anthropic_client=client), profile=profile)


def _gemini(name: str, url: str, http: httpx2.AsyncClient, profile: ModelProfile) -> Model:
    from google.genai.types import HttpRetryOptions
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.providers.google import GoogleProvider

    once = HttpRetryOptions(attempts=1)
    provider = GoogleProvider(api_key=_STAND_IN_KEY, base_url=url, http_client=http, retry_options=once)
    shorten_gemini(provider.client.aio.models)
    return GoogleModel(name, provider=provider, profile=profile)


def _responses(address: Address, client: "AsyncOpenAI", changes: dict[str, Any]) -> Model:
    """The Responses API is the only one in which OpenAI's and xAI's models get their reasoning back."""
    from pydantic_ai.models.openai import OpenAIResponsesModel
    from pydantic_ai.profiles.grok import grok_model_profile
    from pydantic_ai.providers.openai import OpenAIProvider

    if address.provider is XAI:
        grok = cast(dict[str, Any], grok_model_profile(address.model))
        levels = grok["grok_reasoning_efforts"]
        changes = {
            "supports_thinking": bool(levels),
            "thinking_always_enabled": grok["thinking_always_enabled"],
            "openai_reasoning_efforts": levels or None,
            "openai_supports_encrypted_reasoning_content": "non-reasoning" not in address.model,
        } | changes
    provider = OpenAIProvider(openai_client=client)
    return OpenAIResponsesModel(address.model, provider=provider, profile=cast(ModelProfile, changes))


def _chat(address: Address, client: "AsyncOpenAI", changes: dict[str, Any]) -> Model:
    from pydantic_ai.providers import deepseek, moonshotai, ollama

    from longgame.models.chat import AnyServer, LooseChat, OpenRouter

    name, profile = address.model, cast(ModelProfile, changes)
    if address.provider is OPENROUTER:
        from pydantic_ai.providers.openrouter import OpenRouterProvider

        if "/" not in name:
            raise BadInput(f"OpenRouter's models are named MAKER/MODEL, such as openai/gpt-5.5, and {name} is not.")
        return OpenRouter(name, provider=OpenRouterProvider(openai_client=client), profile=profile)
    provider = {
        DEEPSEEK: deepseek.DeepSeekProvider,
        MOONSHOT: moonshotai.MoonshotAIProvider,
        OLLAMA: ollama.OllamaProvider,
    }.get(address.provider, AnyServer)
    model = LooseChat(name, provider=provider(openai_client=client), profile=profile)
    shorten_chat(model)
    return model
