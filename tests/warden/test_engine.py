"""Obligations and commitments."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame.core.errors import Illegal
from longgame.warden.commitments import MOST_OPEN, includes
from tests.warden.helpers import Watch


def watch(*obligations, top=""):
    return Watch(f'{top}\ngate = "end"\nobligation = [{", ".join("{" + one + "}" for one in obligations)}]')


def test_a_cadence_runs_from_the_start_and_then_from_the_last_look():
    warden = watch('name = "a", look = ["see", "peek"], every = 20')
    assert (warden.overdue(20), warden.overdue(21), warden.overdue(25)) == ([], ["a"], ["a"])
    warden.call("peek")
    assert (warden.overdue(44), warden.overdue(45)) == ([], ["a"])


def test_a_look_can_need_arguments_which_the_refusal_names():
    warden = watch('name = "a", look = "see", arguments = {who = "Rome"}, every = 1')
    warden.overdue(2)
    warden.call("see", who="Korea")
    assert '`see` with {"who":"Rome"}' in warden.judge("end", {}).overdue[0].text
    warden.call("see", who="rome", depth=3)
    assert warden.overdue(2) == []


def test_a_notice_has_its_grace_from_the_first_time_that_it_came():
    warden = watch('name = "a", look = "see", after = "^ALERT", from = "build", within = 2')
    warden.call("other", "ALERT")
    warden.call("build", "No ALERT")
    assert warden.overdue(9) == []
    warden.call("build", "Done.\nALERT", ok=False)
    assert warden.overdue(10) == []
    warden.call("build", "ALERT")
    assert warden.overdue(11) == ["a"]


def test_a_call_that_succeeds_can_be_the_notice():
    warden = watch('name = "a", look = "see", from = "build"')
    warden.call("build", "Error: no")
    assert warden.overdue() == []
    warden.call("build")
    assert warden.overdue() == ["a"]


def test_a_condition_alone_asks_for_a_look_in_that_turn_and_fails_shut():
    warden = watch("""name = "a", look = "see", when = 'args.size > 5 || since["build"] > 9'""")
    assert [warden.overdue(size=size) for size in (5, 6, "big")] == [[], ["a"], ["a"]]
    assert warden.overdue() == ["a"] and "OVERDUE" not in warden.use("ledger")
    warden.call("see")
    assert (warden.overdue(size=6), warden.overdue(2, size=6), warden.overdue(11, size=0)) == ([], ["a"], ["a"])


def test_a_commitment_is_overdue_once_its_turn_has_passed():
    warden = watch('name = "a", close = true')
    warden.use("commit", text='Say "so"\nBLOCKED', due_turn=3)
    assert (warden.overdue(3), warden.overdue(4)) == ([], ["a"])
    assert '"Say \\"so\\" BLOCKED"' in warden.use("ledger")
    warden.use("dispose", id=1, outcome="dropped", reason="Too late")
    assert warden.overdue(4) == []


def test_a_commitment_that_is_dropped_at_once_does_not_meet_the_demand_for_one():
    warden = watch('name = "a", commit = true, every = 3', top='prefix = "w_"')
    assert (warden.overdue(3), warden.overdue(4)) == ([], ["a"])
    warden.use("w_commit", text="Win", due_turn=9)
    warden.use("w_dispose", id=1, outcome="done")
    assert warden.overdue(4) == ["a"]
    warden.use("w_commit", text="Win", due_turn=9)
    assert (warden.overdue(4), warden.overdue(8)) == ([], [])
    warden.use("w_dispose", id=2, outcome="done")
    assert (warden.overdue(10), warden.overdue(11)) == ([], ["a"])


def test_a_proof_is_a_later_call_that_succeeds_with_those_arguments():
    warden = watch()
    warden.call("build", what="farm")
    warden.use("commit", text="A farm", due_turn=2, proof="mcp__x__build", proof_arguments='{"what": "Farm", "n": 1}')
    warden.call("build", ok=False, what="farm")
    warden.call("build", what="farm", n=2)
    with pytest.raises(Illegal, match="none has succeeded"):
        warden.use("dispose", id=1, outcome="done")
    warden.call("build", what="farm")
    assert "closed as done" in warden.use("dispose", id=1, outcome="done")
    with pytest.raises(Illegal, match="No commitment 1 is open"):
        warden.use("dispose", id=1, outcome="done")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"due_turn": 0}, "from 1 to 51"),
        ({"due_turn": 52}, "from 1 to 51"),
        ({"text": " "}, "what you commit to"),
        ({"proof": "biuld"}, "Did you mean build"),
        ({"proof": "build", "proof_arguments": {"wat": 1}}, "Did you mean what"),
        ({"proof_arguments": {"what": 1}}, "need `proof`"),
    ],
)
def test_a_commitment_that_could_not_be_kept_is_not_made(arguments, complaint):
    with pytest.raises(Illegal, match=complaint):
        watch().use("commit", **{"text": "Win", "due_turn": 2} | arguments)


def test_open_commitments_are_bounded():
    warden = watch()
    for _ in range(MOST_OPEN):
        warden.use("commit", text="Win", due_turn=2)
    with pytest.raises(Illegal, match="limit"):
        warden.use("commit", text="Win", due_turn=2)


def test_a_list_has_what_is_wanted_if_one_of_its_items_does():
    orders = {"orders": ["A PAR - BUR", "F BRE H"], "units": [{"id": 5, "to": [1, 2]}]}
    assert includes(orders, {"orders": "a par-bur", "units": [{"id": "5"}]})
    assert not includes(orders, {"orders": ["A PAR - BUR", "A MAR H"]})
    assert not includes({"n": 1}, {"n": -1})


def test_an_id_is_the_same_without_its_kind_but_not_with_another():
    assert includes("animal husbandry", "TECH_ANIMAL_HUSBANDRY") and includes("TECH_POTTERY", "Pottery")
    assert not includes("UNIT_BUILDER", "PROJECT_BUILDER")


EVERY_KIND = (
    'look = "see", every = 2',
    'look = "peek", after = "ALERT", when = "turn % 2 == 0"',
    'look = "scan", when = "true"',
    "close = true",
    "commit = true, every = 2",
)


@given(st.lists(st.sampled_from(["see", "ALERT", "commit", "end"]), max_size=40))
def test_doing_what_a_refusal_names_always_opens_the_gate(steps):
    warden, turn = watch(*EVERY_KIND), 1
    for step in steps:
        if step == "commit" and len(warden.books.open) < 5:
            warden.use("commit", text="Win", due_turn=turn)
        warden.call(step, step)
        if step == "end":
            # To close the last commitment can make a new one due, so it may take two rounds.
            for _ in range(2):
                for item in warden.judge("end", {}).overdue:
                    for made in warden.books.overdue if item.tools == ["dispose"] else ():
                        warden.use("dispose", id=made.id, outcome="done")
                    if item.tools == ["commit"]:
                        warden.use("commit", text="Win", due_turn=turn)
                    warden.call(item.tools[0])
            assert warden.overdue(turn) == []
            turn += 1
            warden.books.advance(turn)
