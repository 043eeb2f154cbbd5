import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import longgame
from longgame.core.errors import BadInput
from longgame.games.diplomacy.exchange.importing import read_saved_game
from longgame.games.diplomacy.tools import LookUp
from tests.games.diplomacy.engine.helpers import board_with, units_of
from tests.games.diplomacy.exchange.helpers import exported, game_at, imported, message, saved_game
from tests.games.diplomacy.helpers import happenings

KEY = "sk-dummy-0123456789"
RANDOM = ["bot:random"] * 7


def agents(diary, **more):
    agent = {"model_id": f"openai:gpt-5@https://me:{KEY}@example.com/v1#{KEY}", "full_private_diary": diary}
    return {"FRANCE": agent | more, "ITALY": {"model_id": f"local#{KEY}"}}


def ai_diplomacy():
    saved = saved_game({"FRANCE": ["A MAR - SPA"]}, {"FRANCE": ["A SPA H"]}, {"FRANCE": ["A MAR B"]})
    spring, fall, winter, _ = saved["phases"]
    spring["messages"] = [
        message("ITALY", "FRANCE", "Gladly.", 3),
        message("FRANCE", "ITALY", "Peace?", 2),
        message("TURKEY", "GLOBAL", "Hello.", 1),
    ]
    diary = ["[S1901M] Italy is next.", "[S1901M] All went well.", "[F1901M] All went well.", "[W1901A] Built."]
    stances = {"ITALY": "Enemy", "GERMANY": "Neutral"}
    spring["state_agents"] = agents(diary[:2], goals=["Take Spain", "Take Rome"], relationships=stances)
    fall["state_agents"] = agents(diary[:3], goals=["Take Spain", "Take Rome"], relationships=stances)
    winter["state_agents"] = agents(diary, private_diary=["[CONSOLIDATED HISTORY] A good year.", diary[-1]])
    winter["config"] = {"models": f"gpt-5#{KEY}", "max_year": 1905, "num_negotiation_rounds": 2}
    return saved


def test_messages_diaries_goals_and_relationships_become_events_once(tmp_path):
    match = imported(ai_diplomacy(), tmp_path)
    assert (match.status, match.start.settings["years"], match.start.settings["rounds"]) == ("paused", 5, 2)
    private = [(event.data["phase"], event.text) for event in happenings(match) if event.audience != "all"]
    assert private == [
        ("S1901M", 'France to Italy: "Peace?"'),
        ("S1901M", 'Italy to France: "Gladly."'),
        ("S1901M", 'France\'s diary: "Italy is next."'),
        ("S1901M", 'France\'s diary: "All went well."'),
        ("S1901M", 'France\'s goals: "Take Spain Take Rome"'),
        ("S1901M", "France now counts Italy as enemy."),
        ("F1901M", 'France\'s diary: "All went well."'),
        ("W1901A", 'France\'s diary: "Built."'),
        ("W1901A", 'France sums up its diary: "A good year."'),
    ]
    known_to_germany = repr(list(match.entries("germany")))
    assert [word in known_to_germany for word in ("Hello.", "Peace?", "Italy is next.")] == [True, False, False]
    assert longgame.verify(match.path).rules_checked


def test_keys_never_reach_the_record(tmp_path):
    match = imported(ai_diplomacy(), tmp_path)
    assert [match.start.seats[power].player for power in ("france", "italy")] == ["openai:gpt-5", "local"]
    assert not any(KEY.encode() in file.read_bytes() for file in match.path.iterdir())


def test_a_forked_seat_knows_its_past_and_not_its_future(tmp_path):
    game = game_at(imported(ai_diplomacy(), tmp_path), "F1901M")
    brief = game.brief("france", True).text
    assert all(part in brief for part in ("Italy is next.", "Take Rome", "Italy enemy", 'Italy to you: "Gladly."'))
    assert "Built." not in brief
    assert 'You to Italy: "Peace?"' in game.call("france", LookUp(power="italy")).text


def test_a_diary_that_is_saved_only_at_the_end_goes_back_to_its_phases(tmp_path):
    saved = ai_diplomacy()
    for phase in saved["phases"][:2]:
        del phase["state_agents"]
    assert [note.text for note in game_at(imported(saved, tmp_path), "F1901M").view("france").diary] == [
        "Italy is next.",
        "All went well.",
    ]


def test_older_files_give_relationships_by_phase_and_goals_at_the_end(tmp_path):
    saved = saved_game({}, {})
    saved["phases"][0]["agent_relationships"] = {"FRANCE": {"ITALY": "Ally"}}
    saved["final_agent_states"] = {"FRANCE": {"goals": ["Win"], "relationships": {"ITALY": "Enemy"}}}
    match = imported(saved, tmp_path)
    views = [game_at(match, phase).view("france") for phase in ("F1901M", "S1902M")]
    assert [(view.goals, view.relationships) for view in views] == [
        ("", {"italy": "ally"}),
        ("Win", {"italy": "enemy"}),
    ]


def test_a_game_that_ran_out_of_years_is_finished_and_can_be_extended(tmp_path):
    saved = ai_diplomacy()
    saved["phases"][2]["config"]["max_year"] = 1901
    match = imported(saved, tmp_path)
    assert (match.reason, match.standings[0].details) == ("year_limit", {"centers": 4, "game_score": 5})
    with pytest.raises(BadInput, match="Set years to 2 or more"):
        longgame.fork(match.path, "S1902M", out=tmp_path / "fork")
    fork = longgame.fork(match.path, "S1902M", RANDOM, settings={"years": 2}, out=tmp_path / "fork")
    assert (fork.status, longgame.verify(fork.path).ok) == ("finished", True)


def test_a_foreign_engines_illegal_retreat_is_kept_and_noted(tmp_path):
    start = board_with(france="A HOL, F NTH, F ENG", england="F LON", germany="A EDI", russia="A LVP")
    attack = ["A HOL - LON VIA", "F NTH C A HOL - LON", "F ENG S A HOL - LON"]
    orders = {"FRANCE": attack, "GERMANY": ["A EDI - YOR"], "RUSSIA": ["A LVP - YOR"]}
    saved = saved_game(orders, {"ENGLAND": ["F LON R WAL"]}, board=start)
    _, retreats, fall = saved["phases"]
    retreats["state"]["retreats"]["ENGLAND"]["F LON"] = ["ENG", "NTH", "WAL", "YOR"]
    retreats["orders"]["ENGLAND"], fall["state"]["units"]["ENGLAND"] = ["F LON R YOR"], ["F YOR"]
    match = imported(saved, tmp_path)
    [note] = happenings(match, "archive_noted")
    assert "It lets F LON retreat to WAL or YOR, and these rules to WAL." in note.text
    assert game_at(match, "S1901M").board == start
    game = game_at(match, "F1901M")
    assert units_of(game.board, "england") == "F YOR"
    assert note.text in game.brief("england", True).text
    assert longgame.verify(match.path).ok


@pytest.mark.parametrize("fugitives", [["*A MOS"], []])
def test_a_retreat_phase_without_a_choice_is_kept_and_can_be_forked(tmp_path, fugitives):
    saved = saved_game({})
    empty = json.loads(json.dumps(saved["phases"][0]).replace("S1901M", "S1901R"))
    empty["state"]["units"]["TURKEY"] += fugitives
    empty["state"]["retreats"]["TURKEY"] = {unit[1:]: [] for unit in fugitives}
    saved["phases"].insert(1, empty)
    match = imported(saved, tmp_path)
    assert "It has the phase S1901R where these rules go on to F1901M." in happenings(match, "archive_noted")[0].text
    assert game_at(match, "S1901R").brief(game_at(match, "S1901R").pending()[0], True).tool == "submit_orders"
    assert longgame.fork(match.path, "S1901R", settings={"years": 1}, out=tmp_path / "fork").status == "finished"


def test_a_stale_owner_of_a_coast_is_tolerated(tmp_path):
    saved = saved_game({}, {"GERMANY": ["F MAO - SPA/NC"]}, board=board_with(germany="F MAO"))
    saved["phases"][-1]["state"]["centers"]["FRANCE"].append("SPA/SC")
    match = imported(saved, tmp_path)
    assert (game_at(match, "W1901A").board.centers["SPA"], happenings(match, "archive_noted")) == ("germany", [])


def test_what_was_never_played_is_not_lost(tmp_path):
    saved = saved_game({"FRANCE": ["A PAR - MUN"]})
    saved["phases"][0]["messages"] = [message("SYSTEM", "OMNISCIENT", "Paused.")]
    saved["phases"][1] |= {"orders": {"ITALY": ["A ROM H"]}, "messages": [message("ITALY", "ALL", "Anyone?")]}
    match = imported(saved, tmp_path)
    story = "\n".join(event.text for event in happenings(match))
    assert all(part in story for part in ('"A PAR - MUN" (illegal', '"Paused."', '"Anyone?"', 'ordered "A ROM H"'))
    assert "Paused." not in repr(list(match.entries("france")))
    assert exported(match)["phases"][0]["orders"]["FRANCE"] == ["A PAR - MUN"]


def spoiled(path, value):
    saved = place = ai_diplomacy()
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return saved


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (["map"], "ancmed", 'map "ancmed"'),
        (["phases"], [], "length >= 1"),
        (["phases", 1, "orders", "FRANCE"], 7, r"phases\[1\].orders"),
        (["phases", 1, "orders", "PRUSSIA"], [], r'phases\[1\], "F1901M". Unknown power'),
        (["phases", 1, "name"], "Summer", r"phases\[1\].*no phase"),
        (["phases", 1, "name"], "F1902M", "Its state is that of F1901M"),
        (["phases", 1], ai_diplomacy()["phases"][0], "cannot come after S1901M"),
        (["phases", 2, "state", "units", "ITALY"], ["A XYZ"], r"phases\[2\].*A XYZ"),
        (["phases", 2, "state", "centers"], None, "no `centers`"),
        (["phases", 0, "messages", 1, "recipient"], "ITALY, RUSSIA", r"phases\[0\].*messages\[1\]"),
        (["phases", 0, "state_agents", "FRANCE", "relationships", "ITALY"], "Wary", r"phases\[0\].*Wary"),
    ],
)
def test_a_broken_file_is_refused_with_the_place_named_and_leaves_nothing(tmp_path, path, value, reason):
    with pytest.raises(BadInput, match=reason) as refusal:
        imported(spoiled(path, value), tmp_path)
    assert KEY not in str(refusal.value)
    assert [file.suffix for file in tmp_path.iterdir()] == [".json"]


def test_a_file_that_is_cut_short_or_holds_several_games_says_so():
    content = json.dumps(ai_diplomacy()).encode()
    with pytest.raises(BadInput, match="line 1 column"):
        read_saved_game(content[:2000])
    with pytest.raises(BadInput, match="one at a time"):
        read_saved_game(content + b"\n" + content)
    assert [read_saved_game(other) for other in (b"", b"[1]", b'{"turns": []}', b"\xff\x00")] == [None] * 4


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_reads_the_same(encoding):
    text = json.dumps(ai_diplomacy(), indent=2).replace("\n", "\r\n")
    assert read_saved_game(text.encode(encoding)) == read_saved_game(text.encode())


def paths(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [found for key, item in items for found in [(*path, key), *paths(item, (*path, key))]]


@given(
    st.sampled_from([path for path in paths(ai_diplomacy()) if len(path) < 5 or "state" not in path]),
    st.sampled_from([None, 0, -1, 1e99, True, "", "COMPLETED", "ITALY", "\ud800", [], {}, ["?"], {"FRANCE": ["?"]}]),
)
def test_any_damage_gives_a_match_that_verifies_or_a_clear_refusal(tmp_path, path, value):
    with contextlib.suppress(BadInput):
        assert longgame.verify(imported(spoiled(path, value), tmp_path).path).ok
