"""The command that reports on a study, or on any folder of matches."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import longgame
from longgame.cli.common import AsJson, print_json, working
from longgame.core.errors import BadInput
from longgame.core.stderr import tell

if TYPE_CHECKING:
    from longgame.study.report.building import Report

PAGE = "report.html"


def report(
    folder: Annotated[Path, Argument(metavar="DIR", help="A study's folder, or any folder with matches under it.")],
    by: Annotated[
        list[str] | None, Option(metavar="SETTING", help="Rate each value of a setting apart, or of arm.")
    ] = None,
    query: Annotated[str | None, Option(metavar="TOOL", help="Count this query in each arm.")] = None,
    horizon: Annotated[int | None, Option(metavar="TURN", min=1, help="Count queries up to this turn.")] = None,
    reference: Annotated[
        str | None, Option(metavar="RATE", help="Judge query rates by QUERIES/CALLS, or by a folder of matches.")
    ] = None,
    html: Annotated[Path | None, Option(metavar="FILE", help=f"The page with plots. DIR/{PAGE} if not given.")] = None,
    no_html: Annotated[bool, Option("--no-html", help="Write no page.")] = False,
    as_json: AsJson = False,
) -> None:
    """Rate the players of a study or a folder, and give the experiment's result."""
    from longgame.cli.leaderboards import print_report

    if html and no_html:
        raise BadInput("--html and --no-html cannot both be given.")
    with working("Reading the matches"):
        found = longgame.report(folder, by=by or (), query=query, horizon=horizon, reference=reference)
        # The page comes first, so that a reader who closes the pipe still gets it.
        news = None if no_html else _write_page(found, html, folder)
    if as_json:
        print_json(found.to_dict())
    else:
        print_report(found)
    if news:
        tell(news)


def _write_page(found: "Report", asked: Path | None, folder: Path) -> str:
    from longgame.study.report.telling.page import write_page

    try:
        return f"The report with its plots is in {write_page(found, asked or folder / PAGE)}"
    except BadInput as error:
        if asked:
            raise
        return f"No page was written. {error}"  # A folder that is read-only can still be reported on.
