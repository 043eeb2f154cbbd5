"""What differs on Windows, as far as it can be tried anywhere. `dev.py lint` also checks the types as on Windows."""

import shutil
import sys

import pytest
from typer.testing import CliRunner

from longgame.cli import app
from longgame.core.text import shell_word
from longgame.players.command import find_program, split_words


@pytest.mark.parametrize(
    ("word", "windows", "elsewhere"),
    [
        ("matches/first", "matches/first", "matches/first"),
        (r"matches\first", r"matches\first", r"'matches\first'"),
        ("my matches/R&D", '"my matches/R&D"', "'my matches/R&D'"),
        ('a=cmd:agent "go on"', '"a=cmd:agent ""go on"""', "'a=cmd:agent \"go on\"'"),
    ],
)
def test_a_suggested_command_is_quoted_for_the_users_shell(word, windows, elsewhere, monkeypatch):
    for platform, typed in [("win32", windows), ("linux", elsewhere)]:
        monkeypatch.setattr(sys, "platform", platform)
        assert shell_word(word) == typed


def test_a_command_keeps_the_backslashes_of_its_paths(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    words = split_words(r""" "C:\Program Files\py.exe" D:\a#1.py '\\host\my share' """)
    assert words == [r"C:\Program Files\py.exe", r"D:\a#1.py", r"\\host\my share"]


def test_a_program_is_looked_for_as_it_was_typed(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda word: word)
    assert find_program("./agent") == "./agent"


def test_a_tilde_that_the_shell_left_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    CliRunner().invoke(app, ["study", "--examples", "~/mine"])
    assert (tmp_path / "mine" / "arms.toml").is_file()
