"""The one path between a seat and its server. Credentials are added and blotted out here, so no SDK ever holds one."""

import asyncio
import json
import logging
import math
import re
import socket
import ssl
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import httpx2

from longgame.core.errors import BadInput
from longgame.core.nesting import DEEPEST
from longgame.core.release import RELEASE
from longgame.models.access import Access
from longgame.models.faults import Exchange, diagnose
from longgame.models.providers import ANTHROPIC, GEMINI, OPENAI

BODY_LIMIT = 16 << 20
_CONNECT_TIMEOUT = 15.0

_OWN_HEADERS = {"accept": "application/json", "content-type": "application/json", "user-agent": f"longgame/{RELEASE}"}
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, httpx2.LocalProtocolError)
_SURROGATE = re.compile("[\ud800-\udfff]")

_watched: ContextVar[tuple[Exchange, float, Access]] = ContextVar("watched")


def _blot_log(record: logging.LogRecord) -> bool:
    """The HTTP library logs an answer's headers before we see them, and a redirect repeats the URL's query."""
    if watched := _watched.get(None):
        record.msg, record.args = watched[2].blot_error(record.getMessage()), ()
    return True


logging.getLogger("httpcore2.http11").addFilter(_blot_log)


class Line(httpx2.AsyncBaseTransport):
    """`http` is the client to give an SDK. It follows no redirect, and must be used inside `watching`."""

    def __init__(self, access: Access) -> None:
        self._access = access
        try:
            httpx2.URL(f"{access.url}?{access.query}")
            self._network = httpx2.AsyncHTTPTransport(
                verify=_trust() if access.url.startswith("https:") else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
                proxy=None if access.is_local else _proxy_for(access.url),
                # Local servers close an idle connection after five seconds, which would look like a lost reply.
                limits=httpx2.Limits(max_connections=None, keepalive_expiry=3),
                socket_options=_keep_alive(),
            )
        except (httpx2.InvalidURL, ValueError, ImportError):
            raise BadInput(f"{access.url} cannot be used as a URL, or not through the proxy that is set.") from None
        self.http = httpx2.AsyncClient(transport=self, follow_redirects=False, trust_env=False, timeout=None)

    @contextmanager
    def watching(self, exchange: Exchange, timeout: float) -> Iterator[None]:
        """Give this task's requests a time limit, and note in `exchange` what became of the last."""
        token = _watched.set((exchange, timeout, self._access))
        try:
            yield
        finally:
            _watched.reset(token)

    async def fetch(self, url: str, timeout: float, body: object = None, signed: bool = True) -> Any:
        """The answer to a GET or, with a body, to a POST. Raises `Fault`."""
        exchange = Exchange()
        headers = {"anthropic-version": "2023-06-01"} if self._access.provider is ANTHROPIC else {}
        with self.watching(exchange, timeout), suppress(httpx2.HTTPError):
            method = "GET" if body is None else "POST"
            await self.http.request(method, url, json=body, headers=headers, extensions={"signed": signed})
        if exchange.problem or exchange.error_status:
            raise diagnose(exchange)
        return exchange.body

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        exchange, timeout, _ = _watched.get()
        outgoing = self._outgoing(request, await request.aread())
        exchange.sent, exchange.status = True, None
        started = time.monotonic()
        try:
            async with asyncio.timeout(timeout):
                content = await self._receive(outgoing, exchange)
        except _NEVER_SENT as error:
            exchange.sent = False
            exchange.problem = f"no connection to {self._access.url}: {_root_cause(error)}"
        except TimeoutError:
            exchange.problem = f"no reply within {timeout:g} s; the option timeout allows longer"
        except (httpx2.HTTPError, OSError):
            exchange.problem = "the connection broke before the whole reply came"
        else:
            if not exchange.problem:
                return self._incoming(content, exchange)
        finally:
            exchange.seconds = time.monotonic() - started
        exchange.problem = self._access.blot_error(exchange.problem)
        raise httpx2.ReadError(exchange.problem)

    async def aclose(self) -> None:
        await self._network.aclose()

    def _outgoing(self, request: httpx2.Request, content: bytes) -> httpx2.Request:
        """A request of our own, since the SDK's is the one that gets logged."""
        access = self._access
        # An SDK adds headers from the environment, which are meant for its own provider alone.
        headers = dict(request.headers) if access.provider in (OPENAI, ANTHROPIC, GEMINI) else _OWN_HEADERS
        url = request.url
        if request.extensions.get("signed", True):
            headers = headers | access.headers
            if access.query:
                url = httpx2.URL(f"{url}{'&' if url.query else '?'}{access.query}")
        extensions = {"timeout": {"connect": _CONNECT_TIMEOUT}}
        return httpx2.Request(request.method, url, headers=headers, content=content, extensions=extensions)

    async def _receive(self, request: httpx2.Request, exchange: Exchange) -> bytearray:
        response = await self._network.handle_async_request(request)
        exchange.status = response.status_code
        exchange.headers = {name: self._access.blot_reply(value) for name, value in response.headers.items()}
        content = bytearray()
        try:
            async for chunk in response.aiter_bytes():
                content += chunk
                if len(content) > BODY_LIMIT:
                    exchange.problem = f"the server's answer was larger than {BODY_LIMIT >> 20} MB"
                    break
        finally:
            await response.aclose()
        return content

    def _incoming(self, content: bytearray, exchange: Exchange) -> httpx2.Response:
        """The answer with nothing left in it that a record could not hold or a later request could not carry."""
        text = content.decode("utf-8-sig", errors="replace")
        try:
            exchange.body = json.loads(text, strict=False)
        except (ValueError, RecursionError):
            exchange.body = text
        failed = exchange.error_status is not None
        exchange.body = _cleaned(exchange.body, self._access.blot_error if failed else self._access.blot_reply)
        return httpx2.Response(exchange.status or 200, json=exchange.body)


def _cleaned(value: Any, blot: Callable[[str], str], depth: int = 0) -> Any:
    if isinstance(value, str):
        return blot(value if value.isascii() else _SURROGATE.sub("\ufffd", value))
    if depth > DEEPEST or (isinstance(value, float) and not math.isfinite(value)):
        return None
    if isinstance(value, dict):
        return {_cleaned(name, blot): _cleaned(item, blot, depth + 1) for name, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item, blot, depth + 1) for item in value]
    return value


@cache
def _trust() -> ssl.SSLContext:
    """Loading the certificates is slow, so all seats share them."""
    return httpx2.create_ssl_context()


def _proxy_for(url: str) -> str | None:
    parts = urlsplit(url)
    proxies = {} if urllib.request.proxy_bypass(parts.netloc) else urllib.request.getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def _keep_alive() -> list[tuple[int, int, int]]:
    """A model may think in silence for minutes, and routers forget a connection that carries nothing."""
    idle = getattr(socket, "TCP_KEEPIDLE", None) or getattr(socket, "TCP_KEEPALIVE", None)
    return [(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1), *([(socket.IPPROTO_TCP, idle, 60)] if idle else [])]


def _root_cause(error: BaseException) -> str:
    while inner := error.__cause__ or error.__context__:
        error = inner
    if isinstance(error, ConnectionRefusedError):
        return "nothing is listening there"
    return "it does not answer" if isinstance(error, TimeoutError | asyncio.CancelledError) else str(error)
