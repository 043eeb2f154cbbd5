from collections import Counter

import pytest

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.tiles import BARBARIANS
from longgame.games.civ.engine import city_states, great_people
from longgame.games.civ.engine.state import Office
from longgame.games.civ.rules import RULES
from tests.games.civ.engine.helpers import FIELD, NUMBERS, OUTPOSTS, Stage, ring
from tests.games.civ.rules.scenes import altered

SIPHON = "MISSION_SIPHON_FUNDS"


def rich_rival():
    stage = Stage(minors=1)
    city, rival = stage.their_capital, stage.world.empires[1]
    districts = {mission.district: None for mission in RULES.missions.values() if mission.district}
    for district, place in zip(districts, ring(city.at), strict=True):
        stage.install(district, place, city)
    stage.learn("TECH_WRITING", player=1)
    great_people.add_works(stage.world, city, "WRITING", 1)
    rival.governors["GOVERNOR_THE_EDUCATOR"], rival.gold, stage.empire.gold = Office(city.at), 1e5, 1e5
    stage.reveal()
    stage.world.meet(1, 2)
    city_states.set_envoys(stage.world, rival, 2, 4)
    return stage


def outcomes(stage, mission, spies=1, place=None):
    place = stage.their_capital.at if place is None else place
    for _ in range(spies):
        stage.me.do(c.SendSpy(stage.spawn("UNIT_SPY", place).id, place, mission))
    stage.world.take_log()
    stage.next_turn(RULES.missions[mission].turns)
    return [(player, notice) for _, player, notice in stage.world.take_log() if "sp" in notice.kind[:2]]


def test_a_spy_is_built_within_a_limit_travels_unseen_and_sees_its_city():
    stage = Stage()
    stage.learn("CIVIC_DIPLOMATIC_SERVICE")
    stage.build("UNIT_SPY")
    stage.refuses(c.Produce(stage.capital.id, "UNIT_SPY"), "as many spies as you are allowed: 1")
    [spy], city = stage.me.units(), stage.their_capital
    stage.refuses(c.SendSpy(spy.id, city.at), "you know none")
    stage.refuses(c.Move(spy.id, FIELD), "spy_action")
    stage.reveal()
    stage.refuses(c.SendSpy(spy.id, city.at, SIPHON), "can do: GAIN_SOURCES, NEUTRALIZE_GOVERNOR")
    stage.me.do(c.SendSpy(spy.id, city.at))
    stage.next_turn(NUMBERS.spies.travel - 1)
    assert not stage.me.in_sight(city.at)
    stage.next_turn()
    assert stage.me.in_sight(city.at) and stage.me.unit(spy.id).idle and stage.rival.foreign_units() == []


DONE = {
    SIPHON: lambda s: s.world.empires[1].gold < s.empire.gold,
    "MISSION_STEAL_TECH_BOOST": lambda s: "TECH_POTTERY" in s.empire.techs.boosted,
    "MISSION_SABOTAGE_PRODUCTION": lambda s: s.world.books[1].ruins(s.their_capital) == ["DISTRICT_INDUSTRIAL_ZONE"],
    "MISSION_DISRUPT_ROCKETRY": lambda s: s.world.books[1].ruins(s.their_capital) == ["DISTRICT_SPACEPORT"],
    "MISSION_GREAT_WORK_HEIST": lambda s: [p.great_works for p in s.me.prospects()] == [1, 0],
    "MISSION_RECRUIT_PARTISANS": lambda s: len(s.world.empires[BARBARIANS].units) == NUMBERS.spies.partisans,
    "MISSION_NEUTRALIZE_GOVERNOR": lambda s: s.rival.governors().posts[0].turns_left > 0,
    "MISSION_FABRICATE_SCANDAL": lambda s: s.rival.embassies().city_states[0].envoys == 1,
}


@pytest.mark.parametrize("mission", [name for name, mission in RULES.missions.items() if mission.odds])
def test_each_mission_does_its_harm_and_the_victim_is_not_told_by_whom(mission):
    stage = rich_rival()
    assert not DONE[mission](stage)
    with altered(NUMBERS.spies, "limits", (100, 100)):
        told = outcomes(stage, mission, place=OUTPOSTS[0] if "SCANDAL" in mission else None)
    assert DONE[mission](stage)
    assert told[0][1].kind == "spy_succeeded" and all(notice.other is None for _, notice in told)
    assert stage.me.espionage().spies[0].rank == 1


def test_the_odds_hold_and_a_counterspy_lowers_them():
    shares = []
    for guarded in (False, True):
        stage = rich_rival()
        if guarded:
            stage.spawn("UNIT_SPY", stage.their_capital.at, 1, order="spy", work="MISSION_COUNTERSPY")
        kinds = Counter(notice.kind for player, notice in outcomes(stage, SIPHON, spies=200) if player == 0)
        assert kinds["spy_caught"] == 200 - len(stage.me.units()) == pytest.approx(kinds["spy_failed"], rel=0.5)
        assert stage.me.rivals()[0].their_grievances > 0
        shares.append(kinds["spy_succeeded"] / 2)
    assert shares == pytest.approx([60, 60 - NUMBERS.spies.counterspy], abs=9)


def test_sources_help_only_the_next_mission_in_that_city():
    stage = rich_rival()
    outcomes(stage, "MISSION_GAIN_SOURCES")
    [spy], city = stage.me.units(), stage.their_capital
    assert stage.me.missions(spy.id, city.at)[SIPHON] == 60 + NUMBERS.spies.sources
    stage.me.do(c.SendSpy(spy.id, stage.capital.at))
    stage.next_turn(NUMBERS.spies.travel)
    assert stage.me.missions(spy.id, city.at)[SIPHON] == 60
