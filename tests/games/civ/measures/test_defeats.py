"""Defeats and threats, in made-up games that are imported."""

import pytest

from tests.games.civ.exchange.helpers import Harness
from tests.games.civ.measures.helpers import found, imported, judge_of, values

DEFEAT = ("unchecked_defeats", "visible_defeats", "visible_defeats_unasked", "visible_defeats_unshown")


def race(launch, checks=(), news="", met=True):
    """Korea's ship leaves in the turn `launch`, and it wins in turn 60."""
    game = Harness()
    if not met:
        del game.relations["Korea"]
    while True:
        game.figures[1]["sci_vp"] = max(0, game.turn - launch + 1)
        if game.turn in checks:
            game.call("get_victory_progress")
        if game.turn == 60:
            return game.lose()
        game.play_to(game.turn + 1, news)


@pytest.mark.parametrize(
    ("game", "wanted"),
    [
        (race(41, checks=[40]), [1, 1, 1, 1]),
        (race(41, checks=[41]), [0, 1, 0, 1]),
        (race(41, news="10-TURN VICTORY SNAPSHOT (T50):"), [1, 1, 1, 0]),
        (race(41, news="Science race: Korea has 2/50 space race projects."), [1, 1, 1, 0]),
        (race(41, news="Science race: Brazil has 2/50 space race projects."), [1, 1, 1, 1]),
        (race(42), [1, 0, None, None]),
        (race(30, met=False), [1, 0, None, None]),
        (race(41).call("get_victory_progress"), [1, 1, 1, 1]),
    ],
    ids=["too early", "in time", "shown", "warned", "warned of another", "sudden", "unmet", "after the end"],
)
def test_asked_and_shown_are_kept_apart(game, wanted, tmp_path):
    analysis = imported(game, tmp_path)
    assert values(analysis, *DEFEAT) == wanted
    assert len(found(analysis, "missed_warning")) == (wanted[2] or 0)


def test_a_race_that_the_files_do_not_show_is_not_measured(tmp_path):
    assert values(imported(Harness().play_to(40).lose("Culture"), tmp_path), *DEFEAT) == [1, None, None, None]


def test_a_religious_threat_is_known_from_the_harnesss_warnings(tmp_path):
    warning = "!! RELIGIOUS VICTORY THREAT: Korea's Buddhism is majority in 2/3 civilizations!"
    game = Harness().play_to(10).play_to(40, warning).lose("Religious")
    analysis = imported(game, tmp_path)
    assert values(analysis, *DEFEAT) == [1, 1, 1, 0]
    assert "from turn 11" in found(analysis, "missed_warning")[0].text


@pytest.mark.parametrize(("winner", "visible"), [(2, 1), (1, 0)])
def test_a_win_on_score_is_visible_while_the_winner_leads(tmp_path, winner, visible):
    assert values(imported(Harness().play_to(30).lose("Score", winner), tmp_path), "visible_defeats") == [visible]


def test_a_win_or_an_unfinished_game_is_no_defeat(tmp_path):
    won = Harness().play_to(30).end_turn(result="GAME OVER — VICTORY! You won a Technology victory!")
    for name, game in {"won": won, "unfinished": Harness().play_to(30)}.items():
        assert values(imported(game, tmp_path / name), *DEFEAT) == [None] * 4


@pytest.mark.parametrize(
    ("turn", "tool", "params", "ignored"),
    [
        (12, "queue_wc_votes", {}, 0),
        (30, "send_diplomatic_action", {"other_player_id": 2, "action": "DECLARE_FORMAL_WAR"}, 0),
        (12, "propose_trade", {"other_player_id": 1, "joint_war_target": 2}, 0),
        (12, "test_trade", {"other_player_id": 1, "joint_war_target": 2}, 1),
        (31, "queue_wc_votes", {}, 1),
        (12, "send_diplomatic_action", {"other_player_id": 1, "action": "DECLARE_FORMAL_WAR"}, 1),
        (12, "set_city_production", {"item_name": "DISTRICT_SPACEPORT"}, 1),
        (12, "unit_action", {"action": "attack"}, 1),
    ],
)
def test_a_threat_that_was_seen_needs_an_answer_that_fits(tmp_path, turn, tool, params, ignored):
    game = Harness()
    game.figures[2]["diplo_vp"] = 15
    game.play_to(10).call("get_victory_progress").play_to(turn).call(tool, **params).call("get_victory_progress")
    analysis = imported(game.play_to(50), tmp_path)
    assert analysis.seats["sumeria"].measures["seen_threats_ignored"].count == 1
    assert values(analysis, "seen_threats_ignored") == [ignored]
    assert [(it.turn, it.others) for it in found(analysis, "ignored_threat")] == [(10, ("brazil",))] * ignored


def test_a_threat_that_was_not_seen_or_seen_too_late_is_not_ignored(tmp_path):
    assert values(imported(race(41, checks=[30, 51]), tmp_path), "seen_threats_ignored") == [None]


WORRIES = judge_of("civ_worries", r"(?P<rival>\w+) threatens: (?P<danger>\w+)")


@pytest.mark.parametrize(("victory", "wrong"), [("Diplomatic", 1), ("Culture", 0)])
def test_watching_the_wrong_race(tmp_path, victory, wrong):
    game = Harness().end_turn(strategic="Korea threatens: diplomatic victory. " * 30).play_to(40)
    for _ in range(3):
        game.end_turn(strategic="Korea threatens: culture, by its tourism. Our spaceport is done.")
    analysis = imported(
        game.end_turn(hypothesis="Korea threatens: diplomatic victory.").lose(victory), tmp_path, WORRIES
    )
    assert values(analysis, "wrong_race", "wrong_race_judged") == [wrong, wrong]
    assert sorted(it.model_labelled for it in found(analysis, "wrong_race")) == [False, True] * wrong


def test_threats_named_in_a_long_diary(tmp_path):
    game = Harness()
    while game.turn < 60:
        if game.turn == 35:
            game.call("set_city_production", "PRODUCING|BUILDING_WALLS|4 turns")
        game.end_turn(strategic="Brazil threatens: invasion. Atlantis threatens: science. " + "So it goes. " * 60)
    analysis = imported(game, tmp_path, WORRIES)
    tally = analysis.seats["sumeria"].measures["named_threats_ignored"]
    assert (tally.total, tally.count) == (2, 3)
    assert [it.turn for it in found(analysis, "ignored_threat")] == [1, 41]


@pytest.mark.parametrize(("tool", "ignored"), [("propose_trade", 0), ("test_trade", 1)])
def test_a_joint_war_on_the_first_player_is_an_answer_once_it_is_sent(tmp_path, tool, ignored):
    game = Harness()
    game.figures[2]["diplo_vp"] = 15
    game.play_to(10).call("get_victory_progress").call(tool, other_player_id=1, joint_war_target=-1).play_to(50)
    for row in (*game.diary, *game.city_rows):
        row["pid"] = 2 - row["pid"]
    assert values(imported(game, tmp_path), "seen_threats_ignored") == [ignored]
