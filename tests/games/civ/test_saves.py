import pytest

import longgame
from longgame.core.errors import Illegal
from longgame.core.game import as_stored
from longgame.core.tools import read_call
from longgame.games.civ import autosaves
from longgame.games.civ.rulebook import RULEBOOK
from longgame.games.civ.tools.diary import FIELDS
from longgame.games.civ.tools.saves import LoadSave
from longgame.record.entries import Frame
from longgame.testing.playthrough import new_game

DUEL = {"size": "duel", "civs": 2}


def call(game, tool, /, **arguments):
    return game.call(game.pending()[0], read_call(game.tools(), tool, arguments))


def play_to(game, turn):
    while game.turn < turn:
        call(game, "end_turn", **dict.fromkeys(FIELDS, f"Note of turn {game.turn}."), force=True)


def test_loading_is_off_unless_asked_for():
    game = new_game(RULEBOOK, DUEL, seed=1)
    play_to(game, 3)
    assert "Loading is off" in call(game, "list_saves").text
    for tool, arguments in (("load_save", {"save_index": 1}), ("load_game_save", {"save_name": "AutoSave_0002"})):
        with pytest.raises(Illegal, match="Error: Loading is off"):
            call(game, tool, **arguments)
    assert (game.turn, game.snapshot()["saves"]["states"]) == (3, {})


def test_a_load_takes_the_game_and_every_diary_back_and_is_an_event():
    game = new_game(RULEBOOK, DUEL | {"loading": True}, seed=1)
    play_to(game, 5)
    then, chapter = game.snapshot(), game.chapter
    call(game, "unit_action", unit_id=0, action="found_city")
    play_to(game, 8)
    assert call(game, "list_saves").text.splitlines()[::4] == ["1. AutoSave_0008", "5. AutoSave_0004"]
    with pytest.raises(Illegal, match="There are: AutoSave_0008"):
        call(game, "load_game_save", save_name="AutoSave_0003")
    game.take_events()
    assert call(game, "load_game_save", save_name=" autosave_0005").closes
    loaded = game.take_events()[0]
    assert (loaded.role, loaded.turn, loaded.to_turn, game.turn) == (game.roles[0], 8, 5, 5)
    assert all(game.snapshot()[part] == then[part] for part in ("world", "diaries")) and game.chapter != chapter
    assert "Note of turn 4" in call(game, "get_diary").text and "turn 5" not in call(game, "get_diary").text
    assert call(game, "list_saves").text == "1. AutoSave_0005\n2. AutoSave_0004"


def test_saves_survive_a_resume_and_loads_are_bounded(monkeypatch):
    monkeypatch.setattr(autosaves, "MOST_LOADS", 2)
    game = new_game(RULEBOOK, DUEL | {"loading": True}, seed=1)
    play_to(game, 4)
    twin = RULEBOOK.game(game.settings, game.seed, as_stored(game.snapshot()))
    for each in (game, twin):
        call(each, "load_save", save_index=2)
        call(each, "load_save", save_index=1)
        with pytest.raises(Illegal, match="allows 2 loads"):
            call(each, "load_save", save_index=1)
    assert (game.turn, game.digest(), game.frame()) == (3, twin.digest(), twin.frame())


def test_a_match_with_a_load_verifies_and_its_frames_go_back(tmp_path, monkeypatch):
    def scummer(realm, random):
        if realm.turn == 4 and not loads:
            loads.append(realm.turn)
            yield LoadSave(3)
        else:
            yield from plain(realm, random)

    loads, plain = [], RULEBOOK.bots[""]
    monkeypatch.setitem(RULEBOOK.bots, "blind", scummer)
    settings = DUEL | {"loading": True, "turns": 6}
    match = longgame.play("civ", seats=["bot", "bot:blind"], settings=settings, seed=1, out=tmp_path / "match")
    assert [entry.turn for entry in match.entries() if isinstance(entry, Frame)] == [1, 2, 3, 4, 2, 3, 4, 5, 6, 6]
    assert longgame.verify(match.path).ok
