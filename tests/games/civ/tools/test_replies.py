"""What the tools say, and that it is what happened."""

import re

from longgame.games.civ.api import commands
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.rules import RULES
from longgame.games.civ.tools.lookup import describe_entry, lists
from longgame.games.civ.tools.manual import topics
from longgame.games.civ.tools.news import tell
from tests.games.civ.engine.helpers import FIELD, GRID, HILLS, HOMES, MOUNTAIN
from tests.games.civ.tools.helpers import Player, target


def test_the_overview_reads_as_civbenchs_scripts_expect():
    player = Player()
    text, now = player("get_game_overview"), player.me.overview()
    assert text.startswith(f"Turn 1/330 | Sumeria (Gilgamesh) | Score: {now.score} | Prince")
    gold, income = re.search(r"Gold:\s*([\d.]+)\s*\(([+-]?[\d.]+)/turn\)", text).groups()
    assert (int(gold), float(income)) == (now.gold, now.income.gold)
    assert re.search(r"Science: [\d.]+ .* Faith: \d+.*Cities: 1 .*Explored: \d+%", text, re.DOTALL)


def test_actions_answer_with_civbenchs_codes():
    player = Player()
    builder, settler = player.spawn("UNIT_BUILDER", HOMES[0] + 1), player.spawn("UNIT_SETTLER", FIELD)
    produced = player("set_city_production", city_id=0, item_type="UNIT", item_name="UNIT_SCOUT")
    assert produced == f"PRODUCING|UNIT_SCOUT|{player.city().queue[0].turns} turns"
    assert re.fullmatch(
        r"RESEARCHING\|TECH_POTTERY\|\d+ turns\|then: TECH_WRITING", player("set_research", tech_or_civic="writing")
    )
    assert player.order(builder, "improve", improvement="farm") == "IMPROVING|IMPROVEMENT_FARM|5,4|done, 2 charges left"
    assert player.order(settler, "found_city") == "FOUNDED|16,8|Ur [id:65537]"
    player.empire.gold = 500.0
    bought = player("purchase_item", city_id=0, item_type="BUILDING", item_name="monument")
    assert bought == f"PURCHASED|BUILDING_MONUMENT|cost={500 - player.me.overview().gold}"


def test_a_move_says_where_the_unit_really_stopped():
    player = Player()
    unit = player.spawn("UNIT_WARRIOR", FIELD)
    player.reveal()
    assert player.order(unit, "move", FIELD + 6) == "MOVING|now at (18,8)|2 more turns to go"
    assert "order:move (22,8)" in player("get_units")
    player.finish_turn(), player.finish_turn(), player.finish_turn()
    assert "idle units: WARRIOR (22,8)" in player.brief()


def test_a_forecast_is_the_fight_that_follows():
    player = Player()
    unit, foe = player.spawn("UNIT_SWORDSMAN", FIELD), player.foe("UNIT_WARRIOR", FIELD + 1)
    forecast = re.search(r"Attacking it: (.*)", player("get_pathing_estimate", unit_id=unit.id, **target(foe.at)))[1]
    assert f"can attack: (17,8) {forecast}" in player("get_units")
    assert player.order(unit, "attack", foe.at) == f"ATTACKED|UNIT_WARRIOR at (17,8)|{forecast}"
    assert f"({foe.health} HP left)" in forecast


def test_a_captured_city_is_decided_whatever_id_is_given():
    player = Player()
    city = player.found(FIELD, owner=1)
    player.declare_war()
    city.health = 1
    assert "CITY_CAPTURED|Lyon [id:65537] from France" in player.order(
        player.spawn("UNIT_TANK", FIELD - 1), "attack", FIELD
    )
    assert "Decide on Lyon [id:65537] with city_action: keep, raze" in player("get_notifications")
    assert player("city_action", city_id=0, action="raze") == "RAZED|Lyon"


def test_several_orders_stand_or_fall_one_by_one():
    player = Player()
    one, two = player.spawn("UNIT_WARRIOR", FIELD), player.spawn("UNIT_WARRIOR", FIELD + 3)
    bad, good = {"unit_id": one.id, "action": "pillage"}, {"unit_id": two.id, "action": "fortify"}
    assert player.refusal("order_units", orders=[bad]).startswith("Error: No order was carried out.")
    reply = player.reply("order_units", orders=[bad, good])
    assert reply.illegal
    assert re.fullmatch(rf"\[id:{one.id}\] Error: .*\n\[id:{two.id}\] FORTIFIED\|\(19,8\)", reply.text)
    assert (one.order, two.order) == (None, "fortify")


def test_skipping_fortifies_only_the_idle_who_can():
    player = Player()
    units = [player.spawn(kind, FIELD + 2 * n) for n, kind in enumerate(["UNIT_WARRIOR", "UNIT_BUILDER", "UNIT_SCOUT"])]
    player.order(units[2], "sleep")
    player("skip_remaining_units")
    assert [unit.order for unit in units] == ["fortify", "skip", "sleep"]


def test_the_map_shows_fog_as_it_was_last_seen():
    player = Player()
    player.paint(FIELD, HILLS, resource="RESOURCE_IRON")
    player.paint(FIELD + 1, MOUNTAIN)
    assert "unexplored" in player("get_map_area", center_x=16, center_y=8, radius=0)
    player.reveal()
    player.paint(FIELD, improvement="IMPROVEMENT_MINE")
    player.barbarian("UNIT_WARRIOR", FIELD)
    text = player("get_map_area", center_x=16, center_y=8, radius=99)
    assert "\n(16,8) plains hills, 1F 2P, fog\n" in text
    assert "\n(17,8) mountain, fog" in text
    assert len(set(re.findall(r"\(\d+,\d+\)", text))) == len(GRID.within(FIELD, 4))


def test_the_unmet_have_no_names():
    player = Player(3)
    player.meet()
    player.world.meet(1, 2)
    player.install("BUILDING_STONEHENGE", HOMES[2] + 1, player.world.cities[HOMES[2]])
    texts = [player(tool) for tool in ("get_notifications", "get_diplomacy", "get_victory_progress")]
    assert "BUILDING_STONEHENGE was built by an unmet civilization" in texts[0]
    assert all("France" in text and "Macedon" not in text for text in texts)
    for tool, more in (
        ("get_trade_options", {}),
        ("propose_peace", {}),
        ("respond_to_diplomacy", {"response": "POSITIVE"}),
    ):
        unmet, nobody = (player.refusal(tool, other_player_id=other, **more) for other in (2, 7))
        assert unmet.replace("2", "7") == nobody


def test_a_deal_is_tested_offered_and_answered():
    player = Player()
    player.meet()
    assert player("propose_trade", other_player_id=1, offer_gold=5, mode="test").startswith("TEST|")
    assert not player.rival.proposals()
    assert "0 to 0 favor" in player.refusal("propose_trade", other_player_id=1, offer_favor=5)
    player.pass_to(1)
    player.rival.do(commands.Propose(0, "deal", commands.Terms(gold=7), commands.Terms(gold_per_turn=1)))
    player.pass_to(0)
    assert "it gives 7 gold, and you give 1 gold a turn for 30 turns" in player("get_pending_trades")
    assert "respond_to_trade" in player.refusal("respond_to_diplomacy", other_player_id=1, response="POSITIVE")
    assert player("respond_to_trade", other_player_id=1, accept=True) == "ACCEPTED|deal with France"
    assert "From you to France until turn 32: 1 gold a turn\n" in player("get_pending_trades") + "\n"


def test_the_space_race_counts_no_laser_as_a_project():
    player = Player()
    player.meet()
    for project in [*(p.id for p in RULES.projects.values() if p.once), "PROJECT_TERRESTRIAL_LASER"]:
        player.install(project, city=player.their_capital)
    progress = "4/4 space projects, 0/50 light years, WINS in about 25 turns"
    assert f"France {progress}" in player("get_victory_progress")
    assert f"SCIENCE VICTORY IMMINENT: France has {progress}" in player.brief()


def test_the_rules_look_up_explains_every_entry_and_subject():
    player = Player()
    assert {key for table in lists().values() for key in table} == RULES.entries.keys()
    for key in RULES.entries:
        text = describe_entry(key, player.me.civ)
        assert text.startswith(key)
        assert " | " in text
        assert not re.search(r"[{}]|\b(None|True|False|VS_\w+|FOR_\w+)\b|\b[a-z]+_[a-z]+", text), text
    archer = RULES.units["UNIT_ARCHER"]
    text = player("get_rules", topic="archer, Combat, flanking, weather")
    assert f"cost {RULES.quick(archer.cost)} |" in text
    assert f"RS:{archer.ranged}" in text
    assert text.count(topics()["combat"]) == 2
    assert text.endswith('Unknown topic "weather".')
    assert "Subjects: movement" in player.refusal("get_rules", topic="weather")


def test_a_refusal_words_its_conditions():
    player = Player(ground=HILLS)
    player.learn("TECH_ROCKETRY", "TECH_THE_WHEEL")
    site = player.refusal("set_city_production", city_id=0, item_type="DISTRICT", item_name="spaceport")
    assert site.endswith("It needs a tile: land, not hills.")
    mill = player.refusal("set_city_production", city_id=0, item_type="BUILDING", item_name="water mill")
    assert "It needs a city on a river." in mill


def test_an_estimate_agrees_with_the_move_that_follows():
    player = Player()
    player.found(FIELD)
    player.reveal()
    plane, warrior = player.spawn("UNIT_BIPLANE", HOMES[0]), player.spawn("UNIT_WARRIOR", FIELD)
    assert "goes straight there" in player("get_pathing_estimate", unit_id=plane.id, **target(FIELD))
    assert player.order(plane, "move", FIELD) == "MOVED|(16,8)"
    refusal = player.refusal("unit_action", unit_id=warrior.id, action="move", **target(HOMES[1]))
    assert player("get_pathing_estimate", unit_id=warrior.id, **target(HOMES[1])).endswith(
        refusal.removeprefix("Error:")
    )


def test_orders_given_by_index_are_answered_by_id():
    player = Player()
    unit = player.spawn("UNIT_WARRIOR", FIELD)
    assert player("order_units", orders=[{"unit_id": unit.id % 65536, "action": "skip"}]).startswith(f"[id:{unit.id}] ")


def test_a_queue_is_shown_when_its_head_changes_and_can_be_cleared():
    player = Player()

    def produce(unit, **options):
        return player("set_city_production", city_id=0, item_type="UNIT", item_name=unit, **options)

    produce("scout")
    assert produce("settler", queue=True) == "QUEUED|UNIT_SETTLER|number 2 in Uruk"
    assert produce("warrior").endswith(" turns|then: UNIT_SETTLER")
    assert produce("slinger", clear_queue=True).endswith(" turns")
    assert [build.item for build in player.city().queue] == ["UNIT_SLINGER"]


def test_the_look_up_has_the_subjects_that_a_late_game_asks_for():
    player = Player()
    for topic, subject in (("deals", "deals"), ("air", "aircraft"), ("space", "victory"), ("victory", "victory")):
        assert player("get_rules", topic=topic).startswith(topics()[subject])


def test_diplomacy_says_what_stands_in_the_way():
    player = Player()
    player.meet()
    assert "no lot of 10" in player.refusal("propose_trade", other_player_id=1, offer_resources="horses")
    player.declare_war()
    assert "You may: propose_peace from turn 11" in player("get_diplomacy")


def test_maintenance_includes_that_of_units():
    player = Player()
    player.spawn("UNIT_ARCHER", FIELD)
    assert "Maintenance: -1 (units: 1)" in player("get_game_overview")


def test_a_large_empire_gets_short_refusals():
    player = Player()
    for n in range(6):
        player.found(GRID.at(4 + 4 * n, 10))
    for n in range(13):
        player.spawn("UNIT_WARRIOR", FIELD + n)
    assert player.refusal("upgrade_unit", unit_id=999) == "Error: You have no unit 999 among your 13."
    plane = player.spawn("UNIT_BIPLANE", HOMES[0])
    refusal = player.refusal("unit_action", unit_id=plane.id, action="move", **target(GRID.at(25, 10)))
    assert re.findall(r"\((\d+),10\)", refusal) == ["24", "20", "16", "12"]


def test_news_names_the_city_that_struck_and_puts_stalled_items_on_one_line():
    stalled = [Notice("stalled", "UNIT_TRADER", city=city) for city in ("Ur", "Kish")]
    struck = Notice("attacked", amount=9, at=FIELD, unit=7, city="Paris", other=1)
    items, strike = tell(Player().me, [*stalled, struck])
    assert items.endswith(": UNIT_TRADER in Ur, UNIT_TRADER in Kish")
    assert "attacked by Paris" in strike


def test_part_of_a_name_gets_the_whole_even_if_it_cannot_be_chosen_yet():
    refusal = Player().refusal("set_city_production", city_id=0, item_type="PROJECT", item_name="moon landing")
    assert refusal.endswith("Did you mean PROJECT_LAUNCH_MOON_LANDING?")


def test_the_nearest_builder_to_a_task_is_no_missionary():
    player = Player()
    builder = player.spawn("UNIT_BUILDER", FIELD)
    player.spawn("UNIT_MISSIONARY", HOMES[0] + 1)
    heading, *tasks = player("get_builder_tasks").splitlines()
    assert heading.endswith("| 1 builder")
    assert tasks and all(f"builder [id:{builder.id}]" in task for task in tasks)
