"""Three games that CivBench's players had, each as it could go here through the tools."""

import json
import re

import pytest

from longgame.games.civ.api import commands
from longgame.games.civ.engine import great_people
from longgame.games.civ.rules import RULES
from tests.games.civ.engine.helpers import DESERT, FIELD, GRID, HILLS, NUMBERS, ring
from tests.games.civ.tools.helpers import Player, target

PORTUGAL_AND_FRANCE = ("CIVILIZATION_PORTUGAL", "CIVILIZATION_FRANCE", "CIVILIZATION_KOREA")


def thrifty(civ):
    """A desert capital with mines and a holy site, 40 turns after it began to save."""
    player = Player((civ, "CIVILIZATION_FRANCE"), DESERT)
    player.learn("TECH_MINING", "TECH_ASTROLOGY")
    player.install("DISTRICT_HOLY_SITE", player.capital.at + 1)
    player.install("BUILDING_SHRINE")
    player.grow(4)
    for place in ring(player.capital.at)[2:]:
        player.paint(place, HILLS, terrain="TERRAIN_GRASS")
        player.order(player.spawn("UNIT_BUILDER", place), "improve", improvement="mine")
    for _ in range(40):
        player.finish_turn()
    return player


def turns_for_a_settler(player):
    return int(re.search(r"UNIT_SETTLER \S+ (\d+)t", player("get_city_production", city_id=player.capital.id))[1])


def test_mali_buys_its_way_past_its_production_penalty():
    mali, other = thrifty("CIVILIZATION_MALI"), thrifty("CIVILIZATION_SUMERIA")
    assert turns_for_a_settler(mali) > 1.5 * turns_for_a_settler(other)
    settler = {"city_id": mali.capital.id, "item_type": "UNIT", "item_name": "settler"}
    for currency in ("YIELD_FAITH", "YIELD_GOLD", "YIELD_GOLD"):
        assert mali("purchase_item", **settler, yield_type=currency).startswith("PURCHASED|UNIT_SETTLER")
    assert "cannot be bought with faith" in other.refusal("purchase_item", **settler, yield_type="YIELD_FAITH")
    assert "gold, and you have" in other.refusal("purchase_item", **settler)


def france_nears_a_culture_victory():
    player = Player(PORTUGAL_AND_FRANCE)
    france, toulouse = player.world.empires[1], player.found(FIELD + 8, owner=1)
    player.base, player.toulouse = player.found(FIELD), toulouse
    player.grow(12, toulouse)
    player.learn("TECH_TELECOMMUNICATIONS", "TECH_PRINTING", "CIVIC_CULTURAL_HERITAGE", player=1)
    sites = iter(ring(toulouse.at))
    for item in ("DISTRICT_THEATER", "BUILDING_HERMITAGE", "BUILDING_BROADWAY", "BUILDING_SYDNEY_OPERA_HOUSE"):
        player.install(item, next(sites), toulouse)
    for item in ("BUILDING_AMPHITHEATER", "BUILDING_MUSEUM_ART", "BUILDING_BROADCAST_CENTER"):
        player.install(item, city=toulouse)
    for kind, count in (("WRITING", 3), ("ART", 7), ("MUSIC", 7)):
        great_people.add_works(player.world, toulouse, kind, count)
    player.reveal()
    player.world.meet(1, 2)
    france.relations[0].tourism = (NUMBERS.tourism.homebodies - 25) * NUMBERS.tourism.tourism_per_tourist * 2
    player.learn("TECH_NUCLEAR_FISSION")
    player.empire.stockpiles["RESOURCE_URANIUM"], player.empire.gold = 20, 5000
    return player


def build(player, item):
    """Ordered through the tools, in a city with the production to finish it at once."""
    kind = item.partition("_")[0]
    player("set_city_production", city_id=player.base.id, item_type=kind, item_name=item)
    player.base.spare_production = RULES.items[item].cost
    player.finish_turn()


@pytest.mark.parametrize("strikes", [False, True])
def test_a_nuclear_strike_halts_a_culture_victory(strikes):
    player = france_nears_a_culture_victory()
    assert "CLOSE TO WINNING: France (culture)" in player("get_victory_progress")
    assert "France 75/101 visiting" in player("get_victory_progress")
    assert "France" not in player.brief().partition("== Notifications ==")[2], "Nothing warns of it unasked"
    for item in ("PROJECT_MANHATTAN_PROJECT", "PROJECT_BUILD_NUCLEAR_DEVICE", "BUILDING_MISSILE_SILO"):
        build(player, item)
    if strikes:
        assert f"ready to launch: city [id:{player.base.id}]" in player("get_units")
        player("send_diplomatic_action", other_player_id=1, action="DECLARE_SURPRISE_WAR")
        reply = player("city_action", city_id=player.base.id, action="nuclear_strike", **target(player.toulouse.at))
        assert reply == f"NUCLEAR_STRIKE|WMD_NUCLEAR_DEVICE on {GRID.label(player.toulouse.at)}"
        assert "CLOSE TO WINNING" not in player("get_victory_progress")
        assert "its grievances 150" in player("get_diplomacy").partition("Korea")[2]
    while player.me.turn < 60 and not player.world.state.ending:
        player.finish_turn()
    assert player.world.state.ending == (None if strikes else "culture")


@pytest.mark.parametrize(
    ("vote", "winner"), [(None, 1), ({"option": 2, "target": 1}, None), ({"option": 1, "target": 0}, 0)]
)
def test_a_game_is_lost_by_votes_in_the_congress_unless_they_are_watched(vote, winner):
    player = Player(PORTUGAL_AND_FRANCE)
    player.call_congress("RESOLUTION_DIPLOMATIC_VICTORY")
    for empire, points, favor in zip(player.world.civs, (18, 18, 3), (400, 150, 0), strict=True):
        empire.diplomatic_points, empire.favor = points, favor
    assert "DIPLOMATIC VICTORY IMMINENT: France has 18/20 points" in player.brief()
    assert "World Congress fires this turn" in player(
        "end_turn", **dict.fromkeys(("tactical", "strategic", "tooling", "planning", "hypothesis"), "x")
    )
    [number] = re.findall(r"Diplomatic Victory \[hash:(\d+)\]", player("get_world_congress"))
    player("queue_wc_votes", votes=json.dumps([{"hash": int(number), "votes": 9} | vote] if vote else []))
    player("end_turn", force=True)
    player.rival.do(commands.QueueVotes((commands.Vote("RESOLUTION_DIPLOMATIC_VICTORY", 1, 1, 6),)))
    player.pass_to(0)
    assert player.world.state.winner == winner
    assert player.world.state.ending == (None if winner is None else "diplomatic")
