"""A loopback server that speaks every provider's wire format, strictly, behind one small interface.

    with ModelServer(lambda request: call("act", action="fold")) as server:
        os.environ.update(server.environment())
        play(seats=[server.player("anthropic"), server.player()])
        assert server.requests[0].tools == ["act", "respond"]

A script is a function from a `Request` to a reply, or a list of replies whose last repeats.
"""

from tests.wire.script import (
    Message,
    Reply,
    Request,
    call,
    calls,
    cut_off,
    drop,
    error,
    garbage,
    raw_call,
    refusal,
    stall,
    text,
)
from tests.wire.server import MODELS, ModelServer

__all__ = [
    "MODELS",
    "Message",
    "ModelServer",
    "Reply",
    "Request",
    "call",
    "calls",
    "cut_off",
    "drop",
    "error",
    "garbage",
    "raw_call",
    "refusal",
    "stall",
    "text",
]
