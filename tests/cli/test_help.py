import os

import pytest
from typer.testing import CliRunner

import longgame
from longgame.cli import app
from longgame.cli.common import working
from tests.docs.pages import COMMANDS, commands_in, find_command, parse
from tests.helpers import run


def names(group=COMMANDS):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from (f"{name} {inner}" for inner in names(command))
        elif not command.hidden:
            yield name


def help_of(name):
    return CliRunner().invoke(app, [*name.split(), "-h"], terminal_width=80).output


@pytest.mark.parametrize("name", list(names()))
def test_a_command_explains_each_option_and_gives_examples_that_parse(name):
    assert all(parameter.help for parameter in find_command(name.split())[0].params)
    examples = commands_in(help_of(name).partition("Examples:")[2])
    assert examples
    for words in examples:
        parse(words)


def test_an_argument_is_shown_as_it_is_typed():
    lines = help_of("analyze").splitlines()
    assert lines[0].endswith("analyze [OPTIONS] MATCH...")
    assert "  MATCH  Matches, or folders with matches under them." in lines


@pytest.mark.parametrize("group", ["", "warden"])
def test_no_summary_is_cut_short(group):
    summaries = help_of(group).partition("Commands:")[2]
    assert "verify" in summaries and "..." not in summaries


@pytest.mark.parametrize("at_terminal", [True, False])
def test_long_work_shows_only_at_a_terminal(at_terminal, capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr.isatty", lambda: at_terminal)
    with working("Thinking"):
        pass
    printed = capsys.readouterr()
    assert (printed.out, "Thinking" in printed.err) == ("", at_terminal)


def test_a_pipe_gets_utf_8_whatever_the_code_page(tmp_path):
    match = longgame.play("brink", settings={"incidents": 1}, out=tmp_path / "対局")
    assert "対局" in run("show", match.path, env=os.environ | {"PYTHONIOENCODING": "cp1252"}).stdout
