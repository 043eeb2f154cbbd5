"""Reads the player `cmd:COMMAND` into a program and its arguments."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

from longgame.core.errors import BadInput
from longgame.record.players import COMMAND

LOGS = "takes"
"""The folder of a match that has the output of each take."""

_SECRET_NAME = re.compile("(^|_)(KEY|TOKEN|SECRET|PASSWORD)(_|$)")
_SHORTEST_SECRET = 12
_SHELL_WORDS = {"|", "||", "&&", ";", "<", ">", ">>", "2>&1", "&"}


def read_command(typed: str) -> str:
    """The player as the record keeps it. Raises `BadInput`."""
    player = COMMAND + typed.strip()[len(COMMAND) :].strip()
    for name, secret in environment_secrets().items():
        if secret in player:
            raise BadInput(
                f"The command holds the value of {name}, and a command goes into the record. "
                "Leave it out: the program is given this environment."
            )
    words = words_of(player)
    if not words:
        raise BadInput('cmd: needs a command after it, as in "cmd:python agent.py".')
    if found := _SHELL_WORDS.intersection(words):
        raise BadInput(f"No shell reads the command, so {min(found)} would be an argument. Put it in a script.")
    return player


def words_of(player: str) -> list[str]:
    return split_words(player[len(COMMAND) :])


def split_words(command: str) -> list[str]:
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # A backslash is part of a path.
    try:
        return list(words)
    except ValueError as error:
        raise BadInput(f"The command cannot be split into words: {str(error).lower()}.") from None


def find_program(word: str) -> str:
    if word == "{python}":
        return sys.executable
    # On Windows, `which` finds nothing for a `Path` before Python 3.12. A `Path` would also drop the `./` of `./agent`.
    if found := shutil.which(os.path.expanduser(word)):  # noqa: PTH111
        return found
    if Path(word).is_file():
        raise BadInput(f"{word} is not a program on the PATH. Name what runs it, as in cmd:python {word}.")
    raise BadInput(f"There is no program named {word}.")


def environment_secrets() -> dict[str, str]:
    named = {name: value for name, value in os.environ.items() if _SECRET_NAME.search(name.upper())}
    return {name: value for name, value in named.items() if len(value) >= _SHORTEST_SECRET and value[0] not in "/~"}
