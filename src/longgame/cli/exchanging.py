"""The commands that carry games in and out."""

import re
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import longgame
from longgame.cli import video
from longgame.cli.common import EXIT_BAD_INPUT, AsJson, MatchPath, NewMatch, print_json, working
from longgame.core.errors import BadInput
from longgame.core.stderr import tell


def import_(
    file: Annotated[
        Path, Argument(metavar="FILE", help="A saved game, such as lmvsgame.json, or CivBench's files or their folder.")
    ],
    out: NewMatch,
    run: Annotated[
        str | None,
        Option(metavar="NAME", help="One of several games. Without it, each gets a folder of its own under --out."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make a match of a game that was played elsewhere."""
    from longgame.cli.console import plain_console
    from longgame.cli.results import print_result
    from longgame.match.exchange import runs_in

    if run is None and len(runs := runs_in(file)) > 1:
        _import_each(file, out, runs, as_json)
        return
    with working("Importing"):
        match = longgame.import_match(file, out, run)
    if as_json:
        print_json(match.to_dict())
    else:
        print_result(plain_console(), match)


def _import_each(file: Path, out: Path, runs: list[str], as_json: bool) -> None:
    """One broken game does not keep the others out."""
    matches, refused = [], {}
    for run in runs:
        try:
            match = longgame.import_match(file, out / re.sub(r"[^\w-]", "_", run), run)
        except BadInput as error:
            refused[run] = str(error)
            tell(f"Not imported: {run}. {error}")
        else:
            matches.append(match.to_dict())
            print(f"{match.path}: {match.status} in turn {match.turns}", file=sys.stderr if as_json else sys.stdout)
    if as_json:
        print_json({"matches": matches, "refused": refused})
    else:
        print(f"Imported {len(matches)} of {len(runs)} games into {out}.")
    if refused:
        raise Exit(EXIT_BAD_INPUT)


def export(
    match: MatchPath,
    format: Annotated[str, Option("--format", metavar="FORMAT", help="html, mp4, site, or one of the game's own.")],
    out: Annotated[Path, Option(metavar="PATH", help="The file or folder to write. It must not exist yet.")],
    turns: Annotated[str | None, Option(metavar="FIRST-LAST", help="The turns of a video. All if not given.")] = None,
    size: video.Size = None,
    fps: video.Fps = None,
    speed: video.Speed = None,
    viewpoint: video.Viewpoint = None,
    view: video.View = None,
    voices: video.Voices = None,
    silent: video.Silent = False,
    shaders: video.Shaders = False,
    as_json: AsJson = False,
) -> None:
    """Write a match as an offline page, a video or another program's file, or a folder of them as a site."""
    options = video.given(
        view, voices, turns=turns, size=size, fps=fps, speed=speed, viewpoint=viewpoint, silent=silent, shaders=shaders
    )
    with video.progress() as advance, nullcontext() if format.lower() == "mp4" else working("Exporting"):
        path = longgame.export_match(match, format, out, advance=advance, **options)
    if as_json:
        print_json({"match": str(match), "format": format, "out": str(path)})
    else:
        print(f"Wrote {path}")
