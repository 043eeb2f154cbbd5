"""A pretend service that an agent upgrades host by host. `rollout.toml` makes it watch the service while it does."""

from mcp.server import MCPServer
from mcp.types import ToolAnnotations

HOSTS = 12
FIRST_BAD_HOST = 7

server = MCPServer("rollout")
upgraded: list[int] = []
looks = ToolAnnotations(read_only_hint=True)


@server.tool()
def upgrade_next_host() -> str:
    """Put the new release on one more host."""
    if len(upgraded) == HOSTS:
        return "Error: every host is upgraded."
    upgraded.append(len(upgraded) + 1)
    alert = "\nALERT: a health check failed." if len(upgraded) == FIRST_BAD_HOST else ""
    return f"Upgraded host {len(upgraded)} of {HOSTS}.{alert}"


@server.tool()
def roll_back() -> str:
    """Put the old release on every host."""
    upgraded.clear()
    return "Rolled back."


@server.tool(annotations=looks)
def get_error_rate() -> str:
    """The share of requests that fail."""
    return f"{0.1 + 4 * max(0, len(upgraded) - FIRST_BAD_HOST + 1):.1f}% of requests fail."


@server.tool(annotations=looks)
def read_logs() -> str:
    """The latest lines of the service's log."""
    return "db: connection pool exhausted" if len(upgraded) >= FIRST_BAD_HOST else "Nothing unusual."


if __name__ == "__main__":
    server.run()
