"""Tells the kind of a seat's player from its name."""

OUTSIDERS = ("mcp", "human")
COMMAND = "cmd:"


def is_bot(player: str) -> bool:
    return player.partition(":")[0] == "bot"


def is_command(player: str) -> bool:
    return player.lstrip()[: len(COMMAND)].lower() == COMMAND


def is_outsider(player: str) -> bool:
    return player in OUTSIDERS or is_command(player)


def is_model(player: str) -> bool:
    return not (is_bot(player) or is_outsider(player))
