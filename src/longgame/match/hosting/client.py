"""Calls a hosted seat with one plain POST. Importing the SDK would take several times as long as all the rest."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, field

from longgame.core.errors import BadInput
from longgame.core.mcp import ENVELOPE, REVISION, header_value
from longgame.core.release import RELEASE
from longgame.core.text import clip, printable
from longgame.core.tools import Declaration
from longgame.match.hosting.wire import AGE_KEY, REQUEST_LIMIT, STATUS_KEY, TOO_LARGE
from longgame.players.outside_tools import Answer, Status

_ADDRESS = re.compile(r"http://(127\.0\.0\.1|localhost):(?P<port>[0-9]{1,5})(?P<path>/[!-~]*)")
_CLIENT = {"io.modelcontextprotocol/clientInfo": {"name": "longgame call", "version": RELEASE}}
_SILENCE_SECONDS = 120
_NEW_ADDRESS = "A match that is resumed gives each seat a new address."

ResultT = TypeVar("ResultT")


class _Text(Struct):
    text: str


class _SeatMeta(Struct):
    status: Status = field(name=STATUS_KEY)


class _CallResult(Struct, rename="camel"):
    content: list[_Text]
    meta: _SeatMeta = field(name="_meta")
    is_error: bool = False


class _ListedTool(Struct, rename="camel"):
    name: str
    description: str
    input_schema: dict[str, Any]


class _ToolList(Struct):
    tools: list[_ListedTool]


class SeatClient:
    """No message of its own has the address in it, for that holds the seat's token. It never goes through a proxy."""

    def __init__(self, address: str, began: float | None = None) -> None:
        """`began` is when, by `time.monotonic`, the caller set out. A move is refused if its brief is newer."""
        self._began = began
        found = _ADDRESS.fullmatch(address.strip())
        if not found or int(found["port"]) > 65535:
            raise BadInput(
                "That is not a seat's address. `longgame play GAME --seat ROLE=mcp` prints one, "
                "of the form http://127.0.0.1:PORT/seat/TOKEN."
            )
        self._port, self._path = int(found["port"]), found["path"]

    def tools(self) -> list[Declaration]:
        listed = self._request("tools/list", {}, _ToolList)
        return [Declaration(tool.name, tool.description, tool.input_schema) for tool in listed.tools]

    def call(self, tool: str, arguments: Mapping[str, str]) -> Answer:
        values = {printable(key): printable(value) for key, value in arguments.items()}
        result = self._request("tools/call", {"name": printable(tool), "arguments": values}, _CallResult)
        return Answer("\n".join(part.text for part in result.content), result.meta.status, result.is_error)

    def _request(self, method: str, params: dict[str, Any], kind: type[ResultT]) -> ResultT:
        meta = ENVELOPE | _CLIENT | {AGE_KEY: 0.0 if self._began is None else time.monotonic() - self._began}
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params | {"_meta": meta}})
        if len(body) > REQUEST_LIMIT:
            raise BadInput(TOO_LARGE)
        headers = {
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            "MCP-Protocol-Version": REVISION,
            "Mcp-Method": method,
        }
        if "name" in params:
            headers["Mcp-Name"] = header_value(params["name"])

        reply = self._post(body, headers)
        # An answer that took a while comes as a stream of events, of which it is the last.
        events = [line.removeprefix(b"data:") for line in reply.splitlines() if line.startswith(b"data:")]
        try:
            return msgspec.convert(msgspec.json.decode(events[-1] if events else reply)["result"], kind)
        except (msgspec.MsgspecError, LookupError, TypeError, RecursionError):
            said = clip(reply.decode(errors="replace").replace(self._path, "/..."), 200)
            raise BadInput(f"What answers on port {self._port} did not answer as a seat does: {said}") from None

    def _post(self, body: str, headers: Mapping[str, str]) -> bytes:
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=_SILENCE_SECONDS)) as connection:
            try:
                connection.connect()
            except OSError:
                raise BadInput(
                    f"No match is hosted on port {self._port}: it has ended or paused. {_NEW_ADDRESS}"
                ) from None
            try:
                connection.request("POST", self._path, body, headers)
                response = connection.getresponse()
                reply = response.read()
            except (OSError, HTTPException):
                raise BadInput(
                    "The host stopped answering, and the call may or may not have been carried out. "
                    f"Read your brief before you move again. {_NEW_ADDRESS}"
                ) from None
        if response.status == 404:
            raise BadInput(f"The host knows no seat at that address. Check that it is copied whole. {_NEW_ADDRESS}")
        return reply
