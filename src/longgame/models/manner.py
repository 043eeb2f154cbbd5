"""How one model is asked: the seat's options in its provider's terms, less whatever its server turns out to refuse."""

import re
import warnings
from hashlib import sha256
from typing import Any, NamedTuple, cast

import msgspec
from pydantic_ai import direct
from pydantic_ai.exceptions import UserError
from pydantic_ai.messages import ModelResponse
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.profiles.anthropic import ANTHROPIC_THINKING_BUDGET_MAP
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from longgame.core.errors import BadInput
from longgame.core.schema import Schema
from longgame.models.access import Access
from longgame.models.address import Address
from longgame.models.conversation import Conversation
from longgame.models.faults import Exchange, Fault, Kind, diagnose
from longgame.models.line import Line
from longgame.models.providers import ANTHROPIC, DEEPSEEK, GEMINI, MOONSHOT, OLLAMA, OPENAI, OPENROUTER, XAI
from longgame.models.replies import Reply, Transcript, read_reply
from longgame.models.sdk import make_model
from longgame.models.survey import Facts
from longgame.record.requests import ModelOptions

# pydantic-ai's warnings are for programmers, and would land in a match's display. The notes say what users need.
warnings.filterwarnings("ignore", module=r"pydantic_ai\b")

_LEAST_THINKING_BUDGET = 1024
_SERVER_GAVE_UP = {"error", "abort", "aborted", "insufficient_system_resource", "failed", "cancelled"}
_SCHEMA_REQUEST = "Reply with one JSON object that fits this schema, and nothing else:\n"


class Feature(NamedTuple):
    """A part of a request that can be done without. `sign` matches a server's complaint about it."""

    sign: str
    note: str = ""


_FORMAT = r"json|response_?(format|mime)|(text|output_config)\.format"

SUMMARY = Feature(r"reasoning\.summary|reasoning summaries")
SYSTEM_ROLE = Feature(r"system role|developer instruction is not enabled|roles must alternate")
MAX_TOKENS = Feature(r"use .?max_completion_tokens")
TEMPERATURE = Feature("temperature", "does not take this temperature, so it plays at its own")
EFFORT = Feature(r"effort|not support thinking|thinking.{,30}not (supported|enabled)", "does not take this effort")
JSON_SCHEMA = Feature(f"{_FORMAT}|schema|grammar|structured")
JSON_OBJECT = Feature(_FORMAT)


class Manner:
    """`notes` tells the user of each option that this model cannot follow. `known`: the price data has the model."""

    def __init__(
        self, address: Address, options: ModelOptions, facts: Facts, access: Access, line: Line, known: bool
    ) -> None:
        self._address = address
        self._options = options
        self._access = access
        self._line = line
        self._refused: set[Feature] = set()
        self._changes: dict[str, Any] = {}
        self._model = self._make_model()
        self._transcript: Transcript | None = None
        self.notes: list[str] = []
        if options.effort:
            self._settle_effort(facts, known)
        if options.temperature is not None:
            self._settle_temperature(facts, options.temperature)
        self._settle_format()
        if self._profile.get("deprecation"):
            self.notes.append("is being retired by its provider")

    def _make_model(self) -> Model:
        return make_model(self._address, self._access.url, self._line.http, self._changes)

    def _change_profile(self, **changes: Any) -> None:
        self._changes |= changes
        self._model = self._make_model()

    @property
    def _profile(self) -> dict[str, Any]:
        return cast(dict[str, Any], self._model.profile)

    # What can be known beforehand

    def _settle_effort(self, facts: Facts, known: bool) -> None:
        if facts.thinks_adaptively and not known:
            self._change_profile(anthropic_supports_adaptive_thinking=True, anthropic_supports_effort=True)
        can_think = facts.thinks
        if can_think is None:
            can_think = self._profile.get("supports_thinking") or not known or bool(self._address.url)
        if not can_think:
            self._refused.add(EFFORT)
            if self._options.effort != "none":
                self.notes.append("has no setting for thinking, so effort is not sent")
        elif not self._profile.get("supports_thinking"):
            self._change_profile(supports_thinking=True)
        profile = self._profile
        has_levels_only = profile.get("google_supports_thinking_level") and not profile.get(
            "google_disables_thinking_with_zero_budget"
        )
        if self._options.effort == "none" and (profile.get("thinking_always_enabled") or has_levels_only):
            self.notes.append("cannot stop thinking, so it thinks as little as it can")

    @property
    def _thinks(self) -> bool:
        effort = None if EFFORT in self._refused else self._options.effort
        by_choice = effort != "none" if effort else self._profile.get("thinking_enabled_by_default")
        return bool(by_choice or self._profile.get("thinking_always_enabled"))

    def _settle_temperature(self, facts: Facts, temperature: float) -> None:
        provider, profile = self._address.provider, self._profile
        never = (
            facts.takes_temperature is False
            or profile.get("anthropic_disallows_sampling_settings")
            or profile.get("google_ignores_sampling_params")
            or (provider is MOONSHOT and profile.get("supports_thinking"))
        )
        not_while_thinking = (
            provider is DEEPSEEK
            or profile.get("openai_supports_reasoning")
            or profile.get("anthropic_restricts_sampling_with_thinking")
        )
        if never or (not_while_thinking and self._thinks):
            self._refused.add(TEMPERATURE)
            self.notes.append(f"takes no temperature{'' if never else ' while it thinks'}, so none is sent")
        elif temperature > 1 and provider in (ANTHROPIC, MOONSHOT):
            raise BadInput(f"{self._address} takes a temperature from 0 to 1.")

    def _settle_format(self) -> None:
        # OpenRouter leaves out a format that the model does not take, whatever is known of the model's maker.
        if self._address.provider is OPENROUTER:
            self._change_profile(supports_json_schema_output=True, supports_json_object_output=True)
        if not self._profile.get("supports_json_schema_output"):
            self._refused.add(JSON_SCHEMA)
        if not self._profile.get("supports_json_object_output"):
            self._refused.add(JSON_OBJECT)

    @property
    def least_output(self) -> int:
        """The smallest allowance for a reply that the provider accepts with this effort."""
        return 2 * _LEAST_THINKING_BUDGET if self._thinks_on_a_budget else 16

    @property
    def _thinks_on_a_budget(self) -> bool:
        adaptive = self._profile.get("anthropic_supports_adaptive_thinking")
        return self._address.provider is ANTHROPIC and self._thinks and not adaptive

    # What a refusal teaches

    def features(self, schema: Schema | None) -> list[Feature]:
        """What the next request will have in it that it could do without."""
        wanted = {
            SUMMARY: self._address.provider in (OPENAI, ANTHROPIC, GEMINI),
            SYSTEM_ROLE: True,
            MAX_TOKENS: bool(self._address.url),
            TEMPERATURE: self._options.temperature is not None,
            EFFORT: self._options.effort is not None,
            JSON_SCHEMA: schema is not None,
            JSON_OBJECT: schema is not None and JSON_SCHEMA in self._refused,
        }
        return [feature for feature, used in wanted.items() if used and feature not in self._refused]

    def give_up_feature(self, fault: Fault, sent: list[Feature]) -> Feature | None:
        """Do without the feature that a refusal complains of, if there is one."""
        if fault.exchange.error_status not in (400, 404, 422, 500, 501):
            return None
        feature = next((feature for feature in sent if re.search(feature.sign, fault.words)), None)
        if feature:
            self._refused.add(feature)
        if feature is MAX_TOKENS:
            self._change_profile(openai_chat_supports_max_completion_tokens=True)
        return feature

    # One request

    async def send(
        self, conversation: Conversation, schema: Schema | None, max_output: int, timeout: float, exchange: Exchange
    ) -> Reply:
        """Raises `Fault`."""
        features = self.features(schema)
        in_words = schema is not None and JSON_SCHEMA not in features
        postscript = _SCHEMA_REQUEST + msgspec.json.encode(schema).decode() if in_words else ""
        messages = self._transcript_of(conversation, SYSTEM_ROLE in features).messages(postscript)
        settings = self._settings(conversation, features, max_output)
        parameters = _parameters(conversation, schema, features)
        try:
            with self._line.watching(exchange, timeout):
                response = await direct.model_request(
                    self._model,
                    messages,
                    model_settings=settings,
                    model_request_parameters=parameters,
                    instrument=False,
                )
            if self._is_reply(response):
                return read_reply(response, self._reasoning_details(exchange), max_output)
        except Exception as error:
            # An SDK that is handed nonsense can raise anything. Only what it raises before sending is its own matter.
            if not (exchange.sent or exchange.problem):
                if not isinstance(error, UserError):
                    raise
                raise Fault(Kind.REJECTED, str(error).rstrip("."), exchange) from None
        fault = diagnose(exchange)
        if fault.kind is Kind.FILTERED:
            return Reply(finish="refused")
        if fault.kind is Kind.GARBLED:
            return Reply()
        raise fault

    def _transcript_of(self, conversation: Conversation, has_system_role: bool) -> Transcript:
        if not self._transcript or self._transcript.source != (conversation, has_system_role):
            self._transcript = Transcript(conversation, self._model, has_system_role)
        return self._transcript

    def _is_reply(self, response: ModelResponse) -> bool:
        details = response.provider_details or {}
        if details.get("finish_reason") in _SERVER_GAVE_UP:
            return False
        if response.finish_reason == "error":
            return self._address.provider is not OPENROUTER  # Elsewhere it is the model's malformed call.
        return bool(response.parts or response.finish_reason or response.usage.input_tokens)

    def _reasoning_details(self, exchange: Exchange) -> object:
        if self._address.provider is not OPENROUTER or not exchange.body.get("choices"):
            return None
        return exchange.body["choices"][0]["message"].get("reasoning_details")

    def _settings(self, conversation: Conversation, features: list[Feature], max_output: int) -> ModelSettings:
        provider, effort = self._address.provider, self._options.effort
        settings: dict[str, Any] = {"max_tokens": max_output}
        # Gemini caches by itself for nothing, and through OpenRouter a breakpoint would rent a cache instead.
        if self._profile.get("supports_cache") and (
            provider in (OPENAI, ANTHROPIC) or "anthropic/" in self._address.model
        ):
            settings["cache"] = True
        if provider in (OPENAI, XAI, MOONSHOT):
            settings["openai_prompt_cache_key"] = sha256(conversation.system.encode()).hexdigest()[:32]
        if provider in (OPENAI, XAI):
            settings["openai_store"] = False
        if SUMMARY in features and self._thinks:
            settings["thinking_summary"] = True
        if TEMPERATURE in features:
            settings["temperature"] = self._options.temperature
            if provider is ANTHROPIC:
                settings["extra_headers"] = {"anthropic-version": "2023-06-01"}  # Later versions have no temperature.
        if effort and EFFORT in features:
            if effort == "none" and provider is DEEPSEEK:
                settings["extra_body"] = {"thinking": {"type": "disabled"}}
            elif effort != "none" and self._thinks_on_a_budget:
                budget = max(_LEAST_THINKING_BUDGET, min(ANTHROPIC_THINKING_BUDGET_MAP[effort], max_output * 3 // 4))
                settings |= {"thinking": effort, "anthropic_thinking": {"type": "enabled", "budget_tokens": budget}}
            elif provider is OLLAMA or self._address.url:
                settings["openai_reasoning_effort"] = effort
            else:
                settings["thinking"] = effort != "none" and effort
        return cast(ModelSettings, settings)


def _parameters(conversation: Conversation, schema: Schema | None, features: list[Feature]) -> ModelRequestParameters:
    """A call is never forced, since several providers then refuse to let the model think, or silently stop it."""
    if schema is None:
        tools = [
            ToolDefinition(
                name=tool.name, description=tool.description, parameters_json_schema=tool.parameters, strict=False
            )
            for tool in conversation.tools
        ]
        return ModelRequestParameters(function_tools=tools)
    if JSON_SCHEMA not in features and JSON_OBJECT not in features:
        return ModelRequestParameters()
    return ModelRequestParameters(
        output_mode="native" if JSON_SCHEMA in features else "prompted",
        output_object=OutputObjectDefinition(schema, name="reply"),
        prompted_output_template=False,
    )
