import os
from pathlib import Path
from typing import get_args

import pytest

import longgame
from longgame.core.errors import BadInput
from longgame.core.schema import read_struct
from longgame.games.civ import maps, scenarios
from longgame.games.civ.rulebook import RULEBOOK
from longgame.games.civ.rules import RULES
from longgame.games.civ.settings import CivSettings, Difficulty, MapKind, MapSize
from longgame.record.reading import RECORD
from longgame.testing.playthrough import new_game

MINE = 'map = "pangaea"\nsize = "duel"\ncivs = ["mali", "france"]\nturns = 6\nbriefing = "Buy {everything}."\n'


def resolved(**settings):
    return read_struct(CivSettings, settings).resolved()


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return save


@pytest.mark.parametrize(
    ("name", "first", "civs", "place", "difficulty"),
    [
        ("ground_control", "babylon", 8, "standard pangaea", "Prince"),
        ("snowflake", "korea", 6, "small snowflake", "King"),
        ("Cry Havoc", "sumeria", 4, "tiny pangaea", "Immortal"),
    ],
)
def test_the_three_scenarios_are_civbenchs(name, first, civs, place, difficulty):
    game = new_game(RULEBOOK, {"scenario": name}, seed=11)
    ours, theirs = game.rules(first), game.rules(game.roles[1])
    assert (game.roles[0], len(game.roles), game.settings.turns) == (first, civs, 330)
    assert f"{place} map" in ours
    assert f"The difficulty is {difficulty}." in ours
    assert ("Science victory" in ours) == (name != "snowflake")
    assert ours.partition("# You")[0] == theirs.partition("# You")[0]
    assert game.plan.briefing not in theirs
    assert not any(role in ours.lower() for role in game.roles[1:])


def test_the_settings_list_what_exists():
    assert (get_args(MapKind), get_args(MapSize)) == (tuple(maps.KINDS), tuple(maps.SIZES))
    assert [f"DIFFICULTY_{name.upper()}" for name in get_args(Difficulty)] == list(RULES.difficulties)


def test_a_copy_of_a_shipped_file_is_the_same_scenario(saved):
    for name in scenarios.NAMES:
        copy = saved((Path(scenarios.__file__).parent / f"{name}.toml").read_bytes())
        assert resolved(scenario=copy).plan() == resolved(scenario=name).plan()


@pytest.mark.parametrize(
    ("civs", "roles"),
    [
        (2, ["sumeria", "korea"]),
        ("5", ["sumeria", "korea", "brazil", "canada", "babylon"]),
        ("Mali, CIVILIZATION_FRANCE,", ["mali", "france"]),
        (["rome", "Japan"], ["rome", "japan"]),
        ('["rome", "japan"]', ["rome", "japan"]),
    ],
)
def test_civs_is_a_number_or_names(civs, roles):
    assert resolved(scenario="cry_havoc", civs=civs).civs == roles


def test_an_override_that_could_make_the_briefing_false_drops_it():
    assert "domination" in resolved(scenario="snowflake", turns=50).briefing
    assert resolved(scenario="snowflake", map="pangaea").briefing == ""
    assert resolved(scenario="cry_havoc", size="standard").briefing == ""


def test_a_match_needs_neither_the_file_nor_its_path(saved, tmp_path):
    path = saved(MINE)
    match = longgame.play("civ", seed=1, settings={"scenario": path, "difficulty": "king"}, out=tmp_path / "m")
    Path(path).unlink()
    record = match.path / RECORD
    assert tmp_path.name not in record.read_text(encoding="utf-8")
    assert match.start.settings["difficulty"] == "king"
    longer = longgame.fork(match.path, 4, out=tmp_path / "f", settings={"turns": 8, "sensorium": "pull"})
    assert (longer.turns, longgame.verify(longer.path).ok) == (8, True)
    with pytest.raises(BadInput, match="turns cannot be 2"):
        longgame.fork(match.path, 4, out=tmp_path / "g", settings={"turns": 2})
    os.truncate(record, record.stat().st_size * 3 // 4)
    assert longgame.resume(match.path).digest == match.digest


def test_a_file_as_windows_saves_it_is_the_same(saved):
    clean = resolved(scenario=saved(MINE))
    assert resolved(scenario=saved("\ufeff" + MINE.replace("\n", "\r\n").replace("mali", "Mali"))) == clean
    assert "Buy {everything}." in RULEBOOK.game(clean, 1, None).rules("mali")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (MINE.replace("france", "frnace"), "mine.toml has a mistake.*Did you mean france"),
        (MINE.replace("france", "mali"), "mali is named twice"),
        (MINE.replace(', "france"', ""), "at least 2"),
        (MINE.replace("size", "sise"), "Did you mean size"),
        (MINE.replace('map = "pangaea"', ""), "missing required field `map`"),
        (MINE.replace("6", "0"), ">= 1.*turns"),
        (MINE + 'victories = ["economic"]', "Choose from: culture, diplomatic, domination, religious"),
        (MINE.replace('"duel"', "duel"), r"line 2: This is not valid TOML.*in quotation marks"),
        (MINE.encode("utf-16"), "not UTF-8"),
        ("#" * 200_000, "longer than the limit"),
    ],
    ids=range(10),
)
def test_a_mistake_in_a_file_is_named(saved, content, words):
    with pytest.raises(BadInput, match=words):
        resolved(scenario=saved(content))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"scenario": "ground_contorl"}, "Did you mean ground_control.*path of a TOML file"),
        ({"scenario": "gone.toml"}, "Cannot read the scenario gone.toml"),
        ({"size": "duel"}, "holds 2 to 3 civilizations, not 8"),
        ({"civs": 99}, "only 18"),
        ({"civs": -3}, "Unknown civilization '-3'"),
        ({"civs": 1}, "at least 2"),
    ],
)
def test_bad_settings_leave_nothing_behind(settings, words, tmp_path):
    with pytest.raises(BadInput, match=words):
        longgame.play("civ", settings=settings, out=tmp_path / "m")
    assert not (tmp_path / "m").exists()


def test_a_file_may_give_a_number_of_civs(tmp_path):
    path = tmp_path / "three.toml"
    path.write_text(MINE.replace('["mali", "france"]', "3"))
    assert resolved(scenario=str(path)).civs == ["babylon", "korea", "scotland"]
