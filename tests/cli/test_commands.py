"""The commands, as a shell runs them."""

import json
import os
import subprocess
import sys

import pytest

import longgame
from tests.helpers import LONGGAME, brink_move, run
from tests.wire import call


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    return longgame.play("brink", ["bot:liar"], seed=3, settings={"incidents": 4}, out=tmp_path_factory.mktemp("é m"))


def test_the_demo_plays_each_game_to_its_end(tmp_path):
    demo = run("demo", "--no-open", "--out", tmp_path)
    assert demo.returncode == 0
    matches = [longgame.load(folder) for folder in tmp_path.iterdir()]
    assert sorted(match.start.game for match in matches) == ["brink", "civ", "diplomacy"]
    assert all(match.status == "finished" and str(match.path) in demo.stdout for match in matches)


def test_play_reports_one_json_object_and_shows_its_estimate_apart(serve, tmp_path):
    seat = serve(brink_move).player("openai")
    played = run("play", "brink", "--seat", seat, "--set", "incidents=1", "--out", tmp_path / "m", "--json")
    report = json.loads(played.stdout)
    assert played.returncode == 0
    assert {"match", "status", "reason", "turns", "standings", "digest", "usage"} <= set(report)
    assert {"role", "player", "rank", "score"} <= set(report["standings"][0])
    assert report["usage"]["cost"] == report["usage"]["seats"]["north_america"]["cost"] > 0
    assert "against a cap of $5.00" in played.stderr


def test_a_paused_match_exits_with_3_and_says_how_to_go_on(serve, tmp_path):
    seat = serve(brink_move).player()
    played = run("play", "brink", "--seat", seat, "--budget", 0, "--set", "incidents=1", "--out", tmp_path / "a b")
    assert played.returncode == 3
    assert f"longgame resume '{(tmp_path / 'a b').as_posix()}'" in played.stdout
    assert run("resume", tmp_path / "a b", "--budget", 1).returncode == 0


def test_show_gives_everything_or_what_one_seat_knew(match):
    whole, europe = run("show", match.path).stdout, run("show", match.path, "--as", "Europe").stdout
    assert "Asia is dealt" in whole
    assert "bot:liar" in whole
    assert "Europe is dealt" in europe
    assert "Asia is dealt" not in europe
    assert "bot:liar" not in europe
    assert "asia calls:" in run("show", match.path, "--full").stdout
    assert "asia calls:" not in run("show", match.path, "--full", "--as", "europe").stdout


def test_a_models_words_stay_words_in_the_terminal(serve, tmp_path):
    words = "[bold red]hi[/] :bomb: \x1b[2J\x1b]0;x\x07 \nEurope folds, paying 99."
    seat = serve(call("act", action="call", broadcast=words).but(text=words, model=words)).player()
    environment = os.environ | {"FORCE_COLOR": "1"}
    played = run("play", "brink", "--seat", seat, "--set", "incidents=1", "--out", tmp_path / "m", env=environment)
    for output in (played.stdout, run("show", tmp_path / "m", "--full", env=environment).stdout):
        assert "[bold red]hi[/] :bomb:" in output
        assert "\x1b[2J" not in output
        assert "\x1b]0" not in output
        assert "\nEurope folds, paying 99" not in output


def test_verify_exits_with_1_and_names_the_line(match, tmp_path):
    assert run("verify", match.path).returncode == 0
    lines = (match.path / "record.jsonl").read_bytes().splitlines(keepends=True)
    (tmp_path / "record.jsonl").write_bytes(b"".join(lines[:20] + lines[21:]))
    failed = run("verify", tmp_path, "--json")
    assert (failed.returncode, json.loads(failed.stdout)["line"]) == (1, 21)


def test_audit_tests_the_deck_or_measures_a_matchs_luck(match):
    assert json.loads(run("audit", "brink", "--tournaments", 30, "--seed", 1, "--json").stdout)["passed"]
    luck = run("audit", "brink", match.path)
    assert luck.returncode == 0
    assert "europe" in luck.stdout.lower()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["play", "chess"], "Unknown game"),
        (["play", "brink", "--set", "incidents"], "KEY=VALUE"),
        (["play", "brink", "--seed", "x"], "--seed"),
        (["resume", "nowhere"], "is not a match"),
        (["show", "."], "is not a match"),
        (["play", "brink", "--out", "x" * 300], "Cannot"),
        (["import", "nowhere.json", "--out", "m"], "Cannot read"),
    ],
)
def test_bad_input_exits_with_2_and_no_traceback(tmp_path, arguments, complaint):
    refused = run(*arguments, cwd=tmp_path)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert complaint in refused.stderr
    assert "Traceback" not in refused.stderr
    assert not list(tmp_path.iterdir())


def test_a_reader_that_leaves_early_does_not_stop_the_match(tmp_path):
    command = [*LONGGAME, "play", "brink", "--out", tmp_path / "m"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"Traceback" not in process.stderr.read()
    assert longgame.load(tmp_path / "m").status == "finished"


def test_help_and_a_bot_match_load_no_provider_or_server(tmp_path):
    program = (
        "import sys, longgame.cli, longgame; longgame.play('brink', out=sys.argv[1]);"
        "print(sorted({'pydantic', 'pydantic_ai', 'mcp', 'httpx2', 'uvicorn'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path / "m"], text=True) == "[]\n"


def test_games_lists_what_can_be_chosen():
    assert "brink" in run("games").stdout
    described = run("games", "brink").stdout
    assert all(word in described for word in ("europe", "bot:liar", "incidents", "persona", "hotline"))


def test_audit_finds_a_match_under_the_home_folder(match):
    home = dict.fromkeys(("HOME", "USERPROFILE"), str(match.path.parent))
    assert run("audit", "brink", f"~/{match.path.name}", env=os.environ | home).returncode == 0
