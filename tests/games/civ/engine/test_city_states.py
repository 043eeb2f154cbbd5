from longgame.games.civ.api import commands as c
from longgame.games.civ.engine import city_states
from longgame.games.civ.rules import RULES
from tests.games.civ.engine.helpers import NUMBERS, OUTPOSTS, Stage, kinds_of

GENEVA = "CITY_STATE_GENEVA"


def test_every_kind_comes_before_any_comes_twice():
    drawn = [RULES.city_states[empire.civ] for empire in city_states.draw(8, 12, seed=4).values()]
    assert (len({each.id for each in drawn}), len({each.kind for each in drawn[:6]})) == (12, 6)


def test_only_the_first_to_meet_one_gets_an_envoy_and_the_unmet_cannot_be_named():
    stage = Stage(minors=1)
    stage.refuses(c.SendEnvoy(2), "met no city-state 2")
    for player in (0, 1):
        stage.spawn("UNIT_SCOUT", OUTPOSTS[0] + 2 - 4 * player, player)
    assert [realm.embassies().city_states[0].envoys for realm in stage.realms] == [1, 0]
    stage.refuses(c.SendEnvoy(2), "no envoy to send")


def test_influence_earns_envoys():
    stage = Stage(minors=1)
    stage.learn("CIVIC_CODE_OF_LAWS")
    stage.empire.influence = stage.me.embassies().influence_needed - 1
    stage.next_turn()
    assert (stage.me.embassies().envoys, stage.me.embassies().influence) == (1, 0)


def test_the_suzerain_has_three_envoys_and_more_than_anyone():
    stage = Stage(minors=1)
    minor, stage.empire.envoys = stage.minor(GENEVA, envoys=1), 3
    stage.me.do(c.SendEnvoy(minor.id))
    assert minor.suzerain is None
    assert kinds_of(stage.me.do(c.SendEnvoy(minor.id))) == ["envoy_sent", "suzerain_gained"]
    assert ("suzerainties", 1) in stage.me.congress().favor_sources
    stage.world.meet(1, minor.id)
    city_states.set_envoys(stage.world, stage.world.empires[1], minor.id, 3)
    assert (minor.suzerain, stage.me.news()[-1].kind) == (None, "suzerain_lost")
    city_states.set_envoys(stage.world, stage.world.empires[1], minor.id, 4)
    assert stage.me.embassies().city_states[0].suzerain == -1, "An unmet suzerain has no number"


def test_war_costs_the_envoys_aggrieves_patrons_and_ends_on_request():
    stage = Stage(minors=1)
    minor = stage.minor(GENEVA, envoys=3)
    stage.meet()
    stage.world.meet(1, minor.id)
    stage.world.empires[1].ties[minor.id].envoys = 1
    stage.me.do(c.MakeGesture(minor.id, "surprise_war"))
    assert (minor.suzerain, stage.rival.rivals()[0].our_grievances) == (None, NUMBERS.grievances["city_state_war"])
    stage.refuses(c.Propose(minor.id, "peace"), "before turn 11")
    stage.next_turn(NUMBERS.treaty_turns)
    stage.me.do(c.Propose(minor.id, "peace"))
    stage.refuses(c.MakeGesture(minor.id, "formal_war"), "peace treaty")


def test_its_walls_strike_back_and_it_can_be_taken_and_freed():
    stage = Stage(minors=1)
    minor, city = stage.minor(GENEVA), stage.world.cities[OUTPOSTS[0]]
    stage.world.state.era = 1
    stage.me.do(c.MakeGesture(minor.id, "surprise_war"))
    warrior = stage.spawn("UNIT_WARRIOR", city.at + 1)
    stage.next_turn()
    assert city.walls and warrior.health < 100
    city.health = city.walls = 0
    stage.me.do(c.Attack(stage.spawn("UNIT_TANK", city.at - 1).id, city.at))
    assert stage.me.embassies().city_states[0].conquered and stage.world.state.ending is None
    stage.me.do(c.DecideFate(city.id, "liberate_founder"))
    assert (city.owner, stage.world.at_war(0, minor.id), minor.suzerain) == (minor.id, False, None)


def test_no_one_becomes_the_suzerain_of_a_city_state_as_it_falls():
    stage = Stage(minors=1)
    minor, rival = stage.minor(GENEVA, envoys=4), stage.world.empires[1]
    stage.world.meet(1, minor.id)
    city_states.set_envoys(stage.world, rival, minor.id, 4)
    city_states.send_all_home(stage.world, minor)
    assert "suzerain_gained" not in kinds_of(rival.news) and rival.ties[minor.id].envoys == 0
