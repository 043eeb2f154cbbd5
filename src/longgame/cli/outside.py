"""The commands for players outside the process."""


def mcp() -> None:
    """Serve one seat over stdio, for an MCP client's config."""


def call() -> None:
    """Make one call to a hosted seat."""
