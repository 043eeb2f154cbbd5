import pytest

import longgame
from longgame import BadInput
from longgame.match import table
from tests.helpers import rewrite
from tests.wire import call


@pytest.fixture
def match(serve, toy, tmp_path, monkeypatch):
    monkeypatch.setattr(table, "_SNAPSHOT_GAP", 1000)
    return longgame.play(toy, [serve(call("bid", amount=5)).player()], seed=1, out=tmp_path / "m")


def test_a_sound_record_passes_and_gives_its_head(match):
    verdict = longgame.verify(match.path)
    assert (verdict.ok, verdict.rules_checked, verdict.finished) == (True, True, True)
    assert (match.path / "record.jsonl").read_text().endswith(f'"hash":"{verdict.head}"}}\n')


def test_an_edited_line_is_named(match):
    record = match.path / "record.jsonl"
    lines = record.read_bytes().splitlines(keepends=True)
    for index in (0, 7, len(lines) - 1):
        record.write_bytes(b"".join([*lines[:index], lines[index].replace(b"kind", b"Kind"), *lines[index + 1 :]]))
        verdict = longgame.verify(match.path)
        assert (verdict.ok, verdict.line) == (False, index + 1)


@pytest.mark.parametrize(
    ("kind", "forge"),
    [
        ("happened", lambda entry: entry.update(text="Red wins.")),
        ("happened", lambda entry: entry.update(audience=["red"])),
        ("happened", lambda entry: entry["data"]["bids"].update(red=9)),
        ("frame", lambda entry: entry["board"].update(red=100)),
        ("briefed", lambda entry: entry.update(text="Green will bid 3.")),
        ("called", lambda entry: entry.update(result="Something else.")),
        ("called", lambda entry: entry.update(fallback=True)),
        ("called", lambda entry: entry.update(role="nobody")),
        ("snapshot", lambda entry: entry["state"]["bonus"].update(red=1000)),
        ("end", lambda entry: entry["standings"].reverse()),
        ("end", lambda entry: entry.update(kind="surrender")),
    ],
)
def test_a_forgery_with_a_sound_chain_is_named_by_the_rules(match, kind, forge):
    forged = []

    def change(entries):
        forged.append(next(index for index, entry in enumerate(entries) if entry["kind"] == kind))
        forge(entries[forged[0]])

    rewrite(match, change)
    verdict = longgame.verify(match.path)
    assert (verdict.ok, verdict.line) == (False, forged[0] + 1)


def test_a_dropped_event_or_another_seed_is_caught(match):
    before = (match.path / "record.jsonl").read_bytes()
    for change in (
        lambda entries: entries.remove(next(entry for entry in entries if entry["kind"] == "happened")),
        lambda entries: entries[0].update(seed=2),
        lambda entries: entries.append(dict(entries[-1])),
    ):
        (match.path / "record.jsonl").write_bytes(before)
        rewrite(match, change)
        assert not longgame.verify(match.path).ok


def test_a_cut_record_is_sound_as_far_as_it_goes_and_says_that_it_is_not_finished(match):
    record = match.path / "record.jsonl"
    record.write_bytes(record.read_bytes()[:-30])
    verdict = longgame.verify(match.path)
    assert (verdict.ok, verdict.finished) == (True, False)
    assert "not finished" in verdict.message
    record.write_bytes(b"")
    assert longgame.verify(match.path).line == 1


def test_under_other_rules_only_the_chain_is_checked_and_it_says_so(match):
    rewrite(match, lambda entries: entries[0].update(rules=99))
    verdict = longgame.verify(match.path)
    assert (verdict.ok, verdict.rules_checked) == (True, False)
    assert "Only the chain was checked" in verdict.message


def test_a_later_format_names_the_release_that_reads_it(match):
    rewrite(match, lambda entries: entries[0].update(format=99, release="9.0"))
    with pytest.raises(BadInput, match=r"Long Game 9\.0"):
        longgame.verify(match.path)


def test_the_standings_of_a_paused_match_are_checked_too(serve, toy, tmp_path):
    paused = longgame.play(toy, [serve(call("bid", amount=5)).player()], budget=0, out=tmp_path / "m")
    assert longgame.verify(paused.path).ok
    rewrite(paused, lambda entries: entries[-1]["standings"][0].update(score=999))
    assert "other standings" in longgame.verify(paused.path).message
