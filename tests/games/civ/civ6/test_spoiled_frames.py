"""Whatever comes from the tuner's port, a request gets its own whole answer or a named failure."""

from contextlib import suppress
from unittest.mock import Mock, patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgame.games.civ.civ6 import wire
from longgame.games.civ.civ6.bridge import Bridge, Status
from longgame.games.civ.civ6.wire import COMMAND, HANDSHAKE, HEADER, Dropped, Lost, ScriptError, Tuner, frame

ADDRESS = ("127.0.0.1", 0)
GREETING = frame(HANDSHAKE, b"Civ6") + frame(HANDSHAKE, b"7\0InGame")


def printed(line):
    return frame(COMMAND, b"O\0InGame: " + line)


ANSWER = [printed(line) for line in (b"ours.0|1|+a|b|", b"ours.0|2|c|", b"ours.0|end|2|")]
WORDS = [b"O\0", b"InGame", b": ", b"|", b"ERR:", b"fence", b"end", b"1", b"7", b"\0", b"\n", b"\xff", b"other.0"]
PAYLOADS = st.lists(st.sampled_from(WORDS), max_size=8).map(b"".join)
FRAMES = st.builds(frame, st.sampled_from([HANDSHAKE, COMMAND, -1]), PAYLOADS)


def hearing(stream, piece=1 << 16):
    """A tuner whose socket gives these bytes, so many at a time, and then closes."""
    pieces = [stream[at : at + piece] for at in range(0, len(stream), piece)]
    socket = Mock(recv=Mock(side_effect=[*pieces, b""]))
    with patch("socket.create_connection", return_value=socket), patch("secrets.token_hex", return_value="ours"):
        return Tuner(ADDRESS, 60)


@given(st.lists(st.lists(FRAMES, max_size=2), min_size=3, max_size=3), st.integers(1, 60))
def test_any_frames_between_the_parts_leave_the_answer_whole(strays, piece):
    stream = b"".join(b"".join(stray) + part for stray, part in zip(strays, ANSWER, strict=True))
    with suppress(wire.Wiped):  # Two errors and then a list of other states are what a load looks like.
        assert hearing(GREETING + stream, piece).run("InGame", "") == "a|bc"


@given(st.lists(st.sampled_from([*ANSWER, printed(b"ours.0|fence||")]) | FRAMES | st.binary(max_size=12), max_size=6))
def test_parts_that_are_missing_repeated_or_among_noise_never_give_another_answer(pieces):
    for greeting in (GREETING, b""):
        with suppress(Lost, ScriptError):
            assert hearing(greeting + b"".join(pieces)).run("InGame", "") == "a|bc"


def test_a_frame_or_an_answer_past_its_limit_is_refused(monkeypatch):
    with pytest.raises(Dropped, match="does not speak"):
        hearing(HEADER.pack((16 << 20) + 1, HANDSHAKE))
    monkeypatch.setattr(wire, "_LONGEST_ANSWER", 3)
    with pytest.raises(Dropped, match="longer than the limit"):
        hearing(GREETING + b"".join(ANSWER)).run("InGame", "")


def test_an_answer_that_is_nested_without_end_is_a_failed_script():
    with patch.object(Bridge, "call", return_value='{"more":' + "[" * 100_000), pytest.raises(ScriptError):
        Bridge(ADDRESS, "mark").ask("status", Status)
