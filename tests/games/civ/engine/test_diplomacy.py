import pytest

from longgame.games.civ.api.commands import Answer, EndTurn, MakeGesture, Move, Propose, SendMessage, Terms
from longgame.games.civ.api.tiles import NOBODY
from tests.games.civ.engine.helpers import FIELD, HOMES, NUMBERS, Stage, kinds_of

WINE, IRON = "RESOURCE_WINE", "RESOURCE_IRON"


@pytest.fixture
def stage():
    stage = Stage(civs=3)
    stage.meet()
    return stage


def agree(stage, kind, give=Terms(), take=Terms()):  # noqa: B008
    stage.me.do(Propose(1, kind, give, take))
    stage.pass_to(1)
    stage.rival.do(Answer(0, kind, accept=True))
    stage.pass_to(0)


def relation(stage):
    return stage.me.rivals()[0]


def test_both_meet_when_either_sees_the_other():
    stage = Stage()
    scout = stage.spawn("UNIT_SCOUT", FIELD)
    stage.spawn("UNIT_WARRIOR", FIELD + 3, 1)
    for command in (MakeGesture(1, "denounce"), Propose(1, "friendship"), SendMessage(1, "Hello")):
        stage.refuses(command, "met no player 1")
    assert "met" in kinds_of(stage.me.do(Move(scout.id, FIELD + 1)))
    assert (stage.rival.news()[-1].kind, len(stage.rival.rivals())) == ("met", 1)


def test_a_message_reaches_only_its_receiver(stage):
    stage.me.do(SendMessage(1, "Hello"))
    assert (stage.rival.news()[-1].what, stage.realms[2].news()) == ("Hello", [])


def test_a_surprise_war_angers_most_and_strangers_hear_no_names(stage):
    stage.me.do(MakeGesture(1, "surprise_war"))
    assert (relation(stage).at_war_since, relation(stage).their_grievances) == (1, NUMBERS.grievances["surprise_war"])
    assert [(news.kind, news.other, news.third) for news in stage.realms[2].news()] == [("war_between", NOBODY, NOBODY)]
    stage.refuses(Propose(1, "friendship"), "only peace")


def test_a_formal_war_follows_a_denouncement_which_bars_friendship_until_it_lapses(stage):
    stage.me.do(MakeGesture(1, "denounce"))
    stage.refuses(Propose(1, "friendship"), "denouncement stands")
    stage.next_turn(NUMBERS.denounce_notice - 1)
    stage.refuses(MakeGesture(1, "formal_war"), "after a denouncement")
    stage.next_turn()
    assert "formal_war" in relation(stage).gestures
    stage.next_turn(NUMBERS.pact_turns)
    assert ("formal_war" in relation(stage).gestures, "friendship" in relation(stage).proposals) == (False, True)


def test_peace_waits_ten_turns_and_then_holds_for_ten(stage):
    stage.declare_war()
    stage.refuses(Propose(1, "peace"), f"before turn {1 + NUMBERS.treaty_turns}")
    stage.next_turn(NUMBERS.treaty_turns)
    gold = stage.empire.gold + stage.me.overview().income.gold
    agree(stage, "peace", take=Terms(gold=5))
    assert (relation(stage).at_war_since, stage.empire.gold) == (None, gold + 5)
    stage.refuses(MakeGesture(1, "surprise_war"), "treaty holds")
    stage.next_turn(NUMBERS.treaty_turns)
    assert "surprise_war" in relation(stage).gestures


def test_friends_can_neither_denounce_nor_attack(stage):
    agree(stage, "friendship")
    assert relation(stage).friends_until == stage.rival.rivals()[0].friends_until == 1 + NUMBERS.pact_turns
    for gesture in ("denounce", "surprise_war", "formal_war"):
        stage.refuses(MakeGesture(1, gesture), "friends until")


def test_a_proposal_blocks_its_receivers_turn_and_lapses_if_passed_over(stage):
    stage.me.do(Propose(1, "friendship"))
    assert (relation(stage).awaiting, stage.realms[2].proposals()) == (("friendship",), [])
    stage.pass_to(1)
    stage.refuses(EndTurn(), "proposal")
    stage.refuses(Answer(0, "peace", accept=True), "friendship from player 0")
    stage.pass_to(0)
    assert ("they_declined" in kinds_of(stage.me.news()), relation(stage).declined_on) == (True, 1)


def test_a_delegation_costs_gold_and_speeds_forgiveness(stage):
    stage.refuses(MakeGesture(1, "delegation"), "costs")
    stage.empire.gold, stage.world.empires[1].relations[0].grievances = 500.0, 50
    stage.next_turn()
    assert relation(stage).their_grievances == 49
    stage.me.do(MakeGesture(1, "delegation"))
    stage.refuses(MakeGesture(1, "delegation"), "there already")
    stage.refuses(MakeGesture(1, "embassy"), "civic")
    stage.next_turn()
    assert relation(stage).their_grievances == 47


@pytest.mark.parametrize("ending", ["time", "war"])
def test_a_luxury_is_lent_and_gold_is_paid_each_turn_until_the_deal_ends(stage, ending):
    stage.paint(HOMES[0] + 1, resource=WINE, improvement="IMPROVEMENT_PLANTATION")
    ours, theirs = stage.city().amenities, stage.rival.cities()[0].amenities
    agree(stage, "deal", Terms(resources=(WINE,)), Terms(gold_per_turn=2))
    assert (stage.city().amenities, stage.rival.cities()[0].amenities) == (ours - 1, theirs + 1)
    assert (stage.me.holdings().luxuries, stage.rival.holdings().luxuries) == ({}, {WINE: 1})
    assert stage.me.overview().income.gold == stage.city().yields.gold + 2
    assert (len(stage.me.deals()), stage.realms[2].deals(), stage.rival.tradable(1).resources) == (2, [], ())
    if ending == "time":
        stage.next_turn(NUMBERS.pact_turns)
    else:
        stage.declare_war()
    assert (stage.me.holdings().luxuries, stage.rival.holdings().luxuries, stage.me.deals()) == ({WINE: 1}, {}, [])
    assert (stage.city().amenities, stage.rival.cities()[0].amenities) == (ours, theirs)


def test_a_strategic_resource_goes_as_a_lot_to_one_who_understands_it(stage):
    stage.learn("TECH_BRONZE_WORKING")
    stage.empire.stockpiles[IRON] = NUMBERS.resource_lot
    assert stage.rival.tradable(0).resources == ()
    stage.refuses(Propose(1, "deal", Terms(resources=(IRON,))), "do not yet know")
    stage.learn("TECH_BRONZE_WORKING", player=1)
    agree(stage, "deal", Terms(resources=(IRON,)))
    assert (stage.me.holdings().stockpiles, stage.rival.holdings().stockpiles) == (
        {IRON: 0},
        {IRON: NUMBERS.resource_lot},
    )


def test_open_borders_let_an_army_in_one_way(stage):
    for player in (0, 1):
        stage.learn("CIVIC_EARLY_EMPIRE", player=player)
    warrior = stage.spawn("UNIT_WARRIOR", HOMES[1] - 2)
    agree(stage, "deal", take=Terms(open_borders=True))
    assert HOMES[1] - 1 in stage.me.reach(warrior.id)
    assert stage.rival.rivals()[0].borders_closed


@pytest.mark.parametrize(
    ("give", "words"),
    [
        (Terms(), "needs something"),
        (Terms(gold=-1), "from 0 to"),
        (Terms(gold=999), "from 0 to"),
        (Terms(gold_per_turn=99), "a turn"),
        (Terms(resources=(WINE,)), "no luxury to give"),
        (Terms(open_borders=True), "no closed borders"),
    ],
)
def test_no_one_can_offer_what_they_lack(stage, give, words):
    stage.refuses(Propose(1, "deal", give), words)


def test_a_deal_cannot_be_accepted_once_its_gold_is_spent(stage):
    stage.me.do(Propose(1, "deal", Terms(gold=NUMBERS.start_gold)))
    stage.empire.gold = 0.0
    stage.pass_to(1)
    stage.refuses(Answer(0, "deal", accept=True), "They can give from 0 to 0 gold")


@pytest.mark.parametrize("declarer", [0, 1])
def test_no_war_starts_with_an_army_inside_the_others_borders(stage, declarer):
    warrior, builder = stage.spawn("UNIT_WARRIOR", HOMES[1] - 1), stage.spawn("UNIT_BUILDER", HOMES[1] - 1)
    stage.pass_to(declarer)
    stage.realms[declarer].do(MakeGesture(1 - declarer, "surprise_war"))
    assert (stage.me.tiles[warrior.at].owner, builder.at) == (NOBODY, HOMES[1] - 1)


def test_an_army_leaves_borders_that_have_closed_on_it(stage):
    warrior = stage.spawn("UNIT_WARRIOR", HOMES[1] - 1)
    stage.next_turn()
    assert warrior.at == HOMES[1] - 1
    stage.learn("CIVIC_EARLY_EMPIRE", player=1)
    stage.next_turn()
    assert ("expelled" in kinds_of(stage.me.news()), stage.me.tiles[warrior.at].owner) == (True, NOBODY)
