"""What docs/new-game.md promises that a game gets for nothing. The viewer's part is in tests/web."""

import asyncio
import os
import re

import pytest
from mcp import Client, StdioServerParameters

import longgame
from longgame.record.entries import Called
from longgame.study import run_study
from tests.docs.conftest import EXAMPLE
from tests.helpers import LONGGAME, of_kind
from tests.toy.installing import install_game
from tests.wire import call, error


def highest_card(brief):
    return int(re.findall(r"north has .*?(\d+)\]", brief)[-1])


def test_the_game_is_under_150_lines():
    (module,) = EXAMPLE.glob("src/*.py")
    assert len(module.read_text(encoding="utf-8").splitlines()) < 150


def test_a_copy_that_kept_the_rulebooks_name_is_refused(goofspiel, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(install_game(tmp_path / "site", "mine", "goofspiel:RULEBOOK"))
    with pytest.raises(longgame.BadInput, match="mine leads to a rulebook named goofspiel"):
        longgame.play("mine", out=tmp_path / "match")


def test_an_mcp_client_plays_it(goofspiel, tmp_path):
    async def play():
        command = [*LONGGAME, "mcp", goofspiel, "--set", "cards=3", "--out", str(tmp_path / "match")]
        async with Client(StdioServerParameters(command=command[0], args=command[1:], env=dict(os.environ))) as client:
            assert "You are north." in client.instructions
            await client.call_tool("wait_for_turn", {})
            return [await client.call_tool("bid", {"card": card}) for card in (3, 3, 2, 1)]

    results = asyncio.run(play())
    assert [result.is_error for result in results] == [False, True, False, False]
    assert "You hold only [1, 2]" in results[1].content[0].text and "GAME OVER" in results[3].content[0].text
    assert "north bid 3 and south bid" in results[0].content[0].text
    assert longgame.verify(tmp_path / "match").finished


def test_a_models_match_resumes_without_asking_for_a_reply_twice(goofspiel, serve, tmp_path):
    def bid(request):
        return call("bid", card=highest_card(request.last))

    server = serve([bid, bid, error(401), bid])
    paused = longgame.play(goofspiel, [server.player()], settings={"cards": 5}, out=tmp_path / "match")
    assert (paused.status, paused.turns) == ("paused", 3)
    match = longgame.resume(paused.path)
    assert [entry.arguments["card"] for entry in of_kind(match, Called, "north")] == [5, 4, 3, 2, 1]
    assert len(server.requests) == 6 and longgame.verify(match.path).finished


def test_a_study_rates_its_bots(goofspiel, tmp_path):
    study = run_study(EXAMPLE / "study.toml", tmp_path / "study", processes=1)
    (leaderboard,) = longgame.report(study.path).leaderboards
    best, other = leaderboard.ratings
    assert (study.status, best.name, other.name) == ("finished", "bot", "bot:random")
    assert other.high < best.rating
