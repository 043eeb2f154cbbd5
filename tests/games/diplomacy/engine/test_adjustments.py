import pytest

from longgame.games.diplomacy.engine.results import saved_results
from tests.games.diplomacy.engine.helpers import board_with, refusals, units_of


def winter(power, centers, units):
    return board_with("W1901A", {power: centers}, **{power: units})


def test_builds_are_in_empty_home_centres_that_the_power_owns():
    board = winter("russia", "MOS RUM SEV STP SWE", "F SEV")
    assert board.adjustment("russia") == 2
    assert board.legal_orders("russia") == {
        "MOS": ["A MOS B", "WAIVE"],
        "STP": ["A STP B", "F STP/NC B", "F STP/SC B", "WAIVE"],
    }
    after = board.resolve({"russia": ["F STP/NC B"]})
    assert (after.name, units_of(after, "russia")) == ("S1902M", "F SEV, F STP/NC")
    assert [str(result) for result in after.results] == ["F STP/NC B: succeeded", "WAIVE: waived for want of an order"]
    assert saved_results(after.results) == {"F STP/NC": [""]}


def test_of_too_many_builds_the_first_stand():
    after = winter("france", "BRE MAR PAR", "A SPA").resolve({"france": ["A PAR B", "F BRE B", "A MAR B"]})
    assert units_of(after, "france") == "F BRE, A PAR, A SPA"
    assert refusals(after) == ["illegal: other orders use up the 2 builds due."]


def test_one_build_to_a_centre():
    after = winter("france", "BRE MAR PAR", "A SPA").resolve({"france": ["F BRE B", "A BRE B"]})
    assert units_of(after, "france") == "F BRE, A SPA"
    assert refusals(after) == ["illegal: a build in BRE was already ordered."]


def test_a_waiver_never_crowds_out_a_build():
    after = winter("france", "BRE PAR", "A SPA").resolve({"france": ["WAIVE", "A PAR B"]})
    assert units_of(after, "france") == "A PAR, A SPA"


def test_of_too_many_disbands_the_first_stand():
    board = winter("france", "PAR", "A PAR, F SPA/NC")
    assert board.legal_orders("france") == {"PAR": ["A PAR D"], "SPA": ["F SPA/NC D"]}
    assert units_of(board.resolve({"france": ["A PAR D", "F SPA/NC D"]}), "france") == "F SPA/NC"


@pytest.mark.parametrize(
    ("centers", "units", "left"),
    [
        ("PAR", "A BUR, A MUN", "A BUR"),  # The farthest goes,
        ("MUN", "A PAR, A SIL", "A SIL"),  # counted from an owned centre,
        ("LON", "A BEL, A EDI, A PAR", "A EDI"),  # over sea too;
        ("BRE", "A GAS, F PIC", "A GAS"),  # then a fleet;
        ("SWE", "F BOT, F DEN", "F BOT"),  # then by the full name: Denmark before the Gulf of Bothnia.
        ("", "A PAR, F BRE", ""),
    ],
)
def test_civil_disorder(centers, units, left):
    after = winter("france", centers, units).resolve({})
    assert units_of(after, "france") == left
    assert all(result.disbanded and not result.given for result in after.results)


def test_a_power_without_centres_is_not_said_to_have_missed_an_order():
    after = board_with("W1901A", {"france": "PAR"}, france="A PAR", italy="A TUS").resolve({})
    assert list(map(str, after.results)) == ["A TUS D: disbanded, as its power has no centre left"]
