"""Keeps other sites' pages, which the same browser may have open, away from this one."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from longgame.match.hosting.loopback import NAMES
from longgame.web.assets import IMPORT_MAP, policy

# Any port will do, since a tunnel may bring the site to another.
_HOST = re.compile(rf"({'|'.join(map(re.escape, NAMES))})(:[0-9]{{1,5}})?", re.IGNORECASE)

_HEADERS = {
    "content-security-policy": policy(IMPORT_MAP, "'self'") + "; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


def guarded(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (_refusal(Headers(scope=scope)) or app)(scope, receive, send_with_headers)

    return answer


def _refusal(headers: Headers) -> ASGIApp | None:
    host = headers.get("host", "")
    if not _HOST.fullmatch(host):
        return PlainTextResponse(f"This site answers only as {' or '.join(NAMES)}.", 421)
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return PlainTextResponse("This site answers only its own pages.", 403)
    return None
