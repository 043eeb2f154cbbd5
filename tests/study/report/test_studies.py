"""Reports on studies that were really run."""

import pytest

import longgame
from longgame.cli.leaderboards import print_report
from longgame.study import dry_run, run_study
from tests.study.studies import write

SMALL = 'game = "brink"\nseed = 1\nsettings = {incidents = 3, nations = 3}'


def report_of(folder, *parts):
    run_study(write(folder, *parts), folder / "out", processes=1)
    return longgame.report(folder / "out")


def test_a_study_with_no_arms_compares_the_players_that_the_dry_run_named(tmp_path, told):
    report = report_of(tmp_path, SMALL, 'seeds = 2\nplayers = ["bot:random", "bot", "bot:dove"]')
    comparison = report.experiment.primary.comparison
    assert {comparison.control, comparison.treatment} == set(dry_run(tmp_path / "study.toml").detectable.between)
    assert (comparison.control, comparison.effect.blocks) == ("bot:random", 2)
    assert [it.treatment for it in report.experiment.other_sides] == ["bot:dove"]
    assert told(report).index("Leaderboard") < told(report).index("The first two players")

    later = report_of(tmp_path, SMALL, 'seeds = 1\nplayers = ["bot:random", "bot", "bot:dove"]')
    assert later.matches["excluded"] == 3 and "took it out of the plan" in told(later)


def test_a_rotation_is_rated_only_once_it_is_whole(tmp_path, told):
    report_of(tmp_path, SMALL, 'seeds = 2\nplayers = ["bot:random", "bot", "bot:dove"]')
    record = tmp_path / "out" / "matches" / "002-brink-main-1-3" / "record.jsonl"
    journal = tmp_path / "out" / "study.jsonl"
    record.unlink()
    journal.write_bytes(b"".join(journal.read_bytes().splitlines(keepends=True)[:2]))
    report = longgame.report(tmp_path / "out")
    assert (report.matches["counted"], report.leaderboards[0].matches, report.not_yet_rated) == (5, 3, 2)
    assert "leave out 2 matches" in told(report)


def test_each_player_has_an_effect_of_its_own_and_keeps_the_studys_name(tmp_path):
    report = report_of(
        tmp_path,
        'game = "brink"\nseed = 1\nseeds = 2\nschedule = "field"\nsettings = {nations = 2}',
        '[players]\nmeek = "bot:dove"\nwild = "bot:random"',
        "[arms.short]\nincidents = 1\n[arms.long]\nincidents = 4",
    )
    whole, parts = report.experiment.primary.comparison, report.experiment.parts
    assert [part.within for part in parts] == ["meek", "wild"]
    assert whole.effect.mean == pytest.approx((parts[0].effect.mean + parts[1].effect.mean) / 2)
    assert {(r.name, r.player) for r in report.leaderboards[0].ratings} == {
        ("meek", "bot:dove"),
        ("wild", "bot:random"),
        ("bot", "bot"),
    }


def test_the_forks_that_a_study_planned_count_on_a_leaderboard_of_their_own(tmp_path):
    longgame.play("brink", seed=3, settings={"incidents": 4, "nations": 2}, out=tmp_path / "original")
    report = report_of(
        tmp_path, 'seeds = 2\nplayers = ["bot:hawk", "bot:dove"]', '[games.crisis]\nfork = "original"\nat = 3'
    )
    [board] = report.leaderboards
    assert (report.matches["counted"], board.only, board.blocks) == (4, {"position": "crisis"}, 2)
    assert {rating.name for rating in board.ratings} == {"bot:hawk", "bot:dove"}
    [plain] = longgame.report(tmp_path / "out" / "matches").leaderboards
    assert (plain.matches, plain.only) == (4, {"position": "from original, turn 3"})


def test_no_figure_is_cut_short_in_a_narrow_terminal(tmp_path, capsys, monkeypatch):
    players = (
        '[players]\n"a player with a name that goes on and on" = "bot:dove"\n"and another one like it" = "bot:hawk"'
    )
    report = report_of(tmp_path, SMALL, "seeds = 2", players)
    monkeypatch.setenv("COLUMNS", "60")
    print_report(report)
    shown = capsys.readouterr().out
    assert "…" not in shown and all(f"{rating.rating:.0f}" in shown for rating in report.leaderboards[0].ratings)
    assert "reliability" in shown and "Holm's p " in shown


def test_arms_that_were_added_after_play_began_are_not_a_registered_result(tmp_path):
    first = 'seeds = 1\nplayers = ["bot:dove"]\nschedule = "fixed"\n[arms.main]'
    assert report_of(tmp_path, SMALL, first).experiment is None
    experiment = report_of(tmp_path, SMALL, first, "[arms.short]\nincidents = 1").experiment
    assert (experiment.primary.outcome, experiment.amended.comparison.treatment) == ("no_data", "short")
