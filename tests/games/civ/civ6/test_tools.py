"""Every tool, over the wire and through our real Lua."""

# A case stays on one line, so that the tables can be scanned.
# ruff: noqa: E501

import json
import re

import pytest

from longgame.games.civ.civ6.chart import Cylinder
from longgame.games.civ.rules import RULES as OURS
from longgame.games.civ.rules import shown
from tests.games.civ.civ6.test_wire import HOSTILE

WAR = "declare_war(0, 1)"
RELIGION = "W.players[0].religion, W.religions[1] = 1, {Religion = 1, Founder = 0, Beliefs = {1, 2}}"
GOVERNOR = "W.players[0].governors = {{kind = 0}}"
TAKEN = "W.cities[5].waits = 'captured'"
VOTES = '[{"hash":1,"option":2,"target":1,"votes":3}]'


def unit(name, action, x=None, y=None, **more):
    return "unit_action", {"unit_id": name, "action": action, "target_x": x, "target_y": y, **more}


def city(tool, **arguments):
    return tool, {"city_id": "Uruk", **arguments}


def egypt(tool, **arguments):
    return tool, {"other_player_id": 1, **arguments}


ACTIONS = [
    ("", unit("warrior", "move", 5, 7), "MOVED|(5,7)"),
    ("", unit("warrior", "move", 11, 7), "MOVING|now at"),
    ("", unit("warrior", "attack", 6, 5), "UNIT_WARRIOR at (6,5)|25 vs 23, deals 34 (66 HP left), takes 18 (82 HP left)"),
    ("W.units[13].damage = 90", unit("archer", "attack", 6, 5), "deals 10 (0 HP left)|KILLED"),
    ("", unit("bomber", "attack", 6, 5), "deals 34"),
    (f"{WAR} W.cities[1].damage = 190", unit("raider", "attack", 10, 4), "CITY_CAPTURED|Thebes"),
    ("", unit("bomber", "move", 1, 7), "MOVED|(1,7)"),
    ("", unit("warrior", "fortify"), "FORTIFIED|(5,5)"),
    ("", unit("warrior", "skip"), "SKIPPED|(5,5)"),
    ("", unit("warrior", "heal"), "HEALING|"),
    ("", unit("warrior", "alert"), "ALERT|"),
    ("", unit("builder", "sleep"), "SLEEPING|"),
    ("", unit("archer", "automate"), "AUTOMATED|exploring"),
    ("", unit("settler", "found_city"), "FOUNDED|7,1|"),
    ("", unit("settler", "found_city", 7, 2), "MOVED|(7,2)\nFOUNDED|7,2|"),
    ("", unit("builder", "improve", improvement="mine"), "IMPROVING|IMPROVEMENT_MINE|5,4|done, 2 charges left"),
    ("UNITS.builder.x = 4", unit("builder", "repair", 3, 3), "REPAIRING|3,3"),
    ("plot_at(5, 4).improvement = 0", unit("builder", "remove_improvement"), "REMOVING_IMPROVEMENT|5,4"),
    ("", unit("builder", "remove_feature", 4, 3), "REMOVING_FEATURE|4,3"),
    ("", unit("builder", "build_route"), "BUILDING_ROUTE|5,4"),
    ("", unit("builder", "sacrifice_charges"), "DONE|sacrifice_charges"),
    (WAR, unit("raider", "pillage"), "DONE|pillage"),
    ("", unit("archer", "delete"), "DELETED|UNIT_ARCHER"),
    ("", unit("trader", "trade_route", 10, 4), "TRADE_ROUTE_STARTED|to Thebes (10,4)"),
    ("", unit("trader", "teleport", 1, 7), "MOVED|(1,7)"),
    ("", unit("prophet", "activate"), "Uruk will be your holy city"),
    ("", unit("admiral", "activate", 4, 4), "ACTIVATED|Artemisia in Uruk|Calms the sea"),
    ("", unit("apostle", "spread_religion", 10, 4), "SPREAD|Thebes (10,4) now follows Sikhism"),
    ("", unit("band", "concert", 10, 4), "CONCERT|Thebes|2 visiting tourists"),
    (WAR, unit("bomber", "nuclear_strike", 10, 4), "NUCLEAR_STRIKE|WMD_NUCLEAR_DEVICE on (10,4)"),
    ("", ("order_units", {"orders": [{"unit_id": 8, "action": "skip"}]}), "SKIPPED|(5,5)"),
    ("", ("skip_remaining_units", {}), "SKIPPED|fortified: 524296, 1114129 | skipped: 589833"),
    ("", ("upgrade_unit", {"unit_id": "warrior"}), "UPGRADED|UNIT_SUMERIAN_WAR_CART|35 gold\nDONE|it has a new id"),
    ("", ("promote_unit", {"unit_id": "warrior", "promotion_type": "zweihander"}), "PROMOTED|PROMOTION_ZWEIHANDER"),
    ("", ("spy_action", {"unit_id": "spy", "action": "travel", "target_x": 10, "target_y": 4}), "to Thebes (10,4)|1 turn"),
    ("", ("spy_action", {"unit_id": "spy", "action": "COUNTERSPY", "target_x": 4, "target_y": 4}), "guards Uruk"),
    ("", city("set_city_production", item_type="UNIT", item_name="sumerian war cart"), "PRODUCING|UNIT_SUMERIAN_WAR_CART|3 turns"),
    ("", city("set_city_production", item_type="DISTRICT", item_name="campus", target_x=4, target_y=5), "PRODUCING|DISTRICT_CAMPUS"),
    ("W.cities[4].queue = {{rows = 'Units', index = 0}}", city("set_city_production", item_type="BUILDING", item_name="monument", queue=True), "QUEUED|BUILDING_MONUMENT|number 2"),
    ("W.cities[4].queue = {{}}", city("set_city_production", item_type="UNIT", item_name="archer", queue=True), "PRODUCING|UNIT_ARCHER"),
    ("", city("purchase_item", item_type="BUILDING", item_name="monument"), "PURCHASED|BUILDING_MONUMENT|cost=120"),
    ("", city("purchase_item", item_type="UNIT", item_name="apostle", yield_type="YIELD_FAITH"), "cost=80 at (4,4)"),
    ("", city("purchase_tile", x=5, y=5), "TILE_PURCHASED|(5,5)|55 gold"),
    ("", city("set_city_focus", focus="science"), "FOCUS_SET|science"),
    ("W.units[13].x = 5 W.units[13].y = 3", city("city_action", action="attack", target_x=5, target_y=3), "deals 34"),
    (WAR, city("city_action", action="nuclear_strike", target_x=10, target_y=4), "NUCLEAR_STRIKE|"),
    (TAKEN, city("city_action", action="keep"), "KEPT|Ur"),
    (TAKEN, city("city_action", action="raze"), "RAZED|Ur"),
    ("W.cities[5].waits = 'rebelled'", city("city_action", action="reject"), "REJECTED|Ur"),
    ("W.players[0].Technologies.known = {}", ("set_research", {"tech_or_civic": "seasteads"}), "TECH_POTTERY|2 turns|then: TECH_WRITING, TECH_SEASTEADS"),
    ("", ("set_research", {"tech_or_civic": "CIVIC_EXODUS_IMPERATIVE"}), "RESEARCHING|CIVIC_EXODUS_IMPERATIVE"),
    ("W.players[0].slots = {[0] = 0}", ("set_policies", {"assignments": "0=NONE,1=god king"}), "0=EMPTY (MILITARY), 1=POLICY_GOD_KING"),
    ("", ("change_government", {"government_type": "synthetic technocracy"}), "GOVERNMENT_CHANGED|"),
    ("", ("appoint_governor", {"governor_type": "the cardinal"}), "APPOINTED|GOVERNOR_THE_CARDINAL"),
    (GOVERNOR, city("assign_governor", governor_type="the cardinal"), "ASSIGNED|GOVERNOR_THE_CARDINAL|Uruk|settles in 3 turns"),
    (GOVERNOR, ("promote_governor", {"governor_type": "the cardinal", "promotion_type": "GOVERNOR_PROMOTION_LAYING_ON"}), "PROMOTED|"),
    ("", ("choose_dedication", {"dedication_index": 1}), "DEDICATION_CHOSEN|To the stars"),
    ("", egypt("send_diplomatic_action", action="DIPLOMATIC_DELEGATION"), "SENT|delegation to Egypt|25 gold"),
    ("", egypt("send_diplomatic_action", action="DENOUNCE"), "SENT|denounced Egypt"),
    ("", egypt("send_diplomatic_action", action="DECLARE_SURPRISE_WAR"), "WAR_DECLARED|surprise war on Egypt"),
    ("", egypt("send_diplomatic_action", action="DECLARE_FRIENDSHIP"), "Egypt ACCEPTED your proposal: friendship"),
    ("", egypt("send_diplomatic_action", action="OPEN_BORDERS"), "Egypt ACCEPTED your proposal: deal"),
    ("", ("send_diplomatic_action", {"other_player_id": 3, "action": "DECLARE_SURPRISE_WAR"}), "war on Kabul"),
    ("tie(0, 1).state, tie(0, 1).since = 'DECLARED_FRIEND', 99", egypt("form_alliance", alliance_type="RESEARCH"), "alliance (Research)"),
    (WAR, egypt("propose_peace"), "Egypt ACCEPTED your proposal: peace"),
    ("declare_war(0, 3)", ("propose_peace", {"other_player_id": 3}), "Kabul ACCEPTED"),
    ("", egypt("propose_trade", offer_gold=50, offer_resources="iron", request_resources="turtles"), "ACCEPTED your proposal: deal"),
    ("", egypt("propose_trade", offer_favor=5, mode="test"), "TEST|legal, and not sent: you give 5 favor"),
    ("offer(1, {{from = 1, type = 'GOLD', amount = 40, duration = 0}})", egypt("respond_to_trade", accept=True), "ACCEPTED|deal with Egypt"),
    ("offer(1, {{from = 0, type = 'GOLD', amount = 40, duration = 0}})", egypt("respond_to_trade", accept=False), "DECLINED|deal with Egypt"),
    ("speak(1, 'FIRST_MEET')", egypt("respond_to_diplomacy", response="POSITIVE"), "DONE|answered"),
    ("", ("send_envoy", {"player_id": 3}), "ENVOY_SENT|Kabul|you have 1 there"),
    ("", ("queue_wc_votes", {"votes": VOTES}), "VOTES_QUEUED|for at most 21 favor"),
    ("", ("choose_pantheon", {"belief_type": "fire goddess"}), "PANTHEON_FOUNDED|BELIEF_FIRE_GODDESS"),
    ("W.players[0].beliefs_earned = 2", ("found_religion", {"religion_type": "shinto", "follower_belief": "warrior monks", "founder_belief": "tithe"}), "RELIGION_FOUNDED|RELIGION_SHINTO|Uruk"),
    (RELIGION, ("evangelize_belief", {"unit_id": "apostle", "belief_type": "gurdwara"}), "BELIEF_ADDED|BELIEF_GURDWARA"),
    ("", ("recruit_great_person", {"individual_id": 2}), "RECRUITED|Himerios at (4,4)"),
    ("", ("patronize_great_person", {"individual_id": 2}), "|cost=300|"),
    ("", ("reject_great_person", {"individual_id": 2}), "PASSED|Himerios"),
    ("", ("concede", {"confirm": "sumeria"}), "You conceded."),
]  # fmt: skip

READS = {
    "get_game_overview": "Turn 100/250 | Sumeria (Gilgamesh) | Score: 10",
    "get_notifications": "Choose a tech with set_research: TECH_SEASTEADS 2t",
    "get_victory_progress": "Egypt 4/4 space projects, 12/40 light years, WINS in about 14 turns",
    "get_map_area": "HOSTILE UNIT_WARRIOR of Barbarians",
    "get_strategic_map": "Tribal villages: (6,4)",
    "get_empire_resources": "RESOURCE_IRON 25/70 (+2/turn)",
    "get_settle_advisor": "(7,2) score",
    "get_global_settle_advisor": "4 from a city",
    "get_builder_tasks": "URGENT (5,4) IMPROVEMENT_MINE AMBER in Uruk",
    "get_units": "UNIT_ARCHER at (4,5) CS:14 RS:27 range:2",
    "get_pathing_estimate": "Arrives in 3 turns",
    "get_unit_promotions": "PROMOTION_ZWEIHANDER: Hits harder",
    "get_spies": "SIPHON_FUNDS 63%",
    "get_cities": "LOYALTY 61 (-7/turn: population pressure -4, other -3)",
    "get_city_production": "UNIT_BOMBER: It needs more Iron.",
    "get_district_advisor": "(5,4) | adjacency 2S",
    "get_wonder_advisor": "BUILDING_ETEMENANKI in Uruk",
    "get_purchasable_tiles": "55 gold | grass pamukkale",
    "get_tech_civics": "Technologies: 3/4 known",
    "get_policies": "POLICY_REVELATION (WILDCARD) Helps a little",
    "get_governors": "+7 loyalty",
    "get_dedications": "  1 To the stars: Score for looking up",
    "get_diplomacy": "Opinion of you -3 (First impressions -3). Nile: Likes long rivers.",
    "get_pending_diplomacy": "No proposal waits.",
    "get_trade_options": "It could give up to: 300 gold, 4 gold a turn for 30 turns, RESOURCE_TURTLES",
    "get_pending_trades": "No deal is offered.",
    "get_trade_routes": "Trade routes: 0/1",
    "get_trade_destinations": "Thebes of Egypt (10,4) 1F 1P 2.5G 1S",
    "get_city_states": "Militaristic: at 1, a little",
    "get_world_congress": "Victory points, of 23: Egypt 19",
    "get_pantheon_beliefs": "One costs 17 faith",
    "get_religion_beliefs": "Free religions: RELIGION_SIKHISM RELIGION_SHINTO\n",
    "get_religion_spread": "RELIGION_SIKHISM",
    "get_great_people": "Himerios [individual_id:2]: Calms the sea",
    "get_gp_advisor": "Uruk (4,4), 0 away",
    "list_saves": "1. LongGame_",
    "get_rules": "Combat: The stronger side tends to win.",
    "get_diary": "Your diary is empty.",
}
ELSEWHERE = {"end_turn", "dismiss_popup", "run_lua", "load_save", "load_game_save", "load_save_from_menu"}
ELSEWHERE |= {"kill_game", "launch_game", "restart_and_load", "send_message"}
"""Below, in test_turns.py and in test_long_runs.py."""


@pytest.mark.parametrize(("before", "call", "reply"), ACTIONS, ids=[f"{a[1][0]}-{n}" for n, a in enumerate(ACTIONS)])
def test_an_action_is_carried_out_and_confirmed(sit, before, call, reply):
    assert reply in sit(before=before)(call[0], **call[1])


def test_every_read_tells_the_games_own_figures(sit):
    player, replies = sit(loading=True), {}
    for call in player.game.options(player.role):
        if call.read_only:
            replies[call.name] = replies.get(call.name, "") + player(call.name, **call.arguments())
    player.server.lua(f"{RELIGION} W.cities[4].religion = 1")
    replies["get_religion_spread"] = player("get_religion_spread")
    assert {name: READS[name] for name in READS if READS[name] not in replies[name]} == {}
    assert not player.notices


def test_every_tool_is_tried(sit):
    tools = {tool.name for tool in sit(lua=True).game.tools()}
    assert tools == {call[0] for _, call, _ in ACTIONS} | READS.keys() | ELSEWHERE


def test_all_of_civbenchs_tools_are_there(sit, shared_data):
    theirs = json.loads((shared_data / "civbench" / "tool_signatures.json").read_text(encoding="utf-8"))
    listed = {tool.name for tool in sit(lua=True, loading=True).game.listed_tools()}
    assert len(theirs) == 76
    assert {tool["name"] for tool in theirs} <= listed


def test_every_entry_of_the_games_database_can_be_looked_up(sit):
    player = sit()
    entries = player.game.course.realm.rules.entries
    assert len(entries.keys() - OURS.entries.keys()) > 25
    assert all(key in player("get_rules", topic=key) for key in entries)
    assert player("get_rules", topic="warrior").startswith("UNIT_WARRIOR | cost 15 | MELEE CS:23")
    assert "Fights up close. Cheap" in player("get_rules", topic="UNIT_WARRIOR")
    assert "boost: Greet a {stranger}" in player("get_rules", topic="writing")
    assert "Unknown topic" in player("get_rules", topic="UNIT_SWORDSMAN")
    assert shown.RULES.units is OURS.units


def test_nothing_hidden_is_shown(sit):
    player = sit()
    calls = [call for call in player.game.options(player.role) if call.read_only]
    seen = "\n".join(player(call.name, **call.arguments()) for call in calls)
    assert not re.search("Sparta|Greece|Gorgo|UNIT_SPY of|Egypt military 20, 3 nuclear", seen)
    assert "led by Pericles" in player("get_rules", topic="greece")
    player.server.lua("for _, u in pairs({UNITS.band, UNITS.apostle, UNITS.raider}) do u.x = 1 end look()")
    player.server.lua("W.cities[1].population, plot_at(10, 5).improvement = 9, 1")
    area = player("get_map_area", center_x=10, center_y=4, radius=1)
    assert "pop 1 " in area and "[Farm]" in area and "Mine" not in area


@pytest.mark.parametrize(
    ("before", "call", "reply"),
    [
        ("", unit("raider", "attack", 10, 4), "declare war first"),
        ("", unit("bomber", "nuclear_strike", 10, 4), "would start a war"),
        ("", unit("warrior", "move", 6, 5), "Use attack"),
        ("", unit("raider", "move", 10, 4), "would start a war"),
        ("meet(0, 2) speak(2, 'KUDO')", egypt("send_diplomatic_action", action="DENOUNCE"), "waits for your answer"),
        ("", unit("warrior", "move", 5, 0), "no way there"),
        ("UNITS.archer.moves = 0", unit("archer", "attack", 6, 5), "cannot attack again"),
        ("", ("unit_action", {"unit_id": 77, "action": "skip"}), "Yours are: 524296"),
        ("W.routes[1] = {}", unit("trader", "trade_route", 10, 4), "All your trade routes are in use"),
        ("", city("set_city_production", item_type="DISTRICT", item_name="campus"), "needs a tile"),
        ("W.players[0].gold = 1", city("purchase_item", item_type="UNIT", item_name="archer"), "cannot afford"),
        ("", ("set_policies", {"assignments": "0=god king"}), "does not fit slot 0"),
        ("", egypt("send_diplomatic_action", action="RESIDENT_EMBASSY"), "It is too soon."),
        ("", ("propose_peace", {"other_player_id": 2}), "met no one"),
        ("", egypt("propose_trade", offer_gold=9999), "from 0 to 2000 gold"),
        ("", egypt("send_message", text="Hello"), "read no messages"),
        ("", ("queue_wc_votes", {"votes": '[{"hash":1,"option":1,"target":2}]'}), "not on the agenda"),
        ("", ("load_save", {"save_index": 1}), "Loading is off"),
        ("", ("kill_game", {}), "Loading is off"),
    ],
)
def test_a_refusal_says_why_and_sends_nothing(sit, before, call, reply):
    player = sit(before=before)
    answer = player(call[0], **call[1])
    assert answer.startswith("Error: ") and reply in answer and "traceback" not in answer
    assert player.server.received() == []


def test_a_counter_offer_is_never_accepted(sit):
    player = sit()
    assert player("propose_trade", other_player_id=1, request_gold=50) == "Egypt declined your proposal: deal"
    assert player.server.lua("return W.players[0].gold .. ' ' .. tostring(next(S.talks))") == "2000 nil"


@pytest.mark.parametrize(("before", "sent"), [("", ["PROPOSED"]), ("W.wary = true", ["PROPOSED", "ACCEPTED"])])
def test_a_deal_is_made_once_and_the_leaders_screen_is_closed_after_it(sit, before, sent):
    player = sit(before=before)
    assert "accepted" in player("propose_trade", other_player_id=1, offer_gold=50).lower()
    assert (player.server.received(), player.server.lua("return W.players[0].gold")) == (["MAKE_DEAL", *sent], 1950)
    assert player.order("warrior", "fortify") == "FORTIFIED|(5,5)"


def test_an_army_rests_in_one_order_and_a_unit_is_woken_for_its_next(sit):
    player = sit()
    player("skip_remaining_units")
    assert sum('call("order","hold' in code for code in player.server.commands) == 1
    assert player("skip_remaining_units") == "SKIPPED|no unit was idle"
    assert player.order("builder", "improve", improvement="mine").startswith("IMPROVING")


def test_all_of_an_offer_is_shown(sit):
    items = "{from = 0, type = 'CITIES', name = 'Ur', amount = 1, duration = 0}"
    items += ", {from = 0, type = 'RESOURCES', value = 2, amount = 22, duration = 0}"
    player = sit(before=f"offer(1, {{{items}, {{from = 1, type = 'GOLD', amount = 3, duration = 30}}}})")
    offer = " ".join(player("get_pending_trades").split())
    assert "it gives 3 gold a turn for 30 turns, and you give the city Ur, 22 RESOURCE_IRON" in offer


def test_an_order_that_the_game_drops_is_reported_as_unconfirmed(sit, hasty):
    player = sit(before="W.ignoring = true")
    assert player.order("settler", "found_city").startswith("UNCONFIRMED|found_city")
    assert player.server.received() == ["FOUND_CITY"]
    assert re.fullmatch(r"(UNCONFIRMED\|(fortify|skip) for \d+ .*\n?){12}", player("skip_remaining_units"))


@pytest.mark.parametrize("arrives", [True, False])
def test_a_drop_in_mid_action_never_sends_it_twice(sit, arrives, request):
    player = sit(before="" if arrives else "W.ignoring = true")
    if not arrives:
        request.getfixturevalue("hasty")
    player.server.meddle = lambda code, frames: None if 'call("order"' in code else frames
    reply = player("purchase_item", city_id="Uruk", item_type="UNIT", item_name="archer")
    assert reply.startswith("PURCHASED|UNIT_ARCHER|cost=80" if arrives else "UNCONFIRMED|purchase")
    assert player.server.received() == ["PURCHASE"]


def test_a_change_of_the_map_is_not_lost_with_its_answer(sit):
    player, drops = sit(), [None]
    player.server.lua("plot_at(5, 5).improvement = 1")
    player.server.meddle = lambda code, frames: drops.pop() if drops and '"chart"' in code else frames
    assert "[Mine]" in player("get_map_area", center_x=5, center_y=5, radius=0)


def test_popups_are_closed_before_an_order_but_never_the_deal_screen(sit):
    player = sit()
    player.server.lua("S.popups.WonderBuiltPopup = true")
    assert player.order("warrior", "fortify") == "FORTIFIED|(5,5)"
    player.server.lua("S.popups.NaturalDisasterPopup, S.popups.DiplomacyDealView = true, true")
    assert player("dismiss_popup") == "DISMISSED|NaturalDisasterPopup"
    assert player("dismiss_popup") == "No popup is open."
    assert player.server.lua("return S.popups.DiplomacyDealView")


@pytest.mark.parametrize("text", HOSTILE)
def test_hostile_strings_stay_data_in_both_directions(sit, text):
    player = sit(lua=True)
    player.server.game.globals().W.cities[5].name = f"<{text}>".encode()
    cities = player("get_cities")
    assert cities.count("\n") == 4 and "\u202e" not in cities and "[id:458759]" in cities
    assert player("set_research", tech_or_civic=text).startswith("Error: Unknown")
    assert player("run_lua", code=f"print(#[==[{text.replace(chr(0), '0').strip()}]==] > 0)") == "true"
    assert player.server.received() == []


def test_run_lua_is_off_unless_asked_for(sit):
    assert "run_lua" not in {tool.name for tool in sit().game.tools()}
    player = sit(lua=True)
    assert player("run_lua", code="print(Game.GetCurrentGameTurn(), nil) print('b')") == "100\tnil\nb"
    assert player("run_lua", code="end", context="ingame").startswith("Error: ")


def test_a_method_that_the_game_lacks_costs_one_answer_and_no_more(sit):
    player = sit()
    player.server.lua("CLASSES.PlayerGovernors.GetGovernorList = nil")
    assert "GetGovernorList" in player("get_governors")
    assert "doctor" in player.notices[-1]
    assert player.brief().endswith("call end_turn.")
    assert player.order("warrior", "fortify") == "FORTIFIED|(5,5)"


def test_the_map_wraps():
    grid = Cylinder(12, 6)
    for place in range(grid.size):
        for radius in (1, 2):
            assert set(grid.within(place, radius)) == {p for p in range(grid.size) if grid.distance(place, p) <= radius}
    assert grid.distance(grid.at(0, 2), grid.at(11, 2)) == 1
