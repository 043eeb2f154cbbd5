import json
import shutil
from itertools import count
from pathlib import Path

import pytest

import longgame
from longgame.core.errors import BadInput
from tests.helpers import rewrite, run
from tests.wire import call

LONG = {"turns": 250}
"""Enough for bids to outweigh the secret bonus."""


@pytest.fixture
def play(bots, tmp_path):
    numbers = count()

    def go(*seats, seed=None, **settings):
        number = next(numbers)
        out = tmp_path / "matches" / f"m{number}"
        return longgame.play("toy", seats, seed=number if seed is None else seed, settings=settings, out=out)

    return go


def ratings(folder, **options):
    [board] = longgame.report(folder, **options).leaderboards
    return {rating.name: rating for rating in board.ratings}


def test_a_plain_folder_is_rated_against_the_bot(play, tmp_path, told):
    for _ in range(2):
        play("bot:low", "bot", "bot:high", **LONG)
    found = ratings(tmp_path)
    high, bot, low = found.values()
    assert list(found) == ["bot:high", "bot", "bot:low"] and high.rating > 1000 > low.rating
    assert (bot.rating, bot.anchor, high.high, low.low) == (1000, True, None, None)
    assert (high.wins, high.cost, high.matches, high.provisional) == (1, 0, 2, True)
    assert (high.profile["result"].value, high.against["bot"].above) == (100, 2)
    assert "? is provisional" in told(longgame.report(tmp_path))


def test_ten_seeds_settle_a_rating_and_ten_games_on_one_seed_do_not(play, tmp_path):
    for _ in range(10):
        play("bot:high", seed=7)
    rating = ratings(tmp_path)["bot:high"]
    assert (rating.matches, rating.blocks, rating.low, rating.high, rating.provisional) == (10, 1, None, None, True)
    shutil.rmtree(tmp_path / "matches")
    for _ in range(10):
        play("bot:high")
    rating = ratings(tmp_path)["bot:high"]
    assert rating.low < rating.rating < rating.high and not rating.provisional


def test_the_names_of_the_folders_do_not_matter(play, tmp_path):
    matches = [play("bot:high", "bot:low") for _ in range(6)]
    before = ratings(tmp_path)
    for number, match in enumerate(reversed(matches)):
        match.path.rename(tmp_path / f"z{number}")
    assert ratings(tmp_path) == before


def test_rules_versions_and_games_are_never_pooled(play, tmp_path):
    play("bot:high")
    rewrite(play("bot:low"), lambda entries: entries[0].update(rules=0))
    longgame.play("brink", ["bot:hawk"], settings={"incidents": 1}, out=tmp_path / "brink")
    boards = longgame.report(tmp_path).leaderboards
    assert [(board.game, board.matches) for board in boards] == [("brink", 1), ("toy", 1), ("toy", 1)]
    assert [({r.name for r in board.ratings} - {"bot"}, board.rules) for board in boards[1:]] == [
        ({"bot:high"}, 1),
        ({"bot:low"}, 0),
    ]


def test_effort_playbook_and_persona_each_make_another_player_and_the_cost_stands_beside(play, serve, tmp_path):
    model = serve(lambda request: call("bid", amount=5)).player()
    options = [{}, {"temperature": 0.5}, {"effort": "high"}, {"playbook": "none"}, {"persona": "A"}, {"persona": "B"}]
    matches = [play(model, price="10/10", turns=1, **more) for more in options]
    found = {name: rating for name, rating in ratings(tmp_path).items() if rating.kind == "model"}
    assert sorted(rating.matches for rating in found.values()) == [1, 1, 1, 1, 2]
    assert found[model].cost == pytest.approx((matches[0].usage.cost + matches[1].usage.cost) / 2) != 0
    assert {rating.player for rating in found.values()} == {model}


def test_an_unknown_price_is_not_free(play, serve, tmp_path, told):
    model = serve(lambda request: call("bid", amount=5)).player()
    play(model, turns=1)
    assert ratings(tmp_path)[model].cost is None


def test_only_admissible_matches_count_and_the_rest_are_put_down_to_their_players(play, tmp_path, told):
    good, cut = play("bot:high"), play("bot:low")
    rewrite(cut, lambda entries: entries.pop())
    shutil.copytree(good.path, tmp_path / "zcopy")
    longgame.fork(good.path, 2, ["bot:low"], out=tmp_path / "fork")
    (tmp_path / "junk").mkdir()
    (tmp_path / "junk" / "record.jsonl").write_text("not a record\n")
    report, position = longgame.report(tmp_path), f"from {good.path.name}, turn 2"
    assert report.matches == {"counted": 2, "excluded": 2, "unfinished": 1, "waiting": 0}
    assert [(row.player, row.counted, row.excluded, row.unfinished) for row in report.attendance] == [
        ("bot", 1, 1, 1),
        (f"bot {position}", 1, 0, 0),
        ("bot:high", 1, 1, 0),
        ("bot:low", 0, 0, 1),
        (f"bot:low {position}", 1, 0, 0),
    ]
    whole, forked = ({rating.name for rating in board.ratings} for board in report.leaderboards)
    assert (whole, forked) == ({"bot", "bot:high"}, {f"bot {position}", f"bot:low {position}"})
    assert "zcopy is excluded. It is a copy of" in told(report)


def test_players_who_never_met_have_anchors_of_their_own(play, bots, tmp_path, told):
    bots("alone", lambda view, random: [])
    play("bot:high", "bot:low", "bot:low")
    play("bot:low", "bot:low", "bot:low")
    play("bot:random")
    play(*["bot:alone"] * 3)
    report = longgame.report(tmp_path)
    [board] = report.leaderboards
    assert {rating.name: rating.group for rating in board.ratings if rating.anchor} == {"bot": 1, "bot:low": 2}
    assert board.unrated == ["bot:alone"] and "2 groups that never met" in told(report)


def test_settings_that_differ_are_named_and_can_be_rated_apart(play, tmp_path, told):
    play("bot:high", turns=2)
    play("bot:high", turns=3)
    assert "--by turns rates them apart" in told(longgame.report(tmp_path))
    assert [board.only for board in longgame.report(tmp_path, by=["turns"]).leaderboards] == [
        {"turns": "2"},
        {"turns": "3"},
    ]
    with pytest.raises(BadInput, match="Did you mean turns"):
        longgame.report(tmp_path, by=["turn"])


def test_a_name_stays_text_on_the_page_and_in_the_terminal(play, tmp_path, told):
    name = "<script>x</script>[red]$\\frac{$\x1b[2J"
    rewrite(play("bot:high"), lambda entries: entries[0]["seats"]["red"].update(player=name))
    report = longgame.report(tmp_path)
    page = report.html()
    assert "<script" not in page and "\x1b" not in page and "&lt;script&gt;" in page
    assert "[red]$\\frac{$ [2J" in told(report)


def test_a_record_of_the_first_format_is_read_whole():
    report = longgame.report(Path(__file__).parents[2] / "record" / "format_1")
    [board] = report.leaderboards
    assert board.only["position"].startswith("from first, turn") and report.marks["fork"] == 1


def test_the_command_prints_json_and_writes_a_page_that_loads_nothing(play, tmp_path):
    play("bot:random")
    page = tmp_path / "report.html"
    page.write_text("<!-- longgame report --> An earlier one")
    done = run("report", tmp_path, "--json")
    assert done.returncode == 0 and str(page) in done.stderr
    assert json.loads(done.stdout) == longgame.report(tmp_path).to_dict()
    text = page.read_text(encoding="utf-8")
    assert "<svg" in text and "bot:random" in text and not any(word in text for word in (" src=", "<script", "@import"))


def test_a_file_of_the_users_is_never_written_over(play, tmp_path):
    play("bot:random")
    page = tmp_path / "report.html"
    page.write_text("mine")
    done = run("report", tmp_path)
    assert done.returncode == 0 and "bot:random" in done.stdout and "No page was written" in done.stderr
    assert run("report", tmp_path, "--html", page).returncode == 2 and page.read_text() == "mine"


def test_what_is_no_folder_of_matches_is_refused(tmp_path):
    (tmp_path / "study.toml").touch()
    for path, words in [
        (tmp_path, "no match in it"),
        (tmp_path / "study.toml", "--out"),
        (tmp_path / "x", "not a folder"),
    ]:
        with pytest.raises(BadInput, match=words):
            longgame.report(path)
