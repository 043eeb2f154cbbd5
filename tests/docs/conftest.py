import os
import tomllib
from pathlib import Path

import pytest

from tests.toy.installing import install_game

EXAMPLE = Path(__file__).parents[2] / "examples" / "goofspiel"


@pytest.fixture
def goofspiel(tmp_path_factory, monkeypatch):
    """The guide's game, by the entry point of its own pyproject.toml, for this process and those that it starts."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    ((name, rulebook),) = project["entry-points"]["longgame.games"].items()
    for folder in (EXAMPLE / "src", install_game(tmp_path_factory.mktemp("site"), name, rulebook)):
        monkeypatch.syspath_prepend(folder)
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    return name
