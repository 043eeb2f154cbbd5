"""Sorts what one server says into the HTTP responses of its clients."""

import asyncio
import time
from collections import deque
from itertools import count

from longgame.warden.proxy.messages import CANCELLED, Id, Json, Message, as_id, as_object

_SUBSCRIPTION = "io.modelcontextprotocol/subscriptionId"
_TOKEN = "progressToken"
_BACKLOG = 1000
_NAP_SECONDS = 0.005


class Exchange:
    """One HTTP response in the making. With no `request`, it is a session's stream for all that belongs to none."""

    def __init__(self, request: Message | None) -> None:
        self.request = request
        self.outbox: asyncio.Queue[tuple[Message | None, bool]] = asyncio.Queue()
        """Each message, and whether it is the last."""

    def put(self, message: Message | None, last: bool = False) -> None:
        self.outbox.put_nowait((message, last))


class Switchboard:
    """For a session that one client opened with a handshake."""

    def __init__(self) -> None:
        self.exchanges: dict[Id, Exchange] = {}
        self.standing: Exchange | None = None
        self.used_at = time.monotonic()
        self._tokens: dict[Id, Id] = {}
        self._backlog: deque[Message] = deque(maxlen=_BACKLOG)

    @property
    def is_idle(self) -> bool:
        return not self.exchanges and self.standing is None

    def open(self, request: Message) -> Exchange:
        assert request.id is not None
        exchange = self.exchanges[request.id] = Exchange(request)
        if (token := as_id(request.meta.get(_TOKEN))) is not None:
            self._tokens[token] = request.id
        return self._catch_up(exchange)

    def stand(self) -> Exchange:
        if self.standing:
            self.standing.put(None, last=True)
        self.standing = Exchange(None)
        return self._catch_up(self.standing)

    def _catch_up(self, exchange: Exchange) -> Exchange:
        while self._backlog:
            exchange.put(self._backlog.popleft())
        return exchange

    def close(self, exchange: Exchange) -> None:
        self.used_at = time.monotonic()
        request = exchange.request
        if exchange is self.standing:
            self.standing = None
        elif request and request.id is not None and self.exchanges.get(request.id) is exchange:
            del self.exchanges[request.id]
            if (token := as_id(request.meta.get(_TOKEN))) is not None:
                self._tokens.pop(token, None)

    def hang_up(self, id: Id | None = None) -> None:
        """End the response to one request, or all responses."""
        for exchange in [*self.exchanges.values(), self.standing] if id is None else [self.exchanges.get(id)]:
            if exchange:
                exchange.put(None, last=True)
                self.close(exchange)

    def deliver(self, message: Message, origin: Id | None) -> None:
        if origin is None:
            origin = self._origin_of(message)
        exchange = None if origin is None else self.exchanges.get(origin)
        if not message.method:
            if exchange:
                exchange.put(self._restored(message, exchange), last=True)
                self.close(exchange)
        elif exchange := exchange or self._any_stream(message):
            exchange.put(self._restored(message, exchange))

    def _origin_of(self, message: Message) -> Id | None:
        token = as_id(message.params.get(_TOKEN))
        return as_id(message.meta.get(_SUBSCRIPTION)) if token is None else self._tokens.get(token)

    def _any_stream(self, message: Message) -> Exchange | None:
        """A server on stdio does not say which request a message belongs to. An open one keeps it in its order."""
        exchange = next(reversed(self.exchanges.values()), self.standing)
        if exchange is None:
            self._backlog.append(message)
        return exchange

    def _restored(self, message: Message, exchange: Exchange) -> Message:
        return message

    async def drain(self) -> None:
        while any(one and one.outbox.qsize() > _BACKLOG for one in (*self.exchanges.values(), self.standing)):
            await asyncio.sleep(_NAP_SECONDS)


class SharedSwitchboard(Switchboard):
    """For clients with no handshake. They share one server, so their ids and tokens are renamed for the way there."""

    def __init__(self) -> None:
        super().__init__()
        self._ids = count(1)
        self._originals: dict[Exchange, Message] = {}

    def open(self, request: Message) -> Exchange:
        id = next(self._ids)
        meta = request.meta | ({_TOKEN: id} if _TOKEN in request.meta else {})
        exchange = super().open(Message.of(request.body | {"id": id, "params": request.params | {"_meta": meta}}))
        self._originals[exchange] = request
        return exchange

    def close(self, exchange: Exchange) -> None:
        super().close(exchange)
        self._originals.pop(exchange, None)

    def _origin_of(self, message: Message) -> Id | None:
        return super()._origin_of(message) if message.cancels is None else message.cancels

    def _any_stream(self, message: Message) -> Exchange | None:
        """A log line goes to a request only if no other could be meant, since that may be another client's."""
        calls = [exchange for exchange, sent in self._originals.items() if sent.method != "subscriptions/listen"]
        return calls[0] if len(calls) == 1 and message.method == "notifications/message" else None

    def _restored(self, message: Message, exchange: Exchange) -> Message:
        original = self._originals[exchange]
        body: Json = message.body | ({} if message.method else {"id": original.id})
        for part in filter(body.__contains__, ("params", "result")):
            fields = body[part] = dict(as_object(body[part]))
            if message.method and _TOKEN in fields:
                fields[_TOKEN] = original.meta.get(_TOKEN)
            if message.method == CANCELLED:
                fields["requestId"] = original.id
            if _SUBSCRIPTION in as_object(fields.get("_meta")):
                fields["_meta"] = fields["_meta"] | {_SUBSCRIPTION: original.id}
        return Message.of(body)
