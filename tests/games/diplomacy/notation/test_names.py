import pytest

from longgame.games.diplomacy.engine.errors import UnknownName
from longgame.games.diplomacy.engine.geography import POWERS, PROVINCE_OF, full_name
from longgame.games.diplomacy.notation import read_location, read_power, read_province


@pytest.mark.parametrize(
    ("text", "power"),
    [
        *((power.upper(), power) for power in POWERS),
        *((text, "england") for text in ("Great Britain", "britain", "ENG", "the English", "@England", " England. ")),
        *((text, "austria") for text in ("Austria-Hungary", "Austro-Hungarian Empire", "AUS", "Österreich")),
        *(("French", "france"), ("**Germany**", "germany"), ("Ottoman Empire", "turkey"), ("Türkiye", "turkey")),
    ],
)
def test_powers(text, power):
    assert read_power(text) == power


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ENGLAND, RUSSIA", "more than one power"),
        ("France and Italy", "more than one power"),
        ("not France", "is no power"),
        ("English Channel", "is no power"),
        ("Prussia", "is no power"),
        ("all", "is no power"),
        ("", "is no power"),
        ("Germny", "Did you mean germany"),
        ("France" * 100, "too long"),
    ],
)
def test_what_is_not_clearly_one_power(text, message):
    with pytest.raises(UnknownName, match=message):
        read_power(text)


def test_every_code_and_full_name():
    for location, province in PROVINCE_OF.items():
        assert read_location(location.lower()) == read_location(full_name(location)) == location
        assert read_province(full_name(location)) == province


@pytest.mark.parametrize(
    ("spellings", "province"),
    [
        ("nat", "NAO"),
        ("mid, MAT, Mid Atlantic", "MAO"),
        ("nrg", "NWG"),
        ("GOL, Lyons, Gulf of Lyons", "LYO"),
        ("GOB", "BOT"),
        ("ECH, the Channel", "ENG"),
        ("TYN, TYH", "TYS"),
        ("TYR, TYL, TRL, TYO, Tyrol", "TYR"),
        ("WMS, WME", "WES"),
        ("EMS, EME", "EAS"),
        ("LVO, LVA", "LVN"),
        ("Skagerrack", "SKA"),
        ("Heligoland", "HEL"),
        ("Romania", "RUM"),
        ("Sevastapol", "SEV"),
        ("St. Petersburg, St.Petersburg, StP(nc)", "STP"),
    ],
)
def test_variants(spellings, province):
    assert {read_province(text) for text in spellings.split(", ")} == {province}


def test_an_ambiguous_name_needs_a_context():
    assert read_province("liv", among=["LVP", "YOR"]) == "LVP"
    with pytest.raises(UnknownName, match=r"could be LVN \(Livonia\) or LVP \(Liverpool\)"):
        read_province("liv")


@pytest.mark.parametrize(
    ("text", "message"),
    [("PAR, BUR", "more than one province"), ("Pariss", "Did you mean paris"), ("France", "is no province")],
)
def test_what_is_not_one_province(text, message):
    with pytest.raises(UnknownName, match=message):
        read_province(text)
