from copy import deepcopy
from functools import cache

import pytest

from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.loading import load_rules, read_data_file
from longgame.games.civ.rules.validation import RulesError

read_once = cache(read_data_file)


def load_with(file, entry, fields):
    def read(name):
        data = deepcopy(read_once(name))
        if name == file:
            data[entry] = data.get(entry, {}) | fields if isinstance(fields, dict) else fields
        return data

    return load_rules(read)


@pytest.mark.parametrize(
    ("file", "entry", "fields", "message"),
    [
        ("units", "UNIT_ARCHER", {"cost": "cheap"}, "UNIT_ARCHER: Expected `int`"),
        ("units", "UNIT_ARCHER", {"strenght": 3}, "UNIT_ARCHER: .*unknown field `strenght`"),
        ("units", "UNIT_ARCHER", {"needs": "TECH_BOWS"}, "UNIT_ARCHER: needs names TECH_BOWS"),
        ("units", "UNIT_ARCHER", {"upgrade": "BUILDING_WALLS"}, "upgrade names BUILDING_WALLS"),
        ("units", "UNIT_MACHINE_GUN", {"upgrade": "UNIT_ARCHER"}, "its upgrades run in a circle"),
        ("units", "UNIT_ARCHER", {"replaces": "UNIT_SLINGER"}, "UNIT_ARCHER: .*only a civilization's own"),
        ("wonders", "BUILDING_PYRAMIDS", {"grants": {"JOY": 1}}, "grants names JOY"),
        ("wonders", "BUILDING_PYRAMIDS", {"site": "LAND DUNES"}, "no tile has the tag DUNES"),
        ("wonders", "BUILDING_MONUMENT", {"cost": 1}, "BUILDING_MONUMENT is defined twice"),
        ("beliefs", "POLICY_AGOGE", {}, "POLICY_AGOGE is defined twice"),
        ("policies", "POLICY_AGOGE", {"effects": [["joy", 1]]}, "POLICY_AGOGE: there is no stat joy"),
        ("policies", "POLICY_AGOGE", {"effects": [["housing", 1, "MELEE"]]}, "no city has the tag MELEE"),
        ("policies", "POLICY_AGOGE", {"slot": "FUN"}, "POLICY_AGOGE: Invalid enum value"),
        ("techs", "TECH_POTTERY", {"after": ["TECH_WRITING"]}, "TECH_POTTERY: it must be listed after TECH_WRITING"),
        ("techs", "TECH_POTTERY", {"boost": ["POTS", 1]}, "POTS, which cannot be counted"),
        (
            "civics",
            "CIVIC_MYSTICISM",
            {"after": ["TECH_POTTERY"]},
            "CIVIC_MYSTICISM: it follows TECH_POTTERY, of the other",
        ),
        ("techs", "TECH_IDLENESS", {"era": "ERA_ANCIENT", "cost": 1}, "no effect and unlocks nothing"),
        ("numbers", "common", [["joy", 1]], "numbers: there is no stat joy"),
        ("numbers", "village_gifts", [{"UNIT_DRAGON": 1}], "numbers: .*UNIT_DRAGON"),
    ],
)
def test_bad_data_is_refused_by_name(file, entry, fields, message):
    with pytest.raises(RulesError, match=message):
        load_with(file, entry, fields)


def test_good_data_loads_with_ids_and_names():
    unit = load_with("units", "UNIT_WAR_DOG", {"unit_class": "RECON", "cost": 9, "strength": 5}).units["UNIT_WAR_DOG"]
    assert (unit.id, unit.name) == ("UNIT_WAR_DOG", "War Dog")


def test_the_game_is_as_large_as_promised():
    wonders = [name for name in RULES.buildings if RULES.is_wonder(name)]
    units = [unit for unit in RULES.units.values() if not unit.civ]
    least = [
        (RULES.techs, 60),
        (RULES.civics, 45),
        (RULES.policies, 50),
        (units, 50),
        (wonders, 20),
        (RULES.difficulties, 8),
    ]
    assert all(len(table) >= count for table, count in least)
    assert {tech.era for tech in RULES.techs.values()} == {civic.era for civic in RULES.civics.values()}
    assert {tech.era for tech in RULES.techs.values()} == set(RULES.numbers.eras)
    assert {RULES.class_of(unit.id).domain for unit in units} == {"LAND", "SEA", "AIR"}


@pytest.mark.parametrize("civ", RULES.civilizations.values(), ids=lambda civ: civ.id)
def test_each_civilization_has_an_ability_and_a_unit_or_building_of_its_own(civ):
    assert civ.effects
    assert any(item.civ == civ.id for item in RULES.items.values())
