"""A server on the official SDK, for both eras: on stdio, or with `http` on a port that it prints."""

import asyncio
import sys
from typing import Annotated

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

from longgame.match.hosting.loopback import listen, quiet_server

server = MCPServer("sdk", log_level="ERROR")
looks = ToolAnnotations(read_only_hint=True)
state = {"cancelled": 0}


class Ended(BaseModel):
    ended: bool


@server.tool()
def end_turn() -> Ended:
    return Ended(ended=True)


@server.tool(annotations=looks)
def get_victory_progress(region: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Region"})] = "") -> str:
    return f"Nobody wins in {region}."


@server.tool()
async def work(ctx: Context, steps: int = 2, seconds: float = 0) -> int:
    try:
        for step in range(steps):
            await ctx.report_progress(step, steps)
        await asyncio.sleep(seconds)
    except asyncio.CancelledError:
        state["cancelled"] += 1
        raise
    return steps


@server.tool()
def cancelled() -> int:
    return state["cancelled"]


@server.tool()
async def announce(ctx: Context) -> None:
    await ctx.notify_tools_changed()


if sys.argv[1:] == ["http"]:
    listener = listen()
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", flush=True)
    app = server.streamable_http_app()

    async def serve():
        async with server.session_manager.run():
            await quiet_server(app).serve([listener])

    asyncio.run(serve())
else:
    server.run()
