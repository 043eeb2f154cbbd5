"""The 164 Diplomacy Adjudicator Test Cases 3.0, by Lucas Kruijswijk, through the public `Board`.

They run twice: with the orders as the document writes them and the outcomes that its prose prefers, and from Ted
Driggs's JSON, which marks each order a success or a failure.
"""

import json
import re
from contextlib import nullcontext

import pytest

from longgame.games.diplomacy import Board
from longgame.games.diplomacy.engine.geography import HOMES, POWERS
from longgame.games.diplomacy.notation import OrderError, read_location, read_order, read_power
from tests.games.diplomacy.engine.helpers import board_with, dislodged, moved, refusals, retreats, units_of

# The moves that succeed, and after `x` the units that are dislodged. In a case that is not listed, nothing moves.
MOVEMENT = {
    "A.5": "LON>YOR x YOR",
    "A.8": "VEN>TRI x TRI",
    "B.2": "GAS>SPA/NC",
    "B.4": "GAS>SPA/NC",
    "B.6": "NAO>MAO x MAO",
    "B.9": "WES>SPA/SC",
    "B.10": "SPA>LYO",
    "B.12": "GAS>SPA",
    "C.1": "ANK>CON CON>SMY SMY>ANK",
    "C.2": "ANK>CON CON>SMY SMY>ANK",
    "C.4": "TRI>SER SER>BUL BUL>TRI",
    "C.5": "NAP>ION x ION",
    "C.6": "LON>BEL BEL>LON",
    "D.2": "TRI>VEN x VEN",
    "D.5": "MUN>SIL",
    "D.6": "BER>SWE",
    "D.7": "LVN>BAL x BAL",
    "D.8": "ALB>GRE x GRE",
    "D.9": "VEN>TRI x TRI",
    "D.14": "VEN>TRI x TRI",
    "D.15": "BLA>ANK x ANK",
    "D.16": "BEL>LON x LON",
    "D.17": "ANK>CON x CON",
    "D.18": "BLA>ANK x ANK",
    "D.19": "BLA>ANK x ANK",
    "D.20": "NTH>ENG x ENG",
    "D.21": "SIL>MUN x MUN",
    "D.22": "MUN>KIE x KIE",
    "D.23": "LYO>SPA/SC x SPA",
    "D.24": "WES>LYO x LYO",
    "D.33": "SER>BUD BUL>SER",
    "D.34": "BER>PRU x PRU",
    "E.1": "BER>PRU KIE>BER x PRU",
    "E.5": "NWG>NTH x NTH",
    "E.9": "NTH>NWG NWY>NTH",
    "E.11": "SPA>POR POR>SPA/NC",
    "F.3": "LON>BRE",
    "F.4": "LON>HOL",
    "F.5": "LON>HOL",
    "F.6": "SKA>NTH x NTH",
    "F.7": "SKA>NTH x NTH",
    "F.8": "SKA>NTH BEL>HOL x NTH",
    "F.9": "LON>BEL MAO>ENG x ENG",
    "F.10": "LON>BEL MAO>ENG x ENG",
    "F.11": "LON>BEL MAO>ENG x ENG",
    "F.12": "LON>BEL MAO>IRI x IRI",
    "F.13": "LON>BEL DEN>NTH x NTH",
    "F.14": "WAL>ENG x ENG",
    "F.15": "WAL>ENG NAF>WAL x ENG",
    "F.20": "EAS>ION x ION",
    "F.21": "NWY>CLY MAO>NAO x CLY NAO",
    "F.22": "EDI>NTH PIC>ENG x NTH ENG",
    "F.24": "EDI>NTH x NTH",
    "F.25": "DEN>NWY YOR>HOL x NWY HOL",
    "G.1": "NWY>SWE SWE>NWY",
    "G.3": "BRE>ENG PIC>BEL x ENG",
    "G.4": "BRE>ENG PIC>BEL x ENG BEL",
    "G.5": "ROM>APU APU>ROM",
    "G.6": "LVP>EDI EDI>LVP",
    "G.8": "NTH>HEL HOL>KIE",
    "G.9": "NWY>SWE SWE>NWY",
    "G.10": "NWY>SWE x SWE",
    "G.11": "NTH>SKA x SKA",
    "G.12": "LVP>EDI EDI>LVP",
    "G.13": "ALB>TRI x TRI",
    "G.14": "NWY>SWE x SWE",
    "G.15": "LON>BEL x BEL",
    "G.16": "NWY>SWE SWE>NWY",
    "G.17": "NWY>SWE SWE>NWY",
    "G.18": "LON>BEL BEL>LON",
    "G.20": "BRE>ENG x ENG",
    "H.1": "TYR>TRI ION>GRE x TRI GRE",
    "H.2": "LVP>EDI RUH>HOL FIN>NWY x EDI HOL NWY",
    "H.3": "RUH>HOL x HOL",
    "H.4": "RUH>HOL x HOL",
    "H.5": "BLA>ANK x ANK",
    "H.6": "TRI>VIE x VIE",
    "H.7": "TRI>VIE SIL>BOH x VIE BOH",
    "H.8": "LVP>EDI RUH>HOL FIN>NWY x EDI HOL NWY",
    "H.9": "HEL>KIE BER>PRU x KIE PRU",
    "H.10": "BER>KIE WAR>PRU x KIE PRU",
    "H.11": "GAS>MAR x MAR",
    "H.12": "BRE>ENG EDI>LVP x ENG LVP",
    "H.13": "PAR>PIC x PIC",
    "H.14": "PAR>PIC MAR>BUR x PIC BUR",
    "H.15": "SPA>POR x POR",
    "H.16": "TYS>WES x WES",
}
# The number of orders that are illegal. In the other movement cases, all are legal.
ILLEGAL = {
    **dict.fromkeys(["A.1", "A.2", "A.3", "A.4", "A.6", "A.8", "A.9", "A.10", "B.1", "B.3", "B.5", "B.11"], 1),
    **dict.fromkeys(["D.28", "D.29", "D.30", "D.31", "D.32", "D.34", "E.14", "F.12", "G.7", "G.19"], 1),
    "A.5": 3,
    "A.7": 2,
    "D.22": 2,
    "D.23": 2,
    "D.24": 2,
    "F.1": 4,
}
# Units that do not stand where their orders say.
UNITS = {"A.6": {"england": "F LON"}, "B.10": {"france": "F SPA/SC"}, "B.11": {"france": "F SPA/NC"}}
RETREAT_OPTIONS = {
    "F.7": {"NTH": "BEL DEN EDI ENG HOL NWG NWY YOR"},
    "H.5": {"ANK": "ARM"},
    "H.6": {"VIE": "GAL TYR"},
    "H.9": {"KIE": "BAL BER HOL", "PRU": "LVN WAR"},
    "H.11": {"MAR": "GAS PIE SPA"},
    "H.12": {"ENG": "BEL LON PIC WAL", "LVP": "EDI WAL YOR"},
    "H.13": {"PIC": "BEL BUR"},
    "H.15": {},
    "H.16": {"WES": "LYO NAF"},
}
RETREATS_THAT_SUCCEED = {"H.4": {"HOL>BEL"}, "H.10": {"PRU>BER"}}
# The power, its centres, and its units before and after.
WINTER = {
    "B.14": [("russia", "MOS STP", "A MOS", "A MOS")],
    "I.1": [("germany", "BER KIE MUN", "A RUH, A SIL", "A KIE, A RUH, A SIL")],
    "I.2": [("russia", "MOS WAR", "A WAR", "A WAR")],
    "I.3": [("germany", "BER KIE", "A BER", "A BER")],
    "I.4": [("russia", "MOS STP", "F STP/SC", "F STP/SC")],
    "I.5": [("germany", "HOL KIE", "A HOL", "A HOL")],
    "I.6": [("germany", "BER WAR", "A SIL", "A SIL")],
    "I.7": [("russia", "MOS SEV WAR", "A UKR", "A MOS, A UKR")],
    "J.1": [("france", "PAR", "A PAR, A PIC", "A PAR")],
    "J.2": [("france", "PAR", "F LYO, A PAR, A PIC", "A PIC")],
    "J.3": [("russia", "STP", "A LVN, A SWE", "A LVN")],
    "J.4": [("russia", "MOS", "A LVN, A UKR", "A UKR")],
    "J.5": [("russia", "STP", "F BER, F SKA", "F SKA")],
    "J.6": [("russia", "MUN", "F BOT, F NTH", "F NTH")],
    "J.7": [("russia", "STP WAR", "A BOH, F NTH, F SKA", "A BOH, F SKA")],
    "J.8": [("russia", "WAR", "F BAL, A TYR", "F BAL")],
    "J.9": [
        ("russia", "SEV STP", "F BAL, A GRE, A SEV", "F BAL, A SEV"),
        ("russia", "SEV STP", "A GRE, A SEV, F SKA", "A SEV, F SKA"),
    ],
    "J.10": [("italy", "NAP", "A GRE, A PIE", "A GRE")],
    "J.11": [("italy", "WAR", "A TUS, A WAR", "A WAR")],
}
SECTIONS = {"A": 12, "B": 15, "C": 9, "D": 34, "E": 15, "F": 25, "G": 20, "H": 16, "I": 7, "J": 11}
CASES = [f"{section}.{number}" for section, count in SECTIONS.items() for number in range(1, count + 1)]


@pytest.fixture(scope="module")
def document(shared_data):
    """Each case's blocks of orders, by power."""
    html = (shared_data / "datc" / "DATC_v3_0.html").read_text(encoding="latin-1")
    _, *parts = re.split(r'<a name="6\.([A-J]\.\d+)">', html)
    blocks = [re.findall(r"<pre>(.*?)</pre>", body, re.DOTALL) for body in parts[1::2]]
    return {case: list(map(orders_in, found)) for case, found in zip(parts[::2], blocks, strict=True)}


def orders_in(block):
    orders = {}
    for line in filter(None, map(str.strip, block.splitlines())):
        if line.rstrip(":").lower() in POWERS:
            power = orders.setdefault(line.rstrip(":").lower(), [])
        elif orders:
            power.append(line)
    return orders


def unit_in(order):
    kind, place = re.match(r"([AF]) (.+?)(?: - | -> | hold| supports| convoys| build| disband|$)", order, re.I).groups()
    return f"{kind} {read_location(place, among=['NWY'])}"


def test_the_document_has_these_164_cases(document):
    assert list(document) == CASES
    assert len(CASES) == 164


@pytest.mark.parametrize("case", [case for case in CASES if case not in WINTER])
def test_movement_as_the_prose_prefers(document, case):
    orders, *later = document[case]
    units = UNITS.get(case) or {power: ", ".join(map(unit_in, given)) for power, given in orders.items()}
    before = board_with(**units)
    after = before.resolve(orders)

    moves, _, losers = (part.split() for part in MOVEMENT.get(case, "").partition("x"))
    assert (moved(after), dislodged(after)) == (set(moves), set(losers))
    assert len(refusals(after)) == ILLEGAL.get(case, 0)
    went = dict(move.split(">") for move in moves)
    assert {(after.occupiers[province], str(unit)) for province, unit in after.units.items()} == {
        (before.occupiers[province], f"{unit.kind} {went.get(province, unit.location)}")
        for province, unit in before.units.items()
        if province not in losers
    }
    if case in RETREAT_OPTIONS:
        assert retreats(after) == RETREAT_OPTIONS[case]
    for retreat_orders in later:
        assert after.name == "S1901R"
        last = after.resolve(retreat_orders)
        survivors = RETREATS_THAT_SUCCEED.get(case, set())
        assert moved(last) == survivors
        assert set(last.units) == set(after.units) | {move[4:] for move in survivors}


@pytest.mark.parametrize("case", WINTER)
def test_winter_as_the_prose_prefers(document, case):
    orders = document[case][0] if document[case] else {}
    for power, centers, before, after in WINTER[case]:
        board = board_with("W1901A", {power: centers}, **{power: before})
        assert board.adjustment(power) != 0
        assert units_of(board.resolve(orders), power) == after


# The JSON

# Entries that contradict the prose. The first three refuse a poorly written order that the prose follows, the fourth
# lets an army walk when its convoy fails, and the last removes the nearer unit.
ERRATA = {
    "t6b02_moving_with_unspecified_coast_when_coast_is_not_necessary",
    "t6b10_unit_ordered_with_wrong_coast",
    "t6b12_army_movement_with_coastal_specification",
    "t6g11_a_convoy_to_an_adjacent_place_with_a_paradox",
    "t6j09_civil_disorder_must_be_counted_from_both_coasts_second_scenario",
}
# The prose of 6.A.5 calls this support illegal. The JSON marks it a success, as nothing cuts it.
UNCUT = "ENG: A lvp supports A yor -> yor"
# Missing from it, flagged `ignore`, or there only for older rules.
PROSE_ONLY = {"B.7", "B.8", "B.15", "D.16", "G.2", "G.4", "G.19", "H.1", "H.2", "H.3"}


@pytest.fixture(scope="module")
def entries(shared_data):
    """By case, the entries for the 2023 rules. Those flagged `ignore` rest on the prose alone."""
    found = {}
    for entry in json.loads((shared_data / "datc" / "datc.json").read_text(encoding="utf-8"))["cases"]:
        if entry.get("edition", "2023") == "2023" and "ignore" not in entry:
            found.setdefault(entry["url"].partition("#6.")[2], []).append(entry)
    return found


def by_power(lines):
    grouped = {}
    for line in lines:
        grouped.setdefault(read_power(line[:3]), []).append(line[5:])
    return grouped


def set_up(entry):
    standing = by_power(entry.get("starting_state", []))
    if entry["phase"] == "Build":
        owners = {home: power for power, homes in HOMES.items() for home in homes}
        owners |= {center.upper(): read_power(power) for center, power in entry.get("occupiers", {}).items()}
        units = {power: list(map(unit_in, names)) for power, names in standing.items()}
        fall = {"name": "F1901M", "units": units, "centers": {p: [c for c in owners if owners[c] == p] for p in POWERS}}
        return Board.from_dict(Board.from_dict(fall).resolve({}).to_dict() | {"name": "W1901A"})
    standing = standing or by_power(entry.get("preceding_main_phase", entry)["orders"])
    return Board.from_dict({"units": {power: list(map(unit_in, lines)) for power, lines in standing.items()}})


def check_marks(board, marks):
    after = board.resolve(by_power(marks))
    for line, mark in marks.items():
        try:
            order = read_order(board, read_power(line[:3]), line)
        except OrderError:
            order = None
        result = next((result for result in after.results if order and result.order == order and result.given), None)
        success = result is not None and result.succeeded
        assert mark is None or line == UNCUT or success == (mark == "Succeeds"), line
    return after


def test_the_json_lacks_only_the_cases_that_rest_on_the_prose(entries):
    assert set(CASES) - set(entries) == PROSE_ONLY


def check_entry(entry):
    board = set_up(entry)
    if "preceding_main_phase" in entry:
        board = check_marks(board, entry["preceding_main_phase"]["orders"])
    after = check_marks(board, entry["orders"])
    for power, lines in by_power(entry.get("civil_disorder", [])).items():
        removed = set(board.units_of(power)) - set(after.units_of(power))
        assert set(map(str, removed)) == set(map(unit_in, lines))


@pytest.mark.parametrize("case", [case for case in CASES if case not in PROSE_ONLY])
def test_each_order_succeeds_or_fails_as_the_json_marks_it(entries, case):
    for entry in entries[case]:
        with pytest.raises(AssertionError) if entry["name"] in ERRATA else nullcontext():
            check_entry(entry)
