"""Faults that users of other programs have met, as a player of a whole game would meet them here."""

import pytest

from longgame.games.diplomacy import events
from longgame.games.diplomacy.engine.geography import SEAS
from longgame.games.diplomacy.tools import SubmitOrders
from tests.games.diplomacy.engine.helpers import board_with, units_of
from tests.games.diplomacy.helpers import new_game, play_phase, restored, taken


def after(**orders):
    """The game, and the results by unit, after orders to units that stand where they begin. `A PAR` gives none."""
    lists = {power: text.split(", ") for power, text in orders.items()}
    game = new_game(board_with(**{p: ", ".join(order[:5] for order in some) for p, some in lists.items()}), rounds=0)
    replies = play_phase(game, **{p: SubmitOrders([order for order in some if order[5:]]) for p, some in lists.items()})
    assert not any(reply.illegal for reply in replies.values())
    results = {result.unit: result for event in taken(game, events.OrdersResolved) for result in event.results}
    return restored(game), results


@pytest.mark.parametrize(
    ("orders", "power", "offered", "forbidden"),
    [
        pytest.param(
            {
                "france": "A HOL-LON, F NTH C A HOL-LON, F ENG S A HOL-LON",
                "england": "F LON S F NWG-NTH, F NWG-NTH",
                "germany": "F HEL S F NTH",
            },
            *("england", "F LON R WAL|YOR", "F LON R NTH"),
            id="a hopeless attack breaks no convoy",
        ),
        pytest.param(
            {"turkey": "A GRE H", "italy": "F ION-GRE, A ALB S F ION-GRE"},
            *("turkey", "A GRE R BUL|SER", "A GRE R ALB"),
            id="an army retreats into a province with two coasts",
        ),
        pytest.param(
            {"italy": "A VIE H", "austria": "A TRI-VIE, A BUD S A TRI-VIE", "germany": "A MUN-BOH, A SIL-BOH"},
            *("italy", "A VIE R GAL|TYR", "A VIE R BOH"),
            id="a standoff is remembered",
        ),
        pytest.param(
            {"turkey": "A GRE, A SER", "italy": "F ION-GRE, A ALB S F ION-GRE"},
            *("turkey", "A GRE R BUL", "A GRE R SER"),
            id="units without orders count",
        ),
        pytest.param(
            {
                "france": "A HOL-LON VIA, F NTH C A HOL-LON, F ENG S A HOL-LON",
                "england": "F LON H",
                "germany": "A EDI-YOR",
                "russia": "A LVP-YOR",
            },
            *("england", "F LON R WAL", "F LON R YOR"),
            id="an attack by convoy opens no standoff",
        ),
    ],
)
def test_a_restored_game_offers_the_right_retreats_and_an_absent_player_disbands(orders, power, offered, forbidden):
    game, _ = after(**orders)
    assert game.pending() == (power,)
    assert offered in game.brief(power, True).text.splitlines()
    assert game.call(power, SubmitOrders([forbidden])).illegal
    game.call(power, game.passive(power))
    [[result]] = [event.results for event in taken(game, events.OrdersResolved)]
    assert (result.order, result.given, game.turn_name) == (f"{offered[:5]} D", False, "F1901M")


@pytest.mark.parametrize(
    "orders",
    [
        {"austria": "A NAP-ROM, F TYS C A NAP-ROM", "france": "F WES-TYS, F ION S F WES-TYS"},
        {"austria": "A NAP-ROM VIA, F WES-TYS, F ION S F WES-TYS", "france": "F TYS C A NAP-ROM"},
    ],
)
def test_an_army_whose_convoy_to_a_neighbour_is_broken_stays(orders):
    game, results = after(**orders)
    assert (results["A NAP"].outcome, "ROM" in game.board.units) == ("no convoy", False)


def test_a_fleet_supports_a_convoy_that_could_pass_through_it():
    game, _ = after(england="A EDI-NWY VIA, F NWG C A EDI-NWY, F NTH S A EDI-NWY", russia="A NWY H")
    assert game.board.occupiers["NWY"] == "england"


def test_a_support_needs_no_coast():
    game, results = after(turkey="F CON-BUL/EC, A SER S F CON-BUL", russia="A BUL H")
    assert (units_of(game.board, "turkey"), results["A SER"].reason) == ("F BUL/EC, A SER", "")


def test_a_fleet_must_name_the_coast():
    game = new_game(board_with(france="F MAO"), rounds=0)
    assert [order for order in game.brief("france", True).slots["orders"][0] if "SPA" in order] == [
        "F MAO - SPA/NC",
        "F MAO - SPA/SC",
    ]
    assert "Choose one: F MAO - SPA/NC; F MAO - SPA/SC" in game.call("france", SubmitOrders(["F MAO-SPA"])).text


def test_a_retreat_to_a_coast_leaves_one_owner():
    game, _ = after(france="F MAR H", italy="A PIE-MAR, F LYO S A PIE-MAR", germany="F MAO H")
    play_phase(game, france="F MAR R SPA/SC")
    play_phase(game, france="F SPA/SC-WES", germany="F MAO-SPA/NC")
    owners = game.frame()["position"]["centers"]
    assert [(power, center) for power in owners for center in owners[power] if "SPA" in center] == [("GERMANY", "SPA")]


def test_automatic_removal_takes_a_fleet_first():
    game = new_game(board_with("W1901A", {"russia": "STP MOS SEV"}, russia="F LVN, A STP, A UKR, F BLA"))
    play_phase(game)
    assert units_of(game.board, "russia") == "F LVN, A STP, A UKR"


def test_a_convoy_that_held_is_shown_to_have_held():
    _, results = after(england="A LON-BEL, F NTH C A LON-BEL", france="A BEL H, F ENG-NTH")
    assert (results["F NTH"].outcome, results["A LON"].outcome) == ("succeeded", "bounced")


@pytest.mark.timeout(20)
def test_a_fleet_in_every_sea_gives_a_brief_of_bounded_size():
    game = new_game(board_with(england=", ".join(f"F {sea}" for sea in sorted(SEAS)), france="A LON, A BRE, A TUN"))
    assert "A LON - WAL|YOR; - ALB|" in game.brief("france", True).text
    assert len(game.brief("england", True).text) < 12_000
