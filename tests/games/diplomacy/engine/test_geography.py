import pytest
from diplomacy import Map

from longgame.games.diplomacy.engine.errors import UnknownName
from longgame.games.diplomacy.engine.geography import (
    ARMY,
    BORDERS,
    CENTERS,
    FLEET,
    HOMES,
    OPENING,
    PROVINCE_OF,
    PROVINCES,
    SEAS,
    distances,
    full_name,
    neighbors,
)


def test_the_board_has_its_75_provinces():
    assert (len(PROVINCES), len(SEAS), len(CENTERS)) == (75, 19, 34)
    assert sum(province.terrain == "inland" for province in PROVINCES.values()) == 14
    assert [code for code, province in PROVINCES.items() if province.coasts] == ["BUL", "SPA", "STP"]


def test_every_border_goes_both_ways():
    for borders in BORDERS.values():
        assert all(here in borders[there] for here, others in borders.items() for there in others)


def test_the_map_is_that_of_the_diplomacy_package():
    peer = Map()
    assert {location.upper() for location in peer.locs} - {"SWI"} == set(PROVINCE_OF)
    assert sorted(peer.scs) == list(CENTERS)
    assert {power.lower(): sorted(homes) for power, homes in peer.homes.items()} == {p: [*h] for p, h in HOMES.items()}
    assert {power.lower(): set(units) for power, units in peer.units.items()} == {p: {*u} for p, u in OPENING.items()}
    assert {full_name(location).upper(): location for location in PROVINCE_OF} | {"SWITZERLAND": "SWI"} == peer.loc_name
    for kind, borders in BORDERS.items():
        places = [location for location in PROVINCE_OF if peer.is_valid_unit(f"{kind} {location}")]
        assert {here: {there for there in places if peer.abuts(kind, here, "-", there)} for here in places} == {
            here: set(others) for here, others in borders.items()
        }


def test_neighbors_depend_on_the_kind_of_unit():
    assert neighbors("ROM", ARMY) == ("APU", "NAP", "TUS", "VEN")
    assert neighbors("ROM", FLEET) == ("NAP", "TUS", "TYS")
    assert neighbors("ROM") == ("APU", "NAP", "TUS", "TYS", "VEN")
    assert neighbors("STP/NC", FLEET) == ("BAR", "NWY")
    assert neighbors("STP", FLEET) == ("BAR", "BOT", "FIN", "LVN", "NWY")
    assert neighbors("PAR", FLEET) == neighbors("NTH", ARMY) == ()


def test_distances():
    assert distances("GRE", ARMY)["NAP"] == 5
    assert distances("GRE")["NAP"] == 2
    assert (distances("STP/NC", FLEET)["BAL"], distances("STP/SC", FLEET)["BAL"]) == (3, 2)
    assert dict(distances("LON", ARMY)) == {"LON": 0, "WAL": 1, "YOR": 1, "LVP": 2, "EDI": 2, "CLY": 3}


def test_an_unknown_location_is_named():
    with pytest.raises(UnknownName, match="Unknown location 'XYZ'"):
        distances("XYZ")
