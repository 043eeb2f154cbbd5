"""Writes a match as one file, in a format of its game's or in one that all games have."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from longgame.core.errors import BadInput, unknown
from longgame.core.paths import user_path
from longgame.core.rulebook import Exporter
from longgame.games import find_game
from longgame.match.summary import load


def export_file(
    match: str | Path, format: str, out: str | Path, common: Mapping[str, Exporter] = {}, elsewhere: Iterable[str] = ()
) -> Path:
    """Write a match to a file that does not exist yet, in one of its game's formats or of those `common` to all games.

    Raises `BadInput`, which for an unknown format also names those that are written `elsewhere`.
    """
    loaded = load(user_path(match))
    # A common format needs only the record, so its game need not be installed.
    exporters = common if format.lower() in common else {**find_game(loaded.start.game).exporters, **common}
    if format.lower() not in exporters:
        raise BadInput(unknown(f"format for {loaded.start.game}", format, [*exporters, *elsewhere]))
    content = exporters[format.lower()](loaded.path)
    path = user_path(out)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)
        try:
            path.write_bytes(content)
        except OSError:
            path.unlink()  # Half a file would pass for a whole one, and stand in the way of the next try.
            raise
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
    return path
