"""The options, exit statuses and output that commands share."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from longgame.core.errors import BadInput

EXIT_FAILED = 1
EXIT_BAD_INPUT = 2
EXIT_PAUSED = 3

GameName = Annotated[str, Argument(metavar="GAME", help="A game that `longgame games` lists.")]
MatchPath = Annotated[Path, Argument(metavar="MATCH", help="A match's folder.")]
Seats = Annotated[
    list[str] | None,
    Option(
        "--seat",
        metavar="[ROLE=]PLAYER",
        help="bot, bot:STYLE, PROVIDER:MODEL, MODEL@URL, cmd:COMMAND, mcp or human. Seats without a role fill "
        "in order, and bots take the rest.",
    ),
]
Seed = Annotated[int | None, Option(metavar="N", help="Deals the same game again. Random if not given.")]
Choices = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="KEY=VALUE",
        help="A setting of the game, or a model's option as NAME or ROLE.NAME. `longgame games GAME` lists them.",
    ),
]
Wardens = Annotated[
    list[str] | None,
    Option(
        "--warden",
        metavar="[ROLE=]RULES[:MODE]",
        help="Refuse the end of a turn while an obligation is overdue. RULES is a file or a preset of the game, and "
        "MODE is enforce, remind or observe. Without a role it is for every seat that no bot holds.",
    ),
]
Commentator = Annotated[
    str | None,
    Option(metavar="MODEL", help="PROVIDER:MODEL or MODEL@URL, to write the headlines. With none, templates do."),
]
Budget = Annotated[float | None, Option(metavar="USD", help="The match's total spending cap. 5 if not given.")]
Out = Annotated[Path | None, Option(metavar="MATCH", help="The new match's folder. Under matches/ if not given.")]
NewMatch = Annotated[Path, Option(metavar="MATCH", help="The new match's folder.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object, with progress on standard error.")]


def read_pairs(pairs: list[str] | None) -> dict[str, str]:
    """`KEY=VALUE` words as a dict."""
    values: dict[str, str] = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise BadInput(f"{pair[:60]!r} is not of the form KEY=VALUE.")
        if values.setdefault(key.strip(), value.strip()) != value.strip():
            raise BadInput(f"{key} is given two values.")
    return values


@contextmanager
def working(doing: str) -> Iterator[None]:
    """At a terminal, shows what is being done and for how long, until it is done."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    with Progress(
        SpinnerColumn(), doing, TimeElapsedColumn(), console=Console(stderr=True), transient=True
    ) as progress:
        progress.add_task(doing)
        yield


def print_json(report: Mapping[str, object]) -> None:
    print(json.dumps(report, indent=2))
