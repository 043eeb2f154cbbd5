"""One client's connection to one server. Every message goes on as the bytes that it came as, but for the warden's."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from longgame.core.errors import BadInput
from longgame.core.mcp import VERSION_KEY
from longgame.warden import wording
from longgame.warden.proxy import messages
from longgame.warden.proxy.keeper import Call, Ending, Keeper, offers_in
from longgame.warden.proxy.messages import Id, Json, Message, as_object
from longgame.warden.rules import Offer

_REMEMBERED = 1000
"""How many cancelled calls, and how many tasks, can still be matched with a result that comes later."""
_MOST_PAGES = 1000

_K = TypeVar("_K")


class Listener(Protocol):
    """What the way to a server reports to."""

    def receive(self, message: Message, origin: Id | None = None) -> None: ...

    def lose(self, id: Id, reason: str, ending: Ending) -> None:
        """No reply to that request will come."""

    def end(self, fault: str | BadInput | None) -> None:
        """The server has gone."""

    async def drain(self) -> None:
        """Wait while the client is behind with its reading."""

    def schema_of(self, tool: str) -> Mapping[str, Any]: ...


class Upstream(Protocol):
    """The way to a server."""

    async def start(self) -> None:
        """Raises `BadInput`."""

    def send(self, message: Message) -> None: ...

    async def drain(self) -> None:
        """Wait while the server is behind with its reading."""

    async def close(self, grace: float) -> None:
        """Give the server so many seconds to finish, and leave nothing of it behind."""


Connect = Callable[[Listener], Upstream]


class Client(Protocol):
    def deliver(self, message: Message, origin: Id | None) -> None:
        """`origin` is the request that the message answers or belongs to, where that is known."""

    async def drain(self) -> None: ...


@dataclass
class _Batch:
    origin: Id
    waiting: int
    replies: list[Message]


@dataclass
class _Pending:
    request: Message
    batch: _Batch | None
    call: Call | None = None
    held: "asyncio.Task[None] | None" = None
    """Keeps the request back. The server has not seen it."""


class Session:
    def __init__(self, keeper: Keeper, client: Client, connect: Connect) -> None:
        self.keeper, self.client = keeper, client
        self.upstream = connect(self)
        self.ended: asyncio.Future[str | BadInput | None] = asyncio.get_running_loop().create_future()
        """Gives the fault, if any, once the server has gone or the rules are found not to fit it."""
        self._pending: dict[Id, _Pending] = {}
        self._own: dict[Id, asyncio.Future[Message]] = {}
        self._cancelled: dict[Id, Call] = {}
        self._tasks: dict[str, Call] = {}
        self._pages: dict[str, Offer] | None = None

    # From the client

    def take(self, taken: Message | list[Message]) -> None:
        """A batch goes to the server as single messages, so that each is judged, and is answered as one."""
        if isinstance(taken, Message):
            return self._take(taken, None)
        ids = [message.id for message in taken if message.method and message.id is not None]
        batch = _Batch(ids[0], len(ids), []) if ids else None
        for message in taken:
            self._take(message, batch)
        return None

    def _take(self, message: Message, batch: _Batch | None) -> None:
        id = message.id
        if id is None or not message.method:
            if not self._cancel(message.cancels):
                self.upstream.send(message)
            return
        pending = _Pending(message, batch)
        if id in self._pending or self.ended.done():
            reason = "The server has gone." if self.ended.done() else "A request with this id is under way."
            self._deliver(pending, messages.error(id, messages.INVALID_REQUEST, reason))
            return
        self._pending[id] = pending
        self._cancelled.pop(id, None)
        keeper = self.keeper
        if message.method == "tools/call":
            call = pending.call = keeper.begin(message.params["name"], message.params.get("arguments"))
            if call.tool in keeper.own_tools or call.tool in keeper.rules.gate:
                if not (keeper.knows_tools and self._decide(pending, call)):
                    pending.held = asyncio.create_task(self._hold(pending, call))
                return
        self.upstream.send(message)

    def is_under_way(self, id: Id | None) -> bool:
        return id in self._pending

    def _cancel(self, id: Id | None) -> bool:
        """Returns whether the request never reached the server, which then need not hear of this either."""
        if id is None or not (pending := self._pending.get(id)):
            return False
        if pending.call and not pending.held:
            _remember(self._cancelled, id, pending.call)
        self._drop(pending, None, "unknown")
        return pending.held is not None

    # The gate

    def _decide(self, pending: _Pending, call: Call) -> bool:
        """Answer the call or let it through. False if it must wait for an earlier one."""
        keeper = self.keeper
        if call.tool in keeper.own_tools:
            self._answer(pending, *keeper.answer(call))
            return True
        verdict = keeper.judge(call)
        if verdict.outcome != "blocked" and keeper.ahead_of(call):
            return False
        try:
            keeper.enter(call, verdict)
        except OSError as error:
            self._answer(pending, wording.say("unwritable", tool=call.tool, cause=error.strerror))
            return True
        if verdict.outcome == "blocked":
            self._answer(pending, wording.refusal(verdict))
        else:
            pending.held = None
            self.upstream.send(pending.request)
        return True

    async def _hold(self, pending: _Pending, call: Call) -> None:
        keeper = self.keeper
        if not keeper.knows_tools:
            offers = await list_tools(self._ask, pending.request.meta)
            if offers is None:
                return self._answer(pending, wording.say("unchecked", tool=call.tool))
            self._learn(offers)
        while not self.ended.done() and not self._decide(pending, call):
            if ahead := keeper.ahead_of(call):
                await ahead.over.wait()
        return None

    async def _ask(self, method: str, params: Json) -> Message:
        id = f"warden-{secrets.token_hex(8)}"
        self._own[id] = asyncio.get_running_loop().create_future()
        reply = self._own[id]
        self.upstream.send(Message.of({"jsonrpc": "2.0", "id": id, "method": method, "params": params}))
        return await reply

    def _learn(self, offers: dict[str, Offer]) -> None:
        try:
            self.keeper.learn_tools(offers)
        except BadInput as misfit:
            self.end(misfit)

    def _answer(self, pending: _Pending, text: str, refused: bool = True) -> None:
        self._drop(pending, messages.tool_result(pending.request, text, refused), "failed")

    # From the server

    def receive(self, message: Message, origin: Id | None = None) -> None:
        id = message.id
        if id is None or not message.is_response:
            self.client.deliver(message, origin)
        elif own := self._own.pop(id, None):
            if not own.done():
                own.set_result(message)
        elif pending := self._sent(id):
            message = self._read_reply(pending, message)
            if self._forget(pending):
                self._deliver(pending, message)
        else:
            if call := self._cancelled.pop(id, None):
                self.keeper.hear(call, message.result, "answered" if message.result else "failed", seen=False)
            self.client.deliver(message, id)

    def _sent(self, id: Id) -> _Pending | None:
        """Some servers answer the id "7" as 7."""
        pending = self._pending.get(id) or (None if id in self._cancelled else self._pending.get(str(id)))
        return pending if pending and not pending.held else None

    def _read_reply(self, pending: _Pending, reply: Message) -> Message:
        request, result = pending.request, reply.result
        if call := pending.call:
            verdict = call.verdict
            task = as_object(result.get("task")) or (result if result.get("resultType") == "task" else {})
            if task:
                _remember(self._tasks, str(task.get("taskId")), call)
                self.keeper.end(call, "unknown")
            elif "result" in reply.body and result.get("resultType", "complete") == "complete":
                self.keeper.hear(call, result)
                if verdict and verdict.outcome == "reminded":
                    return _with_text(reply, wording.reminder(verdict.turn, verdict.overdue))
            else:
                self.keeper.end(call, "failed")
        elif request.method == "tools/list" and isinstance(result.get("tools"), list):
            return self._read_page(reply, first=not request.params.get("cursor"))
        elif request.method in ("tasks/result", "tasks/get"):
            outcome = result if request.method == "tasks/result" else as_object(result.get("result"))
            if outcome and (call := self._tasks.pop(str(request.params.get("taskId")), None)):
                self.keeper.hear(call, outcome)
        return reply

    def _read_page(self, reply: Message, first: bool) -> Message:
        result = reply.result
        self._pages = {} if first else self._pages
        if self._pages is not None:
            self._pages |= offers_in(result["tools"])
            if not result.get("nextCursor"):
                offers, self._pages = self._pages, None
                self._learn(offers)
        if not (first and self.keeper.own_tools):
            return reply
        return Message.of(reply.body | {"result": result | {"tools": [*result["tools"], *self.keeper.declarations()]}})

    async def drain(self) -> None:
        await self.client.drain()

    def schema_of(self, tool: str) -> Mapping[str, Any]:
        offer = self.keeper.warden.offers.get(tool)
        return offer.schema if offer else {}

    def lose(self, id: Id, reason: str, ending: Ending) -> None:
        failure = messages.error(id, messages.CONNECTION_CLOSED, reason)
        if id in self._own:
            self.receive(failure)
        elif pending := self._pending.get(id):
            self._drop(pending, failure, ending)

    def end(self, fault: str | BadInput | None) -> None:
        if not self.ended.done():
            self.ended.set_result(fault)
        code = messages.INTERNAL_ERROR if isinstance(fault, BadInput) else messages.CONNECTION_CLOSED
        for id, pending in list(self._pending.items()):
            self._drop(pending, messages.error(id, code, str(fault or "The server has gone.")), "unknown")

    async def close(self, grace: float) -> None:
        """The client has no more to say. What it has asked for is still passed on and answered, within the grace."""
        try:
            if held := [pending.held for pending in self._pending.values() if pending.held]:
                await asyncio.wait(held, timeout=grace)
            for pending in [pending for pending in self._pending.values() if pending.held]:
                self._drop(pending, None, "failed")
            await self.upstream.close(grace)
        finally:
            self.end(None)

    # To the client

    def _drop(self, pending: _Pending, reply: Message | None, ending: Ending) -> None:
        """End a request that has no reply from the server."""
        if self._forget(pending):
            if pending.held and pending.held is not asyncio.current_task():
                pending.held.cancel()
            if pending.call:
                self.keeper.end(pending.call, ending)
            self._deliver(pending, reply)

    def _forget(self, pending: _Pending) -> bool:
        id = pending.request.id
        return id is not None and self._pending.pop(id, None) is not None

    def _deliver(self, pending: _Pending, reply: Message | None) -> None:
        if batch := pending.batch:
            batch.waiting -= 1
            batch.replies += [reply] if reply else []
            if not batch.waiting and batch.replies:
                self.client.deliver(messages.batch_of(batch.replies), batch.origin)
        elif reply:
            self.client.deliver(reply, pending.request.id)


async def list_tools(ask: Callable[[str, Json], Awaitable[Message]], meta: Json) -> dict[str, Offer] | None:
    """Ask for every page of tools, in the era of the request that had this `_meta`. None if the server will not say."""
    envelope = {key: value for key, value in meta.items() if key.startswith("io.modelcontextprotocol/")}
    params: Json = {"_meta": envelope} if VERSION_KEY in meta else {}
    offers: dict[str, Offer] = {}
    for _ in range(_MOST_PAGES):
        result = (await ask("tools/list", params)).result
        if "tools" not in result:
            break
        offers |= offers_in(result["tools"])
        if not result.get("nextCursor"):
            return offers
        params = params | {"cursor": result["nextCursor"]}
    return None


def _with_text(reply: Message, text: str) -> Message:
    result = reply.result
    content = result.get("content")
    result = result | {"content": [*(content if isinstance(content, list) else ()), {"type": "text", "text": text}]}
    # Some clients show their model the structured content alone.
    if wrapped := messages.wrapped_text(result):
        result["structuredContent"] = {"result": f"{wrapped}\n\n{text}"}
    return Message.of(reply.body | {"result": result})


def _remember(calls: dict[_K, Call], key: _K, call: Call) -> None:
    calls[key] = call
    if len(calls) > _REMEMBERED:
        del calls[next(iter(calls))]
