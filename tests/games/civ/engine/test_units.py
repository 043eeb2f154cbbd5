import pytest

from longgame.games.civ.api.commands import Attack, Disband, Hold, Move, Promote, Upgrade
from longgame.games.civ.rules import RULES
from tests.games.civ.engine.helpers import FIELD, HOMES, NUMBERS, Stage, kinds_of

LEVEL = NUMBERS.experience["level"]


@pytest.mark.parametrize(
    ("place", "where"), [(HOMES[0], "CITY"), (HOMES[0] + 1, "HOME"), (FIELD, "NEUTRAL"), (HOMES[1] - 1, "FOREIGN")]
)
def test_a_resting_unit_heals_by_where_it_stands(place, where):
    stage = Stage()
    warrior = stage.spawn("UNIT_WARRIOR", place, health=10)
    stage.next_turn()
    assert warrior.health == 10 + NUMBERS.healing[where]


def test_a_unit_that_moved_does_not_heal_and_one_told_to_heal_wakes_when_whole():
    stage = Stage()
    warrior = stage.spawn("UNIT_WARRIOR", FIELD, health=95)
    stage.me.do(Move(warrior.id, FIELD + 1))
    stage.me.do(Hold(warrior.id, "heal"))
    stage.next_turn()
    assert (warrior.health, warrior.order) == (95, "heal")
    stage.next_turn()
    assert (warrior.health, warrior.order) == (100, None)
    stage.refuses(Hold(warrior.id, "heal"), "full health")


@pytest.mark.parametrize(
    ("stance", "enemy_at", "order"),
    [
        ("skip", 9, None),
        ("alert", 9, "alert"),
        ("alert", 2, None),
        ("sleep", 2, "sleep"),
        ("sleep", 1, None),
        ("fortify", 1, "fortify"),
    ],
)
def test_how_long_a_stance_lasts(stance, enemy_at, order):
    stage = Stage()
    warrior = stage.spawn("UNIT_WARRIOR", FIELD)
    stage.me.do(Hold(warrior.id, stance))
    stage.foe("UNIT_WARRIOR", FIELD + enemy_at)
    stage.next_turn()
    assert stage.me.unit(warrior.id).order == order


def test_experience_earns_a_promotion_that_heals_and_takes_the_turn():
    stage = Stage()
    warrior = stage.spawn("UNIT_WARRIOR", FIELD, experience=LEVEL - 1)
    stage.refuses(Promote(warrior.id, "PROMOTION_BATTLECRY"), f"{LEVEL - 1}/{LEVEL} experience")
    assert "promotion_earned" in kinds_of(stage.me.do(Attack(warrior.id, stage.foe("UNIT_WARRIOR", FIELD + 1).at)))
    stage.refuses(Promote(warrior.id, "PROMOTION_BATTLECRY"), "no moves left")
    stage.next_turn()
    for beyond_it in ("PROMOTION_ELITE_GUARD", "PROMOTION_VOLLEY"):
        stage.refuses(Promote(warrior.id, beyond_it), "can take: PROMOTION_BATTLECRY")
    warrior.health = 20
    stage.me.do(Promote(warrior.id, "PROMOTION_BATTLECRY"))
    view = stage.me.unit(warrior.id)
    assert (view.health, view.moves, view.next_promotion) == (20 + NUMBERS.promotion_healing, 0, 2 * LEVEL)


def test_an_upgrade_takes_research_resources_gold_and_home_ground_and_keeps_promotions():
    stage = Stage()
    warrior = stage.spawn("UNIT_WARRIOR", HOMES[0] + 2, promotions=("PROMOTION_TORTOISE",))
    stage.refuses(Upgrade(warrior.id), "takes TECH_IRON_WORKING")
    stage.learn("TECH_IRON_WORKING")
    stage.refuses(Upgrade(warrior.id), "RESOURCE_IRON")
    stage.empire.stockpiles["RESOURCE_IRON"] = RULES.quick(NUMBERS.resource_cost)
    stage.refuses(Upgrade(warrior.id), "gold")
    stage.empire.gold = stage.me.upgrade_offer(warrior.id).price
    stage.refuses(Upgrade(warrior.id), "inside your borders")
    stage.me.do(Move(warrior.id, HOMES[0] + 1))
    stage.me.do(Upgrade(warrior.id))
    assert (warrior.kind, warrior.promotions, warrior.moves) == ("UNIT_SWORDSMAN", ("PROMOTION_TORTOISE",), 0)
    assert (stage.empire.gold, stage.me.holdings().stockpiles) == (0, {"RESOURCE_IRON": 0})


def test_an_upgrade_skips_ahead_and_goes_to_the_civilizations_own_unit():
    stage = Stage(civs=("CIVILIZATION_KOREA", "CIVILIZATION_FRANCE"))
    stage.learn("TECH_GUNPOWDER")
    assert stage.me.upgrade_offer(stage.spawn("UNIT_SLINGER", HOMES[0]).id).kind == "UNIT_KOREAN_HWACHA"


def test_disbanding_ends_upkeep_and_an_unknown_id_is_answered_with_the_known_ones():
    stage = Stage()
    tank, warrior = stage.spawn("UNIT_TANK", FIELD), stage.spawn("UNIT_WARRIOR", HOMES[0])
    assert stage.me.overview().unit_upkeep == RULES.units["UNIT_TANK"].upkeep
    stage.me.do(Disband(tank.id))
    assert stage.me.overview().unit_upkeep == 0
    stage.refuses(Disband(tank.id), f"Your units: {warrior.id} UNIT_WARRIOR")
