"""The formats that every game can be exported in."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from longgame.core.errors import BadInput
from longgame.core.paths import user_path
from longgame.core.stderr import tell
from longgame.match.exporting import export_file


def export_match(
    match: str | Path,
    format: str,
    out: str | Path,
    *,
    advance: Callable[[float], None] = lambda share: None,
    **video: Any,
) -> Path:
    """Write a match as `html`, `mp4` or in one of its game's formats, or a folder of matches as a `site`.

    `video` has `turns` and the fields of `web.video.style.Style`, and `advance` is told what share of a video is done.
    `out` must not exist yet. Raises `BadInput`.
    """
    if format.lower() == "mp4":
        from longgame.web.video.film import film
        from longgame.web.video.style import Style

        turns = str(video.pop("turns", ""))
        return film(Path(match), user_path(out), Style(**video), turns, tell, advance)
    if video:
        raise BadInput("The options of a video are only for --format mp4.")
    if format.lower() == "site":
        from longgame.web.publishing import publish

        return publish(Path(match), user_path(out), tell)
    return export_file(match, format, out, {"html": _html}, elsewhere=("mp4", "site"))


def _html(folder: Path) -> bytes:
    from longgame.web.offline import match_file

    return match_file(folder, tell=tell)
