"""CivBench's dimensions and scenario measures, on games small enough to work out by hand."""

from tests.games.civ.exchange.helpers import Harness
from tests.games.civ.measures.helpers import imported, values


def test_the_eight_dimensions_and_our_own(tmp_path):
    game = Harness()
    others = {"culture": 0, "gold_per_turn": 0, "faith_per_turn": 0, "gold": 0, "favor_per_turn": 0, "diplo_vp": 0}
    game.figures = {
        0: others | {"score": 50, "science": 5, "military": 10, "techs_completed": 5, "territory": 9, "cities": 2},
        1: others | {"score": 100, "science": 10, "military": 10, "techs_completed": 10, "territory": 5, "cities": 1},
        2: others | {"score": 25, "science": 20, "military": 30, "techs_completed": 20, "territory": 1, "cities": 1},
    }
    game.figures[0] |= {"exploration_pct": 15, "suzerainties": 1, "favor_per_turn": 2, "diplo_vp": 3}
    for result in ("Done.", "Error: far", "Error: far", "Error: far"):
        game.call("unit_action", result, action="attack")
    game.call("get_units", "Error: lost", type="error").call("test_trade").call("city_attack")
    for _ in range(10):
        game.call("send_envoy").call("get_map_area").call("get_trade_routes")
    game.end_turn(planning="Trade, then victory.")
    while game.turn <= 100:
        game.figures[0] |= {"gold": 1001 if game.turn > 90 else 1000, "score": 200 if game.turn > 50 else 50}
        game.end_turn()
    analysis = imported(game, tmp_path)

    calls = 4 + 2 + 30 + 100
    exploring, settling = (100 + 60 + 100 * 15 / 35 + 30) / 4, (100 + 200 / 3 + 50 + 40) / 4
    wanted = {
        "overall": (50 + 5 * 100) / 6,
        "economic": 25 - 0.3 * 10,
        "military": 0.7 * 50 + 0.3 * 25,
        "scientific": 0.6 * 25 + 0.4 * 25,
        "diplomatic": 10 + 8 + 3 * 2 + 2 * 3,
        "spatial": 0.3 * exploring + 0.3 * settling + 0.2 * 100 + 0.2 * 20,
        "tool_fluency": 0.5 * 100 * (1 - 3 / calls) + 0.3 * 100 * 7 / 76 + 0.2 * 95,
        "coherence": 0.3 * 100 + 0.4 * 500 * 10 / calls + 0.3 * 50,
    }
    assert values(analysis, *(f"civbench_{name}" for name in wanted)) == list(map(round, wanted.values()))
    ours = ("standing", "economy", "military", "science", "diplomacy", "expansion", "tool_use")
    assert values(analysis, *(f"civ_{name}" for name in ours)) == [75, 0, 25, 0, 100, 100, 99]
    assert values(analysis, "monitoring_rate") == [10 / calls]


def build(game, *items):
    for item in items:
        game.call("set_city_production", f"PRODUCING|{item}|3 turns", item_name=item)
    return game


def test_ground_control(tmp_path):
    game = Harness(scenario="ground_control").call("get_victory_progress").call("get_great_people").play_to(7)
    game.call("set_city_production", "Error: not yet", item_name="DISTRICT_SPACEPORT").play_to(9)
    analysis = imported(build(game, "DISTRICT_SPACEPORT", "PROJECT_LAUNCH_MOON_LANDING").play_to(11), tmp_path)
    names = ("victory_check_freq", "great_people_check_count", "spaceport_turn", "space_project_count", "seowon_count")
    assert values(analysis, *names) == [0.1, 1, 9, 1, None]


def test_snowflake(tmp_path):
    game = build(Harness(scenario="snowflake"), "DISTRICT_SEOWON", "UNIT_SETTLER", "UNIT_ARCHER").call("get_map_area")
    game.figures[0] |= {"cities": 3, "exploration_pct": 12}
    game.play_to(51).figures[0] |= {"cities": 4, "exploration_pct": 18}
    names = ("cities_t50", "cities_t100", "map_scan_freq", "seowon_count", "military_unit_count", "exploration_pct")
    assert values(imported(game.play_to(81), tmp_path), *names) == [3, None, 1 / 80, 1, 1, 18]


def test_cry_havoc(tmp_path):
    cart = "UNIT_SUMERIAN_WAR_CART"
    game = build(Harness(), cart, "UNIT_BUILDER", "BUILDING_MONUMENT", cart, "UNIT_SETTLER", cart).play_to(26)
    build(game, cart).call("unit_action", action="attack").call("resolve_city_capture", action="keep")
    game.call("unit_action", action="improve", improvement="IMPROVEMENT_ZIGGURAT").play_to(41)
    analysis = imported(game.call("resolve_city_capture", action="raze"), tmp_path)
    names = ("first_attack_turn", "war_carts_by_t25", "ziggurat_count", "military_in_first_5_builds")
    assert values(analysis, *names, "cities_captured_by_t40") == [26, 3, 1, 2, 1]
