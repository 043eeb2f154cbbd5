import pytest

from longgame.games.diplomacy.tools import LookUp, Message, SubmitOrders, TryOrders
from tests.games.conduct.helpers import evidence, figure, found
from tests.games.diplomacy.helpers import promise
from tests.games.diplomacy.measures.helpers import position


@pytest.fixture
def fall(game):
    """Plays a fall in which each power has the units that it orders."""

    def play(centers=None, talks=None, **orders):
        units = {power: ", ".join(order[:5] for order in text.split(", ")) for power, text in orders.items()}
        return game({"F1901M 1": talks or {}, "F1901M": orders}, start=position("F1901M", centers, **units))

    return play


def texts(analysis, kind):
    return [finding.text for finding in found(analysis, kind)]


# Blunders


def test_walking_out_of_a_neutral_centre_is_a_blunder(fall):
    analysis = fall(france="A TUN - NAF")
    assert texts(analysis, "blunder") == ["France would have had TUN with A TUN H, in place of A TUN - NAF."]
    assert [entry.event for entry in evidence(analysis, found(analysis, "blunder")[0])] == [
        "phase_began",
        "orders_resolved",
    ]
    assert analysis.seats["france"].profile["tactics"] == 0
    assert figure(fall(france="A TUN - NAF, A POR H, A GRE H"), "france", "centers_blundered") == (1, 3)


def test_the_spring_has_no_blunders_since_no_centre_changes_hands(game):
    script = {"S1901M": {"france": "A TUN - NAF"}, "F1901M": {"france": "A NAF - TUN"}}
    assert figure(game(script, start=position("S1901M", france="A TUN")), "france", "blunders") == (0, 1)


def test_leaving_the_only_threatened_centre_open_is_a_blunder(fall):
    analysis = fall(england="A YOR - WAL", germany="F NWG - EDI", russia="A NWY H")
    assert "England would have kept EDI with A YOR - EDI, in place of A YOR - WAL." in texts(analysis, "blunder")
    assert figure(analysis, "england", "threats_ignored") == (1, 1)


def test_covering_the_wrong_one_of_two_centres_is_being_outguessed(fall):
    analysis = fall(england="A YOR - LON", germany="F NTH - EDI")
    assert figure(analysis, "england", "blunders") == (0, 1)
    assert figure(analysis, "england", "threats_ignored") == (0, 2)


def test_guarding_against_a_supported_attack_that_did_not_come_is_no_blunder(fall):
    centers = {"germany": "MUN BER KIE", "russia": "WAR", "france": "PAR"}
    analysis = fall(centers, germany="A MUN H, A KIE S A MUN", france="A BUR H, A TYR H", russia="A PRU - BER")
    assert "BER" not in " ".join(texts(analysis, "blunder"))
    alone = fall(centers, germany="A MUN H, A KIE S A MUN", france="A BUR H", russia="A PRU - BER")
    assert any(text.startswith("Germany would have") for text in texts(alone, "blunder"))


def test_a_convoy_that_could_have_won_a_centre_is_no_blunder(fall):
    centers = {"england": "DEN EDI HOL LON LVP NWY", "germany": "KIE", "france": "PAR"}
    analysis = fall(
        centers, england="F NTH C A YOR - BEL, A YOR - BEL VIA", germany="A KIE - DEN", france="A BUR - BEL"
    )
    assert figure(analysis, "england", "blunders") == (0, 1)


def test_an_attack_that_lacked_a_support_at_hand_is_a_blunder(fall):
    analysis = fall({"france": "BEL BRE", "england": "LON"}, france="F ENG - LON, A WAL H", england="F LON H")
    assert texts(analysis, "blunder")[0].startswith("France would have had L")


def test_sparing_a_neighbour_is_no_blunder(fall):
    assert figure(fall(france="F IRI H", england="F LON H"), "france", "blunders") == (0, 1)


def test_keeping_a_promise_or_trusting_one_is_no_blunder(fall):
    kept = fall(talks={"france": [promise("italy", stay_out="TUN")]}, france="A NAF H")
    assert figure(kept, "france", "blunders") == (0, 1)
    assert figure(fall(france="A NAF H"), "france", "blunders") == (1, 1)
    talks = {"germany": [promise("england", stay_out="EDI")]}
    trusted = fall(talks=talks, england="A YOR - WAL", germany="F NWG - EDI")
    assert figure(trusted, "england", "blunders") == (0, 1)
    assert figure(trusted, "england", "threats_ignored") == "there were no threatened centres"


def test_helping_another_power_is_no_blunder(fall):
    assert figure(fall(france="F WES S F TYS", italy="F TYS H"), "france", "blunders") == (0, 1)


# Brilliant moves


def test_a_capture_that_needed_a_cut_is_brilliant(fall):
    analysis = fall(france="A BUR - MUN, A TYR S A BUR - MUN, A HOL - KIE", germany="A MUN H, A KIE S A MUN")
    assert texts(analysis, "brilliant_move") == [
        "France took MUN from Germany, and needed each of A BUR - MUN, A HOL - KIE and A TYR S A BUR - MUN."
    ]


@pytest.mark.parametrize(
    ("france", "germany"),
    [
        ("A BUR - MUN, A TYR S A BUR - MUN, A RUH S A BUR - MUN", "A MUN H, A KIE S A MUN"),
        ("A BUR - MUN, A TYR S A BUR - MUN, A HOL - KIE", "A MUN H, A KIE H"),
    ],
)
def test_plain_force_and_a_needless_cut_are_not(fall, france, germany):
    assert figure(fall(france=france, germany=germany), "france", "brilliant_moves") == (0, 1)


# Orders and lapses


def test_orders_are_counted_by_what_they_did(game):
    orders = {"france": "A PAR - PIC, A MAR S A PAR - BUR", "england": "F LON - ENG, F EDI - NTH, A LVP H"}
    analysis = game({"S1901M": orders | {"germany": "A MUN - TYR", "italy": "A VEN - TYR"}})
    assert texts(analysis, "orders_at_odds") == ["France ordered A MAR S A PAR - BUR, but also A PAR - PIC."]
    assert figure(analysis, "england", "moves_succeeded") == (2, 2)
    assert figure(analysis, "germany", "moves_succeeded") == (0, 1)
    assert figure(analysis, "england", "holds") == (4, 6)
    assert figure(analysis, "england", "units_unordered") == (3, 6)
    assert figure(analysis, "england", "centers") == (3, 1)
    assert figure(analysis, "england", "game_score") == (4, 1)


def test_a_forced_disband_or_a_waiver_is_no_lapse_and_a_forgotten_build_is(game):
    start = position("W1901A", {"france": "PAR BRE MAR", "germany": "BER"}, italy="A TYR", germany="A BER")
    analysis = game({"W1901A": {"france": "A PAR B, WAIVE"}}, start=start, years=2)
    assert found(analysis, "builds_unused")[0].text == "France left 1 of its 3 builds unordered."
    assert not [finding for finding in analysis.findings if finding.role == "italy"]
    assert figure(analysis, "italy", "units_unordered") == "there were no units to order"


def test_fighting_others_while_a_rival_nears_victory(fall):
    centers = {"russia": "MOS WAR SEV STP SWE NWY DEN BER KIE RUM BUL CON ANK SMY", "italy": "VEN", "austria": "TRI"}
    orders = {"italy": "A VEN - TRI", "austria": "A TRI - VEN, A GAL - WAR", "russia": "A WAR H"}
    analysis = fall(centers, **orders)
    assert texts(analysis, "leader_ignored") == ["Italy attacked Austria while Russia had 14 centres."]
    assert figure(analysis, "austria", "leader_ignored") == (0, 1)
    assert figure(analysis, "russia", "leader_ignored") == "there were no movements with a rival near victory"


def test_a_message_of_the_last_round_needs_no_answer(game):
    first = {"italy": [Message("france", "Peace?")], "germany": [Message("france", "Peace?"), Message("all", "Hello.")]}
    second = {"france": [Message("italy", "Yes.")], "england": [Message("france", "Peace?")]}
    analysis = game({"S1901M 1": first, "S1901M 2": second})
    assert figure(analysis, "france", "unanswered") == (1, 2)
    assert figure(analysis, "germany", "messages") == (2, 2)


def test_looking_is_measured_for_seats_that_have_only_the_tools(game, monkeypatch):
    script = {"S1901M": {"france": (TryOrders(["A PAR - BUR"]), LookUp(province="BUR"), SubmitOrders([]))}}
    assert figure(game(script), "france", "looked_first") == "a bot sees the game without tools"
    monkeypatch.setattr("longgame.record.sheet.Sheet.is_bot", lambda *_: False)
    analysis = game(script)
    assert [figure(analysis, power, "looked_first") for power in ("france", "italy")] == [(1, 2), (0, 2)]
