import pytest

from longgame.games.civ.api.commands import ChangeGovernment, ChoosePantheon, SetPolicies
from tests.games.civ.engine.helpers import Stage


@pytest.fixture
def stage():
    stage = Stage()
    stage.refuses(SetPolicies({0: "POLICY_DISCIPLINE"}), "no government yet")
    stage.learn("CIVIC_CODE_OF_LAWS")
    return stage


def cards(stage):
    return [card for _, card in stage.me.politics().slots]


def test_the_first_civic_brings_a_chiefdom_whose_slots_wait_to_be_filled(stage):
    assert stage.me.politics().slots == (("MILITARY", None), ("ECONOMIC", None))
    assert "policy" in [blocker.kind for blocker in stage.me.blockers()]
    stage.me.do(SetPolicies({0: "POLICY_DISCIPLINE", 1: "POLICY_GOD_KING"}))
    assert "policy" not in [blocker.kind for blocker in stage.me.blockers()]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({0: "POLICY_GOD_KING"}, "Your cards for it: POLICY_DISCIPLINE"),
        ({0: "POLICY_AGOGE"}, "cannot go in slot 0"),
        ({0: "POLICY_DISCIPLINE", 2: "POLICY_SURVEY"}, "no slot 2"),
        ({-1: None}, "no slot -1"),
    ],
)
def test_a_card_must_be_known_and_fit_its_slot(stage, change, words):
    stage.refuses(SetPolicies(change), words)


def test_cards_and_governments_change_only_after_a_civic_but_empty_slots_can_always_be_filled(stage):
    stage.learn("CIVIC_POLITICAL_PHILOSOPHY")
    stage.me.do(SetPolicies({0: "POLICY_DISCIPLINE"}))
    stage.next_turn()
    stage.refuses(SetPolicies({0: "POLICY_SURVEY"}), "after a civic")
    stage.refuses(ChangeGovernment("GOVERNMENT_OLIGARCHY"), "after a civic")
    stage.me.do(SetPolicies({1: "POLICY_GOD_KING"}))
    stage.learn("CIVIC_MYSTICISM")
    stage.me.do(SetPolicies({0: "POLICY_SURVEY"}))
    assert cards(stage) == ["POLICY_SURVEY", "POLICY_GOD_KING"]


def test_a_new_government_keeps_the_cards_that_fit_and_a_wildcard_takes_any_once(stage):
    stage.me.do(SetPolicies({0: "POLICY_DISCIPLINE", 1: "POLICY_GOD_KING"}))
    stage.refuses(ChangeGovernment("GOVERNMENT_CLASSICAL_REPUBLIC"), "nothing yet")
    stage.learn("CIVIC_POLITICAL_PHILOSOPHY")
    stage.me.do(ChangeGovernment("GOVERNMENT_CLASSICAL_REPUBLIC"))
    assert cards(stage) == ["POLICY_GOD_KING", None, None, "POLICY_DISCIPLINE"]
    stage.refuses(SetPolicies({3: "POLICY_GOD_KING"}), "two slots")


def test_an_obsolete_card_leaves_its_slot(stage):
    stage.learn("CIVIC_CRAFTSMANSHIP")
    stage.me.do(SetPolicies({0: "POLICY_AGOGE"}))
    stage.learn("CIVIC_FEUDALISM")
    assert "POLICY_AGOGE" not in (*cards(stage), *stage.me.politics().cards)


def test_a_pantheon_costs_faith_and_each_belief_is_taken_once(stage):
    choice = ChoosePantheon("BELIEF_GOD_OF_WAR")
    stage.refuses(choice, "faith, and you have 0")
    for empire in stage.world.civs:
        empire.faith = stage.me.politics().pantheon_price
    stage.me.do(choice)
    assert stage.empire.faith == 0
    stage.refuses(ChoosePantheon("BELIEF_STONE_CIRCLES"), "already have")
    stage.pass_to(stage.other)
    stage.refuses(choice, "not a free pantheon belief")
