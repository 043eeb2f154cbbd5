import pickle

import pytest

from longgame.core.errors import Illegal, Unreadable
from longgame.games.diplomacy import Board
from longgame.games.diplomacy.notation import AmbiguousOrder, IllegalOrder, MalformedOrder, read_order, read_orders
from longgame.games.diplomacy.notation.sheet import MAX_ORDERS
from longgame.games.diplomacy.notation.words import MAX_TEXT
from tests.games.diplomacy.engine.helpers import board_with, play

SPRING = board_with(
    france="A PAR, A MAR, F MAO, A LON, F NTH, F ENG, F STP/SC, F CON, F EDI, A WAL, A WAR, F NAP, A VEN, F POR, A PIC",
    germany="A MUN, F GAS",
)
RETREATS = play(
    france="F MAO, A BUR",
    germany="F ENG - MAO, F IRI S F ENG - MAO, A MUN - BUR, A RUH S A MUN - BUR",
    italy="A PIE - MAR, F LYO - MAR",
)
WINTER = board_with(
    "W1901A",
    {"russia": "MOS SEV STP RUM", "france": "PAR", "italy": "ROM NAP"},
    russia="A RUM",
    france="A PAR, F SPA/NC",
    italy="A ROM, F TUN",
)

SPELLINGS = {
    "A PAR - BUR": [
        *("a par-bur", "A PAR -> BUR", "A PAR → BUR", "A PAR – BUR", "A PAR—BUR", "A PAR => BUR", "A PAR > BUR"),
        *("PAR-BUR", "Par m Bur", "A PAR BUR", "A Paris moves to Burgundy.", "Army Paris to Burgundy", "F PAR - BUR"),
        *("Move the army from Paris to Burgundy", "The army at Paris move to Burgundy.", "(FRA AMY PAR) MTO BUR"),
        *("- A PAR - BUR", "* A PAR - BUR", "• A PAR - BUR", "1. A PAR - BUR", "2) **A PAR - BUR**", "`A PAR - BUR`"),
        *('"A PAR - BUR",', "France: A PAR - BUR", "French army in Paris attacks Burgundy", "PAR: A PAR - BUR"),
        *("\ufeffA\u00a0PAR\t-\u200bBUR\r\n", "Ａ ＰＡＲ － ＢＵＲ", "A(Par)-Bur", "A PAR ➡️ BUR", "A PAR --> BUR;"),
        "Army Paris (PAR) to BUR (Burgundy)",
    ],
    "A PAR H": ["A PAR HOLD", "Paris holds", "par stands", "Hold A PAR", "A PAR - H", "A PAR: hold", "A PAR, hold"],
    "A MAR S A PAR - BUR": [
        *("mar s par-bur", "A Marseilles Supports A Paris -> Burgundy", "A MAR supports French A PAR into BUR"),
        "The army at Marseilles support move to Burgundy from Paris.",
        "A MAR supports the move from Paris to Burgundy",
        "(FRA AMY MAR) SUP (FRA AMY PAR) MTO BUR",
        "A MAR S (A PAR - BUR)",
    ],
    "A MAR S F GAS": [
        *("A MAR S F GAS H", "A MAR S German F GAS", "mar supports gas to hold", "A MAR support hold at Gascony"),
        *("A MAR supports the fleet holding in Gascony", "(FRA AMY MAR) SUP (GER FLT GAS)", "A MAR S A GAS"),
    ],
    "A LON - BEL VIA": [
        *("A LON - BEL", "A Lon-Nth-Bel", "A LON - BEL via convoy", "A LON - BEL (via NTH)", "A LON - BEL, by convoy"),
        *("The army at London move to Belgium via convoy.", "(ENG AMY LON) CTO BEL VIA (NTH)", "A LON convoy to BEL"),
    ],
    "A LON - NAF VIA": ["A Lon-Eng-Mid-NAf", "(ENG AMY LON) CTO NAF VIA (ECH MAO)"],
    "A PIC - BEL": ["pic-bel"],
    "A PIC - BEL VIA": ["pic-bel via", "A Pic-Eng-Bel"],
    "F NTH C A LON - BEL": [
        *("nth c lon-bel", "F North Sea Convoys A London - Belgium", "ENG: F nth convoys lon -> bel"),
        "The fleet at North Sea convoy to Belgium from London.",
        "F NTH convoy an army to Belgium from London",
        "(ENG FLT NTH) CVY (ENG AMY LON) CTO BEL",
        "F NTH C English A LON - BEL VIA",
    ],
    "F ENG S F NTH": ["ENG S NTH", "F English Channel S ENG F NTH", "F ECH S NTH"],
    "F NTH S F ENG": ["NTH S ENG", "F NTH supports the Channel"],
    "F ENG H": ["ENG H", "ENG: hold"],
    "F MAO - SPA/NC": [
        *("F MAO - SPA(nc)", "F Mid-Atlantic Ocean - Spain (North Coast)", "F Mid-Spa/n", "F MAT - SPA NC"),
        *("(FRA FLT MAO) MTO (SPA NCS)", "F MAO - SPA-NC", "F MAO to the north coast of Spain", "F MAO - SPA_NC"),
        *("F MAO - spanc", "F MAO - Spain (n.c.)", "F MAO - Spain, north coast", "F MAO - SPA / NC"),
    ],
    "F STP/SC - BOT": ["F STP - GOB", "F St. Petersburg (sc) - Gulf of Bothnia", "F STP/NC - BOT", "F STP-SC - BOT"],
    "F CON - BUL/EC": ["F CON - BUL/NC", "The fleet at Constantinople move to Bulgaria (North Coast)."],
    "A MAR - SPA": ["A MAR - SPA/SC"],
    "F POR S F MAO - SPA": ["por s mao-spa"],
    "F POR S F MAO - SPA/SC": ["por s mao-spa(sc)"],
    "F MAO - WES": ["F MAO - W. Med", "F MAO - WMS", "F MAO - Med"],
    "A WAL - LVP": ["A WAL - LIV", "A WAL - LPL"],
    "A WAR - LVN": ["A WAR - LIV", "A WAR - LVO"],
    "F ENG - NTH": ["F ENG - NOR"],
    "F NAP - TYS": ["F NAP - TYR", "F NAP - TYN"],
    "A VEN - TYR": ["ven-tyr", "A VEN - TRL", "A Venice - Tyrol"],
}


@pytest.mark.parametrize(("text", "order"), [(text, order) for order, texts in SPELLINGS.items() for text in texts])
def test_spellings(text, order):
    assert str(read_order(SPRING, "france", text)) == order


@pytest.mark.parametrize(
    ("board", "power", "order", "texts"),
    [
        (
            RETREATS,
            "france",
            "A BUR R GAS",
            ["bur-gas", "A BUR retreats to GAS", "Retreat A BUR to GAS", "BUR RTO GAS"],
        ),
        (RETREATS, "france", "A BUR D", ["A BUR disband", "Disband Burgundy", "(FRA AMY BUR) DSB", "A BUR R OTB"]),
        (WINTER, "russia", "A MOS B", ["Build MOS", "build an army in Moscow", "(RUS AMY MOS) BLD", "B A Mos"]),
        (WINTER, "russia", "F STP/NC B", ["Build STP/NC", "Build a fleet at St. Petersburg (North Coast)."]),
        (WINTER, "russia", "A STP B", ["Build A STP/NC"]),
        (WINTER, "russia", "WAIVE", ["waive", "RUS WVE", "Waive build", "Do not use build order.", "MOS: WAIVE"]),
        (WINTER, "france", "F SPA/NC D", ["remove F Spa", "Destroy the unit at Spain", "(FRA FLT (SPA NCS)) REM"]),
    ],
)
def test_spellings_of_retreats_and_adjustments(board, power, order, texts):
    assert [str(read_order(board, power, text)) for text in texts] == [order] * len(texts)


@pytest.mark.parametrize(
    "text",
    [
        "A PAR - BUR, A MAR S A PAR - BUR; F MAO H",
        "France:\n1. A PAR - BUR.\n2. A MAR S A PAR - BUR.\n\n3. F MAO H.\n",
        "par-bur, mar s par-bur and mao h",
        '["A PAR - BUR", "A MAR S A PAR - BUR", "F MAO H"]',
        "A PAR - BUR A MAR S A PAR - BUR F MAO H",
        "Move A PAR to BUR. A MAR supports A PAR to BUR, hold F MAO",
        "SUB ((FRA AMY PAR) MTO BUR) ((FRA AMY MAR) SUP (FRA AMY PAR) MTO BUR) ((FRA FLT MAO) HLD)",
        ["A PAR - BUR", "", "A MAR S A PAR - BUR | F MAO H", "par-bur"],
    ],
)
def test_several_orders_in_one_text(text):
    sheet = read_orders(SPRING, "france", text)
    assert ([*map(str, sheet.orders)], sheet.refused) == (["A PAR - BUR", "A MAR S A PAR - BUR", "F MAO H"], [])


@pytest.mark.parametrize("text", ["Build: A MOS, F SEV", "Build A MOS build F SEV", "A MOS B F SEV B"])
def test_several_builds_in_one_text(text):
    assert [*map(str, read_orders(WINTER, "russia", text).orders)] == ["A MOS B", "F SEV B"]


@pytest.mark.parametrize(
    ("board", "power", "text", "reason"),
    [
        (SPRING, "france", "A BUR - PAR", "there is no unit in BUR"),
        (SPRING, "france", "A MUN - BUR", "A MUN belongs to Germany, not to France"),
        (SPRING, "france", "A PAR - MUN", "MUN is not adjacent to PAR"),
        (SPRING, "france", "F MAO to MAO", "F MAO is already in MAO"),
        (SPRING, "france", "A MAR - LYO", "LYO is a sea, which an army cannot enter"),
        (SPRING, "france", "F STP - MOS", "MOS is inland, where a fleet cannot go"),
        (SPRING, "france", "F STP - NWY", "STP/SC and NWY share no coastline"),
        (SPRING, "germany", "F GAS - SPA/SC", "F GAS cannot reach the coast SPA/SC"),
        (SPRING, "france", "A LON - TUN", "TUN is not adjacent, and no chain of fleets at sea links LON to TUN"),
        (SPRING, "france", "A MAR - PIE VIA", "no chain of fleets at sea links MAR to PIE"),
        (SPRING, "france", "A PAR - BUR VIA", "a convoy goes from one coast to another"),
        (SPRING, "france", "F EDI - YOR VIA", "only armies can be convoyed"),
        (SPRING, "france", "A PIC - BUR - BEL", "an army moves one province at a time, unless it is convoyed over sea"),
        (SPRING, "france", "pic-bel via bur", "an army moves one province at a time, unless it is convoyed over sea"),
        (SPRING, "france", "F EDI - NTH - YOR", "a fleet moves one province at a time"),
        (SPRING, "france", "A PAR S A PAR", "a unit cannot support itself"),
        (SPRING, "france", "A PAR S A BUR", "there is no unit in BUR"),
        (SPRING, "france", "A PAR S A MAR", "A PAR cannot move to MAR, so it cannot give support there"),
        (SPRING, "france", "A PAR S A PIC - PAR", "a unit cannot support a move into its own province"),
        (SPRING, "france", "A PAR S A VEN - BUR", "BUR is not adjacent to VEN"),
        (
            SPRING,
            "france",
            "F NTH S A LON - HOL",
            "F NTH would have to convoy that move, and cannot support it as well",
        ),
        (SPRING, "france", "F EDI C A LON - NWY", "only a fleet at sea can convoy"),
        (SPRING, "france", "F MAO C A LON - BEL", "no route from LON to BEL needs F MAO"),
        (SPRING, "france", "F LIV - WAL", "there is no fleet in LVN or LVP"),
        (SPRING, "france", "A PAR B", "in Spring 1901 movement units can only hold, move, support or convoy"),
        (RETREATS, "france", "A BUR R MUN", "the attack came from MUN, or there was a standoff there"),
        (RETREATS, "france", "A BUR R MAR", "the attack came from MAR, or there was a standoff there"),
        (RETREATS, "france", "A BUR R RUH", "RUH is occupied"),
        (RETREATS, "germany", "A RUH - BEL", "no unit was dislodged from RUH"),
        (RETREATS, "germany", "A BUR - BEL", "the dislodged A BUR belongs to France"),
        (WINTER, "russia", "A RUM - BUL", "in Winter 1901 adjustments units are only built or disbanded"),
        (WINTER, "russia", "A RUM B", "RUM is not a home centre of Russia"),
        (WINTER, "russia", "A WAR B", "Russia does not own WAR"),
        (WINTER, "russia", "F MOS B", "MOS is inland, where no fleet can be built"),
        (WINTER, "russia", "A RUM D", "Russia has no units to disband"),
        (WINTER, "italy", "F NAP B", "Italy has no builds, as it has no more centres than units"),
        (WINTER, "france", "WAIVE", "France has no builds, as it has no more centres than units"),
        (board_with("COMPLETED", france="A PAR"), "france", "A PAR H", "the game is over"),
    ],
)
def test_an_illegal_order_has_its_reason(board, power, text, reason):
    with pytest.raises(IllegalOrder) as caught:
        read_order(board, power, text)
    assert caught.value.reason == reason


@pytest.mark.parametrize(
    ("board", "power", "text", "reason", "readings"),
    [
        (SPRING, "france", "F MAO - SPA", "coast", ["F MAO - SPA/NC", "F MAO - SPA/SC"]),
        (SPRING, "france", "F EDI - NOR", "more than one province", ["F EDI - NTH", "F EDI - NWG"]),
        (RETREATS, "france", "F MAO R SPA", "coast", ["F MAO R SPA/NC", "F MAO R SPA/SC"]),
        (WINTER, "russia", "Build F STP", "coast", ["F STP/NC B", "F STP/SC B"]),
        (WINTER, "russia", "Build SEV", "army or fleet", ["A SEV B", "F SEV B"]),
        (board_with(italy="A TYR, F TYS"), "italy", "TYR H", "more than one province", ["A TYR H", "F TYS H"]),
    ],
)
def test_two_legal_readings_are_never_guessed_between(board, power, text, reason, readings):
    with pytest.raises(AmbiguousOrder, match=reason) as caught:
        read_order(board, power, text)
    assert sorted(caught.value.nearest) == readings


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "it is empty"),
        ("France", "it holds no order"),
        ("A PAR", "does not say what the unit should do"),
        ("A PAR -", "no destination"),
        ("A PAR - Germany", "no destination"),
        ("A PAR S", "does not name the unit to support"),
        ("Support A PAR - BUR", "does not begin with the unit"),
        ("A PAR - Burgondy", '"Burgondy" is no province .* mean burgundy'),
        ("A PAR - BUR or PIC", '"or" is no province'),
        ("A PAR - BUR/PIC", '"/" is no province'),
        ("A PAR - BUR?", r'"\?" is no province'),
        ("A PAR <- PIC", '"<" is no province'),
        ("do not move A PAR - BUR", '"do" is no province'),
        ("A PAR - BUR H", "orders are written like"),
        ("A PAR H; A MAR H", "more than one order"),
        ("A" * (MAX_TEXT + 1), "longer than 4000 characters"),
    ],
)
def test_a_malformed_order_has_its_reason(text, reason):
    with pytest.raises(MalformedOrder, match=reason):
        read_order(SPRING, "france", text)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("A PAR - MUN", "A PAR - BUR"),
        ("F BRE to BRE", "F BRE H"),
        ("A PAR R GAS", "A PAR - GAS"),
        ("A PIE - SPA", "A MAR - SPA"),
        ("A MAR S A PIC - BUR", "A MAR S A PAR - BUR"),
    ],
)
def test_the_nearest_legal_order_comes_first(text, first):
    (error,) = read_orders(Board(), "france", [text]).refused
    assert error.nearest[0] == first


def test_two_orders_for_one_unit_are_both_refused():
    sheet = read_orders(Board(), "france", ["A PAR - BUR", "A MAR H", "A PAR - PIC"])
    assert [*map(str, sheet.orders)] == ["A MAR H"]
    assert [error.reason for error in sheet.refused] == ["A PAR was given 2 orders"] * 2


def test_an_illegal_order_does_not_count_as_a_second():
    assert [*map(str, read_orders(Board(), "france", ["A PAR - BUR", "A PAR - MOS"]).orders)] == ["A PAR - BUR"]


@pytest.mark.parametrize("written", [["A PAR H"] * (MAX_ORDERS + 1), "par h;" * 600, iter(lambda: "", None)])
def test_too_many_orders_are_refused_whole(written):
    sheet = read_orders(Board(), "france", written)
    assert sheet.orders == []
    assert ["more than 100 orders" in str(error) for error in sheet.refused] == [True]


def test_errors_are_the_kinds_that_the_harness_counts():
    assert issubclass(MalformedOrder, Unreadable) and issubclass(AmbiguousOrder, Unreadable)
    assert issubclass(IllegalOrder, Illegal) and not issubclass(IllegalOrder, Unreadable)


def test_an_error_is_short_safe_and_can_be_pickled():
    (error,) = read_orders(Board(), "france", ['A PAR \x1b[2J" ' + "x" * 3000]).refused
    assert len(str(error)) < 400
    assert str(error).isprintable()
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
