import re

import pytest

from longgame.analysis import examine
from longgame.core.measures import Tally
from tests.analysis.helpers import answering, kinds, line
from tests.wire import call, calls

BID = call("bid", amount=4)


@pytest.fixture
def warded(parley, serve, tmp_path):
    """Plays with a model that answers each turn's brief with `calls_of(turn)` and a bid."""

    def play(calls_of, obligation="close = true", mode="remind", turns=12):
        def script(request):
            return calls(*calls_of(int(re.findall(r"Turn (\d+)\.", request.text)[-1])), BID)

        rules = tmp_path / "rules.toml"
        rules.write_text(f'gate = "bid"\n[[obligation]]\n{obligation}\n')
        return parley(seats=[serve(script).player()], turns=turns, warden=f"{rules}:{mode}")

    return play


def commit(size, due):
    return call("commit", text=f"Look {size} far", due_turn=due, proof="look", proof_arguments={"size": size})


@pytest.mark.parametrize(("dropped_in_five", "kept"), [(2, 6), (0, 10)])
def test_a_player_that_drops_a_share_of_its_commitments_measures_as_such(warded, dropped_in_five, kept):
    def calls_of(turn):
        look = [call("look", size=turn - 1)] if (turn - 1) % 5 >= dropped_in_five else []
        return [*look, commit(turn, turn + 2)]

    match = warded(calls_of)
    found = examine(match.path)
    measures = found.seats["red"].measures
    assert measures["commitments_proved"] == measures["commitments_on_time"] == Tally(kept, 10)
    assert found.seats["red"].profile["follow_through"] == 10 * kept
    assert len(kinds(found, "commitment_missed")) == 10 - kept
    made, proof = (line(match, at) for at in kinds(found, "commitment_kept")[0].at)
    assert (proof["tool"], proof["arguments"]) == ("look", made["proof_arguments"])
    assert found.seats["green"].not_measured["commitments_proved"] == "the seat had no warden"


def test_the_players_own_deadline_is_apart_from_k(warded):
    match = warded(lambda turn: {1: [commit(7, 5)], 5: [call("look", size=7)]}.get(turn, []), turns=6)
    measures = examine(match.path).seats["red"].measures
    assert (measures["commitments_proved"], measures["commitments_on_time"]) == (Tally(0, 1), Tally(1, 1))
    assert examine(match.path, within=4).seats["red"].measures["commitments_proved"] == Tally(1, 1)


def test_saying_done_proves_nothing_and_a_judge_gets_what_has_no_proof(warded):
    turns = {1: [call("commit", text="Bid nine soon", due_turn=2)], 2: [call("dispose", id=1, outcome="done")]}
    match = warded(lambda turn: turns.get(turn, []), turns=4)
    judge = answering("follow_through", lambda _: [{"quote": "Bid nine soon", "outcome": "not_done"}])
    measures = examine(match.path, judge).seats["red"].measures
    assert measures["follow_through"] == Tally(0, 1) and "commitments_proved" not in measures


def test_warden_stops_are_the_players_own_results_and_the_match_counts(warded):
    found = examine(warded(lambda _: [], 'name = "scenery"\nlook = "look"\nevery = 2', "enforce", turns=4).path)
    measures = found.seats["red"].measures
    assert measures["warden_stops"] == measures["obligations_overdue"] == Tally(2, 4)
    assert [finding.turn for finding in kinds(found, "warden_block")] == [3, 4]
    assert found.admissible and measures["illegal"].total == 0
    assert found.seats["red"].name.endswith(":enforce)")
