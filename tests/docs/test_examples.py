"""Follows each page from top to bottom in an empty folder, with a loopback server in place of every provider."""

import json
import re
import socket
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

import longgame
from longgame.cli import app
from longgame.study import dry_run
from longgame.study.design.design import read_design
from longgame.warden.loading import read_rules
from tests.docs.given import provide
from tests.docs.pages import PAGES, ROOT, blocks, commands_in, parse
from tests.helpers import brink_move
from tests.wire import text

RUN = {"games", "play", "resume", "fork", "show", "verify", "audit", "import", "export", "study", "report", "analyze"}
RUN |= {"score-judge", "follow-through", "warden"}
"""Any other command is only parsed. It serves until it is stopped, or has tests of its own that take long."""

ONLY_PARSED = re.compile(r"\b(mp4|civ6|proxy|warden verify) | --cluster | -- ")
"""So is one that needs another program or machine."""

OUTSIDE_PLAYER = re.compile(r"(^|=)(human|mcp|cmd:.*)$")
"""In `play` a bot stands in for these, so that the roles and settings are still tried."""

LOCAL_SERVER = "http://localhost:8080/v1"


def answer(request):
    """A model that plays Brink, finds nothing as a judge, and leaves any other game to the fallback."""
    if "act" in request.tools:
        return brink_move(request)
    return text('{"labels": []}')


@pytest.fixture
def server(serve, goofspiel, tmp_path, monkeypatch):
    server = serve(answer)
    server.models["server"].append("qwen3")
    server.models["openai"].append("gpt-6-luna")
    connect, play = socket.socket.connect, longgame.play

    def connect_only_to_it(connection, address):
        assert f"http://{address[0]}:{address[1]}" == server.root, f"An example reaches for {address}"
        return connect(connection, address)

    def play_briefly(game, *seats, settings=None, **options):
        return play(game, *seats, settings=(settings or {}) | ({"turns": 3} if game == "civ" else {}), **options)

    monkeypatch.setattr(socket.socket, "connect", connect_only_to_it)
    monkeypatch.setattr(longgame, "play", play_briefly)
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    return server


def follow_shell(script, page):
    for words in commands_in(script):
        parse(words)
        if words[0] == "play":
            words = [OUTSIDE_PLAYER.sub(r"\1bot", word) for word in words if word != "--browser"]
        line = " ".join(words) + " "
        if words[0] in RUN and not ONLY_PARSED.search(line):
            provide([word for before, word in zip(["", *words], words, strict=False) if before != "--out"], page)
            result = CliRunner().invoke(app, words, catch_exceptions=False)
            assert result.exit_code == 0, f"longgame {line}\n{result.output[-2000:]}"


def follow_toml(text, page, server):
    keys = tomllib.loads(text).keys()
    if "gate" in keys:
        read_rules(text)
    elif page.stem == "studies":
        needed = {"game": '"brink"', "players": f'["anthropic:claude-sonnet-5", "qwen3@{server.url}"]'}
        lacking = "".join(f"{key} = {value}\n" for key, value in needed.items() if not keys & {key, f"{key}s"})
        provide(re.findall(r'"(.*?)"', text), page)
        Path("part.toml").write_text(lacking + text, encoding="utf-8")
        read_design(Path("part.toml"), None)


@pytest.mark.filterwarnings("error::pydantic_ai.exceptions.DeprecatedModelWarning")
@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_a_reader_can_follow_the_page(page, server):
    names = {}
    for language, block in blocks(page):
        block = block.replace(LOCAL_SERVER, server.url)
        if language == "sh":
            follow_shell(block, page)
        elif language == "python" and not block.startswith(">>>"):  # Those are doctests, beside the code's own tests.
            code = compile(block, page.name, "exec")
            if not page.stem.startswith("civ6"):
                provide(re.findall(r'\("(.*?)"', block), page)
                exec(code, names)
        elif language == "toml":
            follow_toml(block, page, server)
        elif language == "json":
            for entry in json.loads(block).get("mcpServers", {}).values():
                parse(entry["args"])
        else:
            assert "\nlonggame " not in f"\n{block}", "Commands go in a block marked sh, so that they are run."


def toml_of(name, folder):
    file = folder / "mine.toml"
    file.write_text(next(text for kind, text in blocks(ROOT / "docs" / name) if kind == "toml"), encoding="utf-8")
    return file


def test_the_study_in_the_manual_has_the_matches_that_it_says(tmp_path):
    assert dry_run(toml_of("studies.md", tmp_path), tmp_path / "study").matches == 200


def test_the_scenario_in_the_manual_plays(tmp_path):
    match = longgame.play(
        "civ", settings={"scenario": str(toml_of("civ.md", tmp_path)), "turns": 1}, out=tmp_path / "m"
    )
    assert list(match.setup.seats) == ["mali", "portugal", "france"]
