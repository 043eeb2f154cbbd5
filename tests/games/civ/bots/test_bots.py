from collections import Counter
from random import Random

import pytest

from longgame.games.civ import maps
from longgame.games.civ.api import commands as c
from longgame.games.civ.bots import BOTS
from longgame.games.civ.bots.legal import sample_commands
from longgame.games.civ.engine.disguise import disguised
from longgame.games.civ.engine.realm import EngineRealm
from longgame.games.civ.engine.setup import Setup
from longgame.games.civ.engine.turns import start_game
from tests.games.civ.engine.helpers import HOMES, Stage, at, restored, ring


def take_turn(world, style="", seed=0):
    """The commands of the active player's turn, carried out."""
    realm, commands = EngineRealm(world, world.state.active), []
    for command in BOTS[style](realm, Random(seed)):
        realm.do(command)
        commands.append(command)
        if world.state.ending:
            break
    return commands


def lead(stage, turns):
    """The bot plays the stage's player, and the others do nothing."""
    commands = []
    for _ in range(turns):
        if not stage.world.state.ending:
            commands += take_turn(stage.world)
            stage.pass_to(stage.player)
    return commands


@pytest.fixture(scope="module")
def duel():
    """120 turns of `bot` against `bot:random`, with the world kept every 30 turns."""
    setup = Setup(("CIVILIZATION_ROME", "CIVILIZATION_JAPAN"), turns=120)
    world, commands, saves = start_game(setup, maps.generate("pangaea", "duel", 2, 5), 5), [], []
    while not world.state.ending:
        if world.state.active == 0:
            saves += [restored(world)] if world.state.turn % 30 == 0 else []
            commands += take_turn(world)
        else:
            take_turn(world, "random", world.state.turn)
    return world, commands, saves


def test_it_explores_settles_builds_researches_and_beats_the_random_bot(duel):
    world, commands, _ = duel
    ours, theirs = (EngineRealm(world, player).standing() for player in (0, 1))
    assert world.state.winner == 0
    assert ours.score > 1.5 * theirs.score
    assert ours.cities >= 4
    assert EngineRealm(world, 0).overview().explored_percent > 25
    used = Counter(map(type, commands))
    assert all(used[kind] for kind in (c.Automate, c.StartRoute, c.SetPolicies, c.ChangeGovernment, c.Purchase))
    assert c.EndTurn(regardless=True) not in commands


def test_its_turn_depends_on_nothing_that_is_hidden_or_cached(duel):
    for world in duel[2]:
        twin = restored(world, disguised(world, 0, Random(1)))
        assert take_turn(restored(world)) == take_turn(twin)


def test_sampled_commands_are_legal_and_varied(duel):
    realm = EngineRealm(duel[2][1], 0)
    commands = sample_commands(realm)
    assert not any(map(realm.obstacle, commands))
    assert len(set(map(type, commands))) >= 6


def test_it_takes_a_walled_city_with_siege_and_escort():
    stage = Stage(civs=("CIVILIZATION_MACEDON", "CIVILIZATION_FRANCE", "CIVILIZATION_SCOTLAND"))
    stage.install("BUILDING_WALLS", city=stage.their_capital)
    stage.spawn("UNIT_SWORDSMAN", HOMES[1], stage.other)
    stage.reveal()
    stage.declare_war()
    stage.empire.gold = 90
    army = ["UNIT_CATAPULT"] * 3 + ["UNIT_SWORDSMAN"] * 4
    for kind, place in zip(army, ring(at(20, 5), 2), strict=False):
        stage.spawn(kind, place)
    lead(stage, 22)
    assert stage.world.cities[HOMES[1]].owner == stage.player


def test_it_meets_an_invader():
    stage = Stage()
    stage.spawn("UNIT_ARCHER", HOMES[0])
    stage.spawn("UNIT_WARRIOR", HOMES[0] - 1)
    invader = stage.foe("UNIT_WARRIOR", HOMES[0] + 2)
    lead(stage, 4)
    assert invader.id not in stage.world.empires[stage.other].units


@pytest.mark.parametrize(
    ("give", "take", "accepted"),
    [
        (c.Terms(gold=30), c.Terms(), True),
        (c.Terms(gold=30), c.Terms(gold=31), False),
        (c.Terms(), c.Terms(gold_per_turn=1), False),
        (c.Terms(gold=90), c.Terms(gold_per_turn=1), True),
        # A war on the next turn would end the payments, and leave the lump sum paid.
        (c.Terms(gold_per_turn=5), c.Terms(gold=20), False),
    ],
)
def test_it_takes_a_good_deal_and_cannot_be_robbed(give, take, accepted):
    stage = Stage(player=1)
    stage.meet()
    for empire in stage.world.civs:
        empire.gold = 100
    stage.me.do(c.Propose(stage.other, "deal", give, take))
    stage.pass_to(stage.other)
    assert take_turn(stage.world)[0] == c.Answer(stage.player, "deal", accepted)


def test_it_builds_its_civilizations_own_district():
    stage = Stage(civs=("CIVILIZATION_KOREA", "CIVILIZATION_FRANCE"))
    stage.paint(ring(HOMES[0]), hills=True)
    stage.learn("TECH_WRITING")
    stage.grow(4)
    assert any(isinstance(command, c.Produce) and command.item == "DISTRICT_SEOWON" for command in lead(stage, 25))


def test_it_walls_a_city_that_an_army_draws_near_before_war_is_declared():
    stage = Stage()
    stage.learn("TECH_MASONRY")
    stage.me.do(c.Produce(stage.capital.id, "BUILDING_MONUMENT"))
    for place in ring(HOMES[0], 2)[:3]:
        stage.spawn("UNIT_SWORDSMAN", place, stage.other)
    assert c.Produce(stage.capital.id, "BUILDING_WALLS") in lead(stage, 1)
