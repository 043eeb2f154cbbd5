import pytest

import longgame
from longgame.web.video.programs import find_chromium, find_ffmpeg
from tests.web.helpers import needed


@pytest.fixture(scope="session")
def programs():
    needed(find_chromium)
    needed(find_ffmpeg)


@pytest.fixture(scope="session")
def short(tmp_path_factory):
    """A match of a few beats, with a broadcast and a headline."""
    out = tmp_path_factory.mktemp("video") / "short"
    return longgame.play(
        "brink", ["bot:hawk", "bot:dove"], seed=2, settings={"incidents": 1, "nations": 2}, out=out
    ).path
