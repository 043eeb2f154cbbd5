import json
import sys

import pytest
from numpy.lib.stride_tricks import sliding_window_view

import longgame
from longgame.core.errors import BadInput
from longgame.web.video import programs as finding
from longgame.web.video import voices
from longgame.web.video.speech import Speakers
from longgame.web.video.studio import draw_changes
from tests.helpers import run
from tests.web.helpers import needed, paused
from tests.web.video.helpers import SMALL, awaited, pictures, sound


@pytest.fixture(scope="session")
def cast():
    needed(finding.find_piper)
    return needed(lambda: voices.Cast({}, (), print))


def test_an_mp4_has_picture_and_sound(programs, cast, short, tmp_path):
    out = tmp_path / "a: match.mp4" if sys.platform != "win32" else tmp_path / "match.mp4"
    done = run(
        "export", short, "--format", "mp4", "--out", out, "--size", "320x180", "--fps", 5, "--speed", 2, "--json"
    )
    assert json.loads(done.stdout)["out"] == str(out) and "Rendered 100%" in done.stderr, done.stderr
    assert list(tmp_path.iterdir()) == [out] and "piper" not in sys.modules

    seen, heard = pictures(out), sound(out)
    assert abs(len(seen) / 5 - len(heard) / 8000) < 0.3
    assert seen[0].std() > 5 and abs(seen[0] - seen[-1]).mean() > 3
    # The newsprint of the headline is in the corner.
    assert seen[-1, -4, -4] > 180
    # Piper's pace differs from run to run, so the silent second may begin anywhere.
    tenths = abs(heard[: len(heard) // 800 * 800]).reshape(-1, 800).max(axis=1)
    seconds = sliding_window_view(tenths, 10).max(axis=1)
    assert (seconds > 2000).mean() > 0.5 and seconds.min() < 100


def test_each_seat_has_a_voice_and_a_line_with_no_sound_is_passed_over(cast):
    roles = [f"seat{number}" for number in range(8)]
    assert len({cast.voice(speaker, roles) for speaker in ["dealer", "commentator", *roles]}) == 10

    async def speak():
        speakers, dealer = Speakers(finding.find_piper(), 1, told.append), cast.voice("dealer", roles)
        try:
            return [await speakers.say(dealer, words) for words in ("...", "Europe folds.")]
        finally:
            await speakers.close()

    told = []
    nothing, something = awaited(speak())
    assert not nothing and len(told) == 1 and len(something) > 48_000


def test_a_secret_is_not_filmed(programs, tmp_path):
    match = paused(tmp_path / "match")
    with pytest.raises(finding.Breakdown, match="holds a seat"):
        longgame.export_match(match.path, "mp4", tmp_path / "out.mp4", viewpoint="europe", silent=True, **SMALL)
    assert list(tmp_path.iterdir()) == [match.path]


def test_only_what_changes_is_drawn():
    async def draw(step):
        drawn.append(step)
        return bytes([min(step, 10)])

    drawn = []
    assert awaited(draw_changes(100, 8, draw)) == [bytes([min(step, 10)]) for step in range(100)]
    assert len(drawn) == len(set(drawn)) < 26


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"size": "1281x720"}, "even numbers"),
        ({"size": "big"}, "WIDTHxHEIGHT"),
        ({"fps": 23}, "frame rate"),
        ({"speed": float("nan")}, "0.5 to 64"),
        ({"turns": "2-1"}, "from 1 to 1"),
        ({"voices": {"dealr": "x"}}, "Did you mean dealer"),
        ({"voices": {"dealer": "robot"}}, "is no voice"),
        ({"voices": {"dealer": "en_US-john-medium:9"}}, "pitch"),
    ],
)
def test_a_bad_option_is_refused(programs, short, tmp_path, options, words):
    needed(finding.find_piper)
    with pytest.raises(BadInput, match=words):
        longgame.export_match(short, "mp4", tmp_path / "out.mp4", **options)
    assert not list(tmp_path.iterdir())


def test_no_file_is_written_over_and_other_formats_take_no_video_options(short):
    with pytest.raises(BadInput, match="exists already"):
        longgame.export_match(short, "mp4", short / "record.jsonl")
    with pytest.raises(BadInput, match="only for --format mp4"):
        longgame.export_match(short, "html", short / "out.html", fps=30)


def test_a_download_that_fails_leaves_nothing(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(voices, "HUB", serve([]).player().partition("@")[2])
    monkeypatch.setenv("LONGGAME_VOICES", str(tmp_path))
    with pytest.raises(BadInput, match=r"en/en_US/nobody/low/en_US-nobody-low\.onnx\.json \(HTTP 404\)"):
        voices.find_model("en_US-nobody-low", print)
    assert not list(tmp_path.iterdir())


def test_the_doctor_says_what_is_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(finding, "find_spec", lambda name: None)
    chromium, ffmpeg, piper = finding.checks()
    assert {chromium.status, ffmpeg.status, piper.status} == {"absent"}
    assert "longgame[video]" in chromium.text and "not on the PATH" in ffmpeg.text and "--silent" in piper.text
