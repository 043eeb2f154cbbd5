import json

from typer.testing import CliRunner

from longgame.cli import app, doctor
from longgame.core.checkup import Check
from longgame.core.errors import BadInput


def examine(monkeypatch, checks, *arguments):
    monkeypatch.setattr(doctor, "CHECKS", [lambda: checks])
    return CliRunner().invoke(app, ["doctor", *arguments])


def test_what_is_optional_and_absent_is_no_failure(monkeypatch):
    result = examine(monkeypatch, [Check("Voice", "absent", "Install it.\n\x1b[2JThen try again.")])
    assert result.exit_code == 0
    assert result.stdout == "absent Voice: Install it.\n        [2JThen try again.\n"


def test_one_failure_fails_the_whole(monkeypatch):
    result = examine(monkeypatch, [Check("A", "failed", "Mend it."), Check("B", "ok", "Fine.")], "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["passed"], len(report["checks"])) == (1, False, 2)


def test_settings_need_a_game_and_a_game_needs_checks(monkeypatch):
    for arguments in (["--set", "turns=3"], ["brink"], ["chess"]):
        assert isinstance(examine(monkeypatch, [], *arguments).exception, BadInput)
