"""`longgame doctor civ6`. Put a report from the real game in `reports/`, and it is replayed here."""

import re
from pathlib import Path

import msgspec
import pytest

from longgame.core.errors import BadInput
from longgame.games.civ.civ6 import bridge, doctor, machine
from longgame.games.civ.civ6.settings import Civ6Settings
from longgame.games.civ.tools.desk import TOOLS
from tests.games.civ.civ6.names import names_used, read_manifest

REPORTS = Path(__file__).with_name("reports")
DOCS = Path(__file__).parents[4] / "docs" / "civ6.md"


def examine(out, named=True):
    return {check.name: check for check in doctor.examine(Civ6Settings() if named else None, out)}


def read(path):
    return msgspec.json.decode(path.read_bytes(), type=doctor.Report)


def test_every_read_is_tried_and_the_report_replays_without_the_game(sit, tmp_path):
    player = sit()
    player.game.close()
    checks = examine(tmp_path / "report.json")
    report = read(tmp_path / "report.json")
    assert "failed" not in {check.status for check in checks.values()}
    assert {trial.tool for trial in report.trials} == {"brief", "frame", *(t.name for t in TOOLS if t.read_only)}
    assert player.server.received() == []
    assert player("get_game_overview").startswith("Turn 100/"), "a paused match finds its game as it left it"
    player.game.close()
    player.server.close()
    assert doctor.replay(report) == report.trials


def test_a_read_that_fails_is_named_and_fails_again_in_the_replay(stand_in, tmp_path):
    stand_in("late").lua("CLASSES.PlayerGovernors.GetGovernorList = nil")
    checks = examine(tmp_path / "report.json")
    assert "GetGovernorList" in checks["get_governors"].text and "get_cities" not in checks
    assert doctor.replay(read(tmp_path / "report.json")) == read(tmp_path / "report.json").trials


@pytest.mark.parametrize("path", [None, *sorted(REPORTS.glob("*.json"))], ids=lambda path: path and path.stem)
def test_what_worked_in_a_stored_report_still_does(path, stand_in, tmp_path):
    if path is None:
        stand_in("opening")
        path = tmp_path / "turn_1.json"
        assert "failed" not in {check.status for check in examine(path).values()}
    report = read(path)
    assert [
        now for then, now in zip(report.trials, doctor.replay(report), strict=True) if now.failed > then.failed
    ] == []


def test_a_closed_port_and_a_busy_one_are_explained(sit, tmp_path, monkeypatch):
    assert "EnableTuner 1" in examine(tmp_path / "r")["Tuner"].text
    player = sit()
    assert "A match is playing" in examine(tmp_path / "r")["Tuner"].text
    player.game._lock.release()
    monkeypatch.setattr(bridge, "ANSWER_SECONDS", 0.1)
    assert "close FireTuner" in examine(tmp_path / "r")["Tuner"].text


@pytest.mark.parametrize(
    ("platform", "folder"),
    [
        ("win32", "AppData/Local/Firaxis Games/Sid Meier's Civilization VI"),
        ("win32", "Documents/My Games/Sid Meier's Civilization VI (Epic)"),
        ("darwin", "Library/Application Support/Sid Meier's Civilization VI/Firaxis Games/Sid Meier's Civilization VI"),
        ("linux", ".local/share/aspyr-media/Sid Meier's Civilization VI"),
    ],
)
@pytest.mark.parametrize(("line", "status"), [("EnableTuner 1", "ok"), (";EnableTuner 1\r\nEnableTuner 0", "absent")])
def test_the_games_options_are_found(tmp_path, monkeypatch, platform, folder, line, status):
    for name in (machine.FOLDER, "LOCALAPPDATA", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    folders = machine.usual_folders(platform)
    monkeypatch.setattr(machine, "usual_folders", lambda: folders)
    (tmp_path / folder).mkdir(parents=True)
    (tmp_path / folder / "AppOptions.txt").write_bytes(f"\ufeff[Debug]\r\n{line}\r\n".encode())
    check = examine(None, named=False)["Civilization VI"]
    assert check.status == status and str(tmp_path / folder) in check.text


def test_every_name_in_our_lua_has_been_checked_and_the_docs_list_those_not_confirmed():
    manifest = read_manifest()
    listed = {(form, state) for name, state, _ in manifest for form in (name, re.sub(r"^\w+:", ":", name))}
    assert names_used() <= listed, "run benchmarks/civ6_names.py"
    section = DOCS.read_text(encoding="utf-8").partition("### Not confirmed")[2].partition("\n#")[0]
    assert set(re.findall(r"`([\w.:]+)`", section)) == {
        n.lstrip(".") for n, _, source in manifest if source == "unconfirmed"
    }


@pytest.mark.parametrize("written", ["0", "localhost:0", "a..b:5318", "x" * 70, "[", "70000"])
def test_a_malformed_tuner_address_is_refused(monkeypatch, written):
    monkeypatch.setenv(machine.TUNER, written)
    with pytest.raises(BadInput, match="PORT or HOST:PORT"):
        machine.address()
