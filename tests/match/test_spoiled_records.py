"""A record that was edited and chained anew is read or refused, and never ends in a traceback."""

import shutil
from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import longgame
from longgame import BadInput
from longgame.cli.checking import verify
from longgame.cli.reading import show
from longgame.games import find_game
from longgame.match.history import read_history
from longgame.record.chain import ChainWriter, read_groups
from longgame.record.reading import RECORD, read_entries
from tests.fuzzing import share, spoiled
from tests.helpers import brink_move, rewrite
from tests.wire import ModelServer


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """A fork has a snapshot, and its parent's model leaves every entry of a request."""
    folder = tmp_path_factory.mktemp("sample")
    with ModelServer(brink_move) as server:
        parent = longgame.play("brink", [server.player()], seed=1, settings={"incidents": 2}, out=folder / "parent")
    return longgame.fork(parent.path, 2, ["north_america=bot"], out=folder / "fork")


def first(entries, kind):
    return next(entry for entry in entries if entry["kind"] == kind)


@share(0.5)
@given(data=st.data())
def test_any_value_in_any_entry_is_read_or_refused(sample, tmp_path_factory, data):
    folder = tmp_path_factory.mktemp("spoiled")
    shutil.copy(sample.path / RECORD, folder)
    kind = data.draw(st.sampled_from(sorted({entry.__struct_config__.tag for entry in read_entries(folder)})))

    def spoil(entries):
        at = data.draw(st.sampled_from([at for at, entry in enumerate(entries) if entry["kind"] == kind]))
        entries[at] = spoiled(data, entries[at])
        if kind != "end":
            del entries[-1]  # The last group is then incomplete, which leaves something to resume.

    rewrite(longgame.Match(folder, sample.start), spoil)
    with suppress(BadInput):
        if longgame.verify(folder).ok:
            assert list(read_entries(folder))

    def go_on():
        # Play trusts a snapshot that restores. Only `verify` knows whether the rules could have given it.
        return read_history(folder).restore_game(find_game("brink")) if kind == "snapshot" else longgame.resume(folder)

    for read in (lambda: show(folder, full=True), lambda: show(folder, as_json=True), go_on):
        with suppress(BadInput):
            read()


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"settings": {"incidents": 2, "nations": 2}}, "changes nations"),
        ({"settings": {"nations": []}}, "does not accept"),
        ({"seats": {}}, "other seats"),
    ],
)
def test_a_fork_that_could_not_have_been_made_fails(sample, tmp_path, changes, complaint):
    shutil.copy(sample.path / RECORD, tmp_path)
    rewrite(longgame.Match(tmp_path, sample.start), lambda entries: first(entries, "fork").update(changes))
    assert complaint in longgame.verify(tmp_path).message


def test_a_snapshot_that_cannot_be_restored_is_bad_input(sample, tmp_path):
    def spoil(entries):
        first(entries, "snapshot")["state"] = {}
        del entries[-1]

    shutil.copy(sample.path / RECORD, tmp_path)
    rewrite(longgame.Match(tmp_path, sample.start), spoil)
    with pytest.raises(BadInput, match="cannot be restored"):
        longgame.resume(tmp_path)


@pytest.mark.parametrize("line", [b"[" * 100_000, b'{"kind":"frame","board":' + b'{"a":' * 100_000], ids=len)
def test_a_line_that_is_nested_without_end_is_named(sample, tmp_path, line):
    [*_, (_, end)] = read_groups(shutil.copy(sample.path / RECORD, tmp_path / RECORD))
    with closing(ChainWriter(tmp_path / RECORD, end)) as writer:
        writer.append([line + b"}"])
    assert longgame.verify(tmp_path).line == end.lines + 1


def test_no_field_of_a_record_drives_the_terminal(sample, tmp_path, capsys):
    code = "\x1b]0;title\x07"

    def spoil(entries):
        entries[0].update(rules=99, release=code)
        first(entries, "end")["reason"] = code
        for standing in first(entries, "end")["standings"]:
            standing.update(role=code, details={code: 1})

    shutil.copy(sample.path / RECORD, tmp_path)
    rewrite(longgame.Match(tmp_path, sample.start), spoil)
    for command in (show, verify):
        command(tmp_path)
        printed = capsys.readouterr().out
        assert "]0;title" in printed
        assert "\x1b" not in printed
