"""What MCP asks of a client in the era with no handshake, for those of ours that do without the SDK."""

import json
from base64 import b64encode

REVISION = "2026-07-28"
VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
ENVELOPE: dict[str, object] = {VERSION_KEY: REVISION, "io.modelcontextprotocol/clientCapabilities": {}}
"""The least that a request's `_meta` holds."""


def header_value(value: object) -> str:
    """The protocol's way to put any value in a header."""
    text = value if isinstance(value, str) else json.dumps(value)
    if text.isascii() and text.isprintable() and text == text.strip() and not text.startswith("=?base64?"):
        return text
    return f"=?base64?{b64encode(text.encode()).decode()}?="
