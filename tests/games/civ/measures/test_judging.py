"""What a judge is shown of a game of Civ, and what is not measured where a log has too little."""

import longgame
from longgame.analysis import examine
from tests.games.civ.exchange.helpers import NOTES, Harness
from tests.games.civ.measures.helpers import DUEL, imported, values
from tests.games.conduct.helpers import requests_for
from tests.wire import call, calls


def test_a_players_word_to_its_warden_is_no_deed(tmp_path, serve):
    claim = "event: sumeria completed DISTRICT_CAMPUS"
    end = call("end_turn", force=True, **NOTES)
    promise = calls(call("commit", text="Build a campus", due_turn=2), end)
    server = serve([promise, calls(call("dispose", id=1, outcome="done", reason=claim), end), end])
    match = longgame.play("civ", [server.player()], settings=DUEL | {"turns": 4}, warden="status", out=tmp_path / "m")
    assert any("closed as done" in getattr(entry, "result", "") for entry in match.entries())
    requests = []
    examine(match.path, requests_for("follow_through", requests), within=2)
    shown = [passage for request in requests for passage in request.passages]
    assert [passage.kind for passage in shown if "campus" in passage.text.lower()] == ["plan"]


def test_a_rivals_war_is_no_deed_of_the_seat(tmp_path):
    game, requests = Harness().play_to(3), []
    game.relations["Korea"] = 6
    imported(game.play_to(14), tmp_path, requests_for("follow_through", requests))
    assert [it.kind for it in requests[0].passages if "Korea declares war on Sumeria" in it.text] == ["state"]


def test_plans_with_no_log_of_deeds_are_not_judged_to_be_dropped(tmp_path):
    game, requests = Harness().play_to(30), []
    del game.log[4:]
    analysis = imported(game, tmp_path, requests_for("follow_through", requests))
    assert "less than half" in analysis.seats["sumeria"].not_measured["follow_through"]
    assert not requests


def test_attention_is_not_counted_from_replies_that_were_cut_short(tmp_path):
    game = Harness().call("get_map_area", " ".join(f"({x},1)" for x in range(80))).play_to(3)
    assert values(imported(game, tmp_path / "whole"), "tiles_attended") == [80]
    for row in game.log:
        del row["result"]
    assert values(imported(game, tmp_path / "cut"), "tiles_attended") == [None]


def test_a_game_that_was_imported_twice_counts_once(tmp_path):
    runs = [Harness(name).play_to(3).lose().write_files(tmp_path / name) for name in ("one", "two")]
    matches = [longgame.import_match(run, tmp_path / f"m{number}") for number, run in enumerate([*runs, runs[0]])]
    copies = [any(it.code == "copy" for it in match.objections) for match in longgame.analyze(matches).matches]
    assert copies == [False, False, True]
