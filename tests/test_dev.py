import runpy
import venv
from pathlib import Path


def test_a_first_set_up_that_left_no_pip_is_made_again(tmp_path, monkeypatch):
    install = runpy.run_path(str(Path(__file__).parents[1] / "dev.py"))["install"]
    made = []
    monkeypatch.setattr(venv, "create", lambda folder, **_: made.append(folder))
    install.__globals__.update(ENVIRONMENT=tmp_path, SCRIPTS=tmp_path / "bin", run=lambda *_: None)
    install()
    assert made == [tmp_path]
