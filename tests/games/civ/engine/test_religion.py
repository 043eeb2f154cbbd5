import pytest

from longgame.games.civ.api import commands as c
from longgame.games.civ.engine import religion
from tests.games.civ.engine.helpers import FIELD, NUMBERS, Stage, at, kinds_of

TAO, SHINTO = "RELIGION_TAOISM", "RELIGION_SHINTO"
FOUNDING = c.FoundReligion(TAO, "BELIEF_ZEN_MEDITATION", "BELIEF_TITHE")


def prophet_of(stage):
    return next(each for each in stage.me.candidates() if each.person in ("PERSON_ZOROASTER", "PERSON_LAOZI"))


def test_a_holy_site_earns_a_prophet_who_founds_a_religion():
    stage = Stage()
    stage.refuses(FOUNDING, "First recruit a great prophet")
    stage.install("DISTRICT_HOLY_SITE", stage.capital.at + 1)
    stage.refuses(c.Recruit(prophet_of(stage).person), "takes 27 points, and you have 0")
    stage.next_turn(prophet_of(stage).cost)
    [recruited] = stage.me.do(c.Recruit(prophet_of(stage).person))
    assert kinds_of(stage.me.do(c.Activate(recruited.unit))) == ["activated", "prophet_used"]
    stage.refuses(c.FoundReligion(TAO, "BELIEF_TITHE", "BELIEF_TITHE"), "not a free follower belief")
    gold = stage.me.overview().income.gold
    stage.me.do(FOUNDING)
    assert (stage.city().religion, stage.me.overview().income.gold) == (TAO, gold + 2)
    assert stage.rival.news()[-1].kind == "religion_born"
    stage.refuses(FOUNDING, "already")
    assert all("PROPHET" not in each.person and each.person != "PERSON_LAOZI" for each in stage.me.candidates())


def test_prophets_run_out_and_names_and_beliefs_are_taken_once():
    stage = Stage(civs=2)
    stage.found_religion()
    stage.pass_to(1)
    stage.world.empires[1].holy_city = stage.their_capital.at
    stage.refuses(FOUNDING, "not free")
    stage.refuses(c.FoundReligion(SHINTO, "BELIEF_ZEN_MEDITATION", "BELIEF_PILGRIMAGE"), "not a free follower")
    stage.world.state.recruited += ["PERSON_ZOROASTER", "PERSON_LAOZI"]
    stage.refuses(c.Recruit("PERSON_CONFUCIUS", "gold"), "not on offer")


def test_pressure_converts_neighbours_within_reach_and_no_others():
    stage = Stage()
    stage.found_religion()
    near, far = stage.found(at(9, 4), owner=1), stage.found(at(15, 4), owner=1)
    stage.next_turn()
    assert (near.pressure, far.pressure) == ({TAO: NUMBERS.religion.pressure["HOLY_CITY"]}, {})
    near.pressure[TAO] = sum(NUMBERS.religion.unbelief) - 1
    stage.next_turn()
    assert near.religion == TAO


def test_a_follower_belief_serves_whoever_owns_the_city():
    stage = Stage()
    stage.found_religion(follower="BELIEF_WORK_ETHIC")
    stage.install("DISTRICT_HOLY_SITE", stage.their_capital.at + 1, stage.their_capital)
    before = stage.rival.cities()[0].yields.production
    stage.convert(stage.their_capital, TAO)
    assert stage.rival.cities()[0].yields.production == before + 2


def test_religious_units_are_bought_with_faith_alone_and_carry_their_citys_religion():
    stage = Stage()
    stage.learn("TECH_ASTROLOGY")
    stage.install("DISTRICT_HOLY_SITE", stage.capital.at + 1)
    stage.install("BUILDING_SHRINE")
    stage.empire.faith = stage.empire.gold = 1000
    stage.refuses(c.Purchase(stage.capital.id, "UNIT_MISSIONARY", "faith"), "follows a religion")
    stage.convert(stage.capital)
    stage.refuses(c.Produce(stage.capital.id, "UNIT_MISSIONARY"), "bought with faith")
    stage.refuses(c.Purchase(stage.capital.id, "UNIT_MISSIONARY"), "Faith can buy it")
    first = stage.me.do(c.Purchase(stage.capital.id, "UNIT_MISSIONARY", "faith"))[0]
    assert stage.me.unit(first.unit).identity == SHINTO
    assert stage.option("UNIT_MISSIONARY").prices["faith"] > first.amount


def test_a_missionary_walks_to_a_city_and_preaches_until_it_is_won():
    stage = Stage()
    town = stage.found(FIELD + 6, owner=1)
    stage.reveal()
    missionary = stage.spawn("UNIT_MISSIONARY", FIELD, identity=TAO)
    stage.me.do(c.Preach(missionary.id, town.at))
    stage.next_turn(4)
    assert (town.religion, missionary.charges, missionary.order) == (TAO, 1, None)
    assert ("converted", TAO) in [(notice.kind, notice.what) for _, player, notice in stage.world.take_log() if player]
    stage.refuses(c.Preach(stage.spawn("UNIT_BUILDER", FIELD).id), "no missionary")


def test_an_inquisitor_needs_no_religion_and_works_only_at_home():
    stage = Stage()
    stage.reveal()
    religion.press(stage.world, stage.capital, SHINTO, 600)
    inquisitor = stage.spawn("UNIT_INQUISITOR", stage.capital.at)
    stage.refuses(c.Preach(inquisitor.id, stage.their_capital.at), "only in your own cities")
    stage.me.do(c.Preach(inquisitor.id))
    assert (stage.capital.religion, stage.capital.pressure, inquisitor.order) == (None, {SHINTO: 240}, None)


def test_theological_combat_needs_no_war_and_a_kill_sways_the_cities_near():
    stage = Stage()
    town = stage.found(FIELD + 4, owner=1)
    religion.press(stage.world, town, SHINTO, 400)
    apostle = stage.spawn("UNIT_APOSTLE", FIELD, identity=TAO)
    heretic = stage.spawn("UNIT_MISSIONARY", FIELD + 1, owner=1, identity=SHINTO, health=20)
    foreseen = stage.me.forecast(apostle.id, heretic.at)
    assert stage.me.targets(apostle.id) == [heretic.at]
    assert stage.me.do(c.Attack(apostle.id, heretic.at))[0].fight == foreseen
    assert (stage.rival.units(), town.pressure) == ([], {SHINTO: 150, TAO: 250})
    assert not stage.world.at_war(0, 1)


@pytest.mark.parametrize(
    ("kind", "theirs", "words"),
    [("UNIT_MISSIONARY", SHINTO, "Only an apostle"), ("UNIT_APOSTLE", TAO, "another religion")],
)
def test_who_cannot_dispute(kind, theirs, words):
    stage = Stage()
    stage.spawn("UNIT_APOSTLE", FIELD + 1, owner=1, identity=theirs)
    stage.refuses(c.Attack(stage.spawn(kind, FIELD, identity=TAO).id, FIELD + 1), words)


def test_an_apostle_adds_one_enhancer_belief():
    stage = Stage()
    stage.found_religion()
    first, second = (stage.spawn("UNIT_APOSTLE", FIELD + step, identity=TAO) for step in (0, 1))
    stage.me.do(c.Evangelize(first.id, "BELIEF_HOLY_ORDER"))
    assert (stage.me.faiths().founded[0].beliefs[-1], stage.kinds()) == ("BELIEF_HOLY_ORDER", ["UNIT_APOSTLE"])
    stage.refuses(c.Evangelize(second.id, "BELIEF_SCRIPTURE"), "already")


@pytest.mark.parametrize(("victories", "ending"), [(("religious",), "religious"), (("science",), None)])
def test_victory_takes_more_than_half_of_every_civilizations_cities(victories, ending):
    stage = Stage(victories=victories)
    stage.found_religion()
    town = stage.found(FIELD, owner=1)
    stage.convert(town, TAO)
    stage.next_turn()
    assert (stage.world.state.ending, stage.me.prospects()[0].converted_civs) == (None, 1)
    stage.convert(stage.their_capital, TAO)
    stage.next_turn()
    assert stage.world.state.ending == ending
