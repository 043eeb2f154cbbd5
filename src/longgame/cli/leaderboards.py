"""A report in the terminal."""

from collections.abc import Iterable, Sequence

from rich.console import Console

from longgame.cli.results import plain_console, plain_table
from longgame.core.text import printable
from longgame.study.report.building import Report
from longgame.study.report.telling.outline import opening, sections
from longgame.study.report.telling.parts import Part, Table, Words

_STYLES = {"plain": "", "strong": "bold", "faint": "dim", "notice": "yellow"}


def print_report(report: Report) -> None:
    console = plain_console()
    _print_parts(console, [Words(report.name, "strong"), *opening(report)])
    for section in sections(report):
        console.print()
        console.print(printable(section.title), style="bold underline")
        _print_parts(console, section.parts)


def _print_parts(console: Console, parts: Iterable[Part]) -> None:
    for part in parts:
        if isinstance(part, Words):
            console.print(printable(part.text), style=_STYLES[part.tone])
        elif isinstance(part, Table):
            columns = range(len(part.heads))
            _print_columns(console, part, columns[: part.fold])
            if part.fold:
                _print_columns(console, part, [*columns[: part.words], *columns[part.fold :]])


def _print_columns(console: Console, part: Table, columns: Sequence[int]) -> None:
    heads, *rows = ([printable(row[column]) for column in columns] for row in (part.heads, *part.rows))
    table = plain_table(heads[: part.words], heads[part.words :])
    for row in rows:
        table.add_row(*row)
    console.print(table)
