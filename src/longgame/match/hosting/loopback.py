"""An HTTP server that only this machine can reach."""

import socket
import sys

import uvicorn
from starlette.types import ASGIApp

from longgame.core.errors import BadInput

LOOPBACK = "127.0.0.1"
NAMES = (LOOPBACK, "localhost")

_SHUTDOWN_SECONDS = 2


def listen(port: int = 0) -> socket.socket:
    """With port 0, any free one. Raises `BadInput`."""
    # asyncio turns Nagle's algorithm off only where the protocol is named, and it would add 40 ms to a call.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # This frees a port that was just given up. On Windows it would share one that is still in use.
        if port and sys.platform != "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((LOOPBACK, port))
        listener.listen()
    except OSError as error:
        listener.close()
        raise BadInput(f"Cannot listen on {LOOPBACK}{f':{port}' if port else ''}: {error.strerror}.") from None
    return listener


def quiet_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,  # Addresses have tokens in them.
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    return uvicorn.Server(config)
