"""The formats that every game can be exported in."""

from pathlib import Path

from longgame.match import exchange


def export_match(match: str | Path, format: str, out: str | Path) -> Path:
    """Write a match as `html` or in one of its game's formats, to a file that does not exist yet. Raises `BadInput`."""
    return exchange.export_match(match, format, out, {"html": _html})


def _html(folder: Path) -> bytes:
    from longgame.web.offline import match_file

    return match_file(folder)
