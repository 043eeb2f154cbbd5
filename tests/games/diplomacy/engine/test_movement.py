"""Each rule of movement, with the words in which its result is given."""

import pytest

from longgame.games.diplomacy.engine.movement import Battle
from longgame.games.diplomacy.engine.results import Outcome, saved_results
from longgame.games.diplomacy.notation import read_orders
from tests.games.diplomacy.engine.helpers import board_with, dislodged, moved, play, refusals, result_at

PARADOX = "no convoy: the landing would decide the fate of its own fleets, a paradox in which convoys fail"

# The orders; the moves that succeed and, after `x`, the dislodged; and the reasons for some of the units.
RULES = {
    "equal moves bounce": (
        {"france": "A PAR - BUR", "germany": "A MUN - BUR", "italy": "A MAR - BUR"},
        "",
        {"PAR": "bounced with A MAR and A MUN"},
    ),
    "the stronger move wins": (
        {"france": "A PAR - BUR, A MAR S A PAR - BUR", "germany": "A MUN - BUR"},
        "PAR>BUR",
        {"MUN": "bounced by A PAR, which took BUR with more support", "MAR": ""},
    ),
    "support dislodges": (
        {"france": "A PAR - BUR, A MAR S A PAR - BUR", "germany": "A BUR H"},
        "PAR>BUR x BUR",
        {"BUR": "dislodged by A PAR"},
    ),
    "a unit with no order holds and takes support": (
        {"france": "A PAR - BUR, A MAR S A PAR - BUR", "germany": "A BUR, A MUN S A BUR"},
        "",
        {"PAR": "bounced off A BUR", "BUR": "held for want of an order"},
    ),
    "a unit that moves takes no support to hold": (
        {"france": "A PAR - BUR, A MAR S A PAR - BUR, A BEL H", "germany": "A BUR - BEL, A MUN S A BUR"},
        "PAR>BUR x BUR",
        {"MUN": "void: A BUR was ordered to BEL", "BUR": "bounced off A BEL; dislodged by A PAR"},
    ),
    "a support must match": (
        {"france": "A PAR H, A MAR S A PAR - BUR"},
        "",
        {"MAR": "void: A PAR was not ordered to move"},
    ),
    "an attack cuts support": (
        {"france": "A PAR - BUR, A MAR S A PAR - BUR", "germany": "A BUR H", "italy": "A PIE - MAR"},
        "",
        {"MAR": "cut by A PIE"},
    ),
    "the unit under attack cuts no support": (
        {"france": "A PAR - BUR, A MAR S A PAR - BUR", "germany": "A BUR - MAR"},
        "PAR>BUR x BUR",
        {"MAR": ""},
    ),
    "unless it dislodges the supporter": (
        {"france": "A PAR - BUR, A MAR S A PAR - BUR", "germany": "A BUR - MAR, A PIE S A BUR - MAR, A MUN - BUR"},
        "BUR>MAR x MAR",
        {"MAR": "cut by A BUR; dislodged by A BUR", "PAR": "bounced with A MUN"},
    ),
    "a power cuts no support of its own": (
        {"france": "A PAR - BUR, A MAR S A PAR - BUR, A SPA - MAR", "germany": "A BUR H"},
        "PAR>BUR x BUR",
        {},
    ),
    "a power cannot dislodge its own unit": (
        {"france": "A PAR - BUR, A MAR S A PAR - BUR, A BUR H"},
        "",
        {"PAR": "bounced off A BUR (a power cannot dislodge its own unit)"},
    ),
    "nor help another to": (
        {"germany": "A MUN - BUR", "france": "A MAR S A MUN - BUR, A BUR H"},
        "",
        {"MAR": "void against A BUR: no power helps to dislodge its own unit"},
    ),
    "nor help a convoyed army to": (
        {"turkey": "A CON - SEV VIA, F BLA C A CON - SEV", "russia": "A UKR S A CON - SEV, F SEV H"},
        "",
        {},
    ),
    "head to head, the loser's own support still defends the other": (
        {"england": "F BRE - ENG, F IRI S F BRE - ENG, A PIC S F ENG - BRE", "germany": "F ENG - BRE"},
        "",
        {"BRE": "bounced head to head with F ENG"},
    ),
    "a unit that loses head to head keeps no one out": (
        {"france": "A PAR - BUR, A MAR S A PAR - BUR, A BRE - PAR", "germany": "A BUR - PAR"},
        "PAR>BUR BRE>PAR x BUR",
        {},
    ),
    "a beleaguered garrison stays": (
        {"france": "A PAR - BUR, A MAR S A PAR - BUR", "germany": "A MUN - BUR, A RUH S A MUN - BUR", "italy": "A BUR"},
        "",
        {"PAR": "bounced with A MUN"},
    ),
    "a ring moves": ({"france": "A PAR - BUR, A BUR - PIC, A PIC - PAR"}, "PAR>BUR BUR>PIC PIC>PAR", {}),
    "one bounce stops a ring": (
        {"france": "A PAR - BUR, A BUR - PIC, A PIC - PAR", "germany": "A BEL - PIC"},
        "",
        {"PAR": "bounced off A BUR (its move failed)"},
    ),
    "two coasts are one province": ({"france": "F SPA/NC - POR, F POR - SPA/SC"}, "", {}),
    "a support for the other coast is void": (
        {"france": "F MAO - SPA/NC, F POR S F MAO - SPA/SC", "italy": "A SPA H"},
        "",
        {"POR": "void: F MAO was ordered to SPA/NC"},
    ),
    "a chain of fleets carries an army": (
        {"england": "A LON - TUN VIA, F ENG C A LON - TUN", "france": "F MAO C A LON - TUN, F WES C A LON - TUN"},
        "LON>TUN",
        {"MAO": ""},
    ),
    "a gap in the chain strands it": (
        {"england": "A LON - POR VIA, F ENG C A LON - POR", "france": "F MAO H, A SPA S A LON - POR"},
        "",
        {
            "LON": "no convoy: no chain of fleets was ordered to carry A LON to POR",
            "SPA": "void: A LON had no convoy",
        },
    ),
    "a stranded army cuts nothing": (
        {
            "england": "A LON - HOL VIA, F NTH C A LON - HOL",
            "germany": "F HEL - NTH, F DEN S F HEL - NTH, A HOL S A BEL, A BEL H",
        },
        "HEL>NTH x NTH",
        {"LON": "no convoy: F HEL dislodged F NTH", "HOL": "", "NTH": "dislodged by F HEL"},
    ),
    "one route left is enough": (
        {
            "england": "A LON - BEL VIA, F NTH C A LON - BEL, F ENG C A LON - BEL",
            "germany": "F HEL - NTH, F DEN S F HEL - NTH",
        },
        "LON>BEL HEL>NTH x NTH",
        {},
    ),
    "a power's own convoy lets units swap": (
        {"england": "A PIC - BEL, F ENG C A PIC - BEL", "france": "A BEL - PIC"},
        "PIC>BEL BEL>PIC",
        {},
    ),
    "a foreign fleet kidnaps no army": (
        {"england": "A PIC - BEL", "germany": "F ENG C A PIC - BEL", "france": "A BEL - PIC"},
        "",
        {"ENG": "void: A PIC went over land"},
    ),
    "in a paradox the convoy fails": (
        {"england": "F BRE S F GAS - MAO, F GAS - MAO", "france": "A POR - BRE VIA, F MAO C A POR - BRE"},
        "GAS>MAO x MAO",
        {"POR": PARADOX, "BRE": ""},
    ),
    "even if its fleet then survives": (
        {
            "england": "A POR - BRE VIA, F MAO C A POR - BRE",
            "france": "F BRE S F MAO",
            "italy": "F WES - MAO, F NAF S F WES - MAO",
        },
        "",
        {"POR": PARADOX, "MAO": PARADOX},
    ),
    "a convoy that only hangs on a paradox is no part of it": (
        {
            "england": "F BRE S F GAS - MAO, F GAS - MAO",
            "france": "A POR - BRE VIA, F MAO C A POR - BRE",
            "italy": "A TUS - NAF VIA, F TYS C A TUS - NAF, F WES C A TUS - NAF",
            "turkey": "F LYO - WES",
        },
        "GAS>MAO TUS>NAF x MAO",
        {},
    ),
    "an illegal move is no move": (
        {"france": "A PAR - BUR, A MAR S A PAR - BUR", "germany": "A BUR - BER, A MUN S A BUR"},
        "",
        {"BUR": "held for want of an order"},
    ),
}


@pytest.mark.parametrize("rule", RULES)
def test_rule(rule):
    orders, outcome, reasons = RULES[rule]
    board = play(**orders)
    moves, _, losers = outcome.partition("x")
    assert (moved(board), dislodged(board)) == (set(moves.split()), set(losers.split()))
    assert {province: result_at(board, province).reason for province in reasons} == reasons
    assert len(refusals(board)) == ("illegal" in rule)


def test_a_result_names_the_units_behind_it():
    board = play(
        france="A PAR - BUR, A MAR S A PAR - BUR", germany="A MUN - BUR", italy="A PIE - MAR, F LYO S A PIE - MAR"
    )
    support = result_at(board, "MAR")
    assert (support.power, support.outcome, support.given) == ("france", Outcome.CUT, True)
    assert [*map(str, support.by)] == [str(support.dislodged_by)] == ["A PIE"]
    assert [*map(str, result_at(board, "PAR").by)] == ["A MUN"]
    assert saved_results(board.results) == {
        "A MAR": ["cut", "dislodged"],
        "A PAR": ["bounce"],
        "A MUN": ["bounce"],
        "F LYO": [],
        "A PIE": [],
    }


def test_a_battle_needs_no_board_and_no_text():
    board = board_with(france="A PAR, A MAR", germany="A BUR")
    battle = Battle(board.occupiers, read_orders(board, "france", "A PAR - BUR; A MAR S A PAR - BUR").orders)
    assert (list(battle.moved), battle.dislodged) == (["PAR"], {"BUR": "PAR"})
