"""What a terminal shows while a match plays and once it stops."""

import io
import json

import pytest
from rich.console import Console

import longgame
from longgame.cli import playing
from longgame.cli.feed import print_lines
from longgame.cli.live import LiveView
from longgame.cli.results import print_result
from longgame.cli.transcript import Line
from tests.helpers import brink_move


@pytest.fixture
def terminal(monkeypatch):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("NO_COLOR", raising=False)


def test_the_json_report_goes_to_standard_output_while_a_terminal_shows_the_panel(terminal, serve, tmp_path, capsys):
    playing.play("brink", [serve(brink_move).player()], choices=["incidents=1"], out=tmp_path / "m", as_json=True)
    output = capsys.readouterr()
    assert json.loads(output.out)["status"] == "finished"
    assert "DEFCON" in output.err


def test_the_panel_shows_progress_and_spend(terminal, serve, tmp_path, capsys):
    with LiveView(quiet=True) as view:
        seats = [serve(brink_move).player("openai")]
        longgame.play("brink", seats, settings={"incidents": 1}, out=tmp_path / "m", watcher=view)
    shown = capsys.readouterr().err
    assert "Incident 1, 100% played" in shown
    assert "of the $5.00 cap" in shown


def test_a_long_line_is_broken_between_words_and_an_address_is_not():
    console = Console(file=io.StringIO(), force_terminal=True, width=20)
    print_lines(console, [Line('Asia to all: "We say Europe folds." http://127.0.0.1/seat/a-long-token')])
    lines = ['Asia to all: "We say', '    Europe folds."', "    http://127.0.0.1/seat/a-long-token"]
    assert console.file.getvalue().splitlines() == lines


def test_the_results_fit_in_80_columns_with_roles_and_figures_whole(serve, tmp_path):
    server = serve(lambda request: brink_move(request).but(usage=(900_000, 0, 50_000)))
    settings = {"incidents": 1, "window": 2_000_000}
    seat = f"{'long-name-' * 5}@{server.url}"
    match = longgame.play("brink", [seat], seed=1, settings=settings, budget=100, out=tmp_path / "m")
    console = Console(file=io.StringIO(), width=80)
    print_result(console, match)
    assert console.file.getvalue().count("north_america") == 2
    assert f"{match.usage.input_tokens:,}" in console.file.getvalue().partition("Spent")[0]
