"""Finds out, before any money is spent, whether a model can be reached and what it can do."""

from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any
from urllib.parse import quote, urlsplit

from longgame.core.errors import BadInput
from longgame.core.text import clip, printable
from longgame.models.access import Access
from longgame.models.address import Address
from longgame.models.faults import Fault, Kind
from longgame.models.line import Line
from longgame.models.patience import Patience
from longgame.models.prices import FREE, Rates
from longgame.models.providers import ANTHROPIC, ANY_SERVER, DEEPSEEK, GEMINI, OLLAMA, OPENROUTER, XAI

_TIMEOUT = 30.0
_LOADING_TIMEOUT = 600.0

_WINDOW_FIELDS = ("max_input_tokens", "inputTokenLimit", "max_model_len", "context_length", "context_window")
_OUTPUT_FIELDS = ("max_tokens", "outputTokenLimit", "max_completion_tokens", "max_output_tokens")
_OPENROUTER_COMPRESSES_UP_TO = 8192


@dataclass
class Facts:
    """What a server says of a model. None is "it does not say"."""

    window: int | None = None
    max_output: int | None = None
    calls_tools: bool | None = None
    thinks: bool | None = None
    thinks_adaptively: bool = False
    takes_temperature: bool | None = None
    price: Rates | None = None
    truncates: bool = False
    """It drops part of a prompt that is too long, and says nothing."""
    notes: list[str] = field(default_factory=list)


class Survey:
    """`known` says that the price data has heard of the model."""

    def __init__(self, address: Address, access: Access, line: Line, patience: Patience, known: bool) -> None:
        self._address = address
        self._model = address.model
        self._access = access
        self._line = line
        self._patience = patience
        self._known = known

    async def run(self) -> Facts:
        """Raises `BadInput` for an unknown model, `Paused` for a lasting outage and `Fault` for any other refusal."""
        particular = {ANY_SERVER: self._any_server, OLLAMA: self._ollama, OPENROUTER: self._openrouter}
        return await particular.get(self._address.provider, self._provider)()

    async def _provider(self) -> Facts:
        provider = self._address.provider
        models = self._access.url + {ANTHROPIC: "/v1", GEMINI: "/v1beta"}.get(provider, "") + "/models"
        entry = await self._get(f"{models}/{quote(self._model, safe=':')}")
        notes = []
        if not (entry.get("id") or entry.get("name")):
            whole = models + {ANTHROPIC: "?limit=1000", GEMINI: "?pageSize=1000"}.get(provider, "")
            listed = _by_name(await self._get(whole, heeds_complaints=True))
            entry = listed.get(self._model, {})
            if not listed:
                notes.append(f"{self._access.url} shows no list of models, so {self._model} is taken on trust.")
            elif not entry:
                # These two still answer to older names, which they leave off their lists.
                if not (self._known and provider in (DEEPSEEK, XAI)):
                    raise self._unknown_model(listed)
                notes.append(f"{provider.name} does not list {self._model}, so another model may answer in its name.")
        facts = _facts_of(entry)
        facts.calls_tools = None if self._model.startswith("gemma") else True
        facts.thinks_adaptively = _at(entry, "capabilities", "thinking", "types", "adaptive", "supported", kind=bool)
        facts.notes = notes
        return facts

    async def _openrouter(self) -> Facts:
        url = self._access.url
        await self._get(f"{url}/key")  # The list of models is public, so it proves nothing about the key.
        listed = await self._list(f"{url}/models")
        name = self._model.partition("@")[0]
        name = name if name in listed else name.partition(":")[0]
        if not (listed and name):
            return Facts()
        if name not in listed:
            raise self._unknown_model(listed)
        entry = listed[name]
        facts = _facts_of(entry | _at(entry, "top_provider", kind=dict))
        facts.truncates = 0 < (facts.window or 0) <= _OPENROUTER_COMPRESSES_UP_TO
        if parameters := _at(entry, "supported_parameters", kind=list):
            facts.calls_tools = "tools" in parameters
            facts.thinks = "reasoning" in parameters
            facts.takes_temperature = "temperature" in parameters
        hosts = _at(await self._get(f"{url}/models/{name}/endpoints"), "data", "endpoints", kind=list)
        if usual := _router_rates(entry):
            facts.price = replace(usual, hosts=tuple(filter(None, map(_router_rates, hosts))))
        return facts

    async def _ollama(self) -> Facts:
        shown = await self._get(f"{self._root}/api/show", {"model": self._model})
        if not shown:
            listed = await self._list(f"{self._access.url}/models")
            raise BadInput(f"{self._unknown_model(listed)} To download it, run: ollama pull {self._model}")
        facts = Facts(truncates=True)
        if capabilities := _at(shown, "capabilities", kind=list):
            facts.calls_tools = "tools" in capabilities
            facts.thinks = "thinking" in capabilities
        details = _at(shown, "model_info", kind=dict)
        trained = _count(details, f"{details.get('general.architecture')}.context_length")
        if shown.get("remote_host") or self._model.endswith("cloud") or urlsplit(self._root).hostname == "ollama.com":
            facts.window = trained
            return facts

        # The context that counts is the one it is loaded with, and a request with no prompt only loads it.
        await self._get(f"{self._root}/api/generate", {"model": self._model, "stream": False}, _LOADING_TIMEOUT)
        loaded = _by_name(await self._get(f"{self._root}/api/ps"))
        name = self._model.lower() if ":" in self._model else f"{self._model.lower()}:latest"
        running = next((entry for known, entry in loaded.items() if known.lower() == name), {})
        facts.window = _count(running, "context_length")
        facts.price = FREE
        if facts.window and facts.window < min(trained or 16_384, 16_384):
            facts.notes.append(
                f"Ollama runs {self._model} with a context of only {facts.window:,} tokens. "
                "For more, restart it with OLLAMA_CONTEXT_LENGTH=32768."
            )
        return facts

    async def _any_server(self) -> Facts:
        access = self._access
        listed = await self._list(f"{access.url}/models")
        if not listed and not urlsplit(access.url).path and (listed := await self._list(f"{access.url}/v1/models")):
            access.url += "/v1"
        entry = listed.get(self._model, {})
        facts = _facts_of(entry)
        if [model.get("owned_by") for model in listed.values()] == ["llamacpp"]:
            return await self._llama_cpp(*listed.values())
        if listed and not facts.window and "models" in await self._glance(f"{self._root}/api/ps"):
            return await self._ollama()
        if not entry or await self._key_is_untested():
            await self._probe(listed)
        return facts

    async def _llama_cpp(self, entry: dict[str, Any]) -> Facts:
        """It serves its one model under any name."""
        properties = await self._get(f"{self._root}/props")
        if not properties:  # Unlike its list, this page needs the key.
            await self._probe({})
        window = _count(_at(properties, "default_generation_settings", kind=dict), "n_ctx")
        abilities = _at(properties, "chat_template_caps", kind=dict)
        return Facts(window or _facts_of(entry).window, calls_tools=_flag(abilities, "supports_tool_calls"))

    async def _key_is_untested(self) -> bool:
        """Whether the server might want a key, and shows its list to anyone."""
        has_credentials = self._access.headers or self._access.query
        if not has_credentials:
            return not self._access.is_local
        return bool(await self._glance(f"{self._access.url}/models", signed=False))

    async def _probe(self, listed: dict[str, Any]) -> None:
        """Ask for one token. A complaint about anything but the model or the key still shows that both are good."""
        body = {"model": self._model, "messages": [{"role": "user", "content": "Hi"}], "max_tokens": 1}
        try:
            answer = await self._fetch(f"{self._access.url}/chat/completions", body, _LOADING_TIMEOUT)
        except Fault as fault:
            about_model = "model" in fault.cause.lower() and "token" not in fault.words
            if fault.kind in (Kind.NOT_FOUND, Kind.REJECTED) and about_model:
                raise self._unknown_model(listed) from None
            if fault.exchange.error_status in (400, 422) and fault.kind not in (Kind.KEY, Kind.CREDIT):
                return
            if fault.exchange.error_status not in (404, 405, 501):
                raise
            answer = None
        if not isinstance(answer, dict):
            raise BadInput(
                f"{self._access.url} has no OpenAI-compatible /chat/completions under it. Such URLs mostly end in /v1."
            )

    # Requests

    @property
    def _root(self) -> str:
        return self._access.url.removesuffix("/v1")

    async def _fetch(self, url: str, body: object, timeout: float) -> Any:
        while True:
            try:
                return await self._line.fetch(url, timeout, body)
            except Fault as fault:
                # A home-made server may answer 500 to every path that it does not have.
                no_such_path = self._address.url and body is None and fault.exchange.status == 500
                if fault.kind is not Kind.PASSING or no_such_path:
                    raise
                await self._patience.wait_out(fault)

    async def _get(
        self, url: str, body: object = None, timeout: float = _TIMEOUT, heeds_complaints: bool = False
    ) -> dict[str, Any]:
        """The answer, or nothing if the server has no such page or keeps it from a key that is good for requests."""
        try:
            answer = await self._fetch(url, body, timeout)
        except Fault as fault:
            status = fault.exchange.error_status or 0
            restricted = "missing scopes" in fault.words or (bool(self._address.url) and status in (401, 403))
            stops = fault.kind in (Kind.KEY, Kind.CREDIT) or status < 400 or (heeds_complaints and status == 400)
            if stops and not restricted:
                raise
            return {}
        return _as_page(answer)

    async def _glance(self, url: str, signed: bool = True) -> dict[str, Any]:
        """The answer at a page that most servers lack, with no waiting for it."""
        try:
            return _as_page(await self._line.fetch(url, _TIMEOUT, signed=signed))
        except Fault:
            return {}

    async def _list(self, url: str) -> dict[str, dict[str, Any]]:
        return _by_name(await self._get(url))

    def _unknown_model(self, listed: dict[str, Any]) -> BadInput:
        nearest = get_close_matches(self._model, listed, n=3, cutoff=0.5)
        if len(listed) <= 8:
            hint = f" It has: {', '.join(listed)}." if listed else ""
        else:
            hint = f" The nearest names are: {', '.join(nearest)}." if nearest else ""
        where = self._address.url or self._address.provider.name
        return BadInput(f"{where} has no model named {self._model}.{clip(printable(hint), 600)}")


def _as_page(answer: object) -> dict[str, Any]:
    """Some servers give their list of models bare."""
    return answer if isinstance(answer, dict) else {"data": answer} if isinstance(answer, list) else {}


def _at(value: Any, *path: str, kind: type) -> Any:
    """What lies at a path in a server's JSON, or an empty `kind` if something else does."""
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value if isinstance(value, kind) else kind()


def _count(entry: dict[str, Any], *names: str) -> int | None:
    return next((entry[name] for name in names if 16 <= _at(entry, name, kind=int) < 10**9), None)


def _flag(entry: dict[str, Any], name: str) -> bool | None:
    return entry[name] if isinstance(entry.get(name), bool) else None


def _by_name(answer: dict[str, Any]) -> dict[str, dict[str, Any]]:
    entries = _at(answer, "data", kind=list) or _at(answer, "models", kind=list)
    named = {
        _at(entry, "id", kind=str) or _at(entry, "name", kind=str).removeprefix("models/"): entry for entry in entries
    }
    return {name: entry for name, entry in named.items() if name}


def _facts_of(entry: dict[str, Any]) -> Facts:
    window = _count(entry, *_WINDOW_FIELDS) or _count(_at(entry, "meta", kind=dict), "n_ctx")
    return Facts(window, _count(entry, *_OUTPUT_FIELDS), thinks=_flag(entry, "thinking"))


def _router_rates(entry: Any) -> Rates | None:
    """OpenRouter's prices, which are strings in USD a token, and -1 where it picks the model itself."""
    pricing = _at(entry, "pricing", kind=dict)
    try:
        fresh, output = float(pricing["prompt"]) * 1e6, float(pricing["completion"]) * 1e6
        cached, written = (float(pricing.get(f"input_cache_{way}") or 0) * 1e6 or fresh for way in ("read", "write"))
    except (KeyError, TypeError, ValueError):
        return None
    sound = all(0 <= rate < 1e6 for rate in (fresh, output, cached, written))
    return Rates(fresh, output, cached, written) if sound else None
