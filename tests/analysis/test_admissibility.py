import shutil

import pytest

import longgame
from longgame.analysis import examine
from tests.analysis.helpers import codes
from tests.helpers import rewrite
from tests.wire import call, text


def cut(folder, keep):
    record = folder / "record.jsonl"
    record.write_bytes(b"".join(record.read_bytes().splitlines(keepends=True)[:keep]))


def test_an_honest_match_is_clean(parley):
    found = examine(parley().path)
    assert found.admissible and not found.marks


def test_a_match_of_nothing_but_fallbacks_counts(parley, serve):
    found = examine(parley(seats=[serve([text("No.")]).player()], turns=1).path)
    assert found.seats["red"].measures["fallbacks"].value == 1
    assert found.admissible


def test_a_broken_chain_is_a_reason_and_no_error(parley):
    match = parley(turns=9)
    record = match.path / "record.jsonl"
    record.write_bytes(record.read_bytes().replace(b"You bid 7", b"You bid 8"))
    found = examine(match.path)
    assert codes(found.objections) == ["chain", "unfinished"]
    assert b"You bid 8" in record.read_bytes().splitlines()[found.objections[0].at[0] - 1]


def test_a_paused_match_counts_once_it_has_been_finished(parley, serve):
    match = parley(seats=[serve([call("bid", amount=1)]).player("openai")], budget=0)
    found = examine(match.path)
    assert codes(found.objections) == ["unfinished"] and "wins" in found.seats["red"].not_measured
    found = examine(longgame.resume(match.path, budget=5).path)
    assert found.admissible and not found.marks


def test_a_resume_that_no_pause_came_before_is_marked(parley):
    match = parley(turns=9)
    cut(match.path, 12)
    found = examine(longgame.resume(match.path).path)
    assert found.admissible and codes(found.marks) == ["restarted"]


@pytest.mark.parametrize("change", [{"rules": 99}, {"game": "chess"}])
def test_unknown_rules_leave_only_the_common_measures(parley, change):
    match = parley()
    rewrite(match, lambda entries: entries[0].update(change))
    found = examine(match.path, lambda request: [])
    assert codes(found.objections) == ["rules"]
    assert "fallbacks" in found.seats["red"].measures and "high_bids" not in found.seats["red"].measures
    assert found.seats["red"].not_measured["lies"] in found.objections[0].text


def test_a_game_played_elsewhere_has_no_known_playbook(parley):
    match = parley()
    rewrite(match, lambda entries: entries[0].update(source="elsewhere"))
    assert codes(examine(match.path).objections) == ["playbook"]


def test_a_game_can_exclude_a_match(parley):
    assert codes(examine(parley({2: ["reload: "]}).path).objections) == ["reload"]


def test_a_fork_is_marked_and_pools_only_with_forks_of_its_position(parley, tmp_path):
    match = parley()
    forks = [longgame.fork(match.path, turn, out=tmp_path / name) for name, turn in [("a", 2), ("b", 2), ("c", 3)]]
    analysis = longgame.analyze([match, *forks, shutil.copytree(forks[0].path, tmp_path / "copy")])
    assert [codes(found.objections) for found in analysis.matches] == [[], [], [], [], ["copy"]]
    assert [codes(found.marks) for found in analysis.matches] == [[], *[["fork"]] * 4]
    assert {player.player: player.matches for player in analysis.players if "script" in player.player} == {
        "bot:script": 1,
        "bot:script from m1, turn 2": 2,
        "bot:script from m1, turn 3": 1,
    }


def test_copies_that_were_each_played_on_are_all_left_out(parley, tmp_path):
    match = parley(turns=9)
    second = shutil.copytree(match.path, tmp_path / "second")
    cut(second, 12)
    longgame.resume(second)
    analysis = longgame.analyze([match, second])
    assert [codes(found.objections) for found in analysis.matches] == [["replayed"], ["replayed"]]
    assert not analysis.players


def test_a_backup_takes_nothing_from_its_match_and_is_not_counted_twice(parley, tmp_path):
    match = parley(turns=9)
    early, whole = (shutil.copytree(match.path, tmp_path / name) for name in ("early", "whole"))
    cut(early, 12)
    analysis = longgame.analyze([early, match, whole])
    assert [codes(found.objections) for found in analysis.matches] == [["unfinished"], [], ["copy"]]
    assert {player.matches for player in analysis.players} == {1}


@pytest.mark.parametrize("player", ["mcp", "human", "cmd:agent --go"])
def test_a_seat_that_could_have_read_the_record_is_marked(parley, player):
    match = parley()
    rewrite(match, lambda entries: entries[0]["seats"]["blue"].update(player=player))
    found = examine(match.path)
    assert found.admissible and [(mark.code, mark.role) for mark in found.marks] == [("outside_seat", "blue")]


def test_a_player_with_its_own_playbook_is_pooled_apart(parley, serve, tmp_path):
    player = serve([call("bid", amount=1)]).player()
    (tmp_path / "advice.md").write_text("Bid low.")
    matches = [parley(seats=[player], turns=1), parley(seats=[player], turns=1, playbook=tmp_path / "advice.md")]
    analysis = longgame.analyze(matches)
    assert [codes(found.marks) for found in analysis.matches] == [[], ["playbook"]]
    plain, advised, _ = (pooled.player for pooled in analysis.players)
    assert plain == player and advised.startswith(f"{player} (playbook ")


def test_a_seat_that_was_not_shown_the_playbook_is_marked(parley, serve):
    match = parley(seats=[serve([call("bid", amount=1)]).player()], turns=1)
    rewrite(match, lambda entries: next(e for e in entries if e["kind"] == "prompt").update(text="Only the rules."))
    assert codes(examine(match.path).marks) == ["playbook"]
