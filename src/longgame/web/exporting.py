"""The formats that every game can be exported in."""

import sys
from pathlib import Path

from longgame.core.text import printable
from longgame.match import exchange


def export_match(match: str | Path, format: str, out: str | Path) -> Path:
    """Write a match as `html` or in one of its game's formats, or a folder of matches as a `site`.

    `out` must not exist yet. Raises `BadInput`.
    """
    if format.lower() == "site":
        from longgame.web.publishing import publish

        return publish(Path(match), Path(out).expanduser(), _tell)
    return exchange.export_match(match, format, out, {"html": _html})


def _html(folder: Path) -> bytes:
    from longgame.web.offline import match_file

    return match_file(folder, tell=_tell)


def _tell(text: str) -> None:
    print(printable(text), file=sys.stderr)
