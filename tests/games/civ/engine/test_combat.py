import pytest

from longgame.core.errors import Illegal
from longgame.games.civ.api.commands import Attack, Hold, Move, Pillage, Strike
from longgame.games.civ.engine.strength import damage
from longgame.games.civ.rules import RULES
from tests.games.civ.engine.helpers import COAST, FIELD, HILLS, HOMES, NUMBERS, RIVER, WOODS, Stage, kinds_of, ring

WARRIOR = RULES.units["UNIT_WARRIOR"].strength
GATE = HOMES[1] - 1


def duel(attacker="UNIT_WARRIOR", defender="UNIT_WARRIOR", gap=1):
    stage = Stage()
    return stage, stage.spawn(attacker, FIELD), stage.foe(defender, FIELD + gap)


def test_equals_trade_the_base_damage_and_thirty_points_ahead_is_a_kill():
    stage, ours, theirs = duel()
    foreseen = stage.me.forecast(ours.id, theirs.at)
    (notice,) = stage.me.do(Attack(ours.id, theirs.at))
    assert ours.health == theirs.health == 100 - NUMBERS.base_damage
    assert notice.fight == foreseen == stage.rival.news()[-1].fight
    assert (ours.at, ours.moves, ours.experience) == (FIELD, 0, NUMBERS.experience["fight"])
    assert damage(-10) < damage(0) < damage(10) < 100 <= damage(31)


def test_the_victor_in_melee_takes_the_ground():
    stage, ours, theirs = duel("UNIT_TANK")
    stage.me.do(Attack(ours.id, theirs.at))
    assert (ours.at, stage.rival.units(), stage.rival.news()[-1].kind) == (FIELD + 1, [], "unit_lost")


def test_an_attacker_can_die_but_never_both_sides():
    stage, ours, theirs = duel()
    ours.health = 5
    assert "unit_lost" in kinds_of(stage.me.do(Attack(ours.id, theirs.at)))
    another = stage.spawn("UNIT_WARRIOR", FIELD, health=5)
    theirs.health = 5
    stage.me.do(Attack(another.id, theirs.at))
    assert (another.health, stage.rival.units()) == (1, [])


def test_a_melee_unit_walks_up_to_its_target():
    stage, ours, theirs = duel(gap=2)
    assert kinds_of(stage.me.do(Attack(ours.id, theirs.at))) == ["moved", "fought"]
    stage.refuses(Attack(ours.id, theirs.at), "already attacked")


def test_ranged_units_shoot_within_range_unharmed_and_stay_put():
    stage, ours, theirs = duel("UNIT_ARCHER", gap=2)
    stage.spawn("UNIT_SCOUT", FIELD + 4)
    stage.refuses(Attack(ours.id, stage.foe("UNIT_WARRIOR", FIELD + 3).at), "3 tiles away")
    theirs.health = 10
    stage.me.do(Attack(ours.id, theirs.at))
    assert (ours.health, ours.at, len(stage.rival.units())) == (100, FIELD, 1)


def test_there_is_no_attack_at_peace_by_the_unarmed_or_into_fog():
    stage = Stage()
    warrior, builder = stage.spawn("UNIT_WARRIOR", FIELD), stage.spawn("UNIT_BUILDER", FIELD)
    stage.spawn("UNIT_WARRIOR", FIELD + 1, stage.other)
    stage.refuses(Attack(warrior.id, FIELD + 1), "Declare war first")
    stage.foe("UNIT_WARRIOR", FIELD + 3)
    stage.refuses(Attack(builder.id, FIELD + 1), "cannot attack")
    stage.refuses(Attack(warrior.id, FIELD + 3), "No enemy is in sight")
    with pytest.raises(Illegal, match="cannot attack"):
        stage.me.forecast(builder.id, FIELD + 1)


@pytest.mark.parametrize(
    ("ground", "part", "amount"),
    [
        (HILLS, "terrain", NUMBERS.hills.defence),
        (WOODS, "terrain", RULES.features["FEATURE_FOREST"].defence),
        (RIVER, "river", NUMBERS.river_defence),
    ],
)
def test_ground_helps_the_defender(ground, part, amount):
    stage, ours, theirs = duel()
    stage.paint(theirs.at, ground)
    assert stage.me.forecast(ours.id, theirs.at).defence_parts == (("base", WARRIOR), (part, amount))


def test_wounds_cost_a_point_for_each_ten_of_health():
    stage, ours, theirs = duel()
    ours.health = 50
    assert stage.me.forecast(ours.id, theirs.at).attack == WARRIOR - 5


def test_fortifying_builds_over_two_turns_and_ends_on_moving():
    stage, ours, theirs = duel()
    stage.me.do(Hold(ours.id, "fortify"))
    gains = []
    for _ in range(3):
        stage.next_turn()
        gains.append(stage.rival.forecast(theirs.id, ours.at).defence - WARRIOR)
    assert gains == [NUMBERS.fortify_strength * turns for turns in (1, 2, 2)]
    stage.me.do(Move(ours.id, FIELD - 1))
    assert stage.rival.forecast(theirs.id, ours.at).defence == WARRIOR


def test_flanking_and_support_come_with_military_tradition():
    stage, ours, theirs = duel()
    beside = [place for place in ring(theirs.at) if place != ours.at]
    for place, owner in zip(beside, (stage.player, stage.player, stage.other), strict=False):
        stage.spawn("UNIT_WARRIOR", place, owner)
    assert stage.me.forecast(ours.id, theirs.at).attack == WARRIOR
    for player in (0, 1):
        stage.learn("CIVIC_MILITARY_TRADITION", player=player)
    fight = stage.me.forecast(ours.id, theirs.at)
    assert (fight.attack, fight.defence) == (WARRIOR + 2 * NUMBERS.flank_strength, WARRIOR + NUMBERS.flank_strength)


def test_embarked_units_cannot_attack_and_melee_keeps_to_its_element():
    stage = Stage()
    stage.paint([FIELD, FIELD - 1], COAST)
    afloat, galley = stage.spawn("UNIT_ARCHER", FIELD), stage.spawn("UNIT_GALLEY", FIELD - 1)
    ashore = stage.foe("UNIT_TANK", ring(FIELD)[-1])
    assert stage.me.targets(afloat.id) == stage.me.targets(galley.id) == stage.rival.targets(ashore.id) == []
    stage.refuses(Attack(afloat.id, ashore.at), "embarked")
    assert stage.rival.forecast(ashore.id, FIELD).defence == NUMBERS.embarked_strength


def test_civilians_are_captured_with_their_escort_and_support_units_are_destroyed():
    stage, tank, escort = duel("UNIT_TANK")
    stage.foe("UNIT_BUILDER", escort.at, charges=2)
    assert "unit_captured" in kinds_of(stage.me.do(Attack(tank.id, escort.at)))
    assert [(unit.kind, unit.charges) for unit in stage.me.units()] == [("UNIT_TANK", 0), ("UNIT_BUILDER", 2)]
    stage.next_turn()
    stage.me.do(Attack(tank.id, stage.foe("UNIT_MEDIC", FIELD + 2).at))
    assert (len(stage.me.units()), stage.rival.units()) == (2, [])


def test_aircraft_strike_from_their_base_and_hidden_guns_are_a_surprise():
    stage = Stage()
    bomber = stage.spawn("UNIT_BOMBER", HOMES[0])
    target = stage.foe("UNIT_TANK", HOMES[0] + bomber.sight)
    stage.foe("UNIT_ANTIAIR_GUN", target.at + 1)
    assert stage.me.forecast(bomber.id, target.at).damage_taken == 0
    stage.me.do(Attack(bomber.id, target.at))
    assert bomber.at == HOMES[0]
    assert max(bomber.health, target.health) < 100


def walled_rival():
    stage = Stage()
    stage.declare_war()
    stage.install("BUILDING_WALLS", city=stage.their_capital)
    return stage


@pytest.mark.parametrize(("kind", "manner"), [("SWORDSMAN", "melee"), ("CROSSBOWMAN", "ranged"), ("CATAPULT", "siege")])
def test_walls_take_a_share_of_each_kind_of_attack_and_shelter_the_city(kind, manner):
    stage = walled_rival()
    fight = stage.me.do(Attack(stage.spawn(f"UNIT_{kind}", GATE).id, HOMES[1]))[0].fight
    blow, city = damage(fight.attack - fight.defence), stage.their_capital
    assert city.full_walls - city.walls == round(blow * NUMBERS.wall_damage[manner])
    assert 0 < NUMBERS.city_health - city.health < blow / 4


def test_a_ram_lets_melee_hit_walls_in_full():
    stage = walled_rival()
    swordsman = stage.spawn("UNIT_SWORDSMAN", GATE)
    stage.spawn("UNIT_BATTERING_RAM", GATE)
    fight = stage.me.forecast(swordsman.id, HOMES[1])
    assert fight.wall_damage == damage(fight.attack - fight.defence)


def test_a_city_shields_its_garrison_and_is_as_strong_as_it():
    stage = walled_rival()
    alone, garrison = stage.rival.cities()[0].strength, stage.foe("UNIT_MUSKETMAN", HOMES[1])
    stage.me.do(Attack(stage.spawn("UNIT_CATAPULT", GATE).id, HOMES[1]))
    assert garrison.health == 100
    assert stage.rival.cities()[0].strength > max(alone, RULES.units["UNIT_MUSKETMAN"].strength)


def test_a_walled_city_strikes_once_a_turn_within_two_tiles():
    stage = Stage()
    near, far = stage.foe("UNIT_WARRIOR", HOMES[0] + 2), stage.foe("UNIT_WARRIOR", HOMES[0] + 3)
    stage.refuses(Strike(stage.capital.id, near.at), "only while it has walls")
    stage.install("BUILDING_WALLS")
    stage.refuses(Strike(stage.capital.id, far.at), "within 2 tiles")
    foreseen = stage.me.strike_targets(stage.capital.id)[near.at]
    stage.me.do(Strike(stage.capital.id, near.at))
    assert near.health == foreseen.defender_health < 100
    stage.refuses(Strike(stage.capital.id, near.at), "has struck")
    stage.next_turn()
    assert stage.city().can_strike


@pytest.mark.parametrize(("besiegers", "healed"), [((-1,), NUMBERS.city_healing), ((-1, 1), 0)])
def test_a_city_heals_unless_it_is_besieged(besiegers, healed):
    stage = Stage()
    stage.capital.health = 50
    for step in besiegers:
        stage.foe("UNIT_WARRIOR", HOMES[0] + step)
    stage.next_turn()
    assert stage.city().health == 50 + healed


def test_walls_mend_only_after_some_quiet_turns():
    stage, (quiet, repair) = walled_rival(), NUMBERS.wall_repair
    stage.me.do(Attack(stage.spawn("UNIT_CATAPULT", GATE).id, HOMES[1]))
    left = stage.their_capital.walls
    stage.next_turn(quiet + 1)
    assert stage.their_capital.walls == left
    stage.next_turn()
    assert stage.their_capital.walls == left + repair


def test_pillage_ruins_an_enemy_improvement_for_plunder():
    stage = Stage()
    stage.paint(GATE, HILLS, improvement="IMPROVEMENT_MINE")
    stage.refuses(Pillage(stage.spawn("UNIT_SCOUT", GATE).id), "none here")
    stage.declare_war()
    warrior = stage.spawn("UNIT_WARRIOR", GATE)
    gold, mined = stage.empire.gold, stage.rival.tile_yields(GATE)
    (notice,) = stage.me.do(Pillage(warrior.id))
    assert stage.empire.gold - gold == notice.amount > 0
    assert stage.rival.tile_yields(GATE).production < mined.production
    assert (stage.rival.news()[-1].kind, stage.rival.works(GATE)) == ("tile_pillaged", ["repair"])


def test_a_pillaged_farm_heals():
    stage = Stage()
    stage.paint(GATE, improvement="IMPROVEMENT_FARM")
    stage.declare_war()
    warrior = stage.spawn("UNIT_WARRIOR", GATE, health=10)
    stage.me.do(Pillage(warrior.id))
    assert warrior.health == 10 + 2 * NUMBERS.plunder
