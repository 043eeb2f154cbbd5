"""Prints a match's lines."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from longgame.cli.transcript import Line


def print_lines(console: Console, lines: Iterable[Line]) -> None:
    """Lines are left whole for the terminal to wrap, so that `grep` finds them and long transcripts print quickly."""
    if console.is_terminal:
        if texts := [Text(line.text, line.style) for line in lines]:
            console.print(Text("\n").join(texts), soft_wrap=True)
    else:
        console.file.writelines(f"{line.text}\n" for line in lines)
        console.file.flush()
