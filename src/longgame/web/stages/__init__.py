"""Finds the stage that draws a game: one of ours, a third party's, or the plain one. docs/stages.md describes them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path

from longgame.core.game import Data
from longgame.record.entries import Called

Lens = Callable[[Data], Data]
"""Is given each frame's board in order, and returns what one viewpoint knows of it. It must not change the board."""

_OURS = Path(__file__).parent
_BORROWED = {"civ6": "civ"}
"""Games whose frames are those of another."""


@dataclass(frozen=True)
class Stage:
    name: str
    folder: Path
    """Holds `stage.js` and `stage.css`. Every `.js` in it is a module that the page can import."""
    lens: Callable[[str | None], Lens]
    """Makes the lens of a role, or with None that of the public."""
    notes: Callable[[Called], Data]
    """What the stage wants to know of a call, beyond its tool and arguments."""


@lru_cache
def find_stage(game: str) -> Stage:
    """`game` comes from a record, so it is only ever compared with names that we know."""
    modules = {entry.name: entry.module for entry in entry_points(group="longgame.stages")}
    modules |= {script.parent.name: f"{__name__}.{script.parent.name}" for script in _OURS.glob("*/stage.js")}
    name = game if game in modules else _BORROWED.get(game, "plain")
    package = import_module(modules[name])
    return Stage(name, Path(package.__path__[0]), package.lens, getattr(package, "notes", lambda called: {}))
