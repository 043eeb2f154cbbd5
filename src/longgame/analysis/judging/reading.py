"""Opens the labelled files that users bring."""

from pathlib import Path

from longgame.core.errors import BadInput
from longgame.core.files import refuse_larger
from longgame.core.paths import user_path

FILE_LIMIT = 100 << 20


def read_lines(path: Path) -> list[str]:
    """With their endings. Raises `BadInput`."""
    path = user_path(path)
    try:
        refuse_larger(path, FILE_LIMIT)
        with path.open(encoding="utf-8-sig") as file:
            lines = file.readlines()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        lines = None
    if lines is None or any("\0" in line for line in lines):
        raise BadInput(f"{path} is not UTF-8 text, or has a NUL in it. Save it as UTF-8.")
    return lines
