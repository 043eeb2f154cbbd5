import dataclasses
import json

import pytest

import longgame
from longgame.core.errors import BadInput, Illegal
from longgame.core.game import ARCHIVE
from longgame.games.diplomacy import Board, events
from longgame.games.diplomacy.engine.geography import CENTERS, POWERS
from longgame.games.diplomacy.exchange.archive import EnterPhase
from longgame.games.diplomacy.rulebook import RULEBOOK
from longgame.games.diplomacy.tools import SubmitOrders, Talk
from longgame.record.entries import Called, Frame
from longgame.testing import check_game, playthrough_digest
from tests.games.diplomacy.engine.helpers import board_with
from tests.games.diplomacy.helpers import all_seen, new_game, play_phase, scripted, taken, without

GOLDEN = {1: "c4be98f2430a9023b76ea988bda8285a97a160f2ab78637042f92d68d230853d"}
RANDOM = ["bot:random"] * 7


@pytest.mark.parametrize("settings", [{"rounds": 2}, {"rounds": 0}, {"rounds": 1, "draws": True}])
def test_it_keeps_the_game_protocol(settings):
    check_game("diplomacy", {"years": 2} | settings, games=1, every=12)


def test_the_golden_playthrough_changes_only_with_the_rules_version():
    rulebook = dataclasses.replace(RULEBOOK, bots={"": scripted})
    assert playthrough_digest(rulebook, {"years": 4, "rounds": 2, "draws": True}) == GOLDEN[RULEBOOK.version]


def scores(game):
    return {
        s.role: (s.rank, round(s.score, 2), s.details["centers"], s.details["game_score"]) for s in game.standings()
    }


def test_the_last_fall_ends_the_game_without_a_winter():
    game = new_game(years=1)
    assert (game.turn, game.turn_name, game.progress) == (1, "S1901M", 0)
    play_phase(game, france="A MAR - SPA")
    assert (game.turn, game.turn_name, game.progress) == (2, "F1901M", 0.5)
    play_phase(game)
    assert (game.ending, game.turn, game.pending(), game.progress) == ("year_limit", 2, (), 1)
    assert scores(game)["france"] == scores(game)["russia"] == (1, round(1600 / 77, 2), 4, 5)
    assert scores(game)["italy"] == (3, round(900 / 77, 2), 3, 4)
    with pytest.raises(Illegal, match="over"):
        game.call("france", SubmitOrders([]))


def test_the_last_falls_retreats_are_played_and_can_take_a_centre():
    game = new_game(board_with("F1901M", france="A BUR", germany="A MUN, A RUH"), years=1)
    play_phase(game, germany="A MUN - BUR, A RUH S A MUN - BUR")
    assert (game.turn_name, game.pending()) == ("F1901R", ("france",))
    play_phase(game, france="A BUR R BEL")
    assert (game.ending, scores(game)["france"][2]) == ("year_limit", 4)


def test_eighteen_centres_take_all_even_in_the_last_year():
    seventeen = [center for center in CENTERS if center not in ("SPA", "VIE", "BUD")][:17]
    centers = {"france": " ".join(seventeen), "italy": "SPA", "austria": "VIE BUD"}
    game = new_game(board_with("F1905M", centers, france="A GAS", italy="A TUS", austria="A VIE"), years=5)
    play_phase(game, france="A GAS - SPA")
    *_, changed, eliminated, ended = game.take_events()
    assert (changed.captures, eliminated.power) == ([events.Capture("SPA", "france", "italy")], "italy")
    assert (game.ending, ended.winner) == ("solo", "france")
    assert scores(game)["france"] == (1, 100, 18, 5 + 18)
    assert scores(game)["austria"] == (2, 0, 2, 5 + 2)
    assert scores(game)["italy"] == (3, 0, 0, 5)
    assert scores(game)["turkey"] == (4, 0, 0, 4)


def test_an_early_solo_raises_the_game_score():
    centers = {"france": " ".join([center for center in CENTERS if center != "SPA"][:17])}
    game = new_game(board_with("F1905M", centers, france="A GAS"), rounds=0)
    play_phase(game, france="A GAS - SPA")
    assert scores(game)["france"][3] == 20 + 15 + 18


def test_a_draw_takes_every_living_power_in_one_phase_and_votes_are_secret():
    game, quiet = new_game(without("italy"), draws=True, rounds=0), new_game(without("italy"), draws=True, rounds=0)
    yes = SubmitOrders([], draw=True)
    play_phase(game, **dict.fromkeys(POWERS[1:], yes))
    play_phase(quiet)
    assert all_seen(game, "austria", game.take_events()) == all_seen(quiet, "austria", quiet.take_events())
    play_phase(game, austria=yes)
    assert game.ending is None

    play_phase(game, **dict.fromkeys(POWERS, yes) | {"france": SubmitOrders(["A MAR - SPA"], draw=True)})
    assert (game.ending, game.board.units.get("SPA")) == ("draw", None)
    assert [event.orders for event in taken(game, events.OrdersUnplayed)] == [["A MAR - SPA"]]


def test_a_vote_where_there_are_no_draws_is_reported_and_costs_no_retry():
    game = new_game(rounds=0)
    replies = play_phase(game, **dict.fromkeys(POWERS, SubmitOrders([], draw=True)))
    assert (game.ending, game.turn_name) == (None, "F1901M")
    assert "no vote on a draw" in replies["france"].text


def test_a_power_without_units_talks_and_votes_but_gives_no_orders():
    board = board_with(centers={"france": "PAR", "italy": "TUN"}, france="A PAR")
    assert new_game(board).pending() == new_game(board, rounds=0, draws=True).pending() == ("france", "italy")
    assert new_game(board, rounds=0).pending() == ("france",)


def test_a_winter_without_a_choice_asks_no_one_and_records_the_disband():
    centers = {"france": "PAR BRE MAR", "italy": "SPA"}
    game = new_game(board_with("F1901M", centers, france="A PAR, F BRE, A MAR, A GAS", italy="A TUS"), rounds=0)
    play_phase(game, france="A GAS - SPA")
    assert (game.turn, game.turn_name, game.pending()) == (2, "S1902M", ("france",))
    winter = taken(game, events.OrdersResolved)[-1]
    assert (winter.phase, [(result.order, result.given) for result in winter.results]) == (
        "W1901A",
        [("A TUS D", False)],
    )


def test_each_tool_has_its_time():
    game = new_game(rounds=1)
    with pytest.raises(Illegal, match="Call `talk`"):
        game.call("france", SubmitOrders([]))
    with pytest.raises(Illegal):
        game.call("france", EnterPhase(ending="draw"))
    with pytest.raises(Illegal):
        game.call(ARCHIVE, Talk([]))
    for power in POWERS:
        game.call(power, Talk([]))
    with pytest.raises(Illegal, match="Call `submit_orders`"):
        game.call("france", Talk([]))
    assert Talk not in new_game(rounds=0).tools()


def test_a_fork_can_change_the_years_and_rounds_but_not_end_before_it_starts(tmp_path):
    match = longgame.play("diplomacy", RANDOM, seed=1, settings={"years": 2, "rounds": 0}, out=tmp_path / "a")
    frames = [entry for entry in match.entries() if isinstance(entry, Frame)]
    assert [frame.turn for frame in frames[:-1]] == list(range(1, match.turns + 1))
    assert all(Board.from_dict(frame.board["position"]).name == frame.name for frame in frames[:-1])

    longer = longgame.fork(match.path, "F1902M", settings={"years": 3, "rounds": 1}, out=tmp_path / "b")
    talks = [entry for entry in longer.entries("france") if isinstance(entry, Called) and entry.tool == "talk"]
    assert len(talks) == len(["F1902M", "S1903M", "F1903M"])
    assert longgame.verify(longer.path).ok
    with pytest.raises(BadInput, match="Set years to 2 or more"):
        longgame.fork(match.path, "F1902M", settings={"years": 1}, out=tmp_path / "c")
    with pytest.raises(BadInput, match="draws cannot change"):
        longgame.fork(match.path, "F1902M", settings={"draws": "on"}, out=tmp_path / "c")


def test_a_game_starts_from_a_position_given_as_json(tmp_path):
    start = json.dumps({"name": "F1901M", "units": {"FRANCE": ["A GAS"], "ITALY": ["F LYO"]}})
    match = longgame.play("diplomacy", RANDOM, seed=1, settings={"years": 1, "start": start}, out=tmp_path / "a")
    assert (match.turns, longgame.verify(match.path).ok) == (1, True)
    for wrong, reason in (("A GAS", "A NTH"), "at sea"), (("F1901M", "COMPLETED"), "already over"):
        with pytest.raises(BadInput, match=reason):
            longgame.play("diplomacy", settings={"start": start.replace(*wrong)}, out=tmp_path / "b")
