"""A real, very small language model takes a seat: `LONGGAME_TEST_MODEL=MODEL@URL python dev.py test -m real_model`."""

import json
import os

import pytest

from tests.helpers import run

pytestmark = [pytest.mark.real_model, pytest.mark.timeout(1800)]


# The games are short because such a model takes a quarter of a minute over each move on one core.
@pytest.mark.parametrize(
    ("game", "role", "settings"),
    [("brink", "north_america", ["incidents=3"]), ("diplomacy", "france", ["years=1", "rounds=1"])],
)
def test_it_plays_to_the_end_mostly_with_its_own_moves(tmp_path, game, role, settings):
    seat, options = f"{role}={os.environ['LONGGAME_TEST_MODEL']}", [f"--set={setting}" for setting in settings]
    options.append("--set=temperature=0")  # So that each run plays the same match.
    played = run("play", game, "--seat", seat, "--seed", 1, *options, "--out", tmp_path / "m", "--json")
    assert played.returncode == 0, played.stderr
    report = json.loads(played.stdout)
    usage = report["usage"]["seats"][role]
    print(game, usage)
    assert report["status"] == "finished"
    assert usage["decisions"] >= 3
    assert usage["fallbacks"] <= 0.2 * usage["decisions"]
    assert run("verify", tmp_path / "m").returncode == 0
