"""Checks where a report or a table is to be written, before the work of making it."""

from collections.abc import Sequence
from pathlib import Path

from longgame.core.errors import BadInput
from longgame.core.paths import user_path


def html_file(path: Path) -> Path:
    if path.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"The report is one HTML file, so its name must end in .html, and {path} does not.")
    return user_path(path)


def make_way(paths: Sequence[Path], force: bool) -> None:
    """Make the folders for files that are about to be written. Raises `BadInput` if one is in the way."""
    for path in paths:
        if path.exists() and not force:
            raise BadInput(f"{path} exists already. Choose another name, or write over it with --force.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"Cannot write to {path.parent}: {error.strerror}.") from None
