"""Where servers of OpenAI's chat API need other treatment than pydantic-ai gives them."""

from typing import Any, cast

import msgspec
from openai.types.chat import ChatCompletion, ChatCompletionMessageParam
from pydantic_ai.messages import ModelResponse
from pydantic_ai.models.openai import OpenAIChatModel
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
            openai_chat_completion_tokens_omit_reasoning=True,
            # Otherwise a rival who writes <|im_start|> could speak to the model in the system's voice.
            may_tokenize_special_tokens_in_content=True,
        )


class LooseChat(OpenAIChatModel):
    """Takes a reply that lacks the fields we have no use for, as those of small servers and gateways often do."""

    def validate_completion(self, response: ChatCompletion) -> Any:
        body = response.model_dump(warnings=False)
        body |= {"id": str(body["id"] or ""), "object": "chat.completion", "model": body["model"] or "", "created": 0}
        for index, choice in enumerate(body["choices"]):
            choice["index"], choice["message"]["role"] = index, "assistant"
            for call in choice["message"]["tool_calls"] or ():
                function = call["function"]
                call["id"], function["name"] = str(call["id"] or ""), function["name"] or ""
                if not isinstance(function["arguments"], str):
                    function["arguments"] = msgspec.json.encode(function["arguments"] or {}).decode()
        usage = body["usage"] or {}
        counts = [usage.get(name) for name in ("prompt_tokens", "completion_tokens")]
        if all(isinstance(count, int) and count >= 0 for count in counts):
            usage["total_tokens"] = usage["total_tokens"] or sum(cast(list[int], counts))
        else:
            body["usage"] = None
        return super().validate_completion(ChatCompletion.model_construct(**body))


class OpenRouter(OpenRouterModel):
    """Sends `reasoning_details` back exactly as it came, where pydantic-ai would rebuild the fields that it knows."""

    def _map_model_response(self, message: ModelResponse) -> ChatCompletionMessageParam | None:
        mapped = super()._map_model_response(message)
        if mapped and message.provider_details:
            cast(dict[str, Any], mapped).update(message.provider_details)
        return mapped
