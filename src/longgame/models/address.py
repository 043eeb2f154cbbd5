"""Where a model is: `PROVIDER:MODEL` or `MODEL@URL`. Credentials are kept apart from all that gets shown."""

import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote, urlsplit

from longgame.core.errors import BadInput, unknown
from longgame.models.providers import ANY_SERVER, GEMINI, OTHER_NAMES, PROVIDERS, Provider

_LONGEST = 4096
_FORMS = (
    "Write a model as PROVIDER:MODEL, such as openai:gpt-5.5, or as MODEL@URL, such as qwen3@http://localhost:8080/v1."
)

_BEFORE_URL = re.compile(r"@(?=https?://)", re.IGNORECASE)
_WORD = re.compile(r"[a-z]{1,16}")
# A model's name is shown and recorded, so one that holds a piece of a URL might give away a password.
_URL_LIKE = re.compile(r"://|[?#]|@.*@|@[^/]*:\d+(/|$)|@.*:.*@")


@dataclass(frozen=True)
class Credentials:
    """What a URL held besides the server's place: `user:password@`, `?query` and `#key`."""

    login: tuple[str, str] | None = field(default=None, repr=False)
    query: str = field(default="", repr=False)
    key: str = field(default="", repr=False)


@dataclass(frozen=True, repr=False)
class Address:
    """`url` is that of `MODEL@URL`, with no credentials in it, and is empty for a provider's model."""

    provider: Provider
    model: str
    url: str = ""
    credentials: Credentials = Credentials()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises `BadInput`, which repeats no part of the text that could be a credential."""
        text = text.strip()
        if len(text) > _LONGEST or not text.isprintable():
            raise BadInput(f"A model's address is one line of at most {_LONGEST} visible characters.")
        model, *rest = _BEFORE_URL.split(text, maxsplit=1)
        if rest:
            return cls(ANY_SERVER, _model_name(model), *split_url(rest[0], "The model's URL"))

        text, _, key = text.partition("#")
        name, colon, model = text.partition(":")
        name = name.strip().lower()
        provider = PROVIDERS.get(name) or OTHER_NAMES.get(name)
        if provider is None:
            if "@" in text:
                raise BadInput(f"The URL in MODEL@URL must start with http:// or https://. {_FORMS}")
            if colon and _WORD.fullmatch(name) and not model.startswith("//"):
                raise BadInput(unknown("provider", name, PROVIDERS) + " For any other server, write MODEL@URL.")
            raise BadInput(_FORMS)
        if provider is GEMINI:
            model = re.sub(r"^\s*(models/)*", "", model)
        return cls(provider, _model_name(model), credentials=Credentials(key=key))

    @property
    def had_credentials(self) -> bool:
        return self.credentials != Credentials()

    @property
    def server(self) -> str:
        """The provider or URL, by which requests share a rate limit."""
        return self.url or self.provider.name

    def __str__(self) -> str:
        return f"{self.model}@{self.url}" if self.url else f"{self.provider.name}:{self.model}"

    def __repr__(self) -> str:
        return f"Address({str(self)!r})"


def _model_name(text: str) -> str:
    if not text.strip():
        raise BadInput(f"The model's name is missing. {_FORMS}")
    if _URL_LIKE.search(text):
        raise BadInput(f"The model's name holds part of a URL, and a URL must start with http:// or https://. {_FORMS}")
    return text.strip()


def split_url(text: str, what: str) -> tuple[str, Credentials]:
    """A server's base URL and the credentials that were in it. `what` names the text in a refusal."""
    try:
        parts = urlsplit(text)
        _ = parts.port
    except ValueError:
        parts = None
    # An @ after the host means that the start of a password was taken for the port.
    if (
        not (parts and parts.hostname and parts.scheme in ("http", "https"))
        or " " in text
        or "@" in parts.path + parts.fragment
    ):
        raise BadInput(
            f"{what} is not of the form http://HOST:PORT/PATH. In a password, write / ? # as %2F %3F %23."
        ) from None
    login = (unquote(parts.username or ""), unquote(parts.password or "")) if "@" in parts.netloc else None
    path = re.sub(r"(/+chat/completions)*/*$", "", parts.path)
    url = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}"
    return url, Credentials(login, parts.query, unquote(parts.fragment))
