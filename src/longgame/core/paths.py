"""Paths as users type them."""

import os
from pathlib import Path


def user_path(typed: str | os.PathLike[str]) -> Path:
    """`~` is the home folder. A name such as `~old`, which is no one's home, stays, where `Path.expanduser` raises."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111
