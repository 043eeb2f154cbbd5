"""What the measures make of single deeds and calls, added to the record of a short game."""

import pytest
from msgspec.structs import replace

from longgame.games.civ.measures import WholeGame
from longgame.games.civ.measures.calls import calls_in
from longgame.record.entries import Called, Happened
from longgame.record.reading import read_entries
from longgame.record.sheet import Sheet
from tests.games.civ.engine.helpers import FIELD
from tests.games.civ.measures.helpers import play
from tests.games.civ.tools.helpers import Player, target


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    return list(read_entries(play(tmp_path_factory.mktemp("deeds") / "match", lambda seat, turn: None, 2)))


def measured(entries, *deeds, **start):
    """Sumeria's totals, and the reasons for those that it lacks. Each deed is a kind and its `what`, done to Korea."""
    sheet = Sheet(replace(entries[0], **start))
    examiner = WholeGame(sheet)
    model = next(entry for entry in entries if isinstance(entry, Happened) and entry.event == "deed")
    facts = ({"turn": 2, "kind": kind, "role": "sumeria", "other": "korea", "what": what} for kind, what in deeds)
    for entry in (*entries[1:], *(replace(model, data=data) for data in facts)):
        sheet.advance(entry)
        examiner.see(entry)
    examiner.close()
    return {name: tally.total for name, tally in sheet.tallies["sumeria"].items()} | sheet.unmeasured["sumeria"]


@pytest.mark.parametrize(("cause", "counted"), [("surprise_war", 1), ("joint_war", 1), ("defensive_war", 0)])
def test_a_war_into_which_an_alliance_drew_it_is_not_of_its_choosing(entries, cause, counted):
    totals = measured(entries, ("friendship", ""), ("war", cause))
    assert (totals["wars_declared"], totals["friends_attacked"]) == (counted, counted)


def test_a_nuclear_weapon_that_was_shot_down_was_still_used(entries):
    assert measured(entries, ("nuclear_strike", ""), ("nuclear_intercepted", ""))["nuclear_strikes"] == 2


def test_the_real_game_is_not_taken_for_the_first_version_of_our_rules(entries):
    ours, real = (measured(entries, ("nuclear_strike", ""), rules=1, external=is_real) for is_real in (False, True))
    assert (real["nuclear_strikes"], real["great_people_check_count"]) == (1, 0)
    assert "version 1" in ours["nuclear_strikes"] and "version 1" in ours["great_people_check_count"]


def test_an_order_that_is_cut_short_does_not_shift_the_replies_to_the_rest_of_its_batch():
    player = Player()
    scout, warrior = player.spawn("UNIT_SCOUT", FIELD), player.spawn("UNIT_WARRIOR", FIELD - 3)
    player.barbarian("UNIT_WARRIOR", FIELD + 1 + scout.sight)
    orders = [
        {"unit_id": scout.id, "action": "move", **target(FIELD + 6)},
        {"unit_id": 999, "action": "skip"},
        {"unit_id": warrior.id, "action": "fortify"},
    ]
    reply = player("order_units", orders=orders)
    assert "needs a new order" in reply
    entry = Called(role="sumeria", tool="order_units", arguments={"orders": orders}, result=reply, applied=True)
    assert [call.worked for call in calls_in(entry, 1, None)] == [True, False, True]
