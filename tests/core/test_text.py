import json

from hypothesis import given
from hypothesis import strategies as st

from longgame.core.text import clip, printable, quote


@given(st.text(st.characters() | st.sampled_from('"\\\n\x1b\u2028')))
def test_a_quotation_is_one_line_that_ends_only_at_its_own_closing_mark(text):
    quoted = quote(text)
    assert len(quoted.splitlines()) == 1
    assert json.loads(quoted).split() == printable(text).split()


def test_terminal_codes_are_not_printed():
    assert printable("a\x1b]0;title\x07b\rc\u202ed\ne") == "a ]0;title b c d\ne"


def test_clipping_says_how_much_is_gone():
    assert clip("abcdef", 6) == "abcdef"
    assert clip("abcdef", 2) == "ab [... 4 more characters left out]"
