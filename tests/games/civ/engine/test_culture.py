"""Great people, their works, and tourism."""

import pytest

from longgame.games.civ.api import commands as c
from longgame.games.civ.engine import great_people
from tests.games.civ.engine.helpers import FIELD, NUMBERS, Stage

TOURISM = NUMBERS.tourism


def scientist(realm):
    return next(each for each in realm.candidates() if each.person in ("PERSON_EUCLID", "PERSON_HYPATIA"))


def famous(stage, works=2):
    stage.install("DISTRICT_THEATER", stage.capital.at + 1)
    stage.install("BUILDING_AMPHITHEATER")
    great_people.add_works(stage.world, stage.capital, "WRITING", works)
    stage.meet()
    return stage


def test_all_compete_for_one_person_and_patronage_pays_for_the_missing_points():
    stage = Stage()
    stage.empire.great_points["CALLING_SCIENTIST"] = 20.0
    candidate = scientist(stage.me)
    assert candidate.prices == {"gold": 200 + 15 * (candidate.cost - 20), "faith": 150 + 10 * (candidate.cost - 20)}
    stage.refuses(c.Recruit(candidate.person, "faith"), "and you have 0")
    stage.empire.gold = candidate.prices["gold"]
    stage.me.do(c.Recruit(candidate.person, "gold"))
    assert (stage.empire.gold, scientist(stage.me).points, stage.kinds()) == (0, 0, ["UNIT_GREAT_SCIENTIST"])
    assert scientist(stage.rival).person == "PERSON_HYPATIA"


def test_one_who_has_the_points_is_not_charged_for_patronage():
    stage = Stage()
    stage.empire.great_points["CALLING_SCIENTIST"], gold = 60.0, stage.empire.gold
    stage.me.do(c.Recruit("PERSON_EUCLID", "gold"))
    assert (stage.empire.gold, scientist(stage.me).points) == (gold, 0)


def test_passing_keeps_the_points_and_leaves_the_person_to_rivals():
    stage = Stage()
    stage.empire.great_points["CALLING_SCIENTIST"] = 99.0
    stage.me.do(c.PassOver("PERSON_EUCLID"))
    stage.refuses(c.Recruit("PERSON_EUCLID"), "passed on")
    assert (scientist(stage.me).points, scientist(stage.rival).passed) == (99, False)


def test_a_person_walks_to_a_city_that_has_its_district():
    stage = Stage()
    person, town = stage.person("PERSON_CRASSUS"), stage.found(FIELD)
    stage.refuses(c.Activate(person.id), "needs a city of yours with a working DISTRICT_COMMERCIAL_HUB.*none yet")
    stage.install("DISTRICT_COMMERCIAL_HUB", FIELD + 1, town)
    assert stage.me.venues(person.id) == [town.id]
    stage.me.do(c.Activate(person.id, town.at))
    stage.next_turn(4)
    assert stage.me.units() == [] and stage.empire.gold > 150


def test_a_writer_fills_what_slots_there_are_and_keeps_the_rest():
    stage = Stage()
    homer, culture = stage.person("PERSON_HOMER"), stage.city().yields.culture
    stage.me.do(c.Activate(homer.id))
    assert (stage.me.galleries()[0].works, homer.charges) == ({"WRITING": 1}, 1)
    assert (stage.city().yields.culture, stage.me.prospects()[0].tourism) == (culture + 2, 3)
    stage.refuses(c.Activate(homer.id), "a free slot for writing")


def test_works_in_a_pillaged_district_give_nothing():
    stage = famous(Stage(), works=3)
    assert stage.me.prospects()[0].tourism == 9
    stage.paint(stage.capital.at + 1, pillaged=True)
    assert stage.me.prospects()[0].tourism == 3


def open_borders(stage):
    stage.world.empires[1].relations[0].borders_open_until = 99


def denounced(stage):
    stage.world.empires[1].relations[0].denounced_on = 1


def trading(stage):
    town = stage.found(FIELD, owner=1)
    stage.learn("CIVIC_FOREIGN_TRADE")
    stage.reveal()
    stage.me.do(c.StartRoute(stage.spawn("UNIT_TRADER", stage.capital.at).id, town.at))


def at_war(stage):
    stage.declare_war()


@pytest.mark.parametrize(
    ("state", "reaching"), [(repr, 24), (open_borders, 30), (trading, 30), (denounced, 12), (at_war, 6)]
)
def test_how_much_tourism_reaches_a_rival(state, reaching):
    stage = famous(Stage())
    stage.install("BUILDING_MUSEUM_ART")
    stage.install("BUILDING_STADIUM")
    stage.install("BUILDING_SHOPPING_MALL")
    stage.install("BUILDING_EIFFEL_TOWER", stage.capital.at - 1)
    great_people.add_works(stage.world, stage.capital, "ART", 1)
    state(stage)
    stage.next_turn()
    assert (stage.me.prospects()[0].tourism, stage.empire.relations[1].tourism) == (24, reaching)


def test_a_concert_draws_more_in_a_theater_and_none_at_war():
    stage = Stage()
    band = stage.spawn("UNIT_ROCK_BAND", stage.their_capital.at - 1)
    stage.me.do(c.Perform(band.id))
    plain = stage.me.prospects()[0].visiting_tourists
    stage.install("DISTRICT_THEATER", stage.their_capital.at + 1, stage.their_capital)
    stage.next_turn()
    assert 0 < plain < stage.me.do(c.Perform(band.id))[0].amount
    stage.declare_war()
    stage.refuses(c.Perform(band.id), "enemy's city")
    stage.refuses(c.Perform(band.id, stage.capital.at), "rival civilization's city")


def test_victory_takes_more_visitors_than_any_rival_has_at_home():
    stage = famous(Stage(), works=0)
    stage.empire.relations[1].tourism = TOURISM.homebodies * TOURISM.tourism_per_tourist
    stage.next_turn()
    assert stage.world.state.ending is None
    stage.world.empires[1].heritage = (300.0 - TOURISM.homebodies) * TOURISM.culture_per_tourist
    stage.empire.relations[1].tourism = 300 * TOURISM.tourism_per_tourist
    stage.next_turn()
    assert (stage.world.state.ending, stage.me.prospects()[0].tourists_needed) == (None, 301)
    stage.empire.relations[1].tourism += TOURISM.tourism_per_tourist
    stage.next_turn()
    assert (stage.world.state.ending, stage.world.state.winner) == ("culture", 0)
