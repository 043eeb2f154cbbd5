"""The connection, under each way in which the tuner is known to fail."""

from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lupa.lua51 import LuaRuntime

from longgame.games.civ.civ6.wire import Closed, Dropped, ScriptError, Silent, Tuner, Wiped, literal
from tests.games.civ.civ6.helpers import free_port
from tests.games.civ.civ6.server import packet

LUA = LuaRuntime(encoding=None)
HOSTILE = [
    '"); os.exit() --',
    "]] print(1) [[",
    "a\\",
    "\0\n\r|end|0|",
    "---END---",
    "ERR:x",
    "+5% science ~p~t%~",
    "__TAG__",
    "--BODY",
    "é龍\u202e",
]


@pytest.fixture
def server(stand_in):
    return stand_in()


@pytest.fixture
def tuner(server):
    with closing(Tuner(("127.0.0.1", server.port), 20)) as tuner:
        yield tuner


@given(st.text() | st.sampled_from(HOSTILE))
def test_a_string_reaches_lua_as_itself(text):
    arrived = LUA.eval(literal({"k": [text, 1, True]}).encode())
    assert arrived[b"k"][1] == text.encode(errors="replace")


def test_frames_may_be_split_anywhere(server, tuner):
    server.piece = 3
    assert tuner.run("InGame", "return string.rep('龍 | ', 700)") == "龍 | " * 700


def test_nothing_is_printed_that_would_crash_or_silence_the_game(tuner):
    assert tuner.run("InGame", "return '+5% science ~p~t%~'") == "+5% science ~p~t%~"
    with pytest.raises(ScriptError, match="9% sure"):
        tuner.run("InGame", "error('9% sure')")
    with pytest.raises(ScriptError, match="too long"):
        tuner.run("InGame", "return string.rep('a', 2^21)")


def test_stray_prints_and_errors_are_no_part_of_an_answer(server, tuner):
    noise = [packet(-1, text) for text in (b"O\0InGame: ---END---", b"ERR:another script's", b"O\0Mod: |end|0|", b"")]
    server.meddle = lambda code, frames: [each for frame in frames for each in (*noise, frame)]
    assert [tuner.run("InGame", f"print('1|x|') return {n}") for n in range(3)] == ["0", "1", "2"]


NOISE = st.tuples(st.sampled_from([b"", b"O\0InGame: ", b"O\0", b"ERR:"]), st.binary(max_size=20)).map(b"".join)


@given(noise=st.lists(NOISE, max_size=3), piece=st.integers(1, 2000), size=st.integers(0, 2000))
def test_no_noise_and_no_splitting_changes_an_answer(server, tuner, noise, piece, size):
    server.piece = piece
    server.meddle = lambda code, frames: [each for frame in frames for each in (*(packet(-1, n) for n in noise), frame)]
    assert tuner.run("InGame", f"return string.rep('|', {size})") == "|" * size


def test_a_late_answer_is_not_taken_for_the_next(server):
    held = []

    def hold_the_first(code, frames):
        if "'first'" in code:
            held.append(b"".join(frames))
            return [held[0][:11]]
        return [held[0][11:], *frames]

    server.meddle = hold_the_first
    with closing(Tuner(("127.0.0.1", server.port), 20)) as tuner:
        tuner._seconds = 0.2
        with pytest.raises(Silent):
            tuner.run("InGame", "return 'first'")
        tuner._seconds = 20
        assert tuner.run("InGame", "return 'second'") == "second"


@pytest.mark.parametrize("missing", [0, 1, 2])
def test_an_answer_with_a_part_missing_is_no_answer(server, tuner, missing):
    server.meddle = lambda code, frames: frames[:missing] + frames[missing + 1 :]
    with pytest.raises(Dropped):
        tuner.run("InGame", "return string.rep('x', 2000)")


@pytest.mark.parametrize(("body", "words"), [("error('no good')", "no good"), ("this is not Lua", "near 'is'")])
def test_our_own_error_is_raised_without_a_wait(tuner, body, words):
    with pytest.raises(ScriptError, match=words):
        tuner.run("InGame", body)
    assert tuner.run("InGame", "return 1") == "1"


def test_the_two_states_are_apart_and_are_found_again_after_a_load(server, tuner):
    tuner.run("InGame", "Mine = 1")
    assert tuner.run("GameCore_Tuner", "return tostring(Mine) .. type(UI.RequestAction)") == "nilnil"
    before = tuner.states
    server.lua("boot(IN_GAME)")
    with pytest.raises(Wiped):
        tuner.run("InGame", "return Mine")
    assert tuner.states["InGame"] != before["InGame"]
    assert tuner.run("InGame", "return Mine") == "nil"


def test_a_closed_port_a_busy_one_and_another_program_are_told_apart(server, tuner):
    with pytest.raises(Closed):
        Tuner(("127.0.0.1", free_port()), 20)
    with pytest.raises(Silent):
        Tuner(("127.0.0.1", server.port), 0.1)
    server.meddle = lambda code, frames: [b"HTTP/1.1 400 Bad Request\r\n"]
    with pytest.raises(Dropped, match="does not speak"):
        tuner.run("InGame", "return 1")
