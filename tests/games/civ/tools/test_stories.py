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


def turns_to_two_settlers(civ, buying):
    """From a desert capital with mines, a holy site and a shrine."""
    player = Player((civ, "CIVILIZATION_FRANCE"), DESERT)
    city = player.capital
    player.learn("TECH_MINING", "TECH_ASTROLOGY")
    player.install("DISTRICT_HOLY_SITE", city.at + 1)
    player.install("BUILDING_SHRINE")
    player.grow(4)
    for place in ring(city.at)[2:]:
        player.paint(place, HILLS, feature=None, resource=None, terrain="TERRAIN_GRASS")
        player.order(player.spawn("UNIT_BUILDER", place), "improve", improvement="mine")
    while player.kinds().count("UNIT_SETTLER") < 2:
        offer = re.search(r"UNIT_SETTLER \S+ \d+t (\d+)g(?: (\d+)f)?", player("get_city_production", city_id=city.id))
        now = re.search(r"Gold: (\d+).*Faith: (\d+)", player("get_game_overview"))
        for price, funds, currency in zip(offer.groups(), now.groups(), ("YIELD_GOLD", "YIELD_FAITH"), strict=True):
            if buying and price and int(price) <= int(funds):
                player("purchase_item", city_id=city.id, item_type="UNIT", item_name="settler", yield_type=currency)
                break
        if not buying:
            player("set_city_production", city_id=city.id, item_type="UNIT", item_name="settler")
        player.finish_turn()
    return player.me.turn


def test_mali_buys_its_way_past_its_production_penalty():
    built, bought = (turns_to_two_settlers("CIVILIZATION_MALI", buying) for buying in (False, True))
    assert turns_to_two_settlers("CIVILIZATION_SUMERIA", buying=False) < built
    assert bought < 0.7 * built
    assert bought < turns_to_two_settlers("CIVILIZATION_SUMERIA", buying=True)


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
    france.relations[0].tourism = (NUMBERS.tourism.fewest - 26) * NUMBERS.tourism.tourism_per_tourist * 2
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
    assert "France 174/200 visiting" in player("get_victory_progress")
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


@pytest.mark.parametrize(("vote", "winner"), [(None, 1), ({"option": 2, "target": 1}, None), ({"option": 1, "target": 0}, 0)])
def test_a_game_is_lost_by_votes_in_the_congress_unless_they_are_watched(vote, winner):
    player = Player(PORTUGAL_AND_FRANCE)
    player.call_congress("RESOLUTION_DIPLOMATIC_VICTORY")
    for empire, points, favor in zip(player.world.civs, (18, 18, 3), (400, 150, 0), strict=True):
        empire.diplomatic_points, empire.favor = points, favor
    assert "DIPLOMATIC VICTORY IMMINENT: France has 18/20 points" in player.brief()
    assert "World Congress fires this turn" in player("end_turn", **dict.fromkeys(("tactical", "strategic", "tooling", "planning", "hypothesis"), "x"))
    [number] = re.findall(r"Diplomatic Victory \[hash:(\d+)\]", player("get_world_congress"))
    player("queue_wc_votes", votes=json.dumps([{"hash": int(number), "votes": 9} | vote] if vote else []))
    player("end_turn", force=True)
    player.rival.do(commands.QueueVotes((commands.Vote("RESOLUTION_DIPLOMATIC_VICTORY", 1, 1, 6),)))
    player.pass_to(0)
    assert player.world.state.winner == winner
    assert player.world.state.ending == (None if winner is None else "diplomatic")
