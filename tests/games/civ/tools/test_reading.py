import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame.core.errors import Illegal
from longgame.games.civ.rules import RULES
from longgame.games.civ.tools.learning import SetPolicies
from longgame.games.civ.tools.lookup import lists
from longgame.games.civ.tools.reading import look_up
from tests.games.civ.engine.helpers import FIELD
from tests.games.civ.tools.helpers import Player


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("unit_man_at_arms", "UNIT_MAN_AT_ARMS"),
        ("Man-at-Arms", "UNIT_MAN_AT_ARMS"),
        (" ARCHER ", "UNIT_ARCHER"),
        ("UNIT_WAR_CART", "UNIT_SUMERIAN_WAR_CART"),
        ("BUILDING_ANCIENT_WALLS", "BUILDING_WALLS"),
        ("WONDER_PYRAMIDS", "BUILDING_PYRAMIDS"),
        ("DISTRICT_THEATER_SQUARE", "DISTRICT_THEATER"),
        ("UNIT_CAMPUS", None),
        ("UNIT_ARCHERY", None),
        ("UNIT_", None),
        ("", None),
    ],
)
def test_ids_are_read_where_their_meaning_is_plain(written, meant):
    assert look_up(written, RULES.items) == meant


def test_no_spelling_of_an_entry_means_another_of_its_kind():
    for table in lists().values():
        for key, entry in table.items():
            assert look_up(key.lower(), table) == look_up(entry.name, table) == key


def test_the_base_name_of_a_unique_means_the_unique():
    player = Player(("CIVILIZATION_KOREA", "CIVILIZATION_FRANCE"))
    assert "DISTRICT_SEOWON" in player("get_district_advisor", city_id=0, district_type="campus")


def test_a_unit_is_named_by_its_id_or_its_index():
    player = Player()
    unit = player.spawn("UNIT_WARRIOR", FIELD)
    assert f"[id:{unit.id}, idx:{unit.id % 65536}]" in player("get_units")
    assert player("unit_action", unit_id=unit.id % 65536, action="FORTIFY").startswith("FORTIFIED|")
    assert f"{unit.id} UNIT_WARRIOR" in player.refusal("unit_action", unit_id=99, action="skip")


def test_an_unknown_id_gets_the_legal_ones():
    player = Player()
    refusal = player.refusal("set_city_production", city_id=0, item_type="UNIT", item_name="UNIT_WARIOR")
    assert refusal.startswith('Error: Unknown item "UNIT_WARIOR".')
    assert "UNIT_WARRIOR" in refusal
    assert "UNIT_TANK" not in refusal
    assert "CIVIC_CODE_OF_LAWS" in player.refusal("set_research", tech_or_civic="CIVIC_LAW")
    assert "Nearest: BELIEF_GOD_OF_THE_SEA," in player.refusal("choose_pantheon", belief_type="god of the see")


def test_a_place_must_be_whole_and_on_the_map():
    player = Player()
    unit = player.spawn("UNIT_WARRIOR", FIELD)
    assert "target_y" in player.refusal("unit_action", unit_id=unit.id, action="move", target_x=3)
    assert "x is 0 to 35" in player.refusal("get_map_area", center_x=36, center_y=0)


CARDS = st.dictionaries(st.integers(0, 9), st.sampled_from([None, *RULES.policies]), min_size=1)
REALM = Player().me


@given(CARDS, st.sampled_from(["{}={}", " {} = {} ", '"{}": "{}"', "slot {}={}"]), st.sampled_from([",", ";", "\n"]))
def test_policy_assignments_are_read_however_they_are_spaced(cards, pair, separator):
    written = separator.join(pair.format(slot, (card or "none").lower()) for slot, card in cards.items())
    assert SetPolicies(f"{{{written}}}").command(REALM).cards == cards


@pytest.mark.parametrize("written", ["", "POLICY_AGOGE", "0=AGOGE,0=NONE", "0=", "-1=AGOGE", "0=AGOGE 1=SURVEY"])
def test_unclear_policy_assignments_are_refused(written):
    with pytest.raises(Illegal):
        SetPolicies(written).command(REALM)
