"""Players' names as pages show them."""

import re

# Analysis adds notes in brackets to a player's name, such as its effort.
_ADDRESS = re.compile(r"@https?://\S*")


def shown_name(player: str) -> str:
    """A server's address and an agent's arguments are the host's business, and pages are streamed and shared."""
    if not player.startswith("cmd:"):
        return _ADDRESS.sub("", player)
    program = next(iter(player.removeprefix("cmd:").split()), "")
    return "cmd:" + re.split(r"[/\\]", program)[-1].strip("\"'")
