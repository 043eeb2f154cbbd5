"""Alliances, joint wars, casus belli and opinions."""

import pytest

from longgame.games.civ.api import commands as c
from longgame.games.civ.engine import conquest
from tests.games.civ.engine.helpers import FIELD, NUMBERS, Stage, at


def acquainted(civs=3, **setup):
    stage = Stage(civs=civs, **setup)
    for one, other in ((0, 1), (0, 2), (1, 2))[: 1 if civs == 2 else 3]:
        stage.world.meet(one, other)
    return stage


def test_an_alliance_takes_friendship_and_the_civic_and_each_kind_is_had_once():
    stage = acquainted()
    research = c.Propose(2, "alliance", alliance="ALLIANCE_RESEARCH")
    stage.refuses(research, "declared friendship")
    stage.ally("ALLIANCE_RESEARCH")
    rival = stage.me.rivals()[0]
    assert (rival.alliance, rival.borders_closed) == ("ALLIANCE_RESEARCH", False)
    stage.learn("CIVIC_CIVIL_SERVICE", player=2)
    stage.agree("friendship", 2)
    stage.refuses(research, "of that kind already")
    stage.next_turn(NUMBERS.pact_turns)
    assert (stage.me.rivals()[0].alliance, stage.me.prospects()[0].alliances) == (None, 0)


@pytest.mark.parametrize("bound", [False, True])
def test_an_ally_joins_the_defence_unless_a_pact_binds_it(bound):
    stage = acquainted()
    stage.ally()
    if bound:
        stage.agree("friendship", 2)
    stage.pass_to(2)
    stage.realms[2].do(c.MakeGesture(1, "surprise_war"))
    assert stage.world.at_war(0, 2) != bound
    assert stage.world.empires[2].relations[0].grievances == 0


def test_an_ally_does_not_join_an_attack():
    stage = acquainted()
    stage.ally()
    stage.me.do(c.MakeGesture(2, "surprise_war"))
    assert not stage.world.at_war(1, 2)


def test_a_joint_war_is_declared_by_both_when_it_is_accepted():
    stage = acquainted()
    stage.refuses(c.Propose(1, "deal", joint_war=1), "third civilization")
    stage.agree("deal", joint_war=2, give=c.Terms(gold=5))
    assert [relation.grievances for relation in stage.world.empires[2].relations.values()] == [100, 100]
    stage.refuses(c.Propose(1, "deal", joint_war=2), "both at war")


def holy(stage):
    stage.found_religion()
    stage.world.empires[1].religion = "RELIGION_SHINTO"
    stage.convert(stage.found(at(10, 4)))


def reconquest(stage):
    conquest.hand_over(stage.world, stage.found(FIELD), stage.world.empires[1])


def liberation(stage):
    stage.agree("friendship", 2)
    conquest.hand_over(stage.world, stage.found(FIELD, owner=2), stage.world.empires[1])


def protectorate(stage):
    minor = stage.minor(envoys=3)
    stage.world.meet(1, minor.id)
    stage.world.empires[1].ties[minor.id].war_since = 1


def colonial(stage):
    stage.world.empires[1].era = 0


def territorial(stage):
    for place, owner in ((at(4, 9), 0), (at(11, 4), 1), (at(11, 9), 1)):
        stage.found(place, owner)


@pytest.mark.parametrize("cause", [holy, reconquest, liberation, protectorate, colonial, territorial])
def test_each_casus_belli_needs_its_cause_and_costs_fewer_grievances(cause):
    stage, war = acquainted(minors=1), f"{cause.__name__}_war"
    stage.learn("CIVIC_DIPLOMATIC_SERVICE")
    stage.world.empires[1].era = stage.empire.era
    if cause is not protectorate:
        stage.refuses(c.MakeGesture(1, war), "after a denouncement")
        stage.empire.relations[1].denounced_on = 1 - NUMBERS.denounce_notice
    stage.refuses(c.MakeGesture(1, war), "needs its cause")
    cause(stage)
    stage.reveal()
    assert war in stage.me.rivals()[0].gestures
    stage.me.do(c.MakeGesture(1, war))
    assert stage.me.rivals()[0].their_grievances == NUMBERS.grievances[war] < NUMBERS.grievances["formal_war"]


def test_opinion_follows_the_agenda_and_dealings():
    stage = acquainted(civs=2)
    stage.world.empires[0].gold = 100
    assert stage.me.opinion(0, 1) == (("Respects Strength", 8),)
    stage.spawn("UNIT_TANK", FIELD)
    stage.me.do(c.MakeGesture(1, "delegation"))
    assert stage.me.opinion(0, 1) == (("Respects Strength", -8),)
    stage.me.do(c.MakeGesture(1, "denounce"))
    assert stage.me.opinion(1, 0) == (
        ("Patron of the Arts", 8),
        ("delegation", 3),
        ("denounced", -15),
        ("grievances", -5),
    )
