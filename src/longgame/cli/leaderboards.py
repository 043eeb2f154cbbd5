"""A report in the terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console

from longgame.cli.console import plain_console, plain_table
from longgame.study.report.building import Report
from longgame.study.report.telling.outline import opening, sections
from longgame.study.report.telling.parts import Part, Table, Words

_GAP = 2
_NAME_WIDTH = 20
"""Longer names are folded before a table is split."""
_STYLES = {"plain": "", "strong": "bold", "faint": "dim", "notice": "yellow"}


def print_report(report: Report) -> None:
    console = plain_console()
    _print_parts(console, [Words(report.name, "strong"), *opening(report)])
    for section in sections(report):
        console.print()
        console.print(section.title, style="bold underline")
        _print_parts(console, section.parts)


def _print_parts(console: Console, parts: Iterable[Part]) -> None:
    for part in parts:
        if isinstance(part, Words):
            console.print(part.text, style=_STYLES[part.tone])
        elif isinstance(part, Table):
            for figures in _fitting(part, console.width):
                _print_columns(console, part, [*range(part.words), *figures])


def _fitting(table: Table, width: int) -> Iterator[list[int]]:
    """The columns of figures, in runs that fit beside the names, since a figure that is cut short is a wrong one."""
    widths = [max(map(cell_len, column)) + _GAP for column in zip(table.heads, *table.rows, strict=True)]
    room = width - 1 - sum(min(each, _NAME_WIDTH) for each in widths[: table.words])
    wraps = sum(widths) >= width
    run: list[int] = []
    for column in range(table.words, len(widths)):
        if run and (sum(widths[each] for each in (*run, column)) > room or (wraps and column == table.aside)):
            yield run
            run = []
        run.append(column)
    yield run


def _print_columns(console: Console, part: Table, columns: Sequence[int]) -> None:
    heads, *rows = ([row[column] for column in columns] for row in (part.heads, *part.rows))
    table = plain_table(heads[: part.words], heads[part.words :])
    for row in rows:
        table.add_row(*row)
    console.print(table)
