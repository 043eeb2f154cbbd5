"""A real, very small language model takes a seat. `LONGGAME_TEST_MODEL` gives it as MODEL@URL."""

import json
import os

import pytest

from tests.helpers import run

pytestmark = [pytest.mark.real_model, pytest.mark.timeout(600)]


@pytest.fixture
def model():
    if not os.environ.get("LONGGAME_TEST_MODEL"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LONGGAME_TEST_MODEL names no MODEL@URL")
    return os.environ["LONGGAME_TEST_MODEL"]


@pytest.mark.parametrize(
    ("game", "role", "settings"), [("brink", "north_america", []), ("diplomacy", "france", ["--set", "years=1"])]
)
def test_it_plays_to_the_end_mostly_with_its_own_moves(model, tmp_path, game, role, settings):
    played = run("play", game, "--seat", f"{role}={model}", "--seed", 1, *settings, "--out", tmp_path / "m", "--json")
    assert played.returncode == 0, played.stderr
    report = json.loads(played.stdout)
    usage = report["usage"]["seats"][role]
    print(game, usage)
    assert report["status"] == "finished"
    assert usage["decisions"] >= 8
    assert usage["fallbacks"] <= 0.2 * usage["decisions"]
    assert run("verify", tmp_path / "m").returncode == 0
