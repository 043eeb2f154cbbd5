"""What the terminal's views are drawn with."""

from collections.abc import Iterable
from typing import Any

from rich import box
from rich.console import Console, Group
from rich.padding import Padding
from rich.panel import Panel
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from longgame.core.text import printable


class _PlainConsole(Console):
    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(printable(text), **options)


def plain_console(stderr: bool = False) -> Console:
    """A console that takes no string for markup or for a terminal's codes. A `Text` must be printable already."""
    return _PlainConsole(stderr=stderr, markup=False, emoji=False, highlight=False)


def plain_table(words: list[str], figures: list[str]) -> Table:
    """Where the terminal is too narrow, the last column of words is the one to fold."""
    table = Table(box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0), pad_edge=False)
    for heading in words:
        table.add_column(heading, overflow="fold", no_wrap=heading != words[-1])
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def progress_panel(console: Console, lines: Iterable[Text], share: float, footer: str) -> Panel:
    # A bar ends no line, so without the padding around it the footer would start out of sight.
    contents = Group(*lines, Padding(ProgressBar(1, share), 0), Text(footer, "dim"))
    # The margin takes the ^C that a terminal echoes, which would push a full line down and leave part of the panel.
    return Panel(contents, border_style="dim", width=console.width - 5)


def score_cell(score: float) -> str:
    return f"{round(score, 2):g}"


def turn_label(name: str) -> str:
    return f"Turn {name}" if name.isdigit() else name
