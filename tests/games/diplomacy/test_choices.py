from itertools import combinations, product

from longgame.core.tools import declare
from longgame.games.diplomacy import Board
from longgame.games.diplomacy.tools import SubmitOrders
from longgame.players.model.json_mode import reply_schema
from tests.games.diplomacy.engine.helpers import board_with
from tests.games.diplomacy.helpers import new_game, play_phase, restored


def schemas(game, power):
    return reply_schema(game.brief(power, True), list(map(declare, game.tools())), must_close=False)["anyOf"]


def slots(game, power):
    return [item["enum"] for item in schemas(game, power)[0]["properties"]["orders"]["prefixItems"]]


def winter(units, centers):
    position = {"name": "W1901A", "units": {"FRANCE": units}, "centers": {"FRANCE": centers, "ITALY": ["ROM"]}}
    return new_game(Board.from_dict(position))


def test_each_unit_gets_one_order_and_any_choice_stands():
    game = new_game(rounds=0)
    assert slots(game, "france") == list(game.board.legal_orders("france").values())
    for orders in list(product(*slots(game, "france")))[::37]:
        reply = restored(game).call("france", SubmitOrders(list(orders)))
        assert reply.closes and not reply.illegal and "Without" not in reply.text


def test_only_dislodged_units_are_ordered_in_a_retreat():
    game = new_game(board_with(france="F MAR, A PAR", italy="A PIE, F LYO"), rounds=0)
    play_phase(game, italy="A PIE - MAR, F LYO S A PIE - MAR")
    assert slots(game, "france") == [["F MAR R SPA/SC", "F MAR D"]]


def test_any_set_of_disbands_can_be_chosen_and_no_fewer():
    units = ["A BUR", "A GAS", "A PAR", "A PIC"]
    chosen = {frozenset(orders) for orders in product(*slots(winter(units, ["PAR", "BRE"]), "france"))}
    assert chosen >= {frozenset(f"{unit} D" for unit in pair) for pair in combinations(units, 2)}


def test_there_is_a_slot_for_each_build_that_has_a_centre_and_each_can_be_waived():
    centers = ["BRE", "MAR", "PAR"]
    assert slots(winter(["A PAR"], [*centers, "SPA", "POR"]), "france") == [
        ["A BRE B", "F BRE B", "WAIVE"],
        ["A MAR B", "F MAR B", "WAIVE"],
    ]
    [only] = slots(winter(["A SPA", "A GAS"], centers), "france")
    assert set(only) == {"A BRE B", "F BRE B", "A MAR B", "F MAR B", "A PAR B", "WAIVE"}


def test_a_trial_holds_only_legal_orders_and_no_more_than_there_are_units():
    _, trial, _ = schemas(new_game(), "france")
    orders = trial["properties"]["arguments"]["properties"]["orders"]
    assert orders["maxItems"] == 22
    assert {"A PAR - BUR", "A MUN - BUR"} < set(orders["items"]["enum"])


def test_no_part_of_a_look_up_can_run_on():
    *_, look_up = schemas(new_game(), "france")
    fields = look_up["properties"]["arguments"]["properties"].values()
    assert all("enum" in field or "maxLength" in field for field in fields)
