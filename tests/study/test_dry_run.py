import json

import pytest

from longgame.study import dry_run, rehearsal
from longgame.study.statistics.power import detectable_effect
from tests.helpers import run
from tests.study.studies import SMALL, write


@pytest.fixture(autouse=True)
def short(monkeypatch):
    monkeypatch.setattr(rehearsal, "_MOST_BLOCKS", 30)


def test_it_asks_no_server_needs_no_key_and_writes_nothing(serve, tmp_path, monkeypatch):
    server = serve([])
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    players = f'players = ["anthropic:claude-sonnet-5", "{server.player()}"]\nseeds = 8\nbudget = 0.2'
    forecast = dry_run(write(tmp_path, SMALL, players), tmp_path / "out")
    assert (forecast.matches, forecast.blocks, forecast.detectable.basis) == (16, 8, "stand_ins")
    notes = " ".join(forecast.notes)
    assert all(words in notes for words in ("ANTHROPIC_API_KEY", "No price is listed for mock", "should pay for"))
    assert (server.visits, [path.name for path in tmp_path.iterdir()]) == ([], ["study.toml"])


def test_cost_and_time_follow_the_size_the_effort_and_the_limits(tmp_path):
    def forecast(seeds=16, effort="low", limits=""):
        player = f'[players.a]\nplayer = "openai:gpt-5-mini"\neffort = "{effort}"'
        return dry_run(write(tmp_path, SMALL, f"seeds = {seeds}", player, limits), tmp_path / "out", processes=64)

    usual, twice, harder = forecast(), forecast(seeds=32), forecast(effort="high")
    assert (twice.estimate, twice.seconds) == pytest.approx((2 * usual.estimate, 2 * usual.seconds), rel=0.05)
    assert usual.least_seconds < usual.seconds / 5
    assert harder.estimate > 2 * usual.estimate > 0
    assert forecast(limits="[limits.openai]\nrequests_per_minute = 1").seconds > 10 * usual.seconds


def test_the_detectable_effect_says_what_it_rests_on(tmp_path):
    def detectable(*lines):
        arms = '[arms.a]\nplayer = "bot"\n[arms.b]\nplayer = "bot:random"'
        return dry_run(write(tmp_path, SMALL, *lines, arms), tmp_path / "out").detectable

    assert detectable("seeds = 20\nspread = 3\nprimary.margin = 1").effect == pytest.approx(
        detectable_effect(20, 3) + 1
    )
    assert detectable("seeds = 20").basis == "bots"
    assert detectable('seeds = 20\nprimary = "wins"').basis == "deviations"
    assert detectable("seeds = 5").effect is None


def test_the_command_gives_one_json_object(tmp_path):
    file = write(tmp_path, SMALL, 'players = "bot"\nseeds = 6\n[arms.a]\n[arms.b]\neffort = "high"')
    facts = json.loads(run("study", file, "--dry-run", "--json", cwd=tmp_path).stdout)
    assert (facts["matches"], facts["estimate"], len(facts["primary"]["digest"])) == (24, 0, 64)
    assert "play the same matches" in facts["notes"][0]
