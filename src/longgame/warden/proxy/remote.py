"""A server at a streamable HTTP address, in either era of the protocol."""

import asyncio
from collections.abc import Coroutine, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import httpx2

from longgame.core.errors import BadInput
from longgame.core.mcp import VERSION_KEY, header_value
from longgame.warden.proxy.messages import LIMIT, TOO_LONG, Id, Json, Message, as_object, read_server
from longgame.warden.proxy.session import Listener

_SESSION, _VERSION = "mcp-session-id", "mcp-protocol-version"
_NAMED_BY = {"tools/call": "name", "prompts/get": "name", "resources/read": "uri"}
_CONNECT_SECONDS = 30.0
_PARTING_SECONDS = 1.0
_LEAST_RETRY_SECONDS = 0.05
_RECONNECTS = 3
"""Tries in a row that bring nothing, after which a stream is given up."""


@dataclass(frozen=True)
class Endpoint:
    url: str
    headers: Mapping[str, str]

    def __post_init__(self) -> None:
        try:
            httpx2.Request("POST", self.url, headers=dict(self.headers))
        except (httpx2.InvalidURL, UnicodeError):
            raise BadInput("The server's address, or a header, is not valid.") from None
        if not httpx2.URL(self.url).host:
            raise BadInput("The server's address has no host.")


@dataclass
class _Stream:
    """The events of one request, or with no `origin` those of the whole session, over any number of connections."""

    origin: Id | None
    last_event: str = ""
    retry: float = 1.0
    answered: bool = False


class Remote:
    """No request has a time limit. No fault names the address, which may hold a token."""

    def __init__(self, address: Endpoint, listener: Listener) -> None:
        self._url, self._listener = address.url, listener
        self._http = httpx2.AsyncClient(
            headers={"accept": "application/json, text/event-stream", **address.headers},
            timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
            limits=httpx2.Limits(max_connections=None),
            follow_redirects=True,
            event_hooks={"request": [self._stay_at_origin]},
            trust_env=httpx2.URL(address.url).host not in ("127.0.0.1", "localhost", "::1"),
        )
        self._session: dict[str, str] = {}
        """The headers that the handshake settled, if there was one."""
        self._outbox: asyncio.Queue[Message] = asyncio.Queue()
        self._requests: dict[Id, tuple[asyncio.Task[None], bool]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def _stay_at_origin(self, request: httpx2.Request) -> None:
        """Many servers redirect /mcp to /mcp/, but the headers are for no other server's eyes."""
        home = httpx2.URL(self._url)
        if (request.url.scheme, request.url.netloc) != (home.scheme, home.netloc):
            raise httpx2.ConnectError("redirected")

    async def start(self) -> None:
        self._spawn(self._send_in_order())

    def send(self, message: Message) -> None:
        self._outbox.put_nowait(message)

    async def drain(self) -> None:
        await asyncio.sleep(0)

    async def close(self, grace: float) -> None:
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(grace):
                    await self._outbox.join()
                    if under_way := [task for task, _ in self._requests.values()]:
                        await asyncio.wait(under_way)
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            if _SESSION in self._session:
                with suppress(httpx2.HTTPError):
                    await self._http.delete(self._url, headers=self._session, timeout=_PARTING_SECONDS)
            self._session = {}
            await self._http.aclose()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _send_in_order(self) -> None:
        """Requests go side by side, but nothing overtakes the handshake or a notification."""
        while True:
            message = await self._outbox.get()
            cancelled = None if message.cancels is None else self._requests.pop(message.cancels, None)
            if message.id is not None and message.method not in ("", "initialize"):
                self._requests[message.id] = self._spawn(self._post(message)), message.is_modern
            # With no handshake, to close a request's stream is the way to cancel it.
            elif message.cancels is None or self._session or (cancelled and not cancelled[1]):
                await self._post(message)
            if cancelled:
                cancelled[0].cancel()
            if message.method == "notifications/initialized":
                self._spawn(self._follow(_Stream(None), wait=False))
            self._outbox.task_done()

    async def _post(self, message: Message) -> None:
        stream = _Stream(message.id if message.method else None)
        fault, reached = "The server sent no reply.", True
        try:
            headers = {"content-type": "application/json"} | self._headers(message)
            async with self._http.stream("POST", self._url, content=message.raw, headers=headers) as response:
                if response.status_code == httpx2.codes.NOT_FOUND and _SESSION in headers:
                    return self._listener.end("The server has ended the session.")
                if message.method == "initialize" and _SESSION in response.headers:
                    self._session[_SESSION] = response.headers[_SESSION]
                if not response.is_success:
                    fault, reached = f"The server answered HTTP {response.status_code}.", response.is_server_error
                if stream.origin is not None:
                    await self._read(response, stream, message)
        except (httpx2.ConnectError, httpx2.ConnectTimeout):
            fault, reached = "The warden cannot connect to the server, or was sent on to another.", False
        except httpx2.SSEError:
            fault, stream.last_event = TOO_LONG, ""
        except (httpx2.HTTPError, UnicodeError) as error:
            fault = f"The connection to the server failed ({type(error).__name__})."
        if stream.origin is not None:
            if stream.last_event and not message.is_modern:
                await self._follow(stream)
            if self._requests.get(stream.origin, (None,))[0] is asyncio.current_task():
                del self._requests[stream.origin]
            if not stream.answered:
                self._listener.lose(stream.origin, fault, "unknown" if reached else "failed")
        return None

    async def _follow(self, stream: _Stream, wait: bool = True) -> None:
        """Open the session's own stream, or take up one that the server has closed for the client to poll."""
        failures = 0
        while not stream.answered and failures < _RECONNECTS:
            await asyncio.sleep(stream.retry * wait)
            wait, failures = True, failures + 1
            headers = self._session | ({"last-event-id": stream.last_event} if stream.last_event else {})
            with suppress(httpx2.HTTPError):
                async with self._http.stream("GET", self._url, headers=headers) as response:
                    if response.is_client_error or (response.is_success and not _is_stream(response)):
                        return
                    if response.is_success:
                        failures = 0
                        await self._read(response, stream)

    async def _read(self, response: httpx2.Response, stream: _Stream, request: Message | None = None) -> None:
        if _is_stream(response):
            async for event in httpx2.EventSource(response, max_event_size=LIMIT):
                stream.last_event = event.id or stream.last_event
                stream.retry = stream.retry if event.retry is None else max(event.retry / 1000, _LEAST_RETRY_SECONDS)
                if event.event == "message" and event.data:
                    await self._pass_on(read_server(event.data.encode()), stream, request)
                if stream.answered:
                    return
            return
        body = bytearray()
        async for chunk in response.aiter_bytes():
            body += chunk
            if len(body) > LIMIT:
                raise httpx2.SSEError(TOO_LONG)
        await self._pass_on(read_server(bytes(body)), stream, request)

    async def _pass_on(self, message: Message, stream: _Stream, request: Message | None) -> None:
        if "jsonrpc" not in message.body:
            return
        if message.is_response and stream.origin is not None:
            # A request that is refused before it is read is answered with no id.
            if message.id != stream.origin:
                message = Message.of(message.body | {"id": stream.origin})
            stream.answered = True
            if request and request.method == "initialize" and "protocolVersion" in message.result:
                self._session[_VERSION] = str(message.result["protocolVersion"])
        self._listener.receive(message, stream.origin)
        await self._listener.drain()

    def _headers(self, message: Message) -> dict[str, str]:
        if not message.is_modern:
            return dict(self._session)
        headers = {_VERSION: message.meta[VERSION_KEY], "mcp-method": message.method}
        if (name := message.params.get(_NAMED_BY.get(message.method, "taskId"))) is not None:
            headers["mcp-name"] = name
        if message.method == "tools/call":
            headers |= _mirrored(self._listener.schema_of(str(name)), as_object(message.params.get("arguments")))
        return {name: header_value(value) for name, value in headers.items()}


def _is_stream(response: httpx2.Response) -> bool:
    return "text/event-stream" in response.headers.get("content-type", "").lower()


def _mirrored(schema: Mapping[str, Any], arguments: Json) -> Iterator[tuple[str, object]]:
    """The arguments that the tool's schema wants in headers as well."""
    for name, field in as_object(schema.get("properties")).items():
        value, header = arguments.get(name), as_object(field).get("x-mcp-header")
        if isinstance(value, dict):
            yield from _mirrored(as_object(field), value)
        elif header and isinstance(value, str | int | float):
            yield f"mcp-param-{header}", value
