"""One seat as an MCP server, for any transport and for both eras of the protocol."""

import asyncio
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, Protocol

from mcp import types
from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
from mcp.server.lowlevel import Server

from longgame.core.release import RELEASE
from longgame.core.tools import Declaration
from longgame.match.hosting.wire import AGE_KEY, STATUS_KEY
from longgame.players.outside_tools import Answer

PROGRESS_SECONDS = 3.0

Context = ServerRequestContext[Any, Any]


class Desk(Protocol):
    """What stands behind the server: an `OutsidePlayer`, whose methods these are, or something in front of one."""

    @property
    def tools(self) -> Sequence[Declaration]: ...

    def greet(self, client: str) -> str: ...

    def lose_reply(self) -> None: ...

    async def answer(self, name: str, arguments: object, age: float) -> Answer: ...


def seat_server(desk: Desk) -> Server[Any]:
    """The low-level server checks no arguments, so the game's own lenient reading gets them as they were sent."""
    listed = types.ListToolsResult(tools=[_as_mcp(tool) for tool in desk.tools])
    greeted = False

    async def list_tools(ctx: Context, params: types.PaginatedRequestParams | None) -> types.ListToolsResult:
        return listed

    async def call_tool(ctx: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        progress = asyncio.create_task(_report_progress(ctx))
        try:
            answer = await desk.answer(params.name, params.arguments, _age(ctx.params or {}))
        finally:
            progress.cancel()
        content = types.TextContent(type="text", text=answer.text)
        return types.CallToolResult(content=[content], is_error=answer.refused, _meta={STATUS_KEY: answer.status})

    async def follow_client(ctx: Context, call_next: CallNext) -> HandlerResult:
        nonlocal greeted
        if ctx.method == "notifications/cancelled":
            desk.lose_reply()
        is_hello = ctx.method in ("initialize", "server/discover")
        # A client of the era with no handshake may begin with any request.
        if not is_hello and (greeted or ctx.method != "tools/call"):
            return await call_next(ctx)
        greeted = True
        instructions = desk.greet(_client_name(ctx.params or {}))
        result = await call_next(ctx)
        return result | {"instructions": instructions} if is_hello and isinstance(result, dict) else result

    server: Server[Any] = Server(
        "longgame",
        version=RELEASE,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        # No parameter travels in a header, so the SDK need not list every tool before each call to find out.
        get_tool_input_schema=lambda name: None,
    )
    server.middleware = [follow_client]
    return server


def _as_mcp(tool: Declaration) -> types.Tool:
    hints = types.ToolAnnotations(read_only_hint=tool.read_only, destructive_hint=False, open_world_hint=False)
    return types.Tool(name=tool.name, description=tool.description, input_schema=tool.parameters, annotations=hints)


def _client_name(params: Mapping[str, Any]) -> str:
    match params:
        case {"clientInfo": {"name": str(name)}} | {"_meta": {types.CLIENT_INFO_META_KEY: {"name": str(name)}}}:
            return name
    return ""


def _age(params: Mapping[str, Any]) -> float:
    age = (params.get("_meta") or {}).get(AGE_KEY)
    return age if isinstance(age, float) and age > 0 else 0.0


async def _report_progress(ctx: Context) -> None:
    """It says nothing of the rivals: who has yet to decide can be a secret."""
    for beat in count(1):
        await asyncio.sleep(PROGRESS_SECONDS)
        await ctx.session.report_progress(beat, message="Waiting for your turn.")
