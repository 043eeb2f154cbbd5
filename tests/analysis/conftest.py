import os
from itertools import count
from pathlib import Path

import pytest

import longgame
from tests.analysis import parley as game


@pytest.fixture
def parley(tmp_path, tmp_path_factory, monkeypatch):
    """Plays a match of `parley` in which red, unless another player is given, writes `notes` by turn."""
    site = tmp_path_factory.mktemp("site")
    package = site / "parley-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: parley\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[longgame.games]\nparley = tests.analysis.parley:RULEBOOK\n")
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(site), str(Path(__file__).parents[2])]), prepend=os.pathsep)
    numbers = count(1)

    def play(notes=None, seats=("bot:script",), seed=None, budget=None, **settings):
        monkeypatch.setattr(game, "SCRIPT", notes or {})
        number = next(numbers)
        out = tmp_path / "matches" / f"m{number}"
        return longgame.play("parley", seats, seed=seed or number, settings=settings, budget=budget, out=out)

    return play


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs `longgame` in this process, which saves the seconds that a model's SDK takes to import."""
    from longgame import cli

    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setenv("COLUMNS", "100")

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["longgame", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code, *capsys.readouterr()

    return run
