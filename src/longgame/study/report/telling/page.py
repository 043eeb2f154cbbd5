"""The report as one HTML page."""

from pathlib import Path

from longgame.analysis.destinations import html_file, make_way
from longgame.analysis.page import render
from longgame.core.errors import BadInput
from longgame.core.text import dollars
from longgame.study.report.building import Report
from longgame.study.report.telling.figures import draw
from longgame.study.report.telling.outline import opening, sections

_SIGNATURE = "<!-- longgame report -->"
"""Marks a page that a later report may write over."""


def render_page(report: Report) -> str:
    return render(
        "study.html",
        package="longgame.study.report.telling",
        signature=_SIGNATURE,
        report=report,
        cost=dollars(report.cost),
        opening=list(opening(report)),
        sections=sections(report),
        draw=draw,
    )


def write_page(report: Report, path: Path) -> Path:
    """An earlier report is written over, and no other file is. Raises `BadInput`."""
    path = html_file(path)
    try:
        if path.exists() and _SIGNATURE.encode() not in path.read_bytes():
            raise BadInput(f"{path} exists, and is not a report that this command wrote. Choose a name with --html.")
        make_way([path], force=True)
        path.write_bytes(render_page(report).encode(errors="replace"))
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Choose another place with --html.") from None
    return path
