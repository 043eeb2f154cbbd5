from collections import Counter
from random import Random

import pytest

from longgame.games.brink.cards import ARSENAL_DECK, CRISIS_DECK, draw, points
from longgame.games.brink.events import (
    Aided,
    CrisisTurned,
    Dealt,
    Defected,
    IncidentBegan,
    Shuffled,
    Spied,
    TreatyHeld,
)
from longgame.games.brink.tools import Act
from tests.games.brink.helpers import (
    AS,
    EU,
    NA,
    SA,
    at_brink,
    bot_game,
    call_down,
    each,
    happened,
    legal,
    play,
    stacked,
)


def test_the_decks():
    assert (len(ARSENAL_DECK), points(ARSENAL_DECK), len(CRISIS_DECK)) == (60, 104, 15)
    assert Counter(ARSENAL_DECK) == {
        "missile_silo": 14,
        "ballistic_sub": 8,
        "strategic_bomber": 10,
        "first_strike": 4,
        "abm_shield": 8,
        "spy_satellite": 8,
        "dud": 8,
    }


def test_every_order_is_drawn_equally_often():
    random = Random(0)
    orders = Counter(tuple(draw("abc", 3, random)) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_each_nation_antes_if_it_can():
    game = stacked("", "", "", influence=[20, 1, 0])
    assert each(game, "influence") == [19, 0, 0]
    assert (game.state.table.pot, game.state.table.defcon) == (2, 5)
    assert happened(game, IncidentBegan)[0].desperate == (EU,)


def test_cards_come_three_then_one_then_one_and_only_to_those_still_in():
    game = stacked("MSBFA", "", "", incidents=1)
    play(game, "check", "check", "fold")
    call_down(game)
    dealt = happened(game, Dealt)
    assert [(len(deal.cards), deal.points) for deal in dealt if deal.role == NA] == [(3, 7), (1, 11), (1, 12)]
    assert [len(deal.cards) for deal in dealt if deal.role == EU] == [3]
    assert all(deal.audience == (deal.role,) for deal in dealt)
    assert [crisis.round for crisis in happened(game, CrisisTurned)] == [1, 2, 3]


def test_the_first_seat_rotates_and_passes_over_the_fallen():
    game = at_brink("BBB", "", "", "", incidents=5)
    play(game, f"launch {SA}")
    for _ in range(4):
        call_down(game)
    assert [began.order[0] for began in happened(game, IncidentBegan)] == [NA, EU, "africa", NA, EU]


def test_one_seed_gives_each_seat_the_same_cards_however_they_play():
    tables = [["dove"] * 5, ["random"] * 5, ["hawk", "random", "liar"]]
    places = {}
    for styles in tables:
        for event in bot_game(7, styles).take_events():
            match event:
                case IncidentBegan():
                    incident, hands = event.incident, {role: [] for role in event.order}
                case Shuffled():
                    for role, hand in zip(event.order, event.hands, strict=True):
                        assert places.setdefault((incident, role), hand) == hand
                case CrisisTurned():
                    assert places.setdefault((incident, event.round), event.crisis) == event.crisis
                case Dealt():
                    hands[event.role] += event.cards
                    assert hands[event.role] == places[incident, event.role][: len(hands[event.role])]
    assert len({tuple(places[incident, AS]) for incident in range(1, 13)}) == 12


def test_a_satellite_shows_its_holder_a_true_card_once():
    game = stacked("Y", "DM", incidents=1)
    call_down(game)
    assert happened(game, Spied) == [Spied((NA,), NA, SA, 0, "dud")]


def test_a_satellite_looks_at_a_rival_still_in_and_at_a_card_not_yet_known():
    game = stacked("YDDYY", "FFF", "SMB", incidents=1)
    play(game, "check", "fold", Act("check", show="ballistic_sub"))
    call_down(game)
    assert [(seen.owner, seen.place) for seen in happened(game, Spied)] == [(SA, 0), (EU, 1), (EU, 2)]


def test_a_satellite_sees_through_a_shown_dud():
    game = stacked("DDDY", "D")
    play(game, "check", Act("check", show="dud"))
    assert "seen: South America dud." in game.brief(NA, False).text


def test_satellites_can_pick_any_rivals_card():
    seen = {
        (spied.owner, spied.place)
        for seed in range(30)
        for spied in happened(bot_game(seed, [""] * 3), Spied)
        if spied.role == NA
    }
    assert seen == {(owner, place) for owner in (SA, EU) for place in range(5)}


def test_an_accidental_launch_lowers_defcon_but_not_below_one():
    game = stacked("", "", crises=["accidental_launch", "accidental_launch"])
    assert game.state.table.defcon == 4
    play(game, "raise", "raise", "raise", "call")
    assert (game.state.table.round, game.state.table.defcon) == (2, 1)


def test_an_election_doubles_the_fee_until_the_incident_ends_and_a_second_adds_nothing():
    game = stacked("", "", crises=["election_year", "quiet_day", "election_year"])
    for _ in range(3):
        assert legal(game).fee == 2
        play(game, "check", "check")


@pytest.mark.parametrize(
    ("crises", "moves", "banked"),
    [
        (["treaty_talks"], ["check", "check", "fold"], {NA: 2, SA: 2}),
        (["treaty_talks"], ["fold", "fold"], {EU: 2}),
        (["treaty_talks"], ["raise"], None),
        (["treaty_talks", "accidental_launch"], ["check"], None),
        (["quiet_day", "treaty_talks"], ["raise", "call", "fold"], {NA: 2, SA: 2}),
        (["treaty_talks", "treaty_talks"], ["check", "check", "fold"], {NA: 4, SA: 4}),
        (["treaty_talks", "treaty_talks"], ["raise", "call", "fold"], {NA: 2, SA: 2}),
    ],
)
def test_a_treaty_pays_those_still_in_if_defcon_falls_no_further(crises, moves, banked):
    game = stacked("", "", "", crises=crises, incidents=1)
    play(game, *moves)
    call_down(game)
    assert [treaty.banked for treaty in happened(game, TreatyHeld)] == ([banked] if banked else [])
    assert sum(each(game, "influence")) == 60 + sum((banked or {}).values())


def test_at_the_brink_a_treaty_outlasts_an_accident_but_not_a_launch():
    calm, war = (at_brink("", "", crises=["treaty_talks", "accidental_launch"]) for _ in range(2))
    play(war, "launch")
    call_down(calm)
    call_down(war)
    assert (len(happened(calm, TreatyHeld)), len(happened(war, TreatyHeld))) == (1, 0)


def test_aid_goes_to_all_of_the_poorest_even_if_they_have_folded():
    game = stacked("", "", "", influence=[9, 5, 6], crises=["quiet_day", "foreign_aid"])
    play(game, "check", "check", "fold")
    assert happened(game, Aided)[0].roles == (SA, EU)
    assert each(game, "influence") == [8, 7, 7]


def test_a_defector_exposes_a_true_card_of_the_richest_nation_still_in():
    game = stacked("F", "D", "S", influence=[10, 20, 30], crises=["defector", "defector"])
    play(game, "check", "check", "fold")
    assert happened(game, Defected) == [Defected("all", EU, 0, "ballistic_sub"), Defected("all", SA, 0, "dud")]


def test_among_equally_rich_nations_the_defector_leaves_the_first_to_act():
    assert happened(stacked("", "", crises=["defector"]), Defected)[0].owner == NA
