"""What the terminal's views are drawn with."""

from rich import box
from rich.console import Console
from rich.table import Table


def plain_console(stderr: bool = False) -> Console:
    """A console that takes no text for markup."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def plain_table(words: list[str], figures: list[str]) -> Table:
    """Where the terminal is too narrow, the last column of words is the one to fold."""
    table = Table(box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0), pad_edge=False)
    for heading in words:
        table.add_column(heading, overflow="fold", no_wrap=heading != words[-1])
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table
