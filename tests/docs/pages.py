"""Reads the README, the changelog and the manual."""

import re
import shlex
from contextlib import suppress
from pathlib import Path

from typer import Exit
from typer.main import get_command

from longgame.cli import app

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = get_command(app)

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def blocks(page):
    """Each fenced block, as its language and its text."""
    return _BLOCK.findall(page.read_text(encoding="utf-8"))


def prose(page):
    return _BLOCK.sub("", page.read_text(encoding="utf-8"))


def commands_in(script):
    """The arguments of each `longgame` command in a shell script."""
    lines = (shlex.split(line, comments=True) for line in script.replace("\\\n", "").splitlines())
    return [words[1:] for words in lines if words[:1] == ["longgame"]]


def find_command(words):
    """The command that the first words name, and the rest of them."""
    command = COMMANDS
    while hasattr(command, "commands") and words and not words[0].startswith("-"):
        command, words = command.commands[words[0]], words[1:]
    return command, words


def parse(words):
    """Raises what the real command line would at a mistake, and runs nothing."""
    command, rest = find_command(words)
    with suppress(Exit):  # As after --help.
        command.make_context("longgame", list(rest))
