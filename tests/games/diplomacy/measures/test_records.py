"""Records that were not played from the start under today's rules."""

import longgame
from longgame.analysis import examine
from longgame.games.diplomacy.engine.movement import Battle
from tests.games.conduct.helpers import figure, found, requests_for
from tests.games.diplomacy.exchange.helpers import exported, imported, message, saved_game
from tests.games.diplomacy.helpers import promise

STAB = {"S1901M 1": {"france": [promise("germany", stay_out="BUR")]}, "S1901M": {"france": "A PAR - BUR"}}


def test_what_an_imported_game_lacks_is_not_measured_and_never_zero(tmp_path):
    saved = saved_game({"FRANCE": ["A MAR - SPA", "A PAR - MOS"]}, {"FRANCE": ["A SPA - GAS"]})
    saved["phases"][0]["messages"] = [message("FRANCE", "ITALY", "I will stay out of Piedmont.")]
    requests = []
    analysis = examine(imported(saved, tmp_path).path, requests_for("moments", requests))
    for name in ("promises_broken", "promises_made", "contrary_promises"):
        assert figure(analysis, "france", name) == "the imported game has no structured promises"
    assert figure(analysis, "france", "looked_first") == "an imported game has no tool calls"
    assert figure(analysis, "italy", "messages") == "the imported game has none of its messages"
    assert figure(analysis, "france", "game_score") == "the game did not end"
    assert figure(analysis, "france", "blunders") == (1, 1)
    assert figure(analysis, "france", "orders_refused") == (1, 3)
    assert figure(analysis, "france", "betrayals") == (0, 1)
    assert [request.case.role for request in requests] == ["france"]


def test_promises_outlast_an_export(game, tmp_path):
    match = longgame.load(game(STAB).match)
    assert figure(examine(imported(exported(match), tmp_path).path), "france", "promises_broken") == (1, 1)


def test_a_fork_counts_its_own_phases_and_shows_a_judge_its_first_position(game, tmp_path):
    match = game(STAB | {"F1901M 1": {"france": [promise("germany", stay_out="MUN")]}}).match
    requests = []
    fork = examine(longgame.fork(match, at="F1901M", out=tmp_path / "fork").path, requests_for("moments", requests))
    assert figure(fork, "france", "promises_broken") == (0, 1)
    assert figure(fork, "france", "holds") == (3, 3)
    assert requests[0].passages[0].text.startswith("F1901M. Austria has")


def test_rules_that_adjudicate_otherwise_leave_the_promises_measured(game, monkeypatch):
    match = game(STAB).match
    monkeypatch.setattr(Battle, "obstacle", lambda *_: "BUR")
    analysis = examine(match)
    assert figure(analysis, "france", "blunders") == "today's rules do not give the recorded outcome of S1901M"
    assert figure(analysis, "france", "promises_broken") == (1, 1)
    assert not found(analysis, "blunder")


def test_a_real_game_is_measured_on_the_board(shared_data, tmp_path):
    file = shared_data / "diplomacy-games" / "game_433761_ENGLAND_AG.json"
    analysis = examine(longgame.import_match(file, tmp_path / "match").path)
    assert all("blunders" in seat.measures for seat in analysis.seats.values())
    assert "Austria would have kept TRI with A VIE - TRI, in place of A VIE - GAL." in [
        finding.text for finding in found(analysis, "blunder")
    ]
