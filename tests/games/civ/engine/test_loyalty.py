"""Loyalty, governors and ages."""

import pytest

from longgame.games.civ.api import commands as c
from longgame.games.civ.api.tiles import FREE_CITIES
from tests.games.civ.engine.helpers import FIELD, NUMBERS, Stage

EDUCATOR, DEFENDER = "GOVERNOR_THE_EDUCATOR", "GOVERNOR_THE_DEFENDER"
AGES = NUMBERS.ages


def overshadowed():
    """A small town of the player's beside a great city of the rival's."""
    stage = Stage()
    stage.grow(12, stage.their_capital)
    return stage, stage.found(stage.their_capital.at - 4)


def test_a_city_under_foreign_pressure_yields_less_revolts_and_joins_its_neighbour():
    stage, town = overshadowed()
    assert stage.me.loyalty(town.id) == (("nearby citizens", -NUMBERS.loyalty.most_pressure),)
    production = stage.me.city(town.id).yields.production
    stage.next_turn(4)
    assert town.loyalty == 36 and stage.me.city(town.id).yields.production < production
    stage.next_turn(3)
    assert (town.owner, stage.world.at_war(0, FREE_CITIES), len(stage.me.cities())) == (FREE_CITIES, True, 1)
    while town.owner == FREE_CITIES:
        stage.next_turn()
    stage.pass_to(1)
    assert (town.owner, stage.rival.city(town.id).fates[:2]) == (1, ("keep", "reject"))
    stage.rival.do(c.DecideFate(town.id, "reject"))
    stage.next_turn(10)
    assert (town.owner, town.loyalty) == (FREE_CITIES, 0), "It does not turn again to one who refused it"


def test_a_capital_never_revolts():
    stage = Stage()
    stage.grow(20, stage.found(stage.capital.at + 4, owner=1))
    stage.next_turn(8)
    assert (stage.capital.owner, stage.capital.loyalty) == (0, 0)


def test_a_governor_steadies_a_city_at_once_and_takes_effect_later():
    stage, town = overshadowed()
    stage.refuses(c.AppointGovernor(DEFENDER), "no governor title")
    stage.learn("CIVIC_STATE_WORKFORCE")
    stage.refuses(c.AssignGovernor(town.id, DEFENDER), "not appointed")
    stage.me.do(c.AppointGovernor(DEFENDER))
    stage.me.do(c.AssignGovernor(town.id, DEFENDER))
    assert ("governor", 8) in stage.me.loyalty(town.id)
    strengths = [stage.next_turn() or stage.me.city(town.id).strength for _ in range(4)]
    assert strengths[0] == strengths[1] == strengths[-1] - 5
    town.loyalty = 1
    stage.next_turn()
    assert (town.owner, stage.me.governors().posts[0].city) == (FREE_CITIES, None)


def test_promotions_take_titles_in_order_and_a_new_governor_displaces_the_old():
    stage = Stage()
    stage.learn("CIVIC_DEFENSIVE_TACTICS")
    for governor in (EDUCATOR, DEFENDER):
        stage.me.do(c.AppointGovernor(governor))
        stage.me.do(c.AssignGovernor(stage.capital.id, governor))
    assert [post.city for post in stage.me.governors().posts] == [None, stage.capital.id]
    stage.refuses(c.PromoteGovernor(EDUCATOR, "GOVERNOR_PROMOTION_EDUCATOR_CURATOR"), "can take: .*CONNOISSEUR")
    stage.me.do(c.PromoteGovernor(EDUCATOR, "GOVERNOR_PROMOTION_EDUCATOR_CONNOISSEUR"))
    stage.refuses(c.PromoteGovernor(EDUCATOR, "GOVERNOR_PROMOTION_EDUCATOR_CURATOR"), "no governor title")


def end_the_era(stage, score):
    stage.empire.era_score, stage.world.state.era_began = score, stage.world.state.turn + 1 - AGES.turns[1]
    stage.next_turn()
    return stage.me.era()


@pytest.mark.parametrize(
    ("scores", "age", "dedications"),
    [((8,), "dark", 1), ((9,), "normal", 1), ((18,), "golden", 1), ((0, 16), "heroic", 3), ((18, 19), "normal", 1)],
)
def test_era_score_decides_the_next_age(scores, age, dedications):
    stage = Stage()
    *_, era = (end_the_era(stage, score) for score in scores)
    assert (era.age, era.dedications_left, era.score, stage.me.blockers()[-1].kind) == (
        age,
        dedications,
        0,
        "dedication",
    )


def test_an_era_ends_early_only_when_half_the_world_is_past_it():
    stage = Stage()
    stage.world.state.era_began = 2 - AGES.turns[0]
    stage.next_turn()
    assert stage.me.era().era == "ERA_ANCIENT"
    stage.learn("TECH_CURRENCY")
    stage.next_turn()
    assert stage.me.era().era == "ERA_CLASSICAL"


@pytest.mark.parametrize(("score", "gained"), [(0, 1), (18, 0)])
def test_a_dedication_adds_era_score_outside_a_golden_age(score, gained):
    stage = Stage()
    stage.refuses(c.Dedicate("DEDICATION_MONUMENTALITY"), "no dedication to choose")
    end_the_era(stage, score)
    stage.me.do(c.Dedicate("DEDICATION_MONUMENTALITY"))
    stage.install("DISTRICT_CAMPUS", stage.capital.at + 1)
    assert stage.me.era().score == gained
    stage.refuses(c.Dedicate("DEDICATION_TO_ARMS"), "no dedication to choose")


def test_a_dark_age_weakens_a_citys_hold():
    stage = Stage()
    town = stage.found(FIELD)
    stage.grow(2, stage.found(FIELD + 4, owner=1))
    [(_, normal)] = stage.me.loyalty(town.id)
    stage.empire.age = "dark"
    assert stage.me.loyalty(town.id)[0][1] < normal


def test_swapping_governments_of_one_size_scores_once():
    stage = Stage()
    stage.learn("CIVIC_POLITICAL_PHILOSOPHY")
    before = stage.empire.era_score
    for name in ("AUTOCRACY", "OLIGARCHY", "AUTOCRACY"):
        stage.me.do(c.ChangeGovernment(f"GOVERNMENT_{name}"))
    assert stage.empire.era_score == before + AGES.moments["GOVERNMENTS"]


@pytest.mark.parametrize(("score", "dedications"), [(0, 0), (99, 1)])
def test_in_the_last_era_only_a_golden_age_has_a_dedication(score, dedications):
    stage = Stage()
    stage.world.state.era = len(NUMBERS.eras) - 2
    assert end_the_era(stage, score).dedications_left == dedications
