"""Rulesets in the pilot's JSON format."""

import json

import pytest

from longgame import BadInput
from longgame.warden.loading import load_rules
from tests.warden.helpers import Watch

SINCE, LOOK = "turns_since_status_check", "get_victory_progress"


def rule(id, consequent, *tests, **more):
    keys = ("fact_id", "operator", "value", "negated")
    return {
        "id": id,
        "consequent": consequent,
        "conditions": [dict(zip(keys, it, strict=False)) for it in tests],
    } | more


def pilot(*rules):
    return Watch(json.dumps({"id": "ours", "rules": rules}))


def test_the_published_rulesets_have_the_published_hash_and_verdicts(shared_data):
    loaded = load_rules(shared_data / "warden" / "warden_v2.json")
    assert loaded.hash == "27a9c5768662dc0f0dc25235b7308067a05a891e215946459b69fd8ea3401acf"
    warden, control = Watch(loaded.text), Watch((shared_data / "warden" / "control_vacio.json").read_text())
    for one in (warden, control):
        one.call("end_turn", 'Message from Rome: "SCIENCE VICTORY IMMINENT"\nScience race: Rome leads')
        assert one.overdue(20) == []
        one.call("end_turn", "== Events ==\n  DIPLOMATIC VICTORY THREAT: Rome has 15 points")
        one.use("commit", text="Win", due_turn=20)
    assert warden.overdue(21) == ["R03_commitment_overdue", "R02_status_check_after_notice", "R01_status_check_cadence"]
    assert control.overdue(300) == []
    warden.call(LOOK, "ERR:busy")
    assert len(warden.overdue(21)) == 3
    warden.call(LOOK)
    assert warden.overdue(21) == ["R03_commitment_overdue"]


def test_only_a_chain_that_reaches_the_verdict_blocks_whatever_its_priorities():
    late = rule("late", "is_late", (SINCE, "Gt", 4), priority=1)
    assert pilot(late).overdue(9) == []
    warden = pilot(late, rule("verdict", "gate_blocks_turn", ("is_late", "Exists"), priority=2))
    assert (warden.overdue(5), warden.overdue(6)) == ([], ["late"])


@pytest.mark.parametrize(
    ("test", "turns"),
    [
        (("Eq", 2), [3]),
        (("Ne", 0), [2, 3, 4]),
        (("Le", 1, True), [3, 4]),
        (("Lt", 3, True), [4]),
        (("In", [1, 3]), [2, 4]),
        (("Range", [1, 2]), [2, 3]),
    ],
)
def test_operators(test, turns):
    warden = pilot(rule("only", "gate_blocks_turn", (SINCE, *test)))
    assert [turn for turn in range(1, 5) if warden.overdue(turn)] == turns


@pytest.mark.parametrize(
    ("test", "complaint"),
    [
        (("cities_founded", "Lt", 3), "Unknown fact"),
        ((SINCE, "Above", 3), "Unknown operator"),
        ((SINCE, "Ge", "many"), "does not fit"),
        (("threat_notice_present", "Eq", "true"), "does not fit"),
        ((SINCE, "Range", [3]), "does not fit"),
        ((SINCE, "Ge", 0), "nothing is left to look at"),
    ],
)
def test_a_rule_that_no_look_could_meet_is_refused(test, complaint):
    with pytest.raises(BadInput, match=complaint):
        pilot(rule("only", "gate_blocks_turn", test))
