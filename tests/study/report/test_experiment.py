import shutil
from statistics import fmean

import pytest

import longgame
from longgame.analysis import examine
from longgame.study.plan import Primary
from longgame.study.report.experiment import meets
from longgame.study.report.values import comparable, tallies_of
from longgame.study.statistics.paired import paired_effect

ARMS = {"plain": {}, "bold": {"player": "bot:high"}}


def score(folder, match):
    return next(s.score for s in longgame.load(folder / "matches" / match).standings if s.role == "red")


def test_pairing_finds_an_effect_that_the_luck_of_the_deal_dwarfs(lay, told):
    folder = lay(ARMS, expect="higher")  # A seat's secret bonus is up to 999, and three bids make 27 at most.
    report = longgame.report(folder)
    result = report.experiment.primary
    effect = result.comparison.effect
    assert effect.mean == pytest.approx(
        fmean(score(folder, f"bold-{n}") - score(folder, f"plain-{n}") for n in range(1, 9))
    )
    assert (result.outcome, effect.blocks, effect.p) == ("met", 8, 2 / 256)
    assert 0 < effect.low < 13.5 < effect.high < 27 and 0 < result.detectable < effect.mean
    assert "The criterion is met: score is higher for bold than for plain." in told(report)
    assert result.digest in told(report)


def test_identical_arms_are_not_called_different(lay, told):
    report = longgame.report(lay({"a": {}, "b": {}}))
    assert report.experiment.primary.outcome == "not_met"
    assert not any(comparison.differs for comparison in report.experiment.other_measures)
    assert "no difference in score was found" in told(report) and "no interval" in told(report)


def test_an_effect_on_the_wrong_side_does_not_meet_the_criterion(lay, told):
    assert "not met: score is higher for bold than for plain, where the opposite" in told(
        longgame.report(lay(ARMS, expect="lower"))
    )


@pytest.mark.parametrize(
    ("criterion", "met"),
    [
        (Primary(), True),
        (Primary(expect="lower", margin=3), True),
        (Primary(expect="lower", margin=5), False),
        (Primary(margin=5), False),
        (Primary(expect="higher"), False),
    ],
)
def test_the_whole_interval_must_lie_beyond_the_margin(criterion, met):
    assert meets(criterion, paired_effect([-3, -4, -5, -5, -6, -6, -7, -8])) is met


def test_five_blocks_are_too_few_to_call(lay, told):
    report = longgame.report(lay(ARMS, blocks=5))
    assert report.experiment.primary.outcome == "too_few_blocks" and "the test needs 6" in told(report)


def test_a_later_change_of_the_measure_shows_and_the_registered_one_decides(lay, told):
    report = longgame.report(lay(ARMS, measure="rank", later={"measure": "score"}))
    primary, amended = report.experiment.primary, report.experiment.amended
    assert (primary.criterion.measure, primary.outcome) == ("rank", "not_met")
    assert (amended.criterion.measure, amended.outcome) == ("score", "met")
    assert "The plan was changed after 3 matches had begun. The primary measure changed." in told(report)
    assert "changed after play began, so this is exploratory" in told(report)


def test_a_third_arm_and_other_measures_are_exploratory_and_adjusted(lay, told):
    report = longgame.report(lay(ARMS | {"shy": {"player": "bot:low"}, "longer": {"turns": 9}}))
    others = report.experiment.other_sides
    assert [(it.control, it.treatment) for it in others] == [("plain", "shy"), ("plain", "longer")]
    assert others[0].effect.mean < 0 and [it.adjusted_p for it in others] == [4 / 256, 4 / 256]
    assert "score" not in {it.measure.name for it in report.experiment.other_measures}
    assert "Exploratory None of this was registered" in told(report)


def test_a_match_that_does_not_count_takes_its_twin_out_and_is_counted_for_its_arm(lay, told):
    folder = lay(ARMS, blocks=11, unplayed=["plain-11", "bold-11"])
    matches = folder / "matches"
    record = matches / "bold-1" / "record.jsonl"
    record.write_bytes(record.read_bytes().replace(b"You bid 9", b"You bid 8"))
    shutil.rmtree(matches / "plain-2")
    shutil.rmtree(matches / "bold-3")
    longgame.play("toy", ["bot:low"], seed=103, out=matches / "bold-3")
    shutil.copy(matches / "bold-5" / "record.jsonl", matches / "bold-4")

    report = longgame.report(folder)
    assert report.matches == {"counted": 16, "excluded": 4, "unfinished": 0, "waiting": 2}
    reasons = {left.match: left.reason for left in report.left_out}
    assert "chain is broken" in reasons["bold-1"] and "is gone" in reasons["plain-2"]
    assert "has changed" in reasons["bold-3"] and "not the match that was planned" in reasons["bold-4"]
    assert list(report.experiment.primary.comparison.values) == [5, 6, 7, 8, 9, 10]
    assert (report.experiment.unpaired, report.experiment.interim) == (4, True)
    counts = {(row.player, row.arm): (row.counted, row.excluded, row.waiting) for row in report.attendance}
    assert counts["bot:high", "bold"] == (7, 3, 1) and counts["bot", "plain"] == (9, 1, 1)
    assert "The study is not finished" in told(report) and "4 admissible matches are left out" in told(report)


def test_a_study_that_has_not_begun_has_a_report(lay, told):
    report = longgame.report(lay(ARMS, blocks=1, unplayed=["plain-1", "bold-1"]))
    assert report.experiment.primary.outcome == "no_data" and not report.leaderboards
    assert "0 of 2 matches count: 2 waiting." in told(report) and "No result" in report.html()


def test_one_player_in_one_arm_is_no_experiment(lay):
    assert longgame.report(lay({"main": {"player": "bot:high"}}, blocks=2)).experiment is None


def test_every_value_of_a_match_is_a_measure_that_a_study_may_name(toy, tmp_path):
    match = longgame.play("toy", seed=1, out=tmp_path / "match")
    values = {name: it.value for name, it in tallies_of(examine(match.path).seats[match.standings[0].role]).items()}
    assert (values["score"], values["rank"], values["win"]) == (match.standings[0].score, 1, 1)
    assert {*values, "query_rate"} <= set(comparable("toy"))
