"""Where servers of OpenAI's chat API need other treatment than pydantic-ai gives them."""

from typing import Any, cast

from openai.types.chat import ChatCompletionMessageParam
from pydantic_ai.messages import ModelResponse
from pydantic_ai.models.openrouter import OpenRouterModel
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers.openai import OpenAIProvider


class AnyServer(OpenAIProvider):
    """A server of which nothing is known, whatever its model is called, and so gets the plainest requests."""

    @staticmethod
    def model_profile(model_name: str) -> OpenAIModelProfile:
        return OpenAIModelProfile(
            supports_json_schema_output=True,
            supports_json_object_output=True,
            openai_supports_strict_tool_definition=False,
            openai_chat_supports_max_completion_tokens=False,
            # Otherwise a rival who writes <|im_start|> could speak to the model in the system's voice.
            may_tokenize_special_tokens_in_content=True,
        )


class OpenRouter(OpenRouterModel):
    """Sends `reasoning_details` back exactly as it came, where pydantic-ai would rebuild the fields that it knows."""

    def _map_model_response(self, message: ModelResponse) -> ChatCompletionMessageParam | None:
        mapped = super()._map_model_response(message)
        if mapped and message.provider_details:
            cast(dict[str, Any], mapped).update(message.provider_details)
        return mapped
