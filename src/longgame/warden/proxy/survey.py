"""Asks a server for its tools and nothing else, so that rules can be checked before an agent meets them."""

import asyncio
from collections.abc import Mapping
from itertools import count
from typing import Any

from longgame.core.errors import BadInput
from longgame.core.mcp import ENVELOPE
from longgame.core.release import RELEASE
from longgame.warden.proxy.keeper import Ending
from longgame.warden.proxy.messages import Id, Json, Message
from longgame.warden.proxy.session import Connect, list_tools
from longgame.warden.rules import Offer

PATIENCE_SECONDS = 60.0

_HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "longgame", "version": RELEASE}}


class _Survey:
    def __init__(self, connect: Connect) -> None:
        self.upstream = connect(self)
        self._replies: asyncio.Queue[Message | BadInput] = asyncio.Queue()
        self._ids = count(1)

    def receive(self, message: Message, origin: Id | None = None) -> None:
        if message.is_response:
            self._replies.put_nowait(message)

    def lose(self, id: Id, reason: str, ending: Ending) -> None:
        self.end(reason)

    def end(self, fault: str | BadInput | None) -> None:
        self._replies.put_nowait(BadInput(str(fault or "The server left without listing its tools.")))

    async def drain(self) -> None:
        pass

    def schema_of(self, tool: str) -> Mapping[str, Any]:
        return {}

    async def ask(self, method: str, params: Json) -> Message:
        self.upstream.send(Message.of({"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}))
        if isinstance(reply := await self._replies.get(), BadInput):
            raise reply
        return reply

    async def tools(self) -> dict[str, Offer] | None:
        if shook_hands := bool((await self.ask("initialize", _HELLO)).result):
            self.upstream.send(Message.of({"jsonrpc": "2.0", "method": "notifications/initialized"}))
        return await list_tools(self.ask, {} if shook_hands else ENVELOPE)


async def survey(connect: Connect) -> dict[str, Offer]:
    """Raises `BadInput`."""
    asking = _Survey(connect)
    await asking.upstream.start()
    try:
        offers = await asyncio.wait_for(asking.tools(), PATIENCE_SECONDS)
    except TimeoutError:
        raise BadInput(f"The server did not list its tools in {PATIENCE_SECONDS:g} s.") from None
    finally:
        await asking.upstream.close(1.0)
    if offers is None:
        raise BadInput("The server would not list its tools.")
    return offers
