"""`longgame warden check`."""

import json

import pytest

import longgame
from longgame.cli.warden_check import check_rules
from longgame.match.warding.rehearsal import rehearse
from tests.helpers import run
from tests.warden.test_ledger import FROZEN, RULES
from tests.warden.test_match import LOOK, turns


def test_a_replay_shows_the_turns_at_which_the_warden_really_blocks(toy, rules, tmp_path):
    plain = longgame.play(toy, seed=1, settings={"turns": 8}, out=tmp_path / "plain")
    warded = longgame.play(toy, seed=1, settings={"turns": 8}, warden=rules(LOOK), out=tmp_path / "warded")
    [seat] = json.loads(run("warden", "check", rules(LOOK), plain.path, "--as", "red", "--json").stdout)["seats"]
    assert [block["turn"] for block in seat["blocks"]] == turns(warded, "blocked", "red") == [3, 5, 7]
    assert (seat["gate_calls"], seat["overdue"]) == (8, 6)
    assert [found.overdue for found in rehearse(rules(LOOK), warded.path)[1]] == [0, 0, 0]


def test_a_ledger_is_replayed_under_other_rules(rules):
    def report(text):
        return check_rules(str(rules(text)), [str(FROZEN)], False, None, {}).text

    own = json.loads(FROZEN.read_text("utf-8").splitlines()[0])["rules"]["text"]
    assert "of 3 gate calls as played. Had it obeyed each refusal, it would have been blocked 0 times" in report(own)
    assert "turn 50: get_map_needed" in report('gate = "end_turn"\nobligation = [{look = "get_map", when = "true"}]')
    with pytest.raises(longgame.BadInput, match="gate end, and the ledger holds only calls to end_turn"):
        report(RULES)


def test_rules_are_checked_alone_or_against_a_game(rules):
    move = rules('gate = "end_turn"\n[[obligation]]\nlook = "set_research"\nevery = 5')
    assert "Its tools were not checked" in run("warden", "check", move).stdout
    refused = run("warden", "check", move, "civ")
    assert refused.returncode == 2 and "never a move" in refused.stderr
