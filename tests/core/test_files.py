import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import longgame
from longgame import BadInput
from longgame.core.files import read_text, read_toml, refuse_larger
from longgame.core.nesting import DEEPEST, is_too_deep
from longgame.study.design.source import Source


def test_a_file_may_be_as_long_as_its_limit_and_no_longer(tmp_path):
    file = tmp_path / "é é.md"
    file.write_bytes("\ufeffé\r\nb".encode())
    assert read_text(file, "playbook", 3) == "é\nb"
    with pytest.raises(BadInput, match=r"playbook .* limit of 2 characters"):
        read_text(file, "playbook", 2)


@pytest.mark.parametrize("path", ["a\0b", "~no-such-user/a.toml"])
def test_a_path_that_cannot_exist_is_refused(path):
    with pytest.raises(BadInput, match="Cannot read the study"):
        read_text(path, "study", 10)


def test_nesting_may_reach_the_limit():
    assert not is_too_deep(json.loads("[" * DEEPEST + "]" * DEEPEST))
    assert is_too_deep({"a": json.loads("[" * DEEPEST + "]" * DEEPEST)})


PAST_A_LIMIT = {
    "lists": ("a = " + "[" * 70 + "]" * 70, "64 levels"),
    "lists past the stack": ("a = " + "[" * 9000, "64 levels"),
    "dotted key": ("a." * 9000 + "a = 1", "64 levels"),
    "quoted heading": ("[" + "'a' . " * 9000 + "a]", "64 levels"),
    "inline key": ("a = {b = 1, " + '"a".' * 9000 + "a = 1}", "64 levels"),
    "decimal": ("civs = " + "9" * 5000, "too large"),
    "hexadecimal": ("civs = 0x" + "f" * 5000, "too large"),
}
READERS = {
    "study": Source,
    "scenario": lambda file: longgame.play("civ", settings={"scenario": str(file)}, out=file.with_suffix("")),
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_every_kind_of_toml_file_is_refused_past_a_limit(tmp_path, reader, case):
    text, complaint = PAST_A_LIMIT[case]
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(BadInput, match=f"mine.toml.*{complaint}"):
        READERS[reader](tmp_path / "mine.toml")


@given(st.lists(st.sampled_from([*"a1=.,[]{}\"'\\# \n\r\u2028\xa0“", '"""', "a = ", "[a]\n", "true"])).map("".join))
def test_any_text_is_toml_or_is_explained(text):
    with contextlib.suppress(BadInput):
        assert isinstance(read_toml(text, "mine.toml"), dict)


def test_a_mistake_is_placed_past_long_lists_and_strings_that_look_like_keys(tmp_path):
    lines = ["seeds = [", *["1,"] * 20_000, "]", 'note = """', "budget = 1", '"""', " [ 'a b'.c ] # x", "budget = 2"]
    (tmp_path / "s.toml").write_text("\n".join(lines))
    source = Source(tmp_path / "s.toml")
    for place, line in [(("seeds", 7), 1), (("note",), 20_003), (("a b",), 20_006), (("a b", "c", "budget"), 20_007)]:
        assert f"line {line}," in source.describe(place)


def test_a_file_past_its_limit_is_refused_unread(tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(bytes(1 << 20))
    refuse_larger(path, 1 << 20)
    path.write_bytes(bytes((1 << 20) + 1))
    with pytest.raises(BadInput, match="larger than the limit of 1 MB"):
        refuse_larger(path, 1 << 20)
