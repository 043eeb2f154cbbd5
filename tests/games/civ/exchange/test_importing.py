import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import longgame
from longgame.cli import app
from longgame.core.errors import BadInput
from longgame.games.civ.exchange.importing import find_games
from longgame.record.entries import Called, Frame, Happened
from tests.games.civ.exchange.helpers import Harness, write_tables


def short_game(name="quiet-teal-comet-01"):
    game = Harness(name).call("get_game_overview", "Turn 1/330 | Sumeria (Gilgamesh)\nVictory: Domination only")
    game.call("city_attack", city_id=1, x=4, y=5).call("test_trade", other_player_id=1)
    game.call("get_units", "Error: the game did not answer", type="error").call("set_research", "Error: no such tech")
    game.end_turn("Uruk finished building UNIT_SUMERIAN_WAR_CART. Now: nothing.", planning="Take Gyeongju — soon.")
    game.call("send_diplomatic_action", "WAR_DECLARED|Korea", other_player_id=1, action="DECLARE_SURPRISE_WAR")
    game.relations["Korea"] = 6
    game.end_turn("!! DIPLOMATIC VICTORY THREAT: Brazil has 15/20 DVP!\n10-TURN VICTORY SNAPSHOT (T3):")
    game.relations["Brazil"] = 6
    game.cities["Gyeongju"] = (0, "NONE")
    del game.figures[1]
    return game.end_turn().lose("Conquest", pid=2)


def of_kind(match, kind):
    return [entry for entry in match.entries() if isinstance(entry, kind)]


def events(match, name):
    return [entry.data for entry in of_kind(match, Happened) if entry.event == name]


def story(match):
    return [msgspec.structs.replace(entry, time=0) for entry in match.entries()][1:]


@pytest.fixture
def match(tmp_path):
    return longgame.import_match(short_game().write_files(tmp_path / "run"), tmp_path / "match")


def test_the_outcome_the_seats_and_the_terms(match):
    assert (match.status, match.reason, match.turns, match.start.seed) == ("finished", "domination", 4, 77)
    assert [(each.role, each.rank) for each in match.standings] == [("brazil", 1), ("sumeria", 2), ("korea", 3)]
    assert [seat.player for seat in match.start.seats.values()] == ["some-model", "bot:civ6", "bot:civ6"]
    wanted = {"scenario": "cry_havoc", "turns": 330, "victories": ["domination", "score"]}
    assert wanted.items() <= match.start.settings.items()


def test_calls_get_their_tools_names_and_the_harness_keeps_its_own_errors(match):
    calls = [(call.tool, call.arguments, call.applied, call.fault) for call in of_kind(match, Called)]
    assert calls[1:5] == [
        ("city_action", {"city_id": 1, "target_x": 4, "target_y": 5, "action": "attack"}, True, None),
        ("propose_trade", {"other_player_id": 1, "mode": "test"}, True, None),
        ("get_units", {}, False, None),
        ("set_research", {}, False, "illegal"),
    ]
    assert sum(call.closes for call in of_kind(match, Called)) == 4


def test_the_events_are_those_of_a_match_played_here(match):
    assert [(deed["turn"], deed["kind"], deed["role"], deed.get("other")) for deed in events(match, "deed")] == [
        (1, "completed", "sumeria", None),
        (2, "war", "sumeria", "korea"),
        (3, "war", "brazil", "sumeria"),
        (3, "city_captured", "sumeria", "korea"),
        (3, "eliminated", "korea", None),
    ]
    assert events(match, "reflected")[0]["notes"]["planning"] == "Take Gyeongju — soon."
    shown = events(match, "shown")[1]
    assert (shown["turn"], shown["parts"][-1], shown["warnings"]) == (
        3,
        "victory_progress",
        ["diplomatic_threat:brazil"],
    )


def test_a_frame_has_what_the_rows_have_and_no_more(match):
    civs = of_kind(match, Frame)[-1].board["civs"]
    assert (civs["sumeria"]["capitals"], civs["sumeria"]["wars"], civs["korea"]["playing"]) == (2, [1, 2], False)
    assert "UNIT_SUMERIAN_WAR_CART" in civs["sumeria"]["kit"]
    assert civs["brazil"]["seen_by"] == ["sumeria"]
    assert "culture" not in civs["brazil"]


def test_it_verifies_by_its_chain_and_does_not_go_on(match, tmp_path):
    verdict = longgame.verify(match.path)
    assert (verdict.ok, verdict.rules_checked, verdict.finished) == (True, False, True)
    with pytest.raises(BadInput, match="cannot be replayed or forked"):
        longgame.fork(match.path, 2, out=tmp_path / "fork")
    unfinished = longgame.import_match(Harness().play_to(3).write_files(tmp_path / "other"), tmp_path / "paused")
    with pytest.raises(BadInput, match="cannot go on"):
        longgame.resume(unfinished.path)
    record = match.path / "record.jsonl"
    record.write_bytes(record.read_bytes().replace(b"Take Gyeongju", b"Keep Gyeongju"))
    assert not longgame.verify(match.path).ok


def test_every_way_of_naming_a_game_gives_the_same_record(match, tmp_path):
    log = short_game().write_files(tmp_path / "home", local=True)
    tables = write_tables(tmp_path / "dataset" / "tables", short_game())
    short_game().write_files(tmp_path / "raw" / "runs" / "one")
    paths = [*log.parent.iterdir(), log.parent, tables, tables.parent, tables / "city_rows.parquet", tmp_path / "raw"]
    for number, path in enumerate(paths):
        assert story(longgame.import_match(path, tmp_path / f"out{number}")) == story(match), path


def test_files_as_an_editor_or_a_crash_leaves_them(match, tmp_path):
    log = short_game().write_files(tmp_path / "edited")
    for file in log.parent.iterdir():
        file.write_bytes(b"\xef\xbb\xbf\r\n" + file.read_bytes().replace(b"\n", b"\r\n\r\n") + b'{"turn": 5, "ty')
    assert story(longgame.import_match(log, tmp_path / "out")) == story(match)


@pytest.mark.parametrize(("kept", "calls", "scores"), [("log", True, False), ("diary", False, True)])
def test_a_renamed_file_is_imported_alone(tmp_path, kept, calls, scores):
    short_game().write_files(tmp_path)
    match = longgame.import_match((tmp_path / f"{kept}.jsonl").rename(tmp_path / "mine.txt"), tmp_path / "out")
    assert bool(of_kind(match, Called)) == calls
    assert bool(of_kind(match, Frame)[0].board["civs"]) == scores


def test_each_visit_to_a_turn_keeps_its_own_diary(tmp_path):
    game = Harness().play_to(3).end_turn(planning="First try.").call("get_units")
    game.turn = 3
    game.end_turn(planning="Second try.")
    game.diary.append(game.diary[-3] | {"reflections": {"planning": "Second try. | Again."}})
    match = longgame.import_match(game.write_files(tmp_path / "run"), tmp_path / "out")
    assert [frame.turn for frame in of_kind(match, Frame)] == [1, 2, 3, 4, 3]
    assert [page["notes"]["planning"] for page in events(match, "reflected")[2:]] == [
        "First try.",
        "Second try. | Again.",
    ]


def test_a_defeat_that_was_loaded_away_is_not_the_end(tmp_path):
    game = Harness().play_to(5).lose()
    game.turn = 2
    assert longgame.import_match(game.play_to(4).write_files(tmp_path / "run"), tmp_path / "out").status == "paused"


def test_the_table_of_games_gives_what_the_rows_lack(tmp_path):
    outcome = {"result": "defeat", "winnerCiv": "Brazil", "winnerLeader": "Pedro II", "victoryType": "Culture"}
    listed = [
        {"runId": "a", "excludeReason": "wrong_save", "gitDescribe": "v1.1.7", "mapSize": "Tiny", "outcome": outcome}
    ]
    match = longgame.import_match(
        write_tables(tmp_path / "t", Harness("a").play_to(3), listed=listed), tmp_path / "out"
    )
    assert (match.reason, match.standings[0].role) == ("culture", "brazil")
    assert {"excluded": "wrong_save", "harness": "v1.1.7", "size": "Tiny"}.items() <= match.start.settings.items()


def test_the_command_imports_a_whole_dataset_or_one_run(tmp_path):
    broken = Harness("broken").play_to(2)
    broken.log[0]["turn"] = -4
    tables = write_tables(tmp_path / "tables", short_game("../up"), short_game("b"), broken)
    result = CliRunner().invoke(app, ["import", str(tables), "--out", str(tmp_path / "all"), "--json"])
    report = json.loads(result.stdout)
    assert (result.exit_code, len(report["matches"]), list(report["refused"])) == (2, 2, ["broken"])
    assert sorted(folder.name for folder in (tmp_path / "all").iterdir()) == ["___up", "b"]
    assert CliRunner().invoke(app, ["import", str(tables), "--run", "b", "--out", str(tmp_path / "b")]).exit_code == 0
    with pytest.raises(BadInput, match="holds 3 games"):
        longgame.import_match(tables, tmp_path / "which")
    with pytest.raises(BadInput, match="Unknown run 'c'"):
        longgame.import_match(tables, tmp_path / "which", run="c")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("log.jsonl", b"", "has no rows"),
        ("log.jsonl", b'{"type": "tool_call"\n{}\n', "Line 1 of .* is not a JSON object"),
        ("log.jsonl", b'{"type": "tool_call", "tool": "x", "turn": "soon"}\n', "Line 1 of .* is malformed.*turn"),
        ("diary.jsonl", b'{"turn": 1, "pid": 0, "civ": "Rome", "score": "NaN"}\n', "malformed.*score"),
        ("diary.jsonl", '{"turn": 1}\n'.encode("utf-16"), "not UTF-8"),
        ("tool_calls.parquet", b"version https://git-lfs.github.com/spec/v1\n", "not a whole Parquet file"),
        ("games.parquet", b"", "only lists the games"),
        ("other.parquet", b"", "not one of the dataset's tables"),
        ("notes.txt", b"hello", "not a saved game .*civbench"),
    ],
)
def test_bad_files_are_refused_with_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInput, match=message):
        longgame.import_match(tmp_path / name, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_missing_file_is_not_made_up_for_by_its_neighbours(tmp_path):
    log = short_game().write_files(tmp_path)
    log.unlink()
    with pytest.raises(BadInput, match="Cannot read"):
        longgame.import_match(log, tmp_path / "out")


_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-5, 70)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
def test_any_value_in_any_row_is_imported_or_refused(tmp_path_factory, data):
    game = short_game()
    for _ in range(3):
        row = data.draw(st.sampled_from([*game.log, *game.diary, *game.city_rows]))
        row[data.draw(st.sampled_from(sorted(row)))] = data.draw(_VALUES)
    [read] = find_games(game.write_files(tmp_path_factory.getbasetemp() / "mutated")).values()
    try:
        transcript = read()
    except BadInput as error:
        assert "is malformed" in str(error)
    else:
        assert {each.role for each in transcript.entries[-1].standings} == set(transcript.players)


def test_the_published_samples(shared_data, tmp_path):
    samples = shared_data / "civbench" / "format-samples"
    matches = [longgame.import_match(samples / f"log_demo_elo{n}.jsonl", tmp_path / str(n)) for n in (1, 2, 3, 4)]
    assert [(match.standings[0].role, match.reason, match.turns) for match in matches] == [
        ("russia", "science", 180),
        ("germany", "science", 220),
        ("america", "diplomatic", 160),
        ("india", "religious", 195),
    ]
