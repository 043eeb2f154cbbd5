import json
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame.record import chain as chain_module
from longgame.record.chain import ChainWriter, Damaged, Position, chain, read_groups

GROUPS = [[{"n": 1}], [{"n": 2, "text": ',"more":true'}, {"n": 3, "more_so": True}], [{"n": 4, "text": "é\u2028"}]]


def encoded(group):
    return [json.dumps(item, ensure_ascii=False, separators=(",", ":")).encode() for item in group]


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "log.jsonl"
    first, end = chain(encoded(GROUPS[0]), Position())
    path.write_bytes(first)
    writer = ChainWriter(path, end)
    for group in GROUPS[1:]:
        writer.append(encoded(group))
    writer.close()
    return path


def numbers(path):
    return [[json.loads(line)["n"] for line in lines] for lines, _ in read_groups(path)]


def test_the_hash_is_as_documented(log):
    head = b""
    for line in log.read_bytes().splitlines():
        head = sha256(head + line[: line.rindex(b',"hash"')]).hexdigest().encode()
        assert json.loads(line)["hash"].encode() == head


def test_a_cut_at_any_byte_leaves_whole_groups_and_the_log_goes_on_as_it_would_have(log):
    whole = log.read_bytes()
    for size in range(whole.index(b"\n"), len(whole) + 1):
        log.write_bytes(whole[:size])
        ends = [end for _, end in read_groups(log)]
        assert numbers(log) == [[1], [2, 3], [4]][: len(ends)]
        writer = ChainWriter(log, ends[-1])
        for group in GROUPS[len(ends) :]:
            writer.append(encoded(group))
        writer.flush(durable=False)
        writer.close()
        assert log.read_bytes() == whole


@given(st.data())
def test_a_changed_byte_is_named_by_its_line(log, data):
    whole = log.read_bytes()
    place = data.draw(st.integers(0, len(whole) - 1).filter(lambda place: whole[place] != 10))
    byte = data.draw(st.integers(0, 255).filter(lambda byte: byte != whole[place]))
    changed = log.with_name("changed")
    changed.write_bytes(whole[:place] + bytes([byte]) + whole[place + 1 :])
    with pytest.raises(Damaged) as damage:
        numbers(changed)
    assert damage.value.line == whole[:place].count(b"\n") + 1


@pytest.mark.parametrize("order", [(0, 2, 3), (0, 2, 1, 3), (0, 0, 1, 2, 3)])
def test_dropped_swapped_and_doubled_lines_are_caught(log, order):
    lines = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join(lines[index] for index in order))
    with pytest.raises(Damaged, match="Line 2"):
        numbers(log)


def test_a_log_that_windows_or_an_editor_saved_reads_the_same_and_can_go_on(log):
    log.write_bytes(b"\xef\xbb\xbf" + log.read_bytes().replace(b"\n", b"\r\n") + b"\r\n\r\n")
    *_, (_, end) = read_groups(log)
    writer = ChainWriter(log, end)
    writer.append(encoded([{"n": 5}]))
    writer.close()
    assert numbers(log) == [[1], [2, 3], [4], [5]]


def test_a_line_past_the_limit_is_refused(log, monkeypatch):
    monkeypatch.setattr(chain_module, "LINE_LIMIT", 100)
    with pytest.raises(Damaged, match=r"Line 2 .* longer than the limit"):
        numbers(log)


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_reading_goes_on_from_the_end_of_any_group(log, ending):
    log.write_bytes(log.read_bytes().replace(b"\n", ending))
    groups = list(read_groups(log))
    for index, (_, end) in enumerate(groups, 1):
        assert list(read_groups(log, end)) == groups[index:]
