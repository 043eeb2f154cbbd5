"""Carries one seat's MCP server over standard input and output."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from typing import Any, cast

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage

from longgame.match.hosting.wire import REQUEST_LIMIT, TOO_LARGE
from longgame.players.lines import InputLines, TooLong

_FLUSH_SECONDS = 0.2
_ID = r'"id"\s*:\s*(0|[1-9][0-9]{0,17}|"[\w-]*")'


async def serve_stdio(server: Server[Any], stop: asyncio.Event) -> None:
    """Serve until the client closes its end, or until `stop` is set.

    The SDK's own reader has no limit on a line, and cannot be stopped while it waits for one.
    """
    lines = InputLines(REQUEST_LIMIT)
    stopped = asyncio.ensure_future(stop.wait())

    async def requests() -> AsyncIterator[str]:
        while True:
            reading = asyncio.ensure_future(lines.read())
            await asyncio.wait([reading, stopped], return_when=asyncio.FIRST_COMPLETED)
            try:
                if not reading.done() or (line := reading.result()) is None:
                    break
                yield line
            except TooLong as skipped:
                await outgoing.send(SessionMessage(_refusal(skipped)))
        # At the end of its input the SDK drops every answer that has not left yet.
        await asyncio.sleep(_FLUSH_SECONDS)

    async with stdio_server(stdin=cast(Any, requests())) as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


def _refusal(line: TooLong) -> types.JSONRPCError:
    """Clients write the id before the parameters or after them. Without it they would wait for their time-out."""
    found = re.search(_ID, line.head[:200].partition('"params"')[0]) or re.search(
        _ID + r"[^{}]*\}\s*$", line.tail[-200:]
    )
    error = types.ErrorData(code=types.INVALID_REQUEST, message=TOO_LARGE)
    return types.JSONRPCError(jsonrpc="2.0", id=json.loads(found[1]) if found else None, error=error)
