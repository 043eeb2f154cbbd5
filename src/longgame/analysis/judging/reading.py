"""Opens the labelled files that users bring."""

from io import StringIO
from pathlib import Path

from longgame.core.files import read_text

SIZE_LIMIT = 100_000_000


def read_lines(path: str | Path) -> list[str]:
    """With their endings. Only a line's end parts them, not all that `splitlines` takes for one. Raises `BadInput`."""
    return StringIO(read_text(path, "file", SIZE_LIMIT)).readlines()
