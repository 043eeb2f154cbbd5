import csv
from random import Random

import pytest
from msgspec.structs import replace
from scipy import stats

from longgame.analysis import Pool, catalogue, examine
from longgame.analysis.intervals import between_clusters, wilson
from longgame.analysis.judging.follow_through import CREDIT
from longgame.analysis.judging.labels import OUTCOMES
from longgame.core.measures import Tally
from tests.analysis import parley as game


@pytest.fixture
def pooled(parley):
    """Pools matches given as (seed, measure, total, count) or with a game too, and gives red's analysis."""
    blank = examine(parley(turns=1).path)

    def pool(*rows):
        pool = Pool()
        for seed, name, total, count, *other in rows:
            seat = replace(blank.seats["red"], measures={name: Tally(total, count)}, not_measured={})
            pool.add(replace(blank, seed=seed, seats={"red": seat}, game=other[0] if other else blank.game))
        return pool.players()[0]

    return pool


def test_totals_are_pooled_and_not_the_matches_own_shares(pooled):
    estimate = pooled((1, "high_bids", 1, 1), (2, "high_bids", 0, 9)).games["parley"]["high_bids"]
    assert (estimate.value, estimate.total, estimate.count, estimate.matches) == (0.1, 1, 10, 2)


def test_a_measure_can_ask_for_the_mean_of_matches(pooled, monkeypatch):
    monkeypatch.setattr(catalogue, "COMMON", [replace(game.HIGH, name="each", by_match=True)])
    assert pooled((1, "each", 1, 1), (2, "each", 0, 9)).games["parley"]["each"].value == 0.5


def test_ten_matches_of_one_seed_tell_no_more_than_one(pooled):
    one, ten = (pooled(*[(0, "high_bids", 0, 10)] * n).games["parley"]["high_bids"] for n in (1, 10))
    assert (ten.low, ten.high) == (one.low, one.high) and ten.high > 0.25
    assert pooled(*[(seed, "high_bids", 0, 10) for seed in range(10)]).games["parley"]["high_bids"].high < 0.05


def test_no_interval_has_no_width(pooled):
    for seeds in ([0, 0, 0], [1, 2, 3]):
        estimate = pooled(*[(seed, "note_size", 0.1, 3) for seed in seeds]).games["parley"]["note_size"]
        assert estimate.low is estimate.high is None


def test_intervals_cover_the_truth_though_matches_differ(pooled):
    random = Random(1)

    def covers():
        rates = [random.betavariate(3, 7) for _ in range(8)]
        rows = [(seed, "high_bids", sum(random.random() < p for _ in range(60)), 60) for seed, p in enumerate(rates)]
        estimate = pooled(*rows).games["parley"]["high_bids"]
        return estimate.low <= 0.3 <= estimate.high

    assert 0.9 <= sum(covers() for _ in range(300)) / 300 <= 0.99


def test_intervals_agree_with_scipy():
    assert wilson(0.3, 20) == pytest.approx(tuple(stats.binomtest(6, 20).proportion_ci(method="wilson")))
    values = [3, 9, 4, 4, 7]
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert between_clusters([(value, 1) for value in values]) == pytest.approx(tuple(expected))


def test_each_game_counts_once_in_a_profile(pooled):
    player = pooled(*[(seed, "fallbacks", 0, 10) for seed in range(9)], (9, "fallbacks", 4, 10, "brink"))
    axis = player.profile["reliability"]
    assert axis.value == pytest.approx(80) and axis.low < 80 < axis.high and axis.matches == 10
    assert player.rests_on == {"reliability": ["brink.fallbacks", "parley.fallbacks"]}
    assert not player.model_labelled


def test_an_axis_that_rests_on_a_judge_says_so(pooled):
    assert pooled((1, "follow_through", 3, 5)).model_labelled == ["follow_through"]


def test_civbenchs_labels_pool_to_its_published_figures(pooled, shared_data):
    with (shared_data / "civbench" / "rag10_labels.csv").open(encoding="utf-8") as file:
        labels = list(csv.DictReader(file))
    for model, published in [("claude", 0.482), ("gpt", 0.632), ("gemini", 0.658)]:
        own = [row for row in labels if row["model"].startswith(model)]
        runs = sorted({row["run_id"] for row in own})
        rows = [(runs.index(row["run_id"]), "follow_through", CREDIT[OUTCOMES[row["label"]]], 1) for row in own]
        assert pooled(*rows).games["parley"]["follow_through"].value == pytest.approx(published, abs=0.0005)
