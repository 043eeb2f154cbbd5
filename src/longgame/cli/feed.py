"""Prints a match's lines."""

from collections.abc import Iterable
from textwrap import TextWrapper

from rich.console import Console
from rich.text import Text

from longgame.cli.transcript import Line


def print_lines(console: Console, lines: Iterable[Line]) -> None:
    """Outside a terminal lines are left whole, so that `grep` finds them."""
    if console.is_terminal:
        width = console.width
        if texts := [Text(_wrapped(line.text, width), line.style) for line in lines]:
            console.print(Text("\n").join(texts), soft_wrap=True)
    else:
        console.file.writelines(f"{line.text}\n" for line in lines)
        console.file.flush()


def _wrapped(text: str, width: int) -> str:
    """Broken between words, so that an address can be copied, and indented, so that no part passes for an entry."""
    wrapper = TextWrapper(width, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False)
    return "\n".join(wrapper.fill(line) if len(line) > width else line for line in text.split("\n"))
