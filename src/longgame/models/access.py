"""A seat's way into its server: the URL, the key, and the blotting of that key from whatever comes back."""

import json
import os
import re
from base64 import b64encode
from ipaddress import ip_address
from urllib.parse import quote, unquote_plus, urlsplit

from longgame.core.errors import BadInput
from longgame.models.address import Address, Credentials, split_url
from longgame.models.providers import OLLAMA, Provider

BLOT = "[hidden]"

_KEY_NAME = re.compile(r"[A-Za-z0-9_ -]{1,24}")
_KEY = re.compile(r"[!-~]+")
_AROUND_A_KEY = " \t\r\n\xa0\ufeff\u200b\"'"
_PLAIN_WORD = re.compile(r".{,5}|[A-Za-z]{,11}")
_PUBLIC_PARAMETERS = {"api-version"}


class Access:
    """Gathers the URL and credentials from the address and the environment. Raises `BadInput` if a key is missing.

    `key_source` names where the key came from or, with no key, where one would be read.
    """

    def __init__(self, address: Address, role: str, key_name: str | None, by_role: bool = True) -> None:
        self.provider = provider = address.provider
        self.url, typed = (address.url, address.credentials) if address.url else _provider_url(provider)
        self.query = typed.query
        key, self.key_source = _find_key(address, role, key_name, by_role)

        self.headers: dict[str, str] = {}
        secrets = [key, *_query_values(typed.query)]
        if typed.login:
            user, password = typed.login
            token = b64encode(f"{user}:{password}".encode()).decode()
            self.headers["authorization"] = f"Basic {token}"
            secrets += [token, password or user]
        if key:
            self.headers[provider.key_header] = f"Bearer {key}" if provider.key_header == "authorization" else key

        secrets = list(filter(None, secrets))
        self._in_errors = _pattern(secrets)
        # Local servers take keys such as "none", and blotting that word from a reply would change a move.
        self._in_replies = _pattern([secret for secret in secrets if not _PLAIN_WORD.fullmatch(secret)])

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            return ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"

    def blot_error(self, text: str) -> str:
        return self._in_errors.sub(BLOT, text) if self._in_errors else text

    def blot_reply(self, text: str) -> str:
        return self._in_replies.sub(BLOT, text) if self._in_replies else text


def _provider_url(provider: Provider) -> tuple[str, Credentials]:
    variable = _first_set(provider.url_variables)
    text = os.environ[variable].strip(_AROUND_A_KEY) if variable else provider.url
    if provider is not OLLAMA:
        return split_url(text, variable)
    url, credentials = split_url(text if "://" in text else _complete_ollama_host(text), variable)
    # OLLAMA_HOST also tells the server where to listen, and Windows cannot connect to "every interface".
    return url.replace("//0.0.0.0", "//127.0.0.1").removesuffix("/v1") + "/v1", credentials


def _complete_ollama_host(text: str) -> str:
    if text == "ollama.com":
        return "https://ollama.com"
    host, slash, path = text.partition("/")
    port = "" if re.search(r":\d+$", host) else ":11434"
    return f"http://{'127.0.0.1' if host.startswith(':') else ''}{host}{port}{slash}{path}"


def check_key_name(name: str) -> None:
    if not _KEY_NAME.fullmatch(name):
        raise BadInput("The option key takes a short NAME, not the key itself. Put the key in LONGGAME_KEY_NAME.")


def _find_key(address: Address, role: str, key_name: str | None, by_role: bool) -> tuple[str, str]:
    if key_name is not None:
        check_key_name(key_name)
    if address.credentials.key or address.credentials.login:
        return _tidy_key(address.credentials.key, "the address"), "the address"

    provider = address.provider
    for_seat = "LONGGAME_KEY_" + re.sub(r"\W", "_", key_name or role).upper()
    variables = (for_seat,) if key_name else (for_seat,) * by_role + provider.key_variables
    if not (key_name or by_role):
        for_seat = 'LONGGAME_KEY_NAME with key = "NAME"'
    if variable := _first_set(variables):
        return _tidy_key(os.environ[variable], variable), variable
    if key_name:
        # The name may be a short key that was pasted in by mistake.
        shown = "that LONGGAME_KEY_NAME" if re.search(r"^sk.|\d.*\d.*\d", key_name) else for_seat
        raise BadInput(f"The option key of {role} names a variable, and {shown} is not set.")
    if address.url or provider is OLLAMA:
        return "", for_seat
    raise BadInput(f"{address} needs a key. Set {provider.key_variables[0]}, or {for_seat} for this seat alone.")


def _first_set(variables: tuple[str, ...]) -> str:
    return next((name for name in variables if os.environ.get(name, "").strip(_AROUND_A_KEY)), "")


def _tidy_key(text: str, source: str) -> str:
    key = text.strip(_AROUND_A_KEY)
    if key and not _KEY.fullmatch(key):
        raise BadInput(f"The key in {source} has a space or a character that no key has inside it. Copy it again.")
    return key


def _query_values(query: str) -> list[str]:
    pairs = (item.partition("=") for item in query.split("&"))
    values = [value or name for name, _, value in pairs if name not in _PUBLIC_PARAMETERS]
    return values + [unquote_plus(value) for value in values]


def _pattern(secrets: list[str]) -> re.Pattern[str] | None:
    """Matches each secret as it is, in a URL and inside JSON. One that could be a word matches only as a whole word."""
    spellings = {
        spelling
        for secret in secrets
        for escaped in [json.dumps(secret)[1:-1]]
        for spelling in (secret, quote(secret, safe=""), escaped, escaped.replace("/", r"\/"))
    }
    choices = [
        rf"(?<!\w){re.escape(spelling)}(?!\w)" if _PLAIN_WORD.fullmatch(spelling) else re.escape(spelling)
        for spelling in sorted(spellings, key=len, reverse=True)
    ]
    return re.compile("|".join(choices)) if choices else None
