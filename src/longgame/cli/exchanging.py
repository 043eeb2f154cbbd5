"""The commands that carry games in and out."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import longgame
from longgame.cli.common import AsJson, MatchPath, NewMatch, print_json


def import_(
    file: Annotated[Path, Argument(metavar="FILE", help="A saved game, such as lmvsgame.json.")],
    out: NewMatch,
    as_json: AsJson = False,
) -> None:
    """Make a match of a game that was played elsewhere."""
    from longgame.cli.results import plain_console, print_result

    match = longgame.import_match(file, out)
    if as_json:
        print_json(match.to_dict())
    else:
        print_result(plain_console(), match)


def export(
    match: MatchPath,
    format: Annotated[str, Option("--format", metavar="FORMAT", help="One that the match's game can write.")],
    out: Annotated[Path, Option(metavar="PATH", help="The file to write. It must not exist yet.")],
    as_json: AsJson = False,
) -> None:
    """Write a match in another program's format."""
    path = longgame.export_match(match, format, out)
    if as_json:
        print_json({"match": str(match), "format": format, "out": str(path)})
    else:
        print(f"Wrote {path}")
