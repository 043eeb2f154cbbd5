"""Many matches: schedules, the cluster, ratings, experiments and reports."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from longgame.study.folder import Study as Study
    from longgame.study.folder import load_study as load_study
    from longgame.study.progress import StudyWatcher as StudyWatcher
    from longgame.study.start import dry_run as dry_run
    from longgame.study.start import run_study as run_study

# Loaded on first use, so that a worker or a report pays for none of the rest.
_HOMES = {
    "Study": "folder",
    "StudyWatcher": "progress",
    "dry_run": "start",
    "load_study": "folder",
    "run_study": "start",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'longgame.study' has no attribute {name!r}")
    return getattr(import_module(f"longgame.study.{_HOMES[name]}"), name)
